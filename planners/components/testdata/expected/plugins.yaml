# status: {"phase":"Pending","version":"v3.4.15"}
# component applicationset: needs ["config"], reports "demo-applicationset-controller"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-applicationset-controller
    app.kubernetes.io/part-of: argocd
  name: demo-applicationset-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-applicationset-controller
    app.kubernetes.io/part-of: argocd
  name: demo-applicationset-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules:
- apiGroups:
  - argoproj.io
  resources:
  - applications
  - applicationsets
  - applicationsets/finalizers
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - update
  - watch
- apiGroups:
  - argoproj.io
  resources:
  - applicationsets/status
  verbs:
  - get
  - patch
  - update
- apiGroups:
  - argoproj.io
  resources:
  - appprojects
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - create
  - update
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps
  - extensions
  resources:
  - deployments
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - update
  - watch
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-applicationset-controller
    app.kubernetes.io/part-of: argocd
  name: demo-applicationset-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-applicationset-controller
subjects:
- kind: ServiceAccount
  name: demo-applicationset-controller
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: applicationset-controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-applicationset-controller
    app.kubernetes.io/part-of: argocd
  name: demo-applicationset-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: webhook
    port: 7000
    targetPort: 7000
  - name: metrics
    port: 8080
    targetPort: 8080
  selector:
    app.kubernetes.io/name: demo-applicationset-controller
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-applicationset-controller-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - namespaceSelector: {}
    ports:
    - port: 7000
    - port: 8080
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-applicationset-controller
  policyTypes:
  - Ingress
---
# rules: {"mode":"own","triggers":[{"name":"cmd-params","hash":"400bdb477e8f415026ffce23fb46ccc3","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"scm-certificate"}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-applicationset-controller
    app.kubernetes.io/part-of: argocd
  name: demo-applicationset-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 2
  revisionHistoryLimit: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-applicationset-controller
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-applicationset-controller
    spec:
      containers:
      - command:
        - entrypoint.sh
        - argocd-applicationset-controller
        - --argocd-repo-server
        - demo-repo-server.cd.svc.cluster.local.:8081
        - --loglevel
        - info
        - --logformat
        - text
        - --enable-leader-election
        env:
        - name: ARGOCD_APPLICATIONSET_CONTROLLER_TOKENREF_STRICT_MODE
          valueFrom:
            configMapKeyRef:
              key: applicationsetcontroller.enable.tokenref.strict.mode
              name: argocd-cmd-params-cm
              optional: true
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        name: argocd-applicationset-controller
        ports:
        - containerPort: 7000
          name: webhook
        - containerPort: 8080
          name: metrics
        readinessProbe:
          tcpSocket:
            port: 8081
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/ssh
          name: ssh-known-hosts
        - mountPath: /app/config/tls
          name: tls-certs
        - mountPath: /app/config/gpg/source
          name: gpg-keys
        - mountPath: /app/config/gpg/keys
          name: gpg-keyring
        - mountPath: /tmp
          name: tmp
      nodeSelector:
        kubernetes.io/os: linux
      serviceAccountName: demo-applicationset-controller
      volumes:
      - configMap:
          name: argocd-ssh-known-hosts-cm
        name: ssh-known-hosts
      - configMap:
          name: argocd-tls-certs-cm
        name: tls-certs
      - configMap:
          name: argocd-gpg-keys-cm
        name: gpg-keys
      - emptyDir: {}
        name: gpg-keyring
      - emptyDir: {}
        name: tmp
status: {}
# component cert-manager: needs [], reports ""
---
# rules: {"mode":"own"}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  dnsNames:
  - cd.example.com
  issuerRef:
    kind: ClusterIssuer
    name: public
  secretName: argocd-server-tls
