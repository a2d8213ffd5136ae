spec:
  import: {name: once}
  grafana: {enabled: true}
objects:
  - {kind: ArgoCDExport, metadata: {name: once, namespace: cd}, spec: {argocd: demo}}
  - {kind: ArgoCDExport, metadata: {name: nightly, namespace: cd}, spec: {argocd: demo, schedule: '0 3 * * *', storage: {backend: aws, secretName: bucket}}}
  - {kind: ArgoCDExport, metadata: {name: old-tool, namespace: cd}, spec: {argocd: demo, schedule: '@weekly', version: v0.13.0, storage: {backend: gcp}}}
