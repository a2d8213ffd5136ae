# before.yaml with more memory for the repo server, and a namespace to deploy to.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
  namespace: cd
spec:
  repo:
    replicas: 2
    resources:
      limits:
        memory: 2Gi
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    argocd.argoproj.io/managed-by: cd
