{{/* Short enough for a StatefulSet, and for the hook's suffix. */}}
{{- define "argolog.name" -}}
{{ ternary .Release.Name (print .Release.Name "-argolog") (contains "argolog" .Release.Name) | trunc 47 | trimSuffix "-" }}
{{- end }}

{{/* For objects outside the release's namespace, where another release may have the same name. */}}
{{- define "argolog.globalName" -}}
{{ include "argolog.name" . }}:{{ .Release.Namespace }}
{{- end }}

{{- define "argolog.labels" -}}
app.kubernetes.io/name: argolog
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The --cluster flag of why, log, history and export finds the pods by these. */}}
{{- define "argolog.selector" -}}
{{ include "argolog.labels" . }}
app.kubernetes.io/component: operator
{{- end }}

{{/* The served namespaces, joined by commas. Empty means all. */}}
{{- define "argolog.watched" -}}
{{ join "," .Values.watchNamespaces | default (ternary .Release.Namespace "" .Values.namespaced) }}
{{- end }}

{{- define "argolog.leaseNamespace" -}}
{{ .Values.leaderElection.namespace | default .Release.Namespace }}
{{- end }}
