image:
  # No image is published: build one with `make image`.
  repository: argolog
  # The default is the chart's appVersion.
  tag: ""
  # A digest (sha256:...) wins over the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets for pulling the operator's own image.
  pullSecrets: []

# One replica leads and the others stand by. Each keeps its own log.
replicas: 1

crds:
  # Run `argolog crds install` in a hook, before each install and upgrade.
  install: true

# Also render the release's Namespace, for `helm template`.
createNamespace: false

# Plan and log, but write nothing. The operator gets read rights only, takes no Lease, and leaves the CRDs alone.
shadow: false

# The namespaces to serve, with rights in those alone. Empty means all.
watchNamespaces: []
# Ask for no cluster-scoped rights. Without watchNamespaces, the release's namespace is served.
namespaced: false
# Serve only the ArgoCD resources whose labels match.
labelSelector: ""
# The namespaces whose instances may manage the whole cluster.
clusterConfigNamespaces: []
# Honour spec.overrides and ServiceAccount annotations. Turn it off where tenants write their own ArgoCD.
allowOverrides: true
# Install the admission policies behind the annotation argolog/protect. Left out with namespaced or shadow.
deletionProtection: true

# For the pods of Argo CD: a registry in place of the default images' own, and Secrets in each instance's namespace.
instanceImages:
  registry: ""
  pullSecrets: []

upgrades:
  # auto, or manual to hold each instance until it is released.
  mode: auto
  # How many instances may restart at a time for a new build or setting.
  maxUpgrading: 10
  # How long the waves wait after a version's first instance, and between orders.
  soak: 5m
  # How long each step of an upgrade may take before it has failed.
  timeout: 10m
  # Make a spec that changes the Argo CD image, such as spec.version, wait for a wave too.
  holdVersionChanges: false

# Newer releases and advisories of Argo CD: --set-file catalogue=FILE, with a file from `argolog catalogue`.
catalogue: ""

leaderElection:
  # The default is argocd-operator's, so that the two never write at once. Give each shard its own.
  id: b674928d.argoproj.io
  # The default is the release's namespace.
  namespace: ""
  leaseDuration: 15s
  # Do not wait for an argocd-operator in another namespace, because it serves other instances.
  disjointFromUpstream: false
  # Where argocd-operator may run, beside the namespaces that it is usually installed in.
  upstreamNamespaces: []

log:
  # The cap on each replica's log. Keep it well below size.
  maxSize: 256Mi
  # How long to keep history, such as 90d. An alert tells if maxSize cuts it short. Empty keeps all that fits.
  retention: ""
  # claim, or emptyDir to lose the history with the pod.
  storage: claim
  size: 1Gi
  # The default is the cluster's default class.
  storageClassName: ""

audit:
  # Write a line of JSON for each change to standard output. The operator's own messages go to standard error.
  enabled: false
  # A PersistentVolumeClaim of yours. The lines then go to POD.jsonl in it, which you rotate.
  claimName: ""

# How much the operator prints: debug, info, warn or error.
logLevel: info

metrics:
  # Serve TLS, and only to the ServiceMonitor, the readers, and callers who may get /metrics.
  secure: true
  # With secure, a kubernetes.io/tls Secret for <name>.<namespace>.svc that also has ca.crt. The default is self-signed.
  certSecret: ""
  # With secure, the ServiceAccounts that may scrape, as {namespace, name}.
  readers: []
  serviceMonitor: {enabled: false, labels: {}, interval: 30s}
  alerts: {enabled: false, labels: {}}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: {enabled: false, labels: {grafana_dashboard: "1"}}

# More arguments for `argolog run`, and variables as in a container.
extraArgs: []
env: []

resources:
  requests: {cpu: 50m, memory: 128Mi}
  # GOMEMLIMIT follows the memory limit.
  limits: {memory: 512Mi}

# On OpenShift, which assigns them, set the three IDs to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {kubernetes.io/os: linux}
tolerations: []
# The default spreads the replicas over nodes where it can.
affinity: {}
