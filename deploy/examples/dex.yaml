# Single sign-on with GitHub, through Dex.
# It needs the Secret github-login, with the key clientSecret and the label app.kubernetes.io/part-of=argocd.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  server:
    host: argocd.example.com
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
    defaultPolicy: ""
    policy: |
      g, example:platform, role:admin
