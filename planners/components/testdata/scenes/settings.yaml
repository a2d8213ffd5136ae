spec:
  disableAdmin: true
  usersAnonymousEnabled: true
  webTerminalEnabled: true
  statusBadgeEnabled: true
  installationID: east
  resourceTrackingMethod: annotation+label
  applicationInstanceLabelKey: example.com/app
  banner: {content: Maintenance tonight, permanent: true, position: top}
  kustomizeBuildOptions: --enable-helm
  kustomizeVersions: [{version: v5.1.0, path: /tools/kustomize}]
  resourceHealthChecks: [{group: example.com, kind: Widget, check: 'return {status = "Healthy"}'}]
  resourceActions: [{group: example.com, kind: Widget, action: 'definitions: []'}]
  resourceIgnoreDifferences:
    all: {managedFieldsManagers: [kube-controller-manager]}
    resourceIdentifiers: [{group: apps, kind: Deployment, customization: {jsonPointers: [/spec/replicas]}}]
  oidcConfig: |
    name: Example
    issuer: https://login.example.com
    clientID: argocd
  rbac: {policy: 'g, admins, role:admin', defaultPolicy: '', scopes: '[groups, email]'}
  extraConfig: {timeout.reconciliation.jitter: 30s, timeout.hard.reconciliation: 1h}
  cmdParams:
    controller.status.processors: '40'
    server.enable.gzip: 'false'
    reposerver.parallelism.limit: '5'
    controller.profile.enabled: 'true'
    no.such.key: x
  initialSSHKnownHosts: {excludedefaulthosts: true, keys: "git.example.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl\n"}
  controller: {appSync: 5m, respectRBAC: normal, logLevel: debug, processors: {operation: 4}, sharding: {enabled: true, replicas: 3, algorithm: round-robin}}
