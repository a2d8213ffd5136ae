# An install in the shape that a Helm release named "prod" has, cut down to what the tests need.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: argocd-cm, labels: &argo {app.kubernetes.io/part-of: argocd, app.kubernetes.io/instance: prod, helm.sh/chart: argo-cd-1.0.0}}
    data:
      admin.enabled: "true"
      accounts.ci: apiKey
      application.instanceLabelKey: argocd.argoproj.io/instance
      exec.enabled: "false"
      resource.customizations.health.example.com_Widget: return {status = "Healthy"}
      timeout.reconciliation: 300s
      url: https://cd.example.com
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: argocd-cmd-params-cm, labels: *argo}
    data: {redis.server: "prod-argocd-redis:6379", repo.server: "prod-argocd-repo-server:8081", server.insecure: "true", server.log.format: text, reposerver.parallelism.limit: "4"}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: argocd-rbac-cm, labels: *argo}
    data: {policy.csv: "g, admins, role:admin", policy.default: "", scopes: "[groups]"}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: argocd-cmp-cm, labels: *argo}
    data: {script.yaml: "{kind: ConfigManagementPlugin, metadata: {name: script}, spec: {generate: {command: [sh]}}}"}
  - {apiVersion: v1, kind: Secret, metadata: {name: argocd-secret, labels: *argo}, stringData: {webhook.github.secret: very-secret-value}}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: argocd-application-controller, labels: *argo, annotations: {example.com/role: deployer}}}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: argocd-server, labels: *argo}}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {name: prod-argocd-application-controller, labels: *argo}
    rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: prod-argocd-application-controller, labels: *argo}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: prod-argocd-application-controller}
    subjects: [{kind: ServiceAccount, name: argocd-application-controller}]
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: prod-argocd-application-controller, labels: *argo}
    spec:
      replicas: 1
      serviceName: prod-argocd-application-controller
      selector: {matchLabels: &controller {app.kubernetes.io/name: argocd-application-controller, app.kubernetes.io/instance: prod}}
      template:
        metadata: {labels: *controller, annotations: {checksum/cm: abc}}
        spec:
          serviceAccountName: argocd-application-controller
          tolerations: &tolerations [{key: tools, operator: Exists}]
          containers:
            - name: application-controller
              image: &image quay.io/argoproj/argocd:v3.4.4
              args: [/usr/local/bin/argocd-application-controller, --metrics-port=8082, --status-processors, "50", --metrics-application-labels, team]
              securityContext: &restricted {readOnlyRootFilesystem: true, runAsNonRoot: true}
              readinessProbe: {httpGet: {path: /healthz, port: 8082}, initialDelaySeconds: 5}
              env:
                - {name: ARGOCD_CONTROLLER_REPLICAS, value: "1"}
                - {name: ARGOCD_RECONCILIATION_TIMEOUT, valueFrom: {configMapKeyRef: {name: argocd-cm, key: timeout.reconciliation, optional: true}}}
                - &redis {name: REDIS_SERVER, valueFrom: {configMapKeyRef: {name: argocd-cmd-params-cm, key: redis.server, optional: true}}}
                - &login {name: REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: argocd-redis, key: auth}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: prod-argocd-server, labels: *argo}
    spec:
      selector: {matchLabels: &server {app.kubernetes.io/name: argocd-server, app.kubernetes.io/instance: prod}}
      template:
        metadata: {labels: {<<: *server, app.kubernetes.io/part-of: argocd, app.kubernetes.io/component: server, team: platform}}
        spec:
          serviceAccountName: argocd-server
          tolerations: *tolerations
          hostAliases: [{ip: 192.0.2.1, hostnames: [git.example.com]}]
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: *server}}]
          containers:
            - name: server
              image: *image
              args: [/usr/local/bin/argocd-server, --port=8080]
              securityContext: *restricted
              ports: [{name: server, containerPort: 8080}]
              livenessProbe: {httpGet: {path: "/healthz?full=true", port: server}, initialDelaySeconds: 3, periodSeconds: 30}
              readinessProbe: {httpGet: {path: /healthz, port: server}, initialDelaySeconds: 3, periodSeconds: 30}
              env:
                - {name: ARGOCD_SERVER_INSECURE, valueFrom: {configMapKeyRef: {name: argocd-cmd-params-cm, key: server.insecure, optional: true}}}
                - {name: ARGOCD_SERVER_LOGFORMAT, valueFrom: {configMapKeyRef: {name: argocd-cmd-params-cm, key: server.log.format, optional: true}}}
                - *redis
                - *login
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: prod-argocd-repo-server, labels: *argo}
    spec:
      replicas: 2
      selector: {matchLabels: &repo {app.kubernetes.io/name: argocd-repo-server, app.kubernetes.io/instance: prod}}
      template:
        metadata: {labels: *repo}
        spec:
          tolerations: *tolerations
          automountServiceAccountToken: false
          initContainers:
            - {name: copyutil, image: *image, command: [cp, /usr/local/bin/argocd, /var/run/argocd], volumeMounts: [&tools {name: var-files, mountPath: /var/run/argocd}]}
          containers:
            - name: repo-server
              image: *image
              args: [/usr/local/bin/argocd-repo-server]
              securityContext: *restricted
              livenessProbe: &open {tcpSocket: {port: 8081}, initialDelaySeconds: 5}
              readinessProbe: *open
              env:
                - {name: ARGOCD_RECONCILIATION_TIMEOUT, valueFrom: {configMapKeyRef: {name: argocd-cm, key: timeout.reconciliation, optional: true}}}
                - {name: ARGOCD_REPO_SERVER_PARALLELISM_LIMIT, valueFrom: {configMapKeyRef: {name: argocd-cmd-params-cm, key: reposerver.parallelism.limit, optional: true}}}
                - {name: HELM_CACHE_HOME, value: /helm-working-dir}
                - {name: ZONE, value: north}
                - {name: BUCKET, value: charts-$(ZONE)}
                - *redis
              volumeMounts:
                - {name: helm-working-dir, mountPath: /helm-working-dir}
                - &sockets {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
            - name: script
              image: *image
              command: [/var/run/argocd/argocd-cmp-server]
              securityContext: {runAsNonRoot: true, runAsUser: 999}
              volumeMounts:
                - *tools
                - *sockets
                - {name: cmp, mountPath: /home/argocd/cmp-server/config/plugin.yaml, subPath: script.yaml}
                - {name: cmp-tmp, mountPath: /tmp}
          volumes:
            - {name: helm-working-dir, emptyDir: {}}
            - {name: var-files, emptyDir: {}}
            - {name: plugins, emptyDir: {}}
            - {name: cmp-tmp, emptyDir: {}}
            - {name: cmp, configMap: {name: argocd-cmp-cm}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: prod-argocd-redis, labels: *argo}
    spec:
      selector: {matchLabels: &cache {app.kubernetes.io/name: argocd-redis}}
      template:
        metadata: {labels: *cache}
        spec:
          tolerations: *tolerations
          containers:
            - {name: redis, image: "redis:8.2.3", securityContext: *restricted, env: [*login], args: [--save, "", --maxmemory, 1gb, --requirepass $(REDIS_PASSWORD)]}
  - apiVersion: v1
    kind: Service
    metadata: {name: prod-argocd-server, labels: *argo}
    spec: {selector: *server, ports: [{name: http, port: 80, targetPort: server}, {name: https, port: 443, targetPort: server}]}
  - apiVersion: v1
    kind: Service
    metadata: {name: prod-argocd-server-grpc, labels: *argo}
    spec: {selector: *server, ports: [{name: http, port: 80, targetPort: server}]}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: prod-argocd-server, labels: *argo}
    spec:
      rules:
        - host: cd.example.com
          http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: prod-argocd-server, port: {number: 80}}}}]}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: prod-argocd-server, labels: *argo}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: prod-argocd-server}
      minReplicas: 2
      maxReplicas: 5
      metrics:
        - {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 70}}}
        - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
