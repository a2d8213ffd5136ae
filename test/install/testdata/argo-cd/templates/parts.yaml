{{- range $part := list "application-controller" "server" "repo-server" "redis" "dex-server" }}
{{- $name := print $.Release.Name "-" $part }}
{{- $labels := include "labels" (list $.Release $part) }}
{{- $selector := include "selector" (list $.Release $part) }}
{{- $controller := eq $part "application-controller" }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: {{ $name }}, labels: { {{ $labels }} }, annotations: {example.com/cloud-role: {{ $part }}}}
{{- range $kind := list "Role" "ClusterRole" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {name: {{ $name }}, labels: { {{ $labels }} }}
rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {name: {{ $name }}, labels: { {{ $labels }} }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}}
subjects: [{kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.Release.Namespace }}}]
{{- end }}
---
apiVersion: apps/v1
kind: {{ ternary "StatefulSet" "Deployment" $controller }}
metadata: {name: {{ $name }}, labels: { {{ $labels }} }}
spec:
  {{- if $controller }}
  serviceName: {{ $name }}
  {{- end }}
  selector: {matchLabels: { {{ $selector }} }}
  template:
    metadata: {labels: { {{ $labels }} }}
    spec:
      serviceAccountName: {{ $name }}
      containers: [{name: {{ $part }}, image: "example.com/argocd:v3.4.7", args: [/usr/local/bin/argocd-{{ $part }}]}]
{{- if eq $part "server" }}
---
apiVersion: v1
kind: Service
metadata: {name: {{ $name }}, labels: { {{ $labels }} }}
spec:
  type: LoadBalancer
  selector: { {{ $selector }} }
  ports: [{name: http, port: 80, targetPort: 8080}, {name: https, port: 443, targetPort: 8080}]
{{- end }}
{{- end }}
