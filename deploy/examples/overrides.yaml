# Patches for what has no field.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  overrides:
    # A strategic-merge patch of one object.
    - target: {kind: Deployment, name: argocd-repo-server}
      patch: |
        spec:
          template:
            spec:
              hostAliases:
                - ip: 10.0.0.7
                  hostnames: [git.example.com]
    # A JSON patch of every object of a kind.
    - target: {kind: Deployment}
      patch: |
        - {op: add, path: /spec/revisionHistoryLimit, value: 3}
