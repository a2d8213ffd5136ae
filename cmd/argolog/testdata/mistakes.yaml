apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  rbac:
    policy: |
      g, ops, role:admin
      g, ada@example.com role:admin
  extraConfig:
    timeout.reconcilation: 60s