# component certificates: needs [], reports ""
---
# rules: {"mode":"keys","recipes":[{"op":"authority","keys":["tls.crt","tls.key","ca.crt"],"commonName":"argocd-operator@demo","lifetime":315360000000000000}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-ca
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-ca
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: kubernetes.io/tls
---
# rules: {"mode":"keys","adopt":true,"recipes":[{"op":"copy","keys":["tls.crt"],"from":[{"secret":"demo-ca","key":"tls.crt"}]}]}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-ca
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-ca
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"keys","adopt":true,"recipes":[{"op":"issue","keys":["tls.crt","tls.key"],"from":[{"secret":"demo-ca","key":"tls.crt"},{"secret":"demo-ca","key":"tls.key"}],"commonName":"demo-tls","hosts":["cd.example.com","demo","demo-grpc","demo-server","demo-server.cd","demo-server.cd.svc","demo-server.cd.svc.cluster.local","demo.cd.svc.cluster.local"],"lifetime":31536000000000000}]}
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argolog/hosts: 2e6d33a8e51e
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-tls
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-tls
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: kubernetes.io/tls
# component clusters: needs [], reports ""
---
# rules: {"mode":"keys","defaults":{"config":"{\"tlsClientConfig\":{\"insecure\":false}}","name":"in-cluster","server":"https://kubernetes.default.svc"},"lists":{"namespaces":["cd"]}}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-default-cluster-config
    app.kubernetes.io/part-of: argocd
    argocd.argoproj.io/secret-type: cluster
    operator.argoproj.io/tracked-by: argocd
  name: demo-default-cluster-config
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
# component config: needs [], reports ""
# problem: {"severity":"warning","field":"spec.sso.dex.config","message":"single sign-on needs the address that browsers use; set server.host, or url in extraConfig","check":"sso-address"}
---
# rules: {"mode":"own","notes":{"argolog/defaults":"argo-cd"}}
apiVersion: v1
data:
  admin.enabled: "true"
  application.instanceLabelKey: app.kubernetes.io/instance
  application.resourceTrackingMethod: annotation
  dex.config: 'connectors: []'
  exec.enabled: "false"
  ga.anonymizeusers: "false"
  ga.trackingid: ""
  help.chatText: ""
  help.chatUrl: ""
  kustomize.buildOptions: ""
  oidc.config: ""
  resource.customizations.ignoreResourceUpdates.ConfigMap: |
    jqPathExpressions:
    - .metadata.annotations."cluster-autoscaler.kubernetes.io/last-updated"
    - .metadata.annotations."control-plane.alpha.kubernetes.io/leader"
  resource.customizations.ignoreResourceUpdates.Endpoints: |
    jsonPointers:
    - /metadata
    - /subsets
  resource.customizations.ignoreResourceUpdates.all: |
    jsonPointers:
    - /status
  resource.customizations.ignoreResourceUpdates.apps_ReplicaSet: |
    jqPathExpressions:
    - .metadata.annotations."deployment.kubernetes.io/desired-replicas"
    - .metadata.annotations."deployment.kubernetes.io/max-replicas"
    - .metadata.annotations."rollout.argoproj.io/desired-replicas"
  resource.customizations.ignoreResourceUpdates.argoproj.io_Application: |
    jqPathExpressions:
    - .metadata.annotations."notified.notifications.argoproj.io"
    - .metadata.annotations."argocd.argoproj.io/refresh"
    - .metadata.annotations."argocd.argoproj.io/hydrate"
    - .operation
  resource.customizations.ignoreResourceUpdates.argoproj.io_Rollout: |
    jqPathExpressions:
    - .metadata.annotations."notified.notifications.argoproj.io"
  resource.customizations.ignoreResourceUpdates.autoscaling_HorizontalPodAutoscaler: |
    jqPathExpressions:
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/behavior"
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/conditions"
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/metrics"
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/current-metrics"
  resource.customizations.ignoreResourceUpdates.discovery.k8s.io_EndpointSlice: |
    jsonPointers:
    - /metadata
    - /endpoints
    - /ports
  resource.exclusions: |
    - apiGroups:
      - ""
      - discovery.k8s.io
      kinds:
      - Endpoints
      - EndpointSlice
    - apiGroups:
      - coordination.k8s.io
      kinds:
      - Lease
    - apiGroups:
      - authentication.k8s.io
      - authorization.k8s.io
      kinds:
      - SelfSubjectReview
      - TokenReview
      - LocalSubjectAccessReview
      - SelfSubjectAccessReview
      - SelfSubjectRulesReview
      - SubjectAccessReview
    - apiGroups:
      - certificates.k8s.io
      kinds:
      - CertificateSigningRequest
    - apiGroups:
      - cert-manager.io
      kinds:
      - CertificateRequest
    - apiGroups:
      - cilium.io
      kinds:
      - CiliumIdentity
      - CiliumEndpoint
      - CiliumEndpointSlice
    - apiGroups:
      - kyverno.io
      - reports.kyverno.io
      - wgpolicyk8s.io
      kinds:
      - PolicyReport
      - ClusterPolicyReport
      - EphemeralReport
      - ClusterEphemeralReport
      - AdmissionReport
      - ClusterAdmissionReport
      - BackgroundScanReport
      - ClusterBackgroundScanReport
      - UpdateRequest
  resource.inclusions: ""
  statusbadge.enabled: "false"
  users.anonymous.enabled: "false"
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
data:
  applicationsetcontroller.enable.tokenref.strict.mode: "false"
  controller.resource.health.persist: "true"
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-cmd-params-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-cmd-params-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"keys","adopt":true,"defaults":{"policy.csv":"","policy.default":"","scopes":"[groups]"},"notes":{"argolog/defaults":"argo-cd"}}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-rbac-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-rbac-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"seed","adopt":true,"entries":[{"key":"ssh_known_hosts","value":"[ssh.github.com]:443 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"[ssh.github.com]:443 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl","line":true,"initial":true},{"key":"ssh_known_hosts","value":"[ssh.github.com]:443 ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"bitbucket.org ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBPIQmuzMBuKdWeF4+a2sjSSpBK0iqitSQ+5BM9KhpexuGt20JpTVM7u5BDZngncgrqDMbWdxMWWOGtZ9UgbqgZE=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"bitbucket.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIazEu89wgQZ4bqs3d63QSMzYVa0MuJ2e2gKTKqu+UUO","line":true,"initial":true},{"key":"ssh_known_hosts","value":"bitbucket.org ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQDQeJzhupRu0u0cdegZIa8e86EG2qOCsIsD1Xw0xSeiPDlCr7kq97NLmMbpKTX6Esc30NuoqEEHCuc7yWtwp8dI76EEEB1VqY9QJq6vk+aySyboD5QF61I/1WeTwu+deCbgKMGbUijeXhtfbxSxm6JwGrXrhBdofTsbKRUsrN1WoNgUa8uqN1Vx6WAJw1JHPhglEGGHea6QICwJOAr/6mrui/oB7pkaWKHj3z7d1IC4KWLtY47elvjbaTlkN04Kc/5LFEirorGYVbt15kAUlqGM65pk6ZBxtaO3+30LVlORZkxOh+LKL/BvbZ/iRNhItLqNyieoQj/uh/7Iv4uyH/cV/0b4WDSd3DptigWq84lJubb9t/DnZlrJazxyDCulTmKdOR7vs9gMTo+uoIrPSb8ScTtvw65+odKAlBj59dhnVp9zd7QUojOpXlL62Aw56U4oO+FALuevvMjiWeavKhJqlR7i5n9srYcrNV7ttmDw7kf/97P5zauIhxcjX+xHv4M=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"github.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"github.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl","line":true,"initial":true},{"key":"ssh_known_hosts","value":"github.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"gitlab.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBFSMqzJeV9rUzU4kWitGjeR4PWSa29SPqJ1fVkhtj3Hw9xjLVXVYrU9QlYWrOLXBpQ6KWjbjTDTdDkoohFzgbEY=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"gitlab.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAfuCHKVTjquxvt6CM6tdG4SLp1Btn/nOeHHE5UOzRdf","line":true,"initial":true},{"key":"ssh_known_hosts","value":"gitlab.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCsj2bNKTBSpIYDEGk9KxsGh3mySTRgMtXL583qmBpzeQ+jqCMRgBqB98u3z++J1sKlXHWfM9dyhSevkMwSbhoR8XIq/U0tCNyokEi/ueaBMCvbcTHhO7FcwzY92WK4Yt0aGROY5qX2UKSeOvuP4D6TPqKF1onrSzH9bx9XUf2lEdWT/ia1NEKjunUqu1xOB/StKDHMoX4/OKyIzuS0q/T1zOATthvasJFoPrAjkohTyaDUz2LN5JoH839hViyEG82yB+MjcFV5MU3N1l1QL3cVUCh93xSaua1N85qivl+siMkPGbO5xR/En4iEY6K2XPASUEMaieWVNTRCtJ4S8H+9","line":true,"initial":true},{"key":"ssh_known_hosts","value":"ssh.dev.azure.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H","line":true,"initial":true},{"key":"ssh_known_hosts","value":"vs-ssh.visualstudio.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H","line":true,"initial":true}]}
apiVersion: v1
data:
  ssh_known_hosts: |
    [ssh.github.com]:443 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=
    [ssh.github.com]:443 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
    [ssh.github.com]:443 ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=
    bitbucket.org ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBPIQmuzMBuKdWeF4+a2sjSSpBK0iqitSQ+5BM9KhpexuGt20JpTVM7u5BDZngncgrqDMbWdxMWWOGtZ9UgbqgZE=
    bitbucket.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIazEu89wgQZ4bqs3d63QSMzYVa0MuJ2e2gKTKqu+UUO
    bitbucket.org ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQDQeJzhupRu0u0cdegZIa8e86EG2qOCsIsD1Xw0xSeiPDlCr7kq97NLmMbpKTX6Esc30NuoqEEHCuc7yWtwp8dI76EEEB1VqY9QJq6vk+aySyboD5QF61I/1WeTwu+deCbgKMGbUijeXhtfbxSxm6JwGrXrhBdofTsbKRUsrN1WoNgUa8uqN1Vx6WAJw1JHPhglEGGHea6QICwJOAr/6mrui/oB7pkaWKHj3z7d1IC4KWLtY47elvjbaTlkN04Kc/5LFEirorGYVbt15kAUlqGM65pk6ZBxtaO3+30LVlORZkxOh+LKL/BvbZ/iRNhItLqNyieoQj/uh/7Iv4uyH/cV/0b4WDSd3DptigWq84lJubb9t/DnZlrJazxyDCulTmKdOR7vs9gMTo+uoIrPSb8ScTtvw65+odKAlBj59dhnVp9zd7QUojOpXlL62Aw56U4oO+FALuevvMjiWeavKhJqlR7i5n9srYcrNV7ttmDw7kf/97P5zauIhxcjX+xHv4M=
    github.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=
    github.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
    github.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=
    gitlab.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBFSMqzJeV9rUzU4kWitGjeR4PWSa29SPqJ1fVkhtj3Hw9xjLVXVYrU9QlYWrOLXBpQ6KWjbjTDTdDkoohFzgbEY=
    gitlab.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAfuCHKVTjquxvt6CM6tdG4SLp1Btn/nOeHHE5UOzRdf
    gitlab.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCsj2bNKTBSpIYDEGk9KxsGh3mySTRgMtXL583qmBpzeQ+jqCMRgBqB98u3z++J1sKlXHWfM9dyhSevkMwSbhoR8XIq/U0tCNyokEi/ueaBMCvbcTHhO7FcwzY92WK4Yt0aGROY5qX2UKSeOvuP4D6TPqKF1onrSzH9bx9XUf2lEdWT/ia1NEKjunUqu1xOB/StKDHMoX4/OKyIzuS0q/T1zOATthvasJFoPrAjkohTyaDUz2LN5JoH839hViyEG82yB+MjcFV5MU3N1l1QL3cVUCh93xSaua1N85qivl+siMkPGbO5xR/En4iEY6K2XPASUEMaieWVNTRCtJ4S8H+9
    ssh.dev.azure.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H
    vs-ssh.visualstudio.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-ssh-known-hosts-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-ssh-known-hosts-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"seed","adopt":true}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-tls-certs-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-tls-certs-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"seed","adopt":true}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-gpg-keys-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-gpg-keys-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
