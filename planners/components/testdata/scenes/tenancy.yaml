settings:
  env: {ALLOW_NAMESPACE_MANAGEMENT_IN_NAMESPACE_SCOPED_INSTANCES: 'true'}
spec:
  namespaceManagement: [{name: 'team-*', allowManagedBy: true}]
  sourceNamespaces: [ignored]
objects:
  - {kind: Namespace, metadata: {name: cd}}
  - {kind: Namespace, metadata: {name: labelled, labels: {argocd.argoproj.io/managed-by: cd}}}
  - {kind: Namespace, metadata: {name: team-a}}
  - {kind: Namespace, metadata: {name: uninvited}}
  - {kind: NamespaceManagement, metadata: {name: request, namespace: team-a}, spec: {managedBy: cd}}
  - {kind: NamespaceManagement, metadata: {name: request, namespace: uninvited}, spec: {managedBy: cd}}
