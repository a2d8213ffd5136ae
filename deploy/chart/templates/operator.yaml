apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "argolog.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.selector" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  serviceName: {{ include "argolog.name" . }}
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "argolog.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "argolog.selector" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- $catalogue := ternary (dict "argolog/catalogue" (sha256sum .Values.catalogue)) dict (ne .Values.catalogue "") }}
      {{- with merge $catalogue .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "argolog.name" . }}
      {{- include "argolog.pod" . | nindent 6 }}
      affinity:
        {{- with .Values.affinity }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    {{- include "argolog.selector" . | nindent 20 }}
        {{- end }}
      containers:
        - {{ include "argolog.container" . | indent 10 | trim }}
          args:
            {{- range concat (include "argolog.args" . | fromYamlArray) .Values.extraArgs }}
            - {{ toYaml . }}
            {{- end }}
          env:
            - name: ARGOLOG_DATA_DIR
              value: /var/lib/argolog
            - name: ARGOLOG_IMAGE
              value: {{ include "argolog.image" . }}
            - name: LOG_LEVEL
              value: {{ .Values.logLevel }}
            {{- if dig "limits" "memory" "" .Values.resources }}
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
            {{- end }}
            {{- if .Values.audit.claimName }}
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            {{- end }}
            {{- with .Values.clusterConfigNamespaces }}
            - name: ARGOCD_CLUSTER_CONFIG_NAMESPACES
              value: {{ join "," . | quote }}
            {{- end }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: 8080}
            - {name: probes, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 5
            timeoutSeconds: 5
          volumeMounts:
            - {name: log, mountPath: /var/lib/argolog}
            {{- if .Values.audit.claimName }}
            - {name: audit, mountPath: /var/log/argolog}
            {{- end }}
            {{- if .Values.metrics.certSecret }}
            - {name: metrics-tls, mountPath: /etc/argolog/metrics, readOnly: true}
            {{- end }}
            {{- if .Values.catalogue }}
            - {name: catalogue, mountPath: /etc/argolog/catalogue, readOnly: true}
            {{- end }}
      {{- if or .Values.catalogue .Values.audit.claimName .Values.metrics.certSecret (eq .Values.log.storage "emptyDir") }}
      volumes:
        {{- if .Values.catalogue }}
        - name: catalogue
          configMap: {name: {{ include "argolog.name" . }}-catalogue}
        {{- end }}
        {{- with .Values.audit.claimName }}
        - name: audit
          persistentVolumeClaim: {claimName: {{ quote . }}}
        {{- end }}
        {{- with .Values.metrics.certSecret }}
        - name: metrics-tls
          secret: {secretName: {{ quote . }}}
        {{- end }}
        {{- if eq .Values.log.storage "emptyDir" }}
        - name: log
          emptyDir: {sizeLimit: {{ .Values.log.size }}}
        {{- end }}
      {{- end }}
  {{- if eq .Values.log.storage "claim" }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: log
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.log.storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.log.size }}}
  {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "argolog.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.selector" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "argolog.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "argolog.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "argolog.selector" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "argolog.selector" . | nindent 6 }}
{{- end }}
{{- with .Values.catalogue }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "argolog.name" $ }}-catalogue
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "argolog.selector" $ | nindent 4 }}
data:
  catalogue.yaml: {{ toJson . }}
{{- end }}
