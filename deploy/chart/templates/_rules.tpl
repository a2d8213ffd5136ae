{{/* The verbs among those given that the operator may have: in shadow mode, none that writes. */}}
{{- define "argolog.verbs" -}}
[get, list, watch{{ if not (first .).Values.shadow }}{{ range rest . }}, {{ . }}{{ end }}{{ end }}]
{{- end }}

{{/* What the operator needs in each namespace that it serves. */}}
{{- define "argolog.namespaceRules" -}}
{{- $manage := include "argolog.verbs" (list . "create" "update" "patch" "delete") -}}
- apiGroups: [argoproj.io]
  resources: [argocds]
  verbs: {{ include "argolog.verbs" (list . "patch") }}
- apiGroups: [argoproj.io]
  resources: [appprojects, argocdexports, namespacemanagements]
  verbs: [get, list, watch]
- apiGroups: [argoproj.io]
  resources: [applicationsets]
  verbs: [list]
- apiGroups: [argoproj.io]
  resources: [applications]
  verbs: {{ include "argolog.verbs" (list . "patch") }}
- apiGroups: [argoproj.io]
  resources: [notificationsconfigurations]
  verbs: {{ $manage }}
- apiGroups: [""]
  resources: [configmaps, secrets, serviceaccounts, services]
  verbs: {{ $manage }}
- apiGroups: [""]
  resources: [persistentvolumeclaims]
  verbs: {{ include "argolog.verbs" (list . "create" "patch" "delete") }}
- apiGroups: [""]
  resources: [pods]
  verbs: {{ include "argolog.verbs" (list . "delete") }}
- apiGroups: [apps]
  resources: [deployments, statefulsets]
  verbs: {{ $manage }}
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: {{ $manage }}
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: {{ $manage }}
- apiGroups: [cert-manager.io]
  resources: [certificates]
  verbs: {{ $manage }}
- apiGroups: [gateway.networking.k8s.io]
  resources: [backendtlspolicies, grpcroutes, httproutes]
  verbs: {{ $manage }}
- apiGroups: [monitoring.coreos.com]
  resources: [prometheusrules, servicemonitors]
  verbs: {{ $manage }}
- apiGroups: [monitoring.coreos.com]
  resources: [prometheuses]
  verbs: {{ include "argolog.verbs" (list . "delete") }}
- apiGroups: [networking.k8s.io]
  resources: [ingresses, networkpolicies]
  verbs: {{ $manage }}
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: {{ $manage }}
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings, roles]
  verbs: {{ $manage }}
- apiGroups: [route.openshift.io]
  resources: [routes]
  verbs: {{ $manage }}
{{- if not .Values.shadow }}
- apiGroups: [argoproj.io]
  resources: [argocds/status, argocdexports/status, namespacemanagements/status]
  verbs: [patch]
- apiGroups: [argoproj.io]
  resources: [argocds/finalizers, argocdexports/finalizers, notificationsconfigurations/finalizers]
  verbs: [update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
- apiGroups: [""]
  resources: [serviceaccounts/token]
  verbs: [create]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles, roles]
  verbs: [bind, escalate]
- apiGroups: [route.openshift.io]
  resources: [routes/custom-host]
  verbs: [create, update]
{{- end }}
{{- end }}

{{/* What it needs of cluster-scoped kinds, unless it is namespaced. */}}
{{- define "argolog.clusterRules" -}}
- apiGroups: [""]
  resources: [namespaces]
  verbs: {{ include "argolog.verbs" (list . "patch") }}
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, list, watch]
- apiGroups: [apiregistration.k8s.io]
  resources: [apiservices]
  verbs: [list, watch]
- apiGroups: [certificates.k8s.io]
  resources: [clustertrustbundles]
  verbs: [get, list, watch]
- apiGroups: [config.openshift.io]
  resources: [authentications, clusterversions, ingresses]
  verbs: [get, list, watch]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterrolebindings]
  verbs: {{ include "argolog.verbs" (list . "create" "update" "patch" "delete") }}
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  verbs: {{ include "argolog.verbs" (list . "create" "update" "patch" "delete" "bind" "escalate") }}
{{- if not (or .Values.shadow .Values.leaderElection.disjointFromUpstream) }}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [b674928d.argoproj.io, 2b63967d.openshift.io]
  verbs: [list]
{{- end }}
{{- end }}

{{- define "argolog.leaseRules" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [{{ quote .Values.leaderElection.id }}]
  verbs: [get, watch, update]
{{- end }}

{{- define "argolog.metricsRules" -}}
- apiGroups: [argoproj.io]
  resources: [argocds/metrics]
  verbs: [get]
{{- end }}

{{/* The hook may create any definition, and update only argolog's and Argo CD's. */}}
{{- define "argolog.crdRules" -}}
- apiGroups: [operators.coreos.com]
  resources: [clusterserviceversions]
  verbs: [list]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, create]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames:
    - argocds.argoproj.io
    - argocdexports.argoproj.io
    - namespacemanagements.argoproj.io
    - notificationsconfigurations.argoproj.io
    - applications.argoproj.io
    - applicationsets.argoproj.io
    - appprojects.argoproj.io
    - imageupdaters.argocd-image-updater.argoproj.io
  verbs: [update]
{{- end }}

{{/*
A role and its binding. It takes root, rules, a suffix for the name, annotations, a namespace unless it is for the
whole cluster, and accounts if it is not for the operator's.
*/}}
{{- define "argolog.grant" }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $name := print (include "argolog.globalName" .root) (default "" .suffix) }}
{{- range $binding := list false true }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}{{ if $binding }}Binding{{ end }}
metadata:
  name: {{ $name }}
  {{- with $.namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "argolog.labels" $.root | nindent 4 }}
  {{- with $.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- if $binding }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  {{- range $.accounts | default (list (dict "name" (include "argolog.name" $.root) "namespace" $.root.Release.Namespace)) }}
  - kind: ServiceAccount
    name: {{ quote .name }}
    namespace: {{ quote .namespace }}
  {{- end }}
{{- else }}
rules:
  {{- $.rules | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