# component controller: needs ["config"], reports "demo-application-controller"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-metrics
    app.kubernetes.io/part-of: argocd
  name: demo-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: metrics
    port: 8082
    targetPort: 8082
  selector:
    app.kubernetes.io/name: demo-application-controller
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-application-controller-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - namespaceSelector: {}
    ports:
    - port: 8082
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-application-controller
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules:
- apiGroups:
  - '*'
  resources:
  - '*'
  verbs:
  - '*'
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - impersonate
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-application-controller
subjects:
- kind: ServiceAccount
  name: demo-argocd-application-controller
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: application-controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  clusterIP: None
  ports:
  - name: metrics
    port: 8082
    targetPort: 8082
  selector:
    app.kubernetes.io/name: demo-application-controller
status:
  loadBalancer: {}
---
# rules: {"mode":"own","triggers":[{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]},{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"repo-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-repo-server-tls"}]},{"name":"cmd-params","hash":"ee8d079697d9504b7a2ee4d1f64eafef","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"settings","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: application-controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 1
  revisionHistoryLimit: 5
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-application-controller
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-application-controller
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: demo-application-controller
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/part-of: argocd
              topologyKey: kubernetes.io/hostname
            weight: 5
      containers:
      - command:
        - argocd-application-controller
        - --operation-processors
        - "10"
        - --redis
        - demo-redis.cd.svc.cluster.local.:6379
        - --repo-server
        - demo-repo-server.cd.svc.cluster.local.:8081
        - --status-processors
        - "20"
        - --kubectl-parallelism-limit
        - "10"
        - --loglevel
        - info
        - --logformat
        - text
        - --persist-resource-health
        env:
        - name: ARGOCD_APPLICATION_CONTROLLER_NAME
          value: demo-application-controller
        - name: ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH
          valueFrom:
            configMapKeyRef:
              key: controller.resource.health.persist
              name: argocd-cmd-params-cm
        - name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION
          value: "true"
        - name: ARGOCD_RECONCILIATION_TIMEOUT
          valueFrom:
            configMapKeyRef:
              key: timeout.reconciliation
              name: argocd-cm
              optional: true
        - name: HOME
          value: /home/argocd
        - name: REDIS_CREDS_DIR_PATH
          value: /app/config/redis-auth/
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        name: argocd-application-controller
        ports:
        - containerPort: 8082
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8082
          initialDelaySeconds: 5
          periodSeconds: 10
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        startupProbe:
          failureThreshold: 20
          httpGet:
            path: /healthz
            port: 8082
        volumeMounts:
        - mountPath: /app/config/controller/tls
          name: argocd-repo-server-tls
        - mountPath: /app/config/controller/tls/redis
          name: argocd-operator-redis-tls
        - mountPath: /home/argocd
          name: argocd-home
        - mountPath: /home/argocd/params
          name: argocd-cmd-params-cm
        - mountPath: /tmp
          name: argocd-application-controller-tmp
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
      nodeSelector:
        kubernetes.io/os: linux
      serviceAccountName: demo-argocd-application-controller
      volumes:
      - name: argocd-repo-server-tls
        secret:
          optional: true
          secretName: argocd-repo-server-tls
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - emptyDir: {}
        name: argocd-home
      - configMap:
          items:
          - key: controller.profile.enabled
            path: profiler.enabled
          - key: controller.resource.health.persist
            path: controller.resource.health.persist
          name: argocd-cmd-params-cm
          optional: true
        name: argocd-cmd-params-cm
      - emptyDir: {}
        name: argocd-application-controller-tmp
      - name: redis-initial-pass
        secret:
          items:
          - key: auth
            path: auth
          - key: auth_username
            path: auth_username
          secretName: demo-redis-initial-password
