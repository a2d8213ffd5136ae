# Each case changes release.yaml: edits replaces each odd text by the next, and adds appends objects.
# The result, as JSON, must have all of said and none of unsaid. What it renders to must have all of rendered and none of absent.
# With same, the result must be that of the release itself.

no default role:
  edits: ['policy.default: "", ', ""]
  rendered: ['"policy.default":""']
rights are not inherited, and variables keep their order:
  absent: [FineGrainedRBACInheritance]
  rendered: ['{"name":"ZONE","value":"north"},{"name":"BUCKET"']
Argo CD 2 tracks by label:
  edits: [v3.4.4, v2.14.1]
  absent: [resourceTrackingMethod]
  said: [upgrade from Argo CD 2]
a variable beats a built-in flag:
  edits: ["{name: ZONE, value: north}", "{name: ARGOCD_REPO_SERVER_LOGLEVEL, value: trace}"]
  rendered: ['"--loglevel=trace"']
a proxy keeps its exceptions:
  edits:
    - "{name: ZONE, value: north}"
    - "{name: HTTPS_PROXY, value: 'http://proxy'}\n                - {name: NO_PROXY, value: prod-argocd-repo-server}"
  rendered: ['{"name":"NO_PROXY","value":"prod-argocd-repo-server"}']
  absent: [prod-argocd-repo-server.cd.svc]
a start through a script:
  edits: ["args: [/usr/local/bin/argocd-repo-server]", "command: [sh, -c, 'argocd-repo-server --port 1']"]
  said: [starts Argo CD through a script]

a remote Redis:
  edits: ["prod-argocd-redis:6379", "cache.example.com:6379"]
  said: ['"passwordSecretRef":{"key":"auth","name":"argocd-redis"},"remote":"cache.example.com:6379"']
an optional password that the input does not show:
  edits: &optional ["prod-argocd-redis:6379", "cache.example.com:6379", "key: auth}", "key: auth, optional: true}"]
  said: [If Secret argocd-redis has the key auth]
  unsaid: [passwordSecretRef]
an optional password that is set:
  edits: *optional
  adds: [{apiVersion: v1, kind: Secret, metadata: {name: argocd-redis}, stringData: {auth: hunter2}}]
  said: [passwordSecretRef]
  unsaid: [hunter2]
an optional password that is not set:
  edits: *optional
  adds: [{apiVersion: v1, kind: Secret, metadata: {name: argocd-redis}}]
  unsaid: [passwordSecretRef, has the key]
a Redis group from its own chart:
  edits: ["prod-argocd-redis:6379", "prod-redis-ha-haproxy:6379"]
  adds:
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: prod-redis-ha-server, labels: {heritage: Helm}}
      spec: {replicas: 5, template: {spec: {containers: [{name: redis, image: "redis:8"}, {name: sentinel}]}}}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: prod-redis-ha-haproxy}
      spec: {replicas: 3, template: {spec: {containers: [{name: haproxy, image: "haproxy:3"}]}}}
  said: ['"enabled":true,"redisProxyImage":"haproxy","redisProxyVersion":"3","replicas":5']
  absent: [heritage]
a sidecar of Redis stays second:
  edits: ["--requirepass $(REDIS_PASSWORD)]}", "--requirepass $(REDIS_PASSWORD)]}\n            - {name: side, image: 'side:1'}"]
  rendered: ['"containers":[{"args":["--save"']
  said: ["side:1"]

