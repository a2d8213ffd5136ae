spec:
  adminPasswordSecretRef: {name: mine, key: admin}
  webhookSecrets: {github: {webhookSecretRef: {name: mine, key: github}}, gitlab: {webhookSecretRef: {name: absent, key: gitlab}}}
  localUsers:
    - {name: ci, tokenLifetime: 24h}
    - {name: alice, login: true, apiKey: false}
    - {name: bob, enabled: false}
  sso:
    provider: dex
    dex:
      config: |
        connectors:
          - {type: github, id: github, name: GitHub, config: {clientID: argocd, clientSecret: $mine:github}}
objects:
  - {kind: Secret, metadata: {name: mine, namespace: cd, labels: {app.kubernetes.io/part-of: argocd}}, data: {admin: eA==, github: eQ==}}
