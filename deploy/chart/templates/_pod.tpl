{{/* What the operator's pod and the hook's share. */}}
{{- define "argolog.pod" -}}
enableServiceLinks: false
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $field, $value := dict "securityContext" .Values.podSecurityContext "nodeSelector" .Values.nodeSelector "tolerations" .Values.tolerations "priorityClassName" .Values.priorityClassName }}
{{- if $value }}
{{ toYaml (dict $field $value) }}
{{- end }}
{{- end }}
{{- end }}

{{- define "argolog.image" -}}
{{- with .Values.image }}
{{- print .repository (ternary "@" ":" (ne .digest "")) (.digest | default .tag | default $.Chart.AppVersion) | quote }}
{{- end }}
{{- end }}

{{- define "argolog.container" -}}
name: argolog
image: {{ include "argolog.image" . }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
resources:
  {{- toYaml .Values.resources | nindent 2 }}
{{- end }}

{{- define "argolog.args" -}}
- run
- --log-max-size={{ .Values.log.maxSize }}
{{- with .Values.log.retention }}
- --log-retention={{ . }}
{{- end }}
{{- if .Values.audit.claimName }}
{{- if not .Values.audit.enabled }}{{ fail "audit.claimName needs audit.enabled" }}{{ end }}
- --audit-log=/var/log/argolog/$(POD_NAME).jsonl
{{- else if .Values.audit.enabled }}
- --audit-log=-
{{- end }}
- --upgrades={{ .Values.upgrades.mode }}
- --max-upgrading={{ int .Values.upgrades.maxUpgrading }}
- --upgrade-soak={{ .Values.upgrades.soak }}
- --upgrade-timeout={{ .Values.upgrades.timeout }}
{{- if .Values.upgrades.holdVersionChanges }}
- --hold-version-changes
{{- end }}
{{- if .Values.catalogue }}
- --catalogue=/etc/argolog/catalogue/catalogue.yaml
{{- end }}
{{- if .Values.shadow }}
- --shadow
{{- else }}
- --leader-elect
- --leader-election-id={{ .Values.leaderElection.id }}
- --leader-election-lease-duration={{ .Values.leaderElection.leaseDuration }}
{{- with .Values.leaderElection.namespace }}
- --leader-election-namespace={{ . }}
{{- end }}
{{- if .Values.leaderElection.disjointFromUpstream }}
- --disjoint-from-upstream
{{- end }}
{{- with .Values.leaderElection.upstreamNamespaces }}
- --upstream-namespaces={{ join "," . }}
{{- end }}
{{- end }}
{{- with include "argolog.watched" . }}
- --watch-namespace={{ . }}
{{- end }}
{{- if .Values.namespaced }}
- --namespaced
{{- end }}
{{- with .Values.labelSelector }}
- {{ print "--label-selector=" . | quote }}
{{- end }}
{{- if not .Values.allowOverrides }}
- --no-overrides
{{- end }}
{{- with .Values.instanceImages.registry }}
- {{ print "--image-registry=" . | quote }}
{{- end }}
{{- range .Values.instanceImages.pullSecrets }}
- --image-pull-secret={{ . }}
{{- end }}
{{- if .Values.metrics.secure }}
- --metrics-secure
- --metrics-namespace={{ .Release.Namespace }}
{{- end }}
{{- if .Values.metrics.certSecret }}
{{- if not .Values.metrics.secure }}{{ fail "metrics.certSecret needs metrics.secure" }}{{ end }}
- --metrics-cert-dir=/etc/argolog/metrics
{{- end }}
{{- end }}