what a cluster fills in:
  same: true
  edits:
    - "      replicas: 2\n"
    - |2
            replicas: 2
            progressDeadlineSeconds: 600
            revisionHistoryLimit: 10
            strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}
    - "      replicas: 1\n"
    - |2
            replicas: 1
            podManagementPolicy: OrderedReady
            persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
            updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0, maxUnavailable: 1}}
    - "automountServiceAccountToken: false"
    - "automountServiceAccountToken: false\n          dnsPolicy: ClusterFirst\n          terminationGracePeriodSeconds: 30"
    - "{name: redis, image"
    - "{terminationMessagePolicy: File, name: redis, image"
    - "{path: /healthz, port: 8082}"
    - "{path: /healthz, port: 8082, scheme: HTTP}, successThreshold: 1"
    - "{name: prod-argocd-server-grpc, labels: *argo}\n    spec: {"
    - >-
      {name: prod-argocd-server-grpc, uid: a, labels: *argo}

          spec: {type: ClusterIP, clusterIP: 192.0.2.7, clusterIPs: [192.0.2.7], ipFamilies: [IPv4], ipFamilyPolicy: SingleStack,
a default that argolog's own value would replace:
  edits: ["{path: /healthz, port: 8082}", "{path: /, port: 8082}"]
  said: ['"readiness":{"path":"/"}']
what all Deployments lack is patched once:
  edits: ["tolerations: *tolerations", "tolerations: *tolerations\n          runtimeClassName: gvisor"]
  said: ['runtimeClassName: gvisor\n","target":{"kind":"Deployment"}}']
  unsaid: ['gvisor\n","target":{"kind":"Deployment","name"']
a patch that the operator would refuse:
  edits: ["      replicas: 2\n", "      replicas: 2\n      someday: {field: true}\n"]
  said: ["Deployment prod-argocd-repo-server: spec.someday.field"]
  unsaid: [Correct this by hand]

other ports for the Service:
  edits: ["{name: https, port: 443,", "{name: tls, port: 8443,"]
  rendered: ['"port":8443']
  absent: ['"port":443']
another container port:
  edits: [--port=8080, --port=9090]
  said: [listens on port 9090]
a custom metric:
  edits: ["{name: memory, target: {type: Utilization, averageUtilization: 70}}", "{name: memory}"]
  said: [has metrics other than]
a Gateway that trusts the system's authorities:
  edits: ['server.insecure: "true", ', ""]
  adds:
    - apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: prod-argocd-server}
      spec: {parentRefs: [{name: public}], rules: [{backendRefs: [{name: prod-argocd-server, port: 443}]}]}
    - apiVersion: gateway.networking.k8s.io/v1
      kind: BackendTLSPolicy
      metadata: {name: prod-argocd-server}
      spec: {targetRefs: [{kind: Service, name: prod-argocd-server}], validation: {hostname: a.example, wellKnownCACertificates: System}}
  said: ['caCertificateRefs: null\n    hostname: a.example\n    wellKnownCACertificates: System']

a broken value is kept:
  edits: ['scopes: "[groups]"', 'scopes: "[groups"']
  rendered: ['"scopes":"[groups"']
  said: [argolog/ignore-checks]
a missing ConfigMap:
  edits: ["{name: argocd-cm, labels", "{name: other, labels"]
  said: [has no ConfigMap argocd-cm]
Dex with nothing to run:
  adds:
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: dex}
      spec: {template: {metadata: {labels: {app: dex}}, spec: {containers: [{name: dex, command: [/shared/argocd-dex]}]}}}
    - {apiVersion: v1, kind: Service, metadata: {name: dex}, spec: {selector: {app: dex}}}
  said: [Dex does not run]
  unsaid: ['"sso"', Service dex]
a kind with no field:
  adds: [{apiVersion: example.com/v1, kind: Widget, metadata: {name: one}}]
  said: ["yours to manage: Widget one"]
an object in another namespace:
  adds: [{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-rbac-cm, namespace: other}, data: {policy.default: "role:admin"}}]
  said: [ConfigMap argocd-rbac-cm is in another namespace]
  rendered: ['"policy.default":""']
what people made beside a live install:
  same: true
  adds:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: mine, uid: a}
      spec: {defaultBackend: {service: {name: prod-argocd-server}}}

rights in the cluster:
  adds:
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: wide}
      rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]
    - &binding
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: wide}
      roleRef: {kind: ClusterRole, name: wide}
      subjects: [{kind: ServiceAccount, name: argocd-application-controller, namespace: cd}]
  said: [Add cd to the operator's ARGOCD_CLUSTER_CONFIG_NAMESPACES]
  unsaid: [defaultClusterScopedRoleDisabled]
narrow rights stay narrow:
  adds:
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: wide}
      rules: [{apiGroups: [apps], resources: ["*"], verbs: [get]}]
    - *binding
  said: ['"defaultClusterScopedRoleDisabled":true']
another install's rights in the cluster:
  adds:
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: wide, uid: a}
      roleRef: {kind: ClusterRole, name: wide}
      subjects: [{kind: ServiceAccount, name: argocd-application-controller, namespace: argocd}]
  same: true
the chart's own rights for notifications are no loss:
  adds:
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: prod-argocd-notifications-controller}
      spec:
        selector: {matchLabels: {app: notifications}}
        template:
          metadata: {labels: {app: notifications}}
          spec:
            serviceAccountName: notifier
            containers: [{name: notifications-controller, image: "quay.io/argoproj/argocd:v3.4.4", args: [/usr/local/bin/argocd-notifications]}]
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: &notifier {name: notifier, labels: {app.kubernetes.io/part-of: argocd, app.kubernetes.io/instance: prod}}
      rules: [{apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch]}]
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: *notifier
      roleRef: {kind: ClusterRole, name: notifier}
      subjects: [{kind: ServiceAccount, name: notifier, namespace: cd}]
  said: [A few rights that the installer gives by default go]
  unsaid: [Rights of notifications-controller]
