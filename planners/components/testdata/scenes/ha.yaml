spec:
  ha: {enabled: true, pdb: {minAvailable: 2}}
  redis: {labels: {tier: cache}}
objects:
  - kind: Secret
    metadata: {name: argocd-operator-redis-tls, namespace: cd, annotations: {argocds.argoproj.io/name: demo}}
    status: {checksum: redis-checksum}
