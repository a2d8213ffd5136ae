# An instance that survives the loss of a node or a zone.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  # These apply to every component that does not set its own.
  priorityClassName: system-cluster-critical
  imagePullSecrets:
    - name: registry
  nodePlacement:
    nodeSelector:
      pool: platform
  topologySpreadConstraints:
    - topologyKey: topology.kubernetes.io/zone
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway

  ha:
    enabled: true
    replicas: 5
    pdb:
      maxUnavailable: 1
  controller:
    sharding:
      enabled: true
      replicas: 2
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels:
                app.kubernetes.io/name: argocd-application-controller
  server:
    replicas: 3
    pdb:
      minAvailable: 2
  repo:
    autoscale:
      enabled: true
    resources:
      requests:
        cpu: 500m
    nodePlacement:
      nodeSelector:
        pool: builds
    pdb:
      maxUnavailable: 25%
