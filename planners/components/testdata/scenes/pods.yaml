settings:
  imageRegistry: mirror.example.com
  imagePullSecrets: [mirror]
  fips: true
  env: {HTTPS_PROXY: 'http://proxy.example.com:3128', NO_PROXY: .cluster.local, IMAGE_PULL_POLICY: Always}
spec:
  version: v3.4.1
  priorityClassName: platform
  nodePlacement: {nodeSelector: {pool: tools}, tolerations: [{key: tools, operator: Exists}]}
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}]
  server: {autoscale: {enabled: true}, enableRolloutsUI: true, extraCommandArgs: [--loglevel, warn], pdb: {}}
  controller: {env: [{name: GOGC, value: '50'}], resources: {limits: {memory: 2Gi}}, serviceAccountAnnotations: {example.com/role: deployer}}
  repo:
    replicas: 2
    execTimeout: 180
    sidecarContainers: [{name: plugin, command: [/var/run/argocd/argocd-cmp-server], volumeMounts: [{name: var-files, mountPath: /var/run/argocd}]}]
    volumes: [{name: scratch, emptyDir: {sizeLimit: 1Gi}}]
    volumeMounts: [{name: scratch, mountPath: /tmp}]
    systemCATrust: {configMaps: [{name: authorities}]}
  overrides:
    - {target: {kind: Deployment, name: demo-redis}, patch: 'spec: {revisionHistoryLimit: 2}'}
objects:
  - {kind: ConfigMap, metadata: {name: authorities, namespace: cd}, data: {company.crt: text}}
