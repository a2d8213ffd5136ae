# Single sign-on with an OpenID Connect provider.
# It needs the Secret oidc-login, with the key clientSecret and the label app.kubernetes.io/part-of=argocd.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  server:
    host: argocd.example.com
  oidcConfig: |
    name: Company login
    issuer: https://login.example.com
    clientID: argocd
    clientSecret: $oidc-login:clientSecret
    requestedScopes: [openid, profile, email, groups]
  rbac:
    defaultPolicy: ""
    policy: |
      g, platform, role:admin
      g, developers, role:readonly
