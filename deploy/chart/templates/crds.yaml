{{- /* The CRDs are not objects of the release, so neither uninstalling nor pruning can delete them. */}}
{{- if and .Values.crds.install (not .Values.shadow) }}
{{- $name := print (include "argolog.name" .) "-crds" }}
{{- $hook := dict "helm.sh/hook" "pre-install,pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $first := merge (dict "helm.sh/hook-weight" "-1") $hook -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
  annotations:
    {{- toYaml $first | nindent 4 }}
{{- $accounts := list (dict "name" $name "namespace" .Release.Namespace) }}
{{- include "argolog.grant" (dict "root" $ "suffix" ":crds" "accounts" $accounts "annotations" $first "rules" (include "argolog.crdRules" $)) }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
  annotations:
    {{- toYaml $hook | nindent 4 }}
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "argolog.labels" . | nindent 8 }}
        app.kubernetes.io/component: crds
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      restartPolicy: Never
      {{- include "argolog.pod" . | nindent 6 }}
      containers:
        - {{ include "argolog.container" . | indent 10 | trim }}
          args: [crds, install{{ if .Values.leaderElection.disjointFromUpstream }}, --disjoint-from-upstream{{ end }}]
{{- end }}
