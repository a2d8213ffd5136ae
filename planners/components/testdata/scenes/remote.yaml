spec:
  repo: {remote: 'repo.example.com:8081'}
  redis:
    remote: redis.example.com:6379
    passwordSecretRef: {name: redis, key: password}
    caSecretRef: {name: redis, key: ca.crt}
  server: {enabled: false}
objects:
  - {kind: Secret, metadata: {name: redis, namespace: cd}, data: {password: eA==, ca.crt: eQ==}, status: {bundles: {ca.crt: ca-checksum}}}
