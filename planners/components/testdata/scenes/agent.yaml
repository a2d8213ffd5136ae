spec:
  server: {enabled: false}
  argoCDAgent: {agent: {enabled: true, logFormat: json, client: {principalServerAddress: principal.example.com, mode: autonomous}}}
objects:
  - kind: Secret
    metadata: {name: argocd-operator-redis-tls, namespace: cd, annotations: {argocds.argoproj.io/name: demo}}
    status: {checksum: redis-checksum}
