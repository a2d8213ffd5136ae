# Backup Jobs run the operator's image, so an overlay's "images" must also change the variable ARGOLOG_IMAGE.
images:
  - {kind: StatefulSet, path: spec/template/spec/containers/env/value}
  - {kind: Deployment, path: spec/template/spec/containers/env/value}
