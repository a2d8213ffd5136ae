# A config management plugin in a sidecar. It renders every folder that has a render.sh.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  repo:
    plugins:
      - name: script # with no image, it gets the repo server's
        config: |
          apiVersion: argoproj.io/v1alpha1
          kind: ConfigManagementPlugin
          metadata:
            name: script
          spec:
            discover:
              fileName: render.sh
            generate:
              command: [sh, render.sh]
