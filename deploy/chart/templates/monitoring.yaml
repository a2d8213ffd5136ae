{{- $name := include "argolog.name" . }}
{{- $metrics := .Values.metrics }}
{{- if $metrics.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "argolog.labels" . | fromYaml) $metrics.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "argolog.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $metrics.serviceMonitor.interval }}
      # A series about an instance keeps that instance's namespace.
      honorLabels: true
      # The alerts and the dashboard tell one installation from another by its job.
      relabelings:
        - {action: replace, targetLabel: job, replacement: {{ print .Release.Namespace "/" $name | quote }}}
      {{- if $metrics.secure }}
      scheme: https
      authorization:
        credentials: {name: {{ $name }}-scraper, key: token}
      tlsConfig:
        {{- with $metrics.certSecret }}
        serverName: {{ $name }}.{{ $.Release.Namespace }}.svc
        ca:
          secret: {name: {{ quote . }}, key: ca.crt}
        {{- else }}
        insecureSkipVerify: true
        {{- end }}
      {{- end }}
{{- if $metrics.secure }}
{{- /* Prometheus scrapes with a token that may do nothing else, so it needs no rights of its own. */}}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}-scraper
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: {{ $name }}-scraper
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/service-account.name: {{ $name }}-scraper
{{- $accounts := list (dict "name" (print $name "-scraper") "namespace" .Release.Namespace) }}
{{- include "argolog.grant" (dict "root" $ "suffix" ":scraper" "namespace" .Release.Namespace "accounts" $accounts "rules" (include "argolog.metricsRules" $)) }}
{{- end }}
{{- end }}
{{- if $metrics.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "argolog.labels" . | fromYaml) $metrics.alerts.labels | toYaml | nindent 4 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | replace `job="argolog"` (printf `job="%s/%s"` .Release.Namespace $name) | nindent 2 }}
{{- end }}
{{- if $metrics.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "argolog.labels" . | fromYaml) $metrics.dashboard.labels | toYaml | nindent 4 }}
data:
  argolog.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
