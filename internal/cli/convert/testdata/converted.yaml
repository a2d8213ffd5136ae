Differs:
- The install has no rights in the whole cluster. argolog's gets all rights in namespace
  cd, and registers the cluster for that namespace.
- Redis starts empty. It is only a cache.
- The plugin script runs with no capabilities, and cannot gain privileges.
- Service prod-argocd-server-grpc is not argolog's. It is printed with a selector
  that matches the new pods too.
- Only Argo CD's own pods can reach Redis.
- 'Ingress prod-argocd-server gets the annotation nginx.ingress.kubernetes.io/backend-protocol:
  HTTP.'
- 'New rights of server in its namespace: delete, get, patch on *.*; create, list
  on events; create, list, update, watch on applications.argoproj.io, applicationsets.argoproj.io,
  appprojects.argoproj.io, configmaps, secrets; create, update on cronjobs.batch,
  cronjobs/finalizers.batch, jobs.batch.'
Lost: null
Needs:
- The resource has overrides, so the operator must not run with --no-overrides.
- The install has variables or settings outside a Secret that may be secret. They
  are in the output, so read it before you commit it.
Objects:
- apiVersion: v1
  kind: Service
  metadata:
    name: prod-argocd-server-grpc
    namespace: cd
  spec:
    ports:
    - name: http
      port: 80
      targetPort: 8080
    selector:
      app.kubernetes.io/component: server
      app.kubernetes.io/part-of: argocd
- apiVersion: argoproj.io/v1beta1
  kind: ArgoCD
  metadata:
    name: prod-argocd
    namespace: cd
  spec:
    applicationInstanceLabelKey: argocd.argoproj.io/instance
    cmdParams:
      controller.resource.health.persist: "false"
      reposerver.parallelism.limit: "4"
    controller:
      appSync: 300s
      extraCommandArgs:
      - --metrics-application-labels
      - team
      logFormat: json
      parallelismLimit: 20
      processors:
        status: 50
      serviceAccountAnnotations:
        example.com/role: deployer
      serviceAccountName: argocd-application-controller
    extraConfig:
      accounts.ci: apiKey
    networkPolicy:
      enabled: false
    nodePlacement:
      tolerations:
      - key: tools
        operator: Exists
    omitConfig:
    - resource.customizations.ignoreResourceUpdates.ConfigMap
    - resource.customizations.ignoreResourceUpdates.Endpoints
    - resource.customizations.ignoreResourceUpdates.all
    - resource.customizations.ignoreResourceUpdates.apps_ReplicaSet
    - resource.customizations.ignoreResourceUpdates.argoproj.io_Application
    - resource.customizations.ignoreResourceUpdates.argoproj.io_Rollout
    - resource.customizations.ignoreResourceUpdates.autoscaling_HorizontalPodAutoscaler
    - resource.customizations.ignoreResourceUpdates.discovery.k8s.io_EndpointSlice
    - resource.exclusions
    overrides:
    - patch: |
        spec:
          template:
            spec:
              containers:
              - env:
                - name: ZONE
                - name: BUCKET
                name: argocd-repo-server
      target:
        kind: Deployment
        name: prod-argocd-repo-server
    - patch: |
        spec:
          template:
            spec:
              hostAliases:
              - hostnames:
                - git.example.com
                ip: 192.0.2.1
      target:
        kind: Deployment
        name: prod-argocd-server
    rbac:
      policy: g, admins, role:admin
    redis:
      extraCommandArgs:
      - --maxmemory
      - 1gb
      image: redis
      version: 8.2.3
    repo:
      env:
      - name: ZONE
        value: north
      - name: BUCKET
        value: charts-$(ZONE)
      logFormat: json
      plugins:
      - config: '{kind: ConfigManagementPlugin, metadata: {name: script}, spec: {generate:
          {command: [sh]}}}'
        name: script
      replicas: 2
    resourceHealthChecks:
    - check: return {status = "Healthy"}
      group: example.com
      kind: Widget
    server:
      autoscale:
        enabled: true
        hpa:
          maxReplicas: 5
          minReplicas: 2
          scaleTargetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: prod-argocd-server
          targetCPUUtilizationPercentage: 60
        targetMemoryUtilizationPercentage: 70
      host: cd.example.com
      ingress:
        disableDefaultTLS: true
        enabled: true
        pathType: Prefix
      insecure: true
      labels:
        app.kubernetes.io/component: server
        app.kubernetes.io/part-of: argocd
        team: platform
      probes:
        liveness:
          path: /healthz?full=true
      resources: {}
      serviceAccountName: argocd-server
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: zone
        whenUnsatisfiable: DoNotSchedule
    version: v3.4.4
Stays:
- Secret argocd-secret
Warnings: null