status: {}
# component dex: needs ["config"], reports "demo-dex-server"
---
# rules: {"mode":"seed"}
apiVersion: v1
kind: Secret
metadata:
  annotations:
    kubernetes.io/service-account.name: demo-argocd-dex-server
  labels:
    operator.argoproj.io/tracked-by: argocd
  name: argocd-dex-server-token-735d5
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: kubernetes.io/service-account-token
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-dex-server
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-dex-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
secrets:
- name: argocd-dex-server-token-735d5
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-dex-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  - configmaps
  verbs:
  - get
  - list
  - watch
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-dex-server
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-dex-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-dex-server
subjects:
- kind: ServiceAccount
  name: demo-argocd-dex-server
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: dex-server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-dex-server
    app.kubernetes.io/part-of: argocd
  name: demo-dex-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: http
    port: 5556
    targetPort: 5556
  - name: grpc
    port: 5557
    targetPort: 5557
  - name: metrics
    port: 5558
    targetPort: 5558
  selector:
    app.kubernetes.io/name: demo-dex-server
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-dex-server-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    ports:
    - port: 5556
    - port: 5557
  - from:
    - namespaceSelector: {}
    ports:
    - port: 5558
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-dex-server
  policyTypes:
  - Ingress
---
# rules: {"mode":"own","triggers":[{"name":"dex-config","hash":"cdae74cb855e36742898ec90c2e938a4","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]},{"name":"cmd-params","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: dex-server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-dex-server
    app.kubernetes.io/part-of: argocd
  name: demo-dex-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 1
  revisionHistoryLimit: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-dex-server
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-dex-server
    spec:
      containers:
      - command:
        - /shared/argocd-dex
        - rundex
        image: ghcr.io/dexidp/dex@sha256:b8469881d3cb3a73001506f0d3aaefecb9c45d2311c1e0f405d8ac538316c59d
        imagePullPolicy: IfNotPresent
        livenessProbe:
          httpGet:
            path: /healthz/live
            port: 5558
          initialDelaySeconds: 60
          periodSeconds: 30
        name: dex
        ports:
        - containerPort: 5556
          name: http
        - containerPort: 5557
          name: grpc
        - containerPort: 5558
          name: metrics
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          runAsUser: 1001
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /shared
          name: static-files
        - mountPath: /tmp
          name: dexconfig
      initContainers:
      - command:
        - cp
        - -n
        - /usr/local/bin/argocd
        - /shared/argocd-dex
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        name: copyutil
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /shared
          name: static-files
        - mountPath: /tmp
          name: dexconfig
      nodeSelector:
        kubernetes.io/os: linux
      serviceAccountName: demo-argocd-dex-server
      volumes:
      - emptyDir: {}
        name: static-files
      - emptyDir: {}
        name: dexconfig
