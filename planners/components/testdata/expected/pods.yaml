# status: {"version":"v3.4.1"}
# component certificates: needs [], reports ""
---
# rules: {"mode":"keys","recipes":[{"op":"authority","keys":["tls.crt","tls.key","ca.crt"],"commonName":"argocd-operator@demo","lifetime":315360000000000000}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-ca
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-ca
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: kubernetes.io/tls
---
# rules: {"mode":"keys","adopt":true,"recipes":[{"op":"copy","keys":["tls.crt"],"from":[{"secret":"demo-ca","key":"tls.crt"}]}]}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-ca
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-ca
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"keys","adopt":true,"recipes":[{"op":"issue","keys":["tls.crt","tls.key"],"from":[{"secret":"demo-ca","key":"tls.crt"},{"secret":"demo-ca","key":"tls.key"}],"commonName":"demo-tls","hosts":["demo","demo-grpc","demo-server","demo-server.cd","demo-server.cd.svc","demo-server.cd.svc.cluster.local","demo.cd.svc.cluster.local"],"lifetime":31536000000000000}]}
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argolog/hosts: 721cbf4b73b5
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-tls
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-tls
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: kubernetes.io/tls
# component clusters: needs [], reports ""
---
# rules: {"mode":"keys","defaults":{"config":"{\"tlsClientConfig\":{\"insecure\":false}}","name":"in-cluster","server":"https://kubernetes.default.svc"},"lists":{"namespaces":["cd"]}}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-default-cluster-config
    app.kubernetes.io/part-of: argocd
    argocd.argoproj.io/secret-type: cluster
    operator.argoproj.io/tracked-by: argocd
  name: demo-default-cluster-config
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
# component config: needs [], reports ""
---
# rules: {"mode":"own","notes":{"argolog/defaults":"argo-cd"}}
apiVersion: v1
data:
  admin.enabled: "true"
  application.instanceLabelKey: app.kubernetes.io/instance
  application.resourceTrackingMethod: annotation
  exec.enabled: "false"
  ga.anonymizeusers: "false"
  ga.trackingid: ""
  help.chatText: ""
  help.chatUrl: ""
  kustomize.buildOptions: ""
  oidc.config: ""
  resource.customizations.ignoreResourceUpdates.ConfigMap: |
    jqPathExpressions:
    - .metadata.annotations."cluster-autoscaler.kubernetes.io/last-updated"
    - .metadata.annotations."control-plane.alpha.kubernetes.io/leader"
  resource.customizations.ignoreResourceUpdates.Endpoints: |
    jsonPointers:
    - /metadata
    - /subsets
  resource.customizations.ignoreResourceUpdates.all: |
    jsonPointers:
    - /status
  resource.customizations.ignoreResourceUpdates.apps_ReplicaSet: |
    jqPathExpressions:
    - .metadata.annotations."deployment.kubernetes.io/desired-replicas"
    - .metadata.annotations."deployment.kubernetes.io/max-replicas"
    - .metadata.annotations."rollout.argoproj.io/desired-replicas"
  resource.customizations.ignoreResourceUpdates.argoproj.io_Application: |
    jqPathExpressions:
    - .metadata.annotations."notified.notifications.argoproj.io"
    - .metadata.annotations."argocd.argoproj.io/refresh"
    - .metadata.annotations."argocd.argoproj.io/hydrate"
    - .operation
  resource.customizations.ignoreResourceUpdates.argoproj.io_Rollout: |
    jqPathExpressions:
    - .metadata.annotations."notified.notifications.argoproj.io"
  resource.customizations.ignoreResourceUpdates.autoscaling_HorizontalPodAutoscaler: |
    jqPathExpressions:
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/behavior"
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/conditions"
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/metrics"
    - .metadata.annotations."autoscaling.alpha.kubernetes.io/current-metrics"
  resource.customizations.ignoreResourceUpdates.discovery.k8s.io_EndpointSlice: |
    jsonPointers:
    - /metadata
    - /endpoints
    - /ports
  resource.exclusions: |
    - apiGroups:
      - ""
      - discovery.k8s.io
      kinds:
      - Endpoints
      - EndpointSlice
    - apiGroups:
      - coordination.k8s.io
      kinds:
      - Lease
    - apiGroups:
      - authentication.k8s.io
      - authorization.k8s.io
      kinds:
      - SelfSubjectReview
      - TokenReview
      - LocalSubjectAccessReview
      - SelfSubjectAccessReview
      - SelfSubjectRulesReview
      - SubjectAccessReview
    - apiGroups:
      - certificates.k8s.io
      kinds:
      - CertificateSigningRequest
    - apiGroups:
      - cert-manager.io
      kinds:
      - CertificateRequest
    - apiGroups:
      - cilium.io
      kinds:
      - CiliumIdentity
      - CiliumEndpoint
      - CiliumEndpointSlice
    - apiGroups:
      - kyverno.io
      - reports.kyverno.io
      - wgpolicyk8s.io
      kinds:
      - PolicyReport
      - ClusterPolicyReport
      - EphemeralReport
      - ClusterEphemeralReport
      - AdmissionReport
      - ClusterAdmissionReport
      - BackgroundScanReport
      - ClusterBackgroundScanReport
      - UpdateRequest
  resource.inclusions: ""
  statusbadge.enabled: "false"
  url: https://demo-server
  users.anonymous.enabled: "false"
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
data:
  applicationsetcontroller.enable.tokenref.strict.mode: "false"
  controller.resource.health.persist: "true"
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-cmd-params-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-cmd-params-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"keys","adopt":true,"defaults":{"policy.csv":"","policy.default":"","scopes":"[groups]"},"notes":{"argolog/defaults":"argo-cd"}}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-rbac-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-rbac-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"seed","adopt":true,"entries":[{"key":"ssh_known_hosts","value":"[ssh.github.com]:443 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"[ssh.github.com]:443 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl","line":true,"initial":true},{"key":"ssh_known_hosts","value":"[ssh.github.com]:443 ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"bitbucket.org ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBPIQmuzMBuKdWeF4+a2sjSSpBK0iqitSQ+5BM9KhpexuGt20JpTVM7u5BDZngncgrqDMbWdxMWWOGtZ9UgbqgZE=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"bitbucket.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIazEu89wgQZ4bqs3d63QSMzYVa0MuJ2e2gKTKqu+UUO","line":true,"initial":true},{"key":"ssh_known_hosts","value":"bitbucket.org ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQDQeJzhupRu0u0cdegZIa8e86EG2qOCsIsD1Xw0xSeiPDlCr7kq97NLmMbpKTX6Esc30NuoqEEHCuc7yWtwp8dI76EEEB1VqY9QJq6vk+aySyboD5QF61I/1WeTwu+deCbgKMGbUijeXhtfbxSxm6JwGrXrhBdofTsbKRUsrN1WoNgUa8uqN1Vx6WAJw1JHPhglEGGHea6QICwJOAr/6mrui/oB7pkaWKHj3z7d1IC4KWLtY47elvjbaTlkN04Kc/5LFEirorGYVbt15kAUlqGM65pk6ZBxtaO3+30LVlORZkxOh+LKL/BvbZ/iRNhItLqNyieoQj/uh/7Iv4uyH/cV/0b4WDSd3DptigWq84lJubb9t/DnZlrJazxyDCulTmKdOR7vs9gMTo+uoIrPSb8ScTtvw65+odKAlBj59dhnVp9zd7QUojOpXlL62Aw56U4oO+FALuevvMjiWeavKhJqlR7i5n9srYcrNV7ttmDw7kf/97P5zauIhxcjX+xHv4M=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"github.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"github.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl","line":true,"initial":true},{"key":"ssh_known_hosts","value":"github.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"gitlab.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBFSMqzJeV9rUzU4kWitGjeR4PWSa29SPqJ1fVkhtj3Hw9xjLVXVYrU9QlYWrOLXBpQ6KWjbjTDTdDkoohFzgbEY=","line":true,"initial":true},{"key":"ssh_known_hosts","value":"gitlab.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAfuCHKVTjquxvt6CM6tdG4SLp1Btn/nOeHHE5UOzRdf","line":true,"initial":true},{"key":"ssh_known_hosts","value":"gitlab.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCsj2bNKTBSpIYDEGk9KxsGh3mySTRgMtXL583qmBpzeQ+jqCMRgBqB98u3z++J1sKlXHWfM9dyhSevkMwSbhoR8XIq/U0tCNyokEi/ueaBMCvbcTHhO7FcwzY92WK4Yt0aGROY5qX2UKSeOvuP4D6TPqKF1onrSzH9bx9XUf2lEdWT/ia1NEKjunUqu1xOB/StKDHMoX4/OKyIzuS0q/T1zOATthvasJFoPrAjkohTyaDUz2LN5JoH839hViyEG82yB+MjcFV5MU3N1l1QL3cVUCh93xSaua1N85qivl+siMkPGbO5xR/En4iEY6K2XPASUEMaieWVNTRCtJ4S8H+9","line":true,"initial":true},{"key":"ssh_known_hosts","value":"ssh.dev.azure.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H","line":true,"initial":true},{"key":"ssh_known_hosts","value":"vs-ssh.visualstudio.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H","line":true,"initial":true}]}
apiVersion: v1
data:
  ssh_known_hosts: |
    [ssh.github.com]:443 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=
    [ssh.github.com]:443 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
    [ssh.github.com]:443 ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=
    bitbucket.org ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBPIQmuzMBuKdWeF4+a2sjSSpBK0iqitSQ+5BM9KhpexuGt20JpTVM7u5BDZngncgrqDMbWdxMWWOGtZ9UgbqgZE=
    bitbucket.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIazEu89wgQZ4bqs3d63QSMzYVa0MuJ2e2gKTKqu+UUO
    bitbucket.org ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQDQeJzhupRu0u0cdegZIa8e86EG2qOCsIsD1Xw0xSeiPDlCr7kq97NLmMbpKTX6Esc30NuoqEEHCuc7yWtwp8dI76EEEB1VqY9QJq6vk+aySyboD5QF61I/1WeTwu+deCbgKMGbUijeXhtfbxSxm6JwGrXrhBdofTsbKRUsrN1WoNgUa8uqN1Vx6WAJw1JHPhglEGGHea6QICwJOAr/6mrui/oB7pkaWKHj3z7d1IC4KWLtY47elvjbaTlkN04Kc/5LFEirorGYVbt15kAUlqGM65pk6ZBxtaO3+30LVlORZkxOh+LKL/BvbZ/iRNhItLqNyieoQj/uh/7Iv4uyH/cV/0b4WDSd3DptigWq84lJubb9t/DnZlrJazxyDCulTmKdOR7vs9gMTo+uoIrPSb8ScTtvw65+odKAlBj59dhnVp9zd7QUojOpXlL62Aw56U4oO+FALuevvMjiWeavKhJqlR7i5n9srYcrNV7ttmDw7kf/97P5zauIhxcjX+xHv4M=
    github.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg=
    github.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
    github.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQCj7ndNxQowgcQnjshcLrqPEiiphnt+VTTvDP6mHBL9j1aNUkY4Ue1gvwnGLVlOhGeYrnZaMgRK6+PKCUXaDbC7qtbW8gIkhL7aGCsOr/C56SJMy/BCZfxd1nWzAOxSDPgVsmerOBYfNqltV9/hWCqBywINIR+5dIg6JTJ72pcEpEjcYgXkE2YEFXV1JHnsKgbLWNlhScqb2UmyRkQyytRLtL+38TGxkxCflmO+5Z8CSSNY7GidjMIZ7Q4zMjA2n1nGrlTDkzwDCsw+wqFPGQA179cnfGWOWRVruj16z6XyvxvjJwbz0wQZ75XK5tKSb7FNyeIEs4TT4jk+S4dhPeAUC5y+bDYirYgM4GC7uEnztnZyaVWQ7B381AK4Qdrwt51ZqExKbQpTUNn+EjqoTwvqNj4kqx5QUCI0ThS/YkOxJCXmPUWZbhjpCg56i+2aB6CmK2JGhn57K5mj0MNdBXA4/WnwH6XoPWJzK5Nyu2zB3nAZp+S5hpQs+p1vN1/wsjk=
    gitlab.com ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBFSMqzJeV9rUzU4kWitGjeR4PWSa29SPqJ1fVkhtj3Hw9xjLVXVYrU9QlYWrOLXBpQ6KWjbjTDTdDkoohFzgbEY=
    gitlab.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAfuCHKVTjquxvt6CM6tdG4SLp1Btn/nOeHHE5UOzRdf
    gitlab.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCsj2bNKTBSpIYDEGk9KxsGh3mySTRgMtXL583qmBpzeQ+jqCMRgBqB98u3z++J1sKlXHWfM9dyhSevkMwSbhoR8XIq/U0tCNyokEi/ueaBMCvbcTHhO7FcwzY92WK4Yt0aGROY5qX2UKSeOvuP4D6TPqKF1onrSzH9bx9XUf2lEdWT/ia1NEKjunUqu1xOB/StKDHMoX4/OKyIzuS0q/T1zOATthvasJFoPrAjkohTyaDUz2LN5JoH839hViyEG82yB+MjcFV5MU3N1l1QL3cVUCh93xSaua1N85qivl+siMkPGbO5xR/En4iEY6K2XPASUEMaieWVNTRCtJ4S8H+9
    ssh.dev.azure.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H
    vs-ssh.visualstudio.com ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7Hr1oTWqNqOlzGJOfGJ4NakVyIzf1rXYd4d7wo6jBlkLvCA4odBlL0mDUyZ0/QUfTTqeu+tm22gOsv+VrVTMk6vwRU75gY/y9ut5Mb3bR5BV58dKXyq9A9UeB5Cakehn5Zgm6x1mKoVyf+FFn26iYqXJRgzIZZcZ5V6hrE0Qg39kZm4az48o0AUbf6Sp4SLdvnuMa2sVNwHBboS7EJkm57XQPVU3/QpyNLHbWDdzwtrlS+ez30S3AdYhLKEOxAG8weOnyrtLJAUen9mTkol8oII1edf7mWWbWVf0nBmly21+nZcmCTISQBtdcyPaEno7fFQMDD26/s0lfKob4Kw8H
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-ssh-known-hosts-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-ssh-known-hosts-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"seed","adopt":true}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-tls-certs-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-tls-certs-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"seed","adopt":true}
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-gpg-keys-cm
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-gpg-keys-cm
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
# component controller: needs ["config"], reports "demo-application-controller"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    example.com/role: deployer
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-metrics
    app.kubernetes.io/part-of: argocd
  name: demo-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: metrics
    port: 8082
    targetPort: 8082
  selector:
    app.kubernetes.io/name: demo-application-controller
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-application-controller-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - namespaceSelector: {}
    ports:
    - port: 8082
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-application-controller
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules:
- apiGroups:
  - '*'
  resources:
  - '*'
  verbs:
  - '*'
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - impersonate
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-application-controller
subjects:
- kind: ServiceAccount
  name: demo-argocd-application-controller
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: application-controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  clusterIP: None
  ports:
  - name: metrics
    port: 8082
    targetPort: 8082
  selector:
    app.kubernetes.io/name: demo-application-controller
