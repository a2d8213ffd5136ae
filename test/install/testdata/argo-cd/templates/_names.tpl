{{/* Both take a list of the release and a part of Argo CD. */}}
{{- define "selector" -}}
app.kubernetes.io/name: argocd-{{ last . }}, app.kubernetes.io/instance: {{ (first .).Name }}
{{- end }}

{{- define "labels" -}}
{{ include "selector" . }}, app.kubernetes.io/component: {{ last . }}, app.kubernetes.io/part-of: argocd, app.kubernetes.io/managed-by: Helm
{{- end }}
