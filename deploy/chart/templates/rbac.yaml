{{- if and .Values.namespaced .Values.clusterConfigNamespaces }}
{{- fail "clusterConfigNamespaces needs cluster-scoped rights, which namespaced gives up" }}
{{- end -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "argolog.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.labels" . | nindent 4 }}

{{- range include "argolog.watched" . | splitList "," }}
{{- include "argolog.grant" (dict "root" $ "namespace" . "rules" (include "argolog.namespaceRules" $)) }}
{{- end }}

{{- if not .Values.namespaced }}
{{- include "argolog.grant" (dict "root" $ "suffix" ":cluster" "rules" (include "argolog.clusterRules" $)) }}
{{- end }}

{{- if not .Values.shadow }}
{{- include "argolog.grant" (dict "root" $ "suffix" ":lease" "namespace" (include "argolog.leaseNamespace" $) "rules" (include "argolog.leaseRules" $)) }}
{{- end }}

{{- if and .Values.metrics.secure .Values.metrics.readers }}
{{- include "argolog.grant" (dict "root" $ "suffix" ":readers" "namespace" .Release.Namespace "accounts" .Values.metrics.readers "rules" (include "argolog.metricsRules" $)) }}
{{- end }}
