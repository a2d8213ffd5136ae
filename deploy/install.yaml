# Generated from the chart by make generate. Run argolog crds install before applying it.
---
# Source: argolog/templates/namespace.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: "argolog-system"
  labels:
    pod-security.kubernetes.io/enforce: restricted

---
# Source: argolog/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: argolog
  namespace: "argolog-system"
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
---
# Source: argolog/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: argolog:argolog-system
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
rules:
  - apiGroups: [argoproj.io]
    resources: [argocds]
    verbs: [get, list, watch, patch]
  - apiGroups: [argoproj.io]
    resources: [appprojects, argocdexports, namespacemanagements]
    verbs: [get, list, watch]
  - apiGroups: [argoproj.io]
    resources: [applicationsets]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [applications]
    verbs: [get, list, watch, patch]
  - apiGroups: [argoproj.io]
    resources: [notificationsconfigurations]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [""]
    resources: [configmaps, secrets, serviceaccounts, services]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, delete]
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [cert-manager.io]
    resources: [certificates]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [backendtlspolicies, grpcroutes, httproutes]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusrules, servicemonitors]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheuses]
    verbs: [get, list, watch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings, roles]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch, create, update, patch, delete]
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
---
# Source: argolog/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: argolog:argolog-system:cluster
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch, patch]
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
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    verbs: [get, list, watch, create, update, patch, delete, bind, escalate]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [b674928d.argoproj.io, 2b63967d.openshift.io]
    verbs: [list]
---
# Source: argolog/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: argolog:argolog-system
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: argolog:argolog-system
subjects:
  - kind: ServiceAccount
    name: "argolog"
    namespace: "argolog-system"
---
# Source: argolog/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: argolog:argolog-system:cluster
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: argolog:argolog-system:cluster
subjects:
  - kind: ServiceAccount
    name: "argolog"
    namespace: "argolog-system"
---
# Source: argolog/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argolog:argolog-system:lease
  namespace: "argolog-system"
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: ["b674928d.argoproj.io"]
    verbs: [get, watch, update]
---
# Source: argolog/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: argolog:argolog-system:lease
  namespace: "argolog-system"
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: argolog:argolog-system:lease
subjects:
  - kind: ServiceAccount
    name: "argolog"
    namespace: "argolog-system"

---
# Source: argolog/templates/operator.yaml
apiVersion: v1
kind: Service
metadata:
  name: argolog
  namespace: "argolog-system"
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
    app.kubernetes.io/component: operator
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
    app.kubernetes.io/component: operator
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}

---
# Source: argolog/templates/operator.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: argolog
  namespace: "argolog-system"
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
    app.kubernetes.io/component: operator
spec:
  replicas: 1
  serviceName: argolog
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: argolog
      app.kubernetes.io/instance: "argolog"
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: operator
        app.kubernetes.io/instance: argolog
        app.kubernetes.io/name: argolog
    spec:
      serviceAccountName: argolog
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: argolog
                    app.kubernetes.io/instance: "argolog"
                    app.kubernetes.io/component: operator
      containers:
        - name: argolog
          image: "argolog:dev"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 50m
              memory: 128Mi
          args:
            - run
            - --log-max-size=256Mi
            - --upgrades=auto
            - --max-upgrading=10
            - --upgrade-soak=5m
            - --upgrade-timeout=10m
            - --leader-elect
            - --leader-election-id=b674928d.argoproj.io
            - --leader-election-lease-duration=15s
            - --metrics-secure
            - --metrics-namespace=argolog-system
          env:
            - name: ARGOLOG_DATA_DIR
              value: /var/lib/argolog
            - name: ARGOLOG_IMAGE
              value: "argolog:dev"
            - name: LOG_LEVEL
              value: info
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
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
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: log
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
# Source: argolog/templates/protect.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: argolog.argolog-system.protect-instances
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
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
# Source: argolog/templates/protect.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: argolog.argolog-system.protect-namespaces
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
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
# Source: argolog/templates/protect.yaml
# Uninstalling argocd-operator or Argo CD's manifests would delete these, and with them every instance or Application.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: argolog.argolog-system.protect-definitions
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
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
# Source: argolog/templates/protect.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: argolog.argolog-system.protect-instances
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
spec:
  policyName: argolog.argolog-system.protect-instances
  validationActions: [Deny]
---
# Source: argolog/templates/protect.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: argolog.argolog-system.protect-namespaces
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
spec:
  policyName: argolog.argolog-system.protect-namespaces
  validationActions: [Deny]
  # With no namespace here, the parameters are the ArgoCD resources in the namespace that is being deleted.
  paramRef:
    selector: {}
    parameterNotFoundAction: Allow
---
# Source: argolog/templates/protect.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: argolog.argolog-system.protect-definitions
  labels:
    app.kubernetes.io/name: argolog
    app.kubernetes.io/instance: "argolog"
spec:
  policyName: argolog.argolog-system.protect-definitions
  validationActions: [Deny]
