# The smallest instance: controller, server, repo server and Redis.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec: {}
