apiVersion: v2
name: argolog
description: An operator that runs Argo CD from the ArgoCD resource, and records what it saw, decided and did
type: application
version: 0.1.0
appVersion: dev
kubeVersion: ">=1.30.0-0"
keywords: [argocd, gitops, operator]
