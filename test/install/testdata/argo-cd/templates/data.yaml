{{- $labels := include "labels" (list .Release "server") }}
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, labels: { {{ $labels }} }}
data: {accounts.ci: apiKey, url: "https://cd.example.com"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cmd-params-cm, labels: { {{ $labels }} }}
data: {redis.server: "{{ .Release.Name }}-redis:6379"}
---
apiVersion: v1
kind: Secret
metadata: {name: argocd-secret, labels: { {{ $labels }} }}
stringData: {oidc.clientSecret: from-values}
---
apiVersion: v1
kind: Secret
metadata: {name: argocd-repo-shop, labels: {argocd.argoproj.io/secret-type: repository, {{ $labels }} }}
stringData: {url: "https://git.example.com/shop", password: from-values}
---
# A workload that the user added to the release.
apiVersion: apps/v1
kind: Deployment
metadata: {name: exporter, labels: { {{ include "labels" (list .Release "exporter") }} }}
spec:
  selector: {matchLabels: {app: exporter}}
  template:
    metadata: {labels: {app: exporter}}
    spec: {containers: [{name: exporter, image: example.com/exporter}]}