status:
  loadBalancer: {}
---
# rules: {"mode":"own","triggers":[{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]},{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"repo-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-repo-server-tls"}]},{"name":"cmd-params","hash":"ee8d079697d9504b7a2ee4d1f64eafef","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"settings","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]}]}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: application-controller
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-application-controller
    app.kubernetes.io/part-of: argocd
  name: demo-application-controller
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-application-controller
  serviceName: demo-application-controller
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-application-controller
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: demo-application-controller
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/part-of: argocd
              topologyKey: kubernetes.io/hostname
            weight: 5
      containers:
      - command:
        - argocd-application-controller
        - --operation-processors
        - "10"
        - --redis
        - demo-redis.cd.svc.cluster.local.:6379
        - --repo-server
        - demo-repo-server.cd.svc.cluster.local.:8081
        - --status-processors
        - "20"
        - --kubectl-parallelism-limit
        - "10"
        - --loglevel
        - info
        - --logformat
        - text
        - --persist-resource-health
        env:
        - name: ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH
          valueFrom:
            configMapKeyRef:
              key: controller.resource.health.persist
              name: argocd-cmd-params-cm
        - name: ARGOCD_RECONCILIATION_TIMEOUT
          valueFrom:
            configMapKeyRef:
              key: timeout.reconciliation
              name: argocd-cm
              optional: true
        - name: GOGC
          value: "50"
        - name: HOME
          value: /home/argocd
        - name: HTTPS_PROXY
          value: http://proxy.example.com:3128
        - name: NO_PROXY
          value: .cluster.local,.svc,.svc.cluster.local,.svc.cluster.local.,$(KUBERNETES_SERVICE_HOST)
        - name: REDIS_CREDS_DIR_PATH
          value: /app/config/redis-auth/
        image: mirror.example.com/argoproj/argocd:v3.4.1
        imagePullPolicy: Always
        name: argocd-application-controller
        ports:
        - containerPort: 8082
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8082
          initialDelaySeconds: 5
          periodSeconds: 10
        resources:
          limits:
            memory: 2Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/controller/tls
          name: argocd-repo-server-tls
        - mountPath: /app/config/controller/tls/redis
          name: argocd-operator-redis-tls
        - mountPath: /home/argocd
          name: argocd-home
        - mountPath: /home/argocd/params
          name: argocd-cmd-params-cm
        - mountPath: /tmp
          name: argocd-application-controller-tmp
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
      imagePullSecrets:
      - name: mirror
      nodeSelector:
        kubernetes.io/os: linux
        pool: tools
      priorityClassName: platform
      serviceAccountName: demo-argocd-application-controller
      tolerations:
      - key: tools
        operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/name: demo-application-controller
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: argocd-repo-server-tls
        secret:
          optional: true
          secretName: argocd-repo-server-tls
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - emptyDir: {}
        name: argocd-home
      - configMap:
          items:
          - key: controller.profile.enabled
            path: profiler.enabled
          - key: controller.resource.health.persist
            path: controller.resource.health.persist
          name: argocd-cmd-params-cm
          optional: true
        name: argocd-cmd-params-cm
      - emptyDir: {}
        name: argocd-application-controller-tmp
      - name: redis-initial-pass
        secret:
          items:
          - key: auth
            path: auth
          - key: auth_username
            path: auth_username
          secretName: demo-redis-initial-password
  updateStrategy: {}
