apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  version: 3.10
  server:
    replica: 2
  insecure: true
