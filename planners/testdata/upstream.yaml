# Part of what argocd-operator v0.18 leaves behind, written by hand in its shape. LABELS and OWNED are filled in by the test.
kind: ArgoCD
metadata: {name: argocd, namespace: cd, uid: instance, finalizers: [argoproj.io/finalizer]}
spec:
  imageUpdater: {enabled: true}
  localUsers: [{name: retired, enabled: false}]
  server: {ingress: {enabled: true}}
status:
  phase: Available
  applicationController: Running
  server: Running
  repo: Running
  conditions: [{type: Reconciled, status: "True", reason: Success, message: "", lastTransitionTime: "2025-06-01T00:00:00Z"}]
---
kind: Namespace
metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}
---
kind: Deployment
metadata: {name: argocd-server, OWNED}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: argocd-server}}
  template:
    metadata: {labels: {app.kubernetes.io/name: argocd-server}}
    spec: {containers: [{name: argocd-server, image: "argocd:old", command: [argocd-server]}]}
---
kind: Service
metadata: {name: argocd-server, OWNED}
spec: {selector: {app.kubernetes.io/name: argocd-server}, ports: [{name: old, port: 81}]}
---
kind: Service
metadata: {name: argocd-no-longer-made, OWNED}
---
kind: Ingress
metadata: {name: argocd-server, OWNED}
spec: {rules: [{host: old.example.com}]}
---
kind: NetworkPolicy
metadata: {name: argocd-redis-network-policy, OWNED}
spec: {ingress: [{ports: [{port: 1234}]}]}
---
kind: ConfigMap
metadata: {name: argocd-rbac-cm, OWNED}
data: {policy.csv: "g, ops, role:admin", policy.default: "", scopes: "[groups]"}
---
kind: Secret
metadata: {name: argocd-secret, OWNED}
stringData:
  admin.password: a-hash
  admin.passwordMtime: "2025-06-01T00:00:00Z"
  server.secretkey: a-key
  accounts.retired.tokens: '[{"id":"1","iat":1}]'
---
kind: Secret
metadata: {name: retired-local-user, OWNED}
stringData: {apiToken: a-token}
---
kind: Role
metadata: {name: argocd-argocd-server, OWNED}
rules: [{apiGroups: [old.example.com], resources: ["*"], verbs: [get]}]
---
kind: Role
metadata: {name: argocd-argocd-server, namespace: app, LABELS}
rules: [{apiGroups: [old.example.com], resources: ["*"], verbs: [get]}]
---
kind: Role
metadata: {name: argocd-argocd-redis, namespace: app, LABELS}
---
kind: RoleBinding
metadata: {name: argocd-argocd-redis, namespace: app, LABELS, annotations: {argocds.argoproj.io/namespace: cd}}
roleRef: {kind: Role, name: argocd-argocd-redis}
subjects: [{kind: ServiceAccount, name: argocd-argocd-redis, namespace: cd}]
---
kind: ClusterRole
metadata: {name: argocd-cd-argocd-image-updater-controller, LABELS, annotations: {argocds.argoproj.io/namespace: cd}}
rules: [{apiGroups: [argoproj.io], resources: [applications], verbs: [list]}]
---
kind: ClusterRoleBinding
metadata: {name: argocd-cd-argocd-image-updater-controller, LABELS, annotations: {argocds.argoproj.io/namespace: cd}}
roleRef: {kind: ClusterRole, name: argocd-cd-argocd-image-updater-controller}
subjects: [{kind: ServiceAccount, name: argocd-argocd-image-updater-controller, namespace: cd}]
---
kind: ClusterRole
metadata: {name: argocd-cd-argocd-notifications-controller, LABELS, annotations: {argocds.argoproj.io/namespace: cd}}