status:
  availableReplicas: 0
  replicas: 0
# component redis: needs ["config"], reports "demo-redis"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis-ha
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis-ha
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis-ha
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules: null
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis-ha
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis-ha
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-redis-ha
subjects:
- kind: ServiceAccount
  name: demo-argocd-redis-ha
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules: null
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-redis
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-redis
subjects:
- kind: ServiceAccount
  name: demo-argocd-redis
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: demo-redis-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-application-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-repo-server
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    ports:
    - port: 6379
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-redis
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: demo-redis-ha-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-application-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-repo-server
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    ports:
    - port: 6379
    - port: 26379
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-redis-ha-haproxy
  policyTypes:
  - Ingress
---
# rules: {"mode":"keys","defaults":{"immutable":"true"},"recipes":[{"op":"redis-auth","keys":["admin.password","auth","auth_username","users.acl"],"length":16}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis-initial-password
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-redis-initial-password
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: redis
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis
    app.kubernetes.io/part-of: argocd
  name: demo-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: tcp-redis
    port: 6379
    targetPort: 6379
  selector:
    app.kubernetes.io/name: demo-redis
status:
  loadBalancer: {}
---
# rules: {"mode":"own","triggers":[{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: redis
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-redis
    app.kubernetes.io/part-of: argocd
  name: demo-redis
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-redis
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-redis
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - --save
        - ""
        - --appendonly
        - "no"
        - --aclfile
        - /app/config/redis-auth/users.acl
        env:
        - name: HTTPS_PROXY
          value: http://proxy.example.com:3128
        - name: NO_PROXY
          value: .cluster.local
        image: mirror.example.com/docker/library/redis@sha256:08ad0b1d280850169a790dba1393ff7a90aef951fc19632cf4d3ce4f78e679ba
        imagePullPolicy: Always
        name: redis
        ports:
        - containerPort: 6379
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/redis/tls
          name: argocd-operator-redis-tls
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
      imagePullSecrets:
      - name: mirror
      nodeSelector:
        kubernetes.io/os: linux
        pool: tools
      priorityClassName: platform
      securityContext:
        runAsUser: 1000
      serviceAccountName: demo-argocd-redis
      tolerations:
      - key: tools
        operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/name: demo-redis
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - name: redis-initial-pass
        secret:
          secretName: demo-redis-initial-password
