settings:
  env: {ARGOCD_CLUSTER_CONFIG_NAMESPACES: cd}
spec:
  aggregatedClusterRoles: true
  sourceNamespaces: ['team-*']
  applicationSet: {sourceNamespaces: [team-a]}
  notifications: {enabled: true, sourceNamespaces: [team-a]}
  imageUpdater: {enabled: true, env: [{name: IMAGE_UPDATER_WATCH_NAMESPACES, value: team-a}]}
  controller: {sharding: {dynamicScalingEnabled: true, minShards: 1, maxShards: 4, clustersPerShard: 1}}
objects:
  - {kind: Namespace, metadata: {name: cd}}
  - {kind: Namespace, metadata: {name: team-a}}
  - {kind: Namespace, metadata: {name: other}}
  - {kind: Secret, metadata: {name: east, namespace: cd, labels: {argocd.argoproj.io/secret-type: cluster}}}
  - {kind: Secret, metadata: {name: west, namespace: cd, labels: {argocd.argoproj.io/secret-type: cluster}}}
