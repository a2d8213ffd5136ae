# argolog's chart under Argo CD, from your copy of this repository. The hook that installs the CRDs runs before each sync.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: argolog
  namespace: cd
spec:
  project: default
  source:
    repoURL: https://git.example/platform/argolog.git
    targetRevision: main
    path: deploy/chart
    helm:
      valuesObject:
        image: {repository: registry.example/argolog, tag: v1}
        clusterConfigNamespaces: [cd]
  destination:
    server: https://kubernetes.default.svc
    namespace: argolog-system
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
