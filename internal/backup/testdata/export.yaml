apiVersion: v1
data:
  url: https://old.example
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/part-of: argocd
  name: argocd-cm
---
apiVersion: v1
data:
  ssh_known_hosts: |
    git.example ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOld
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: old
    app.kubernetes.io/part-of: argocd
  name: argocd-ssh-known-hosts-cm
---
apiVersion: v1
data:
  oidc.secret: ZnJvbS11cHN0cmVhbQ==
  tls.crt: b2xk
  tls.key: b2xk
kind: Secret
metadata:
  labels:
    app.kubernetes.io/managed-by: old
    app.kubernetes.io/part-of: argocd
  name: argocd-secret
type: Opaque
---
apiVersion: v1
data:
  namespaces: b2xk
  server: aHR0cHM6Ly9rdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
kind: Secret
metadata:
  labels:
    argocd.argoproj.io/secret-type: cluster
  name: old-default-cluster-config
type: Opaque
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
operation:
  sync: {}
spec:
  destination:
    namespace: shop
    server: https://kubernetes.default.svc
  project: default
  source:
    path: shop
    repoURL: https://git.example/apps
---
