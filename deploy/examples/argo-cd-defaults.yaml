# The setting in which a plain Argo CD install differs from an empty spec.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  cmdParams:
    controller.resource.health.persist: "false"
