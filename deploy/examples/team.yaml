# An instance for a team: login through GitHub, ApplicationSets, notifications
# and the source hydrator.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  server:
    host: argocd.example.com
    ingress:
      enabled: true
  sso:
    provider: dex
    dex:
      config: |
        connectors:
          - type: github
            id: github
            name: GitHub
            config:
              clientID: argocd
              clientSecret: $github-login:clientSecret
              orgs:
                - name: example
  rbac:
    defaultPolicy: role:readonly
    policy: |
      g, example:platform, role:admin
  applicationSet: {}
  notifications:
    enabled: true
  commitServer:
    enabled: true
