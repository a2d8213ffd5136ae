# argolog's chart under Flux 2.5 or later, from your copy of this repository, and a Kustomization that waits for its instances.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: argolog
  namespace: flux-system
spec:
  interval: 10m
  url: https://git.example/platform/argolog.git
  ref: {branch: main}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: argolog
  namespace: flux-system
spec:
  interval: 10m
  releaseName: argolog
  targetNamespace: argolog-system
  install: {createNamespace: true}
  chart:
    spec:
      chart: ./deploy/chart
      reconcileStrategy: Revision
      sourceRef: {kind: GitRepository, name: argolog}
  values:
    image: {repository: registry.example/argolog, tag: v1}
    clusterConfigNamespaces: [cd]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: argocd
  namespace: flux-system
spec:
  interval: 10m
  # It fails until the chart's hook has installed the CRDs.
  retryInterval: 30s
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./argocd
  prune: true
  wait: true
  timeout: 10m
  healthCheckExprs:
    - apiVersion: argoproj.io/v1beta1
      kind: ArgoCD
      failed: >-
        status.conditions.exists(c, c.type == 'Ready' && c.observedGeneration == metadata.generation &&
          c.reason in ['ErrorOccurred', 'Duplicate'])
      current: >-
        status.conditions.exists(c, c.type == 'Ready' && c.status == 'True') &&
          status.observedGeneration == metadata.generation