status: {}
# component repo: needs ["config"], reports "demo-repo-server"
# problem: {"severity":"warning","field":"spec.repo.execTimeout","message":"tools may run for 180 seconds, but the repo server's callers give up sooner; raise controller.repo.server.timeout.seconds and server.repo.server.timeout.seconds in cmdParams","check":"disagreement"}
# problem: {"severity":"warning","field":"spec.repo.sidecarContainers[0].name","message":"the repo server cannot find the plugin plugin; mount the volume plugins at /home/argocd/cmp-server/plugins","check":"disagreement"}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-repo-server-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-application-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-server
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-notifications-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: argocd-applicationset-controller
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: demo-applicationset-controller
    ports:
    - port: 8081
  - from:
    - namespaceSelector: {}
    ports:
    - port: 8084
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-repo-server
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: repo-server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-repo-server
    app.kubernetes.io/part-of: argocd
  name: demo-repo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: server
    port: 8081
    targetPort: 8081
  - name: metrics
    port: 8084
    targetPort: 8084
  selector:
    app.kubernetes.io/name: demo-repo-server
status:
  loadBalancer: {}
---
# rules: {"mode":"own","triggers":[{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]},{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"repo-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-repo-server-tls"}]},{"name":"cmd-params","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"ca-trust","hash":"6526caf96837c850053ef06a9f3e8a39","sources":[{"kind":"ConfigMap","namespace":"cd","name":"authorities"}]},{"name":"settings","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: repo-server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-repo-server
    app.kubernetes.io/part-of: argocd
  name: demo-repo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-repo-server
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-repo-server
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - uid_entrypoint.sh
        - argocd-repo-server
        - --redis
        - demo-redis.cd.svc.cluster.local.:6379
        - --loglevel
        - info
        - --logformat
        - text
        env:
        - name: ARGOCD_EXEC_TIMEOUT
          value: 180s
        - name: HTTPS_PROXY
          value: http://proxy.example.com:3128
        - name: NO_PROXY
          value: .cluster.local,.svc,.svc.cluster.local,.svc.cluster.local.,$(KUBERNETES_SERVICE_HOST)
        - name: REDIS_CREDS_DIR_PATH
          value: /app/config/redis-auth/
        - name: GODEBUG
          value: fips140=on
        - name: GOLANG_FIPS
          value: "0"
        image: mirror.example.com/argoproj/argocd:v3.4.1
        imagePullPolicy: Always
        livenessProbe:
          initialDelaySeconds: 5
          periodSeconds: 10
          tcpSocket:
            port: 8081
        name: argocd-repo-server
        ports:
        - containerPort: 8081
          name: server
        - containerPort: 8084
          name: metrics
        readinessProbe:
          initialDelaySeconds: 5
          periodSeconds: 10
          tcpSocket:
            port: 8081
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/ssh
          name: ssh-known-hosts
        - mountPath: /app/config/tls
          name: tls-certs
        - mountPath: /app/config/gpg/source
          name: gpg-keys
        - mountPath: /app/config/gpg/keys
          name: gpg-keyring
        - mountPath: /app/config/reposerver/tls
          name: argocd-repo-server-tls
        - mountPath: /app/config/reposerver/tls/redis
          name: argocd-operator-redis-tls
        - mountPath: /home/argocd/cmp-server/plugins
          name: plugins
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
        - mountPath: /tmp
          name: scratch
        - mountPath: /usr/local/share/ca-certificates/
          name: argocd-ca-trust-source
          readOnly: true
        - mountPath: /etc/ssl/certs/
          name: argocd-ca-trust-target
          readOnly: true
      - command:
        - /var/run/argocd/argocd-cmp-server
        env:
        - name: ARGOCD_EXEC_TIMEOUT
          value: 180s
        image: mirror.example.com/argoproj/argocd:v3.4.1
        name: plugin
        resources: {}
        volumeMounts:
        - mountPath: /var/run/argocd
          name: var-files
        - mountPath: /usr/local/share/ca-certificates/
          name: argocd-ca-trust-source
          readOnly: true
        - mountPath: /etc/ssl/certs/
          name: argocd-ca-trust-target
          readOnly: true
      imagePullSecrets:
      - name: mirror
      initContainers:
      - command:
        - cp
        - -n
        - /usr/local/bin/argocd-cmp-server
        - /var/run/argocd/argocd-cmp-server
        env:
        - name: HTTPS_PROXY
          value: http://proxy.example.com:3128
        - name: NO_PROXY
          value: .cluster.local
        image: mirror.example.com/argoproj/argocd:v3.4.1
        imagePullPolicy: Always
        name: copyutil
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /var/run/argocd
          name: var-files
      - args:
        - |
          set -euo pipefail
          # With no certificate at all, update-ca-certificates leaves no bundle, and Git would stop at the missing file.
          touch /etc/ssl/certs/ca-certificates.crt
          update-ca-certificates --verbose --certsdir "$IMAGE_CERT_PATH"
        command:
        - /bin/bash
        - -c
        env:
        - name: IMAGE_CERT_PATH
          value: /usr/share/ca-certificates
        - name: HTTPS_PROXY
          value: http://proxy.example.com:3128
        - name: NO_PROXY
          value: .cluster.local
        image: mirror.example.com/argoproj/argocd:v3.4.1
        imagePullPolicy: Always
        name: update-ca-certificates
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /usr/local/share/ca-certificates/
          name: argocd-ca-trust-source
          readOnly: true
        - mountPath: /etc/ssl/certs/
          name: argocd-ca-trust-target
        - mountPath: /tmp
          name: scratch
      nodeSelector:
        kubernetes.io/os: linux
        pool: tools
      priorityClassName: platform
      tolerations:
      - key: tools
        operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/name: demo-repo-server
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - configMap:
          name: argocd-ssh-known-hosts-cm
        name: ssh-known-hosts
      - configMap:
          name: argocd-tls-certs-cm
        name: tls-certs
      - configMap:
          name: argocd-gpg-keys-cm
        name: gpg-keys
      - emptyDir: {}
        name: gpg-keyring
      - name: argocd-repo-server-tls
        secret:
          optional: true
          secretName: argocd-repo-server-tls
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - emptyDir: {}
        name: var-files
      - emptyDir: {}
        name: plugins
      - name: redis-initial-pass
        secret:
          items:
          - key: auth
            path: auth
          - key: auth_username
            path: auth_username
          secretName: demo-redis-initial-password
      - emptyDir:
          sizeLimit: 1Gi
        name: scratch
      - name: argocd-ca-trust-source
        projected:
          defaultMode: 292
          sources:
          - configMap:
              name: authorities
      - emptyDir: {}
        name: argocd-ca-trust-target
