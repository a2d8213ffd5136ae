# A running instance. after.yaml changes it:
#   argolog plan -f after.yaml --from before.yaml
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
  namespace: cd
spec:
  repo:
    replicas: 2
