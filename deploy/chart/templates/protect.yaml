{{- if and .Values.deletionProtection (not .Values.namespaced) (not .Values.shadow) }}
{{- $name := print (include "argolog.name" .) "." .Release.Namespace }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}.protect-instances
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [argoproj.io]
        apiVersions: ["*"]
        resources: [argocds]
        operations: [DELETE]
  validations:
    - expression: "oldObject.metadata.?annotations[?'argolog/protect'].orValue('') != 'true'"
      message: this ArgoCD has the annotation argolog/protect=true; remove that first
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}.protect-instances
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
spec:
  policyName: {{ $name }}.protect-instances
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}.protect-namespaces
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
spec:
  # With Fail, a missing ArgoCD CRD would keep every namespace from being deleted.
  failurePolicy: Ignore
  paramKind:
    apiVersion: argoproj.io/v1beta1
    kind: ArgoCD
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [namespaces]
        operations: [DELETE]
  validations:
    - expression: "params.metadata.?annotations[?'argolog/protect'].orValue('') != 'true'"
      messageExpression: "'the ArgoCD ' + params.metadata.name + ' in this namespace has the annotation argolog/protect=true; remove that first'"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}.protect-namespaces
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
spec:
  policyName: {{ $name }}.protect-namespaces
  validationActions: [Deny]
  # With no namespace here, the parameters are the ArgoCD resources in the namespace that is being deleted.
  paramRef:
    selector: {}
    parameterNotFoundAction: Allow
---
# Uninstalling argocd-operator or Argo CD's manifests would delete these, and with them every instance or Application.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}.protect-definitions
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [apiextensions.k8s.io]
        apiVersions: ["*"]
        resources: [customresourcedefinitions]
        resourceNames: [argocds.argoproj.io, applications.argoproj.io, applicationsets.argoproj.io, appprojects.argoproj.io]
        operations: [DELETE]
  validations:
    - expression: "oldObject.metadata.?annotations[?'argolog/protect'].orValue('') == 'false'"
      message: this would delete every resource of that kind; annotate the definition with argolog/protect=false first
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}.protect-definitions
  labels:
    {{- include "argolog.labels" . | nindent 4 }}
spec:
  policyName: {{ $name }}.protect-definitions
  validationActions: [Deny]
{{- end }}
