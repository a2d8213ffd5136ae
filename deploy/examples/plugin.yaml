# A config management plugin in a sidecar. It renders every folder that has a render.sh.
apiVersion: v1
kind: ConfigMap
metadata:
  name: script-plugin
data:
  plugin.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: ConfigManagementPlugin
    metadata:
      name: script
    spec:
      discover:
        fileName: render.sh
      generate:
        command: [sh, render.sh]
---
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  repo:
    volumes:
      - {name: script-plugin, configMap: {name: script-plugin}}
      - {name: script-tmp, emptyDir: {}}
    sidecarContainers:
      - name: script # with no image, it gets the repo server's
        command: [/var/run/argocd/argocd-cmp-server]
        securityContext: {runAsNonRoot: true, runAsUser: 999}
        volumeMounts:
          - {name: var-files, mountPath: /var/run/argocd}
          - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
          - {name: script-plugin, mountPath: /home/argocd/cmp-server/config}
          - {name: script-tmp, mountPath: /tmp}