status: {}
# component secrets: needs [], reports ""
---
# rules: {"mode":"keys","recipes":[{"op":"password","keys":["admin.password"],"length":32}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-cluster
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: demo-cluster
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
---
# rules: {"mode":"keys","keep":["webhook.*"],"recipes":[{"op":"bcrypt","keys":["admin.password","admin.passwordMtime"],"from":[{"secret":"demo-cluster","key":"admin.password"}],"subject":"uid-of-demo"},{"op":"password","keys":["server.secretkey"],"length":32},{"op":"copy","keys":["tls.crt"],"when":"different","from":[{"secret":"demo-tls","key":"tls.crt"}]},{"op":"copy","keys":["tls.key"],"when":"different","from":[{"secret":"demo-tls","key":"tls.key"}]}]}
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-secret
    app.kubernetes.io/part-of: argocd
    operator.argoproj.io/tracked-by: argocd
  name: argocd-secret
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
type: Opaque
# component server: needs ["config"], reports "demo-server"
---
# rules: {"mode":"own"}
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-server
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server-metrics
    app.kubernetes.io/part-of: argocd
  name: demo-server-metrics
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: metrics
    port: 8083
    targetPort: 8083
  selector:
    app.kubernetes.io/name: demo-server
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-server-network-policy
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ingress:
  - {}
  podSelector:
    matchLabels:
      app.kubernetes.io/name: demo-server
  policyTypes:
  - Ingress
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
rules:
- apiGroups:
  - '*'
  resources:
  - '*'
  verbs:
  - get
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - secrets
  - configmaps
  verbs:
  - create
  - get
  - list
  - watch
  - update
  - patch
  - delete