status: {}
# component ingress: needs [], reports ""
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: HTTPS
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  rules:
  - host: cd.example.com
    http:
      paths:
      - backend:
          service:
            name: demo-server
            port:
              name: https
        path: /
        pathType: Prefix
  - host: argocd.example.com
    http:
      paths:
      - backend:
          service:
            name: demo-server
            port:
              name: https
        path: /
        pathType: Prefix
status:
  loadBalancer: {}
# component monitoring: needs [], reports ""
---
# rules: {"mode":"own"}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-metrics
    app.kubernetes.io/part-of: argocd
    release: prometheus-operator
  name: demo-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  endpoints:
  - port: metrics
  namespaceSelector: {}
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-metrics
---
# rules: {"mode":"own"}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server-metrics
    app.kubernetes.io/part-of: argocd
    release: prometheus-operator
  name: demo-server-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  endpoints:
  - port: metrics
  namespaceSelector: {}
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-server-metrics
---
# rules: {"mode":"own"}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-repo-server-metrics
    app.kubernetes.io/part-of: argocd
    release: prometheus-operator
  name: demo-repo-server-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  endpoints:
  - port: metrics
  namespaceSelector: {}
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-repo-server
---
# rules: {"mode":"own"}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis-metrics
    app.kubernetes.io/part-of: argocd
    release: prometheus-operator
  name: demo-redis-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  endpoints:
  - interval: 30s
    port: metrics
  namespaceSelector: {}
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-redis-metrics
---
# rules: {"mode":"own"}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-applicationset-controller-metrics
    app.kubernetes.io/part-of: argocd
    release: prometheus-operator
  name: demo-applicationset-controller-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  endpoints:
  - port: metrics
  namespaceSelector: {}
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-applicationset-controller
---
# rules: {"mode":"own"}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-dex-server-metrics
    app.kubernetes.io/part-of: argocd
    release: prometheus-operator
  name: demo-dex-server-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  endpoints:
  - port: metrics
  namespaceSelector: {}
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-dex-server
# component redis: needs ["config"], reports "demo-redis"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis-ha
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis-ha
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis-ha
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules: null
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis-ha
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis-ha
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-redis-ha
subjects:
- kind: ServiceAccount
  name: demo-argocd-redis-ha
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules: null
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-redis
subjects:
- kind: ServiceAccount
  name: demo-argocd-redis
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: demo-redis-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-application-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-repo-server
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    ports:
    - port: 6379
  - from:
    - namespaceSelector: {}
    ports:
    - port: 9121
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-redis
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: demo-redis-ha-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-application-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-repo-server
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    ports:
    - port: 6379
    - port: 26379
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-redis-ha-haproxy
  policyTypes:
  - Ingress
