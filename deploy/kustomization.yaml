# A base for overlays. Run argolog crds install before applying it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - install.yaml
configurations:
  - kustomizeconfig.yaml