- apiGroups:
  - argoproj.io
  resources:
  - applications
  - applicationsets
  - appprojects
  verbs:
  - create
  - get
  - list
  - watch
  - update
  - delete
  - patch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - list
- apiGroups:
  - batch
  resources:
  - jobs
  - cronjobs
  - cronjobs/finalizers
  verbs:
  - create
  - update
---
# rules: {"mode":"own"}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocds.argoproj.io/name: demo
    argocds.argoproj.io/namespace: cd
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: argocd-server
    app.kubernetes.io/part-of: argocd
  name: demo-argocd-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-argocd-server
subjects:
- kind: ServiceAccount
  name: demo-argocd-server
  namespace: cd
---
# rules: {"mode":"own"}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  ports:
  - name: http
    port: 80
    targetPort: 8080
  - name: https
    port: 443
    targetPort: 8080
  selector:
    app.kubernetes.io/name: demo-server
status:
  loadBalancer: {}
---
# rules: {"mode":"own"}
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  labels:
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  maxReplicas: 3
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: demo-server
  targetCPUUtilizationPercentage: 50
status:
  currentReplicas: 0
  desiredReplicas: 0
---
# rules: {"mode":"own","triggers":[{"name":"redis-password","pending":true,"sources":[{"kind":"Secret","namespace":"cd","name":"demo-redis-initial-password"}]},{"name":"redis-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-operator-redis-tls"}]},{"name":"repo-tls","sources":[{"kind":"Secret","namespace":"cd","name":"argocd-repo-server-tls"}]},{"name":"cmd-params","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cmd-params-cm"}]},{"name":"web-terminal","hash":"false","sources":[{"kind":"ConfigMap","namespace":"cd","name":"argocd-cm"}]}]}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-server
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: demo-server
    spec:
      containers:
      - command:
        - argocd-server
        - --staticassets
        - /shared/app
        - --dex-server
        - https://demo-dex-server.cd.svc.cluster.local.:5556
        - --repo-server
        - demo-repo-server.cd.svc.cluster.local.:8081
        - --redis
        - demo-redis.cd.svc.cluster.local.:6379
        - --logformat
        - text
        - --loglevel
        - warn
        env:
        - name: HTTPS_PROXY
          value: http://proxy.example.com:3128
        - name: NO_PROXY
          value: .cluster.local,.svc,.svc.cluster.local,.svc.cluster.local.,$(KUBERNETES_SERVICE_HOST)
        - name: REDIS_CREDS_DIR_PATH
          value: /app/config/redis-auth/
        image: mirror.example.com/argoproj/argocd:v3.4.1
        imagePullPolicy: Always
        livenessProbe:
          httpGet:
            path: /healthz
            port: 8080
          initialDelaySeconds: 3
          periodSeconds: 30
        name: argocd-server
        ports:
        - containerPort: 8080
        - containerPort: 8083
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8080
          initialDelaySeconds: 3
          periodSeconds: 30
        resources:
          limits:
            cpu: "1"
            memory: 128Mi
          requests:
            cpu: 250m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /app/config/ssh
          name: ssh-known-hosts
        - mountPath: /app/config/tls
          name: tls-certs
        - mountPath: /app/config/server/tls
          name: argocd-repo-server-tls
        - mountPath: /app/config/server/tls/redis
          name: argocd-operator-redis-tls
        - mountPath: /home/argocd
          name: plugins-home
        - mountPath: /home/argocd/params
          name: argocd-cmd-params-cm
        - mountPath: /tmp
          name: tmp
        - mountPath: /app/config/redis-auth/
          name: redis-initial-pass
        - mountPath: /tmp/extensions/
          name: rollout-extensions
      imagePullSecrets:
      - name: mirror
      initContainers:
      - env:
        - name: EXTENSION_URL
          value: https://github.com/argoproj-labs/rollout-extension/releases/download/v0.3.6/extension.tar
        image: mirror.example.com/argoprojlabs/argocd-extension-installer:v1.0.1
        imagePullPolicy: Always
        name: rollout-extension
        resources:
          limits:
            cpu: "1"
            memory: 128Mi
          requests:
            cpu: 250m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          runAsUser: 1000
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
        - mountPath: /tmp/extensions/
          name: rollout-extensions
        - mountPath: /tmp
          name: tmp
      nodeSelector:
        kubernetes.io/os: linux
        pool: tools
      priorityClassName: platform
      serviceAccountName: demo-argocd-server
      tolerations:
      - key: tools
        operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/name: demo-server
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - configMap:
          name: argocd-ssh-known-hosts-cm
        name: ssh-known-hosts
      - configMap:
          name: argocd-tls-certs-cm
        name: tls-certs
      - name: argocd-repo-server-tls
        secret:
          optional: true
          secretName: argocd-repo-server-tls
      - name: argocd-operator-redis-tls
        secret:
          optional: true
          secretName: argocd-operator-redis-tls
      - emptyDir: {}
        name: plugins-home
      - configMap:
          items:
          - key: server.profile.enabled
            path: profiler.enabled
          name: argocd-cmd-params-cm
          optional: true
        name: argocd-cmd-params-cm
      - emptyDir: {}
        name: tmp
      - name: redis-initial-pass
        secret:
          items:
          - key: auth
            path: auth
          - key: auth_username
            path: auth_username
          secretName: demo-redis-initial-password
      - emptyDir: {}
        name: rollout-extensions
status: {}
---
# rules: {"mode":"own"}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: server
    app.kubernetes.io/managed-by: demo
    app.kubernetes.io/name: demo-server
    app.kubernetes.io/part-of: argocd
  name: demo-server
  namespace: cd
  ownerReferences:
  - apiVersion: argoproj.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: ArgoCD
    name: demo
    uid: uid-of-demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: demo-server
status:
  currentHealthy: 0
  desiredHealthy: 0
  disruptionsAllowed: 0
  expectedPods: 0