---
# rules: {"mode":"keys","defaults":{"immutable":"true"},"recipes":[{"op":"redis-auth","keys":["admin.password","auth","auth_username","users.acl"],"length":16}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis-initial-password
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-redis-initial-password
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: redis
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis
    app.kubernetes.io/part-of: argocd
  name: demo-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: tcp-redis
    port: 6379
    targetPort: 6379
  selector:
    app.kubernetes.io/name: demo-redis
status:
  loadBalancer: {}
---
# rules: {"mode":"own","triggers":[{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: redis
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis
    app.kubernetes.io/part-of: argocd
  name: demo-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 1
  revisionHistoryLimit: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-redis
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-redis
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - --save
        - ""
        - --appendonly
        - "no"
        - --aclfile
        - /app/config/redis-auth/users.acl
        - --maxmemory
        - 1gb
        image: public.ecr.aws/docker/library/redis@sha256:08ad0b1d280850169a790dba1393ff7a90aef951fc19632cf4d3ce4f78e679ba
        imagePullPolicy: IfNotPresent
        name: redis
        ports:
        - containerPort: 6379
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/redis/tls
          name: argocd-operator-redis-tls
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
      - env:
        - name: REDIS_PASSWORD
          valueFrom:
            secretKeyRef:
              key: auth
              name: demo-redis-initial-password
        image: ghcr.io/oliver006/redis_exporter:v1.86.0
        imagePullPolicy: IfNotPresent
        name: metrics
        ports:
        - containerPort: 9121
          name: metrics
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsUser: 1000
      serviceAccountName: demo-argocd-redis
      volumes:
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - name: redis-initial-pass
        secret:
          secretName: demo-redis-initial-password
status: {}
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: redis
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis-metrics
    app.kubernetes.io/part-of: argocd
  name: demo-redis-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: metrics
    port: 9121
    targetPort: 9121
  selector:
    app.kubernetes.io/name: demo-redis
status:
  loadBalancer: {}
# component repo: needs ["config"], reports "demo-repo-server"
# problem: {"severity":"warning","field":"spec.repo.envFrom[0].secretRef.name","message":"pods cannot start without the Secret tools, which does not exist","check":"pod-reference"}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-repo-server-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-application-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-notifications-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: argocd-applicationset-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-applicationset-controller
    ports:
    - port: 8081
  - from:
    - namespaceSelector: {}
    ports:
    - port: 8084
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-repo-server
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: repo-server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-repo-server
    app.kubernetes.io/part-of: argocd
  name: demo-repo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: server
    port: 8081
    targetPort: 8081
  - name: metrics
    port: 8084
    targetPort: 8084
  selector:
    app.kubernetes.io/name: demo-repo-server
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: v1
data:
  script.yaml: '{kind: ConfigManagementPlugin, metadata: {name: script}, spec: {generate:
    {command: [sh, render.sh]}}}'
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-plugins
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-plugins
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own","triggers":[{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]},{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"repo-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-repo-server-tls"}]},{"name":"cmd-params","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"plugins","hash":"5d982d58c75b2f0bf6761f76230bb837","sources":[{"kind":"ConfigMap","namespace":"cd","name":"demo-plugins"}]},{"name":"ca-trust"},{"name":"settings","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: repo-server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-repo-server
    app.kubernetes.io/part-of: argocd
  name: demo-repo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 1
  revisionHistoryLimit: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-repo-server
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-repo-server
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - uid_entrypoint.sh
        - argocd-repo-server
        - --redis
        - demo-redis.cd.svc.cluster.local.:6379
        - --loglevel
        - info
        - --logformat
        - text
        env:
        - name: REDIS_CREDS_DIR_PATH
          value: /app/config/redis-auth/
        envFrom:
        - secretRef:
            name: tools
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        livenessProbe:
          httpGet:
            path: /healthz?full=true
            port: 8084
          initialDelaySeconds: 5
          periodSeconds: 10
          timeoutSeconds: 5
        name: argocd-repo-server
        ports:
        - containerPort: 8081
          name: server
        - containerPort: 8084
          name: metrics
        readinessProbe:
          initialDelaySeconds: 5
          periodSeconds: 10
          tcpSocket:
            port: 8081
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/ssh
          name: ssh-known-hosts
        - mountPath: /app/config/tls
          name: tls-certs
        - mountPath: /app/config/gpg/source
          name: gpg-keys
        - mountPath: /app/config/gpg/keys
          name: gpg-keyring
        - mountPath: /app/config/reposerver/tls
          name: argocd-repo-server-tls
        - mountPath: /app/config/reposerver/tls/redis
          name: argocd-operator-redis-tls
        - mountPath: /home/argocd/cmp-server/plugins
          name: plugins
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
        - mountPath: /tmp
          name: tmp
      - command:
        - /var/run/argocd/argocd-cmp-server
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        name: script
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 999
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /tmp
          name: script-plugin-tmp
        - mountPath: /home/argocd/cmp-server/config/plugin.yaml
          name: plugin-configs
          subPath: script.yaml
        - mountPath: /var/run/argocd
          name: var-files
        - mountPath: /home/argocd/cmp-server/plugins
          name: plugins
      - command:
        - /var/run/argocd/argocd-cmp-server
        image: example.com/plugin:1
        imagePullPolicy: IfNotPresent
        name: built-in
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 999
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /tmp
          name: built-in-plugin-tmp
        - mountPath: /var/run/argocd
          name: var-files
        - mountPath: /home/argocd/cmp-server/plugins
          name: plugins
      initContainers:
      - command:
        - cp
        - -n
        - /usr/local/bin/argocd-cmp-server
        - /var/run/argocd/argocd-cmp-server
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        name: copyutil
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /var/run/argocd
          name: var-files
      nodeSelector:
        kubernetes.io/os: linux
      volumes:
      - configMap:
          name: argocd-ssh-known-hosts-cm
        name: ssh-known-hosts
      - configMap:
          name: argocd-tls-certs-cm
        name: tls-certs
      - configMap:
          name: argocd-gpg-keys-cm
        name: gpg-keys
      - emptyDir: {}
        name: gpg-keyring
      - name: argocd-repo-server-tls
        secret:
          optional: true
          secretName: argocd-repo-server-tls
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - emptyDir: {}
        name: var-files
      - emptyDir: {}
        name: plugins
      - name: redis-initial-pass
        secret:
          items:
          - key: auth
            path: auth
          - key: auth_username
            path: auth_username
          secretName: demo-redis-initial-password
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: script-plugin-tmp
      - configMap:
          name: demo-plugins
        name: plugin-configs
      - emptyDir: {}
        name: built-in-plugin-tmp
status: {}
# component secrets: needs [], reports ""
---
# rules: {"mode":"keys","recipes":[{"op":"password","keys":["admin.password"],"length":32}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-cluster
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-cluster
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
---
# rules: {"mode":"keys","keep":["oidc.dex.clientSecret","webhook.*"],"recipes":[{"op":"bcrypt","keys":["admin.password","admin.passwordMtime"],"from":[{"secret":"demo-cluster","key":"admin.password"}],"subject":"uid-of-demo"},{"op":"password","keys":["server.secretkey"],"length":32},{"op":"copy","keys":["tls.crt"],"when":"different","from":[{"secret":"demo-tls","key":"tls.crt"}]},{"op":"copy","keys":["tls.key"],"when":"different","from":[{"secret":"demo-tls","key":"tls.key"}]}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-secret
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-secret
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
# component server: needs ["config"], reports "demo-server"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-server
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server-metrics
    app.kubernetes.io/part-of: argocd
  name: demo-server-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: metrics
    port: 8083
    targetPort: 8083
  selector:
    app.kubernetes.io/name: demo-server
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-server-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - {}
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-server
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules:
- apiGroups:
  - '*'
  resources:
  - '*'
  verbs:
  - get
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - secrets
  - configmaps
  verbs:
  - create
  - get
  - list
  - watch
  - update
  - patch
  - delete
- apiGroups:
  - argoproj.io
  resources:
  - applications
  - applicationsets
  - appprojects
  verbs:
  - create
  - get
  - list
  - watch
  - update
  - delete
  - patch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - list
- apiGroups:
  - batch
  resources:
  - jobs
  - cronjobs
  - cronjobs/finalizers
  verbs:
  - create
  - update
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-server
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-server
subjects:
- kind: ServiceAccount
  name: demo-argocd-server
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: http
    nodePort: 30080
    port: 80
    targetPort: 8080
  - name: https
    nodePort: 30443
    port: 443
    targetPort: 8080
  selector:
    app.kubernetes.io/name: demo-server
  type: NodePort
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  annotations:
    autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Resource","resource":{"name":"memory","targetAverageUtilization":70}}]'
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  maxReplicas: 3
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: demo-server
  targetCPUUtilizationPercentage: 50
status:
  currentReplicas: 0
  desiredReplicas: 0
---
# rules: {"mode":"own","triggers":[{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]},{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"repo-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-repo-server-tls"}]},{"name":"cmd-params","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"web-terminal","hash":"false","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  revisionHistoryLimit: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-server
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-server
    spec:
      containers:
      - command:
        - argocd-server
        - --staticassets
        - /shared/app
        - --dex-server
        - https://demo-dex-server.cd.svc.cluster.local.:5556
        - --repo-server
        - demo-repo-server.cd.svc.cluster.local.:8081
        - --redis
        - demo-redis.cd.svc.cluster.local.:6379
        - --loglevel
        - info
        - --logformat
        - text
        env:
        - name: REDIS_CREDS_DIR_PATH
          value: /app/config/redis-auth/
        image: quay.io/argoproj/argocd:v3.4.15
        imagePullPolicy: IfNotPresent
        name: argocd-server
        ports:
        - containerPort: 8080
        - containerPort: 8083
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8080
          initialDelaySeconds: 3
          periodSeconds: 30
        resources:
          limits:
            cpu: "1"
            memory: 128Mi
          requests:
            cpu: 250m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/ssh
          name: ssh-known-hosts
        - mountPath: /app/config/tls
          name: tls-certs
        - mountPath: /app/config/server/tls
          name: argocd-repo-server-tls
        - mountPath: /app/config/server/tls/redis
          name: argocd-operator-redis-tls
        - mountPath: /home/argocd
          name: plugins-home
        - mountPath: /home/argocd/params
          name: argocd-cmd-params-cm
        - mountPath: /tmp
          name: tmp
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
        - mountPath: /tmp/extensions/
          name: extensions
      initContainers:
      - env:
        - name: EXTENSION_URL
          value: https://example.com/extension.tar
        image: quay.io/argoprojlabs/argocd-extension-installer:v1.0.1
        imagePullPolicy: IfNotPresent
        name: metrics
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          runAsUser: 1000
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /tmp/extensions/
          name: extensions
        - mountPath: /tmp
          name: tmp
      nodeSelector:
        kubernetes.io/os: linux
      serviceAccountName: demo-argocd-server
      volumes:
      - configMap:
          name: argocd-ssh-known-hosts-cm
        name: ssh-known-hosts
      - configMap:
          name: argocd-tls-certs-cm
        name: tls-certs
      - name: argocd-repo-server-tls
        secret:
          optional: true
          secretName: argocd-repo-server-tls
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - emptyDir: {}
        name: plugins-home
      - configMap:
          items:
          - key: server.profile.enabled
            path: profiler.enabled
          name: argocd-cmd-params-cm
          optional: true
        name: argocd-cmd-params-cm
      - emptyDir: {}
        name: tmp
      - name: redis-initial-pass
        secret:
          items:
          - key: auth
            path: auth
          - key: auth_username
            path: auth_username
          secretName: demo-redis-initial-password
      - emptyDir: {}
        name: extensions
status: {}
