# An instance behind a Gateway that ends TLS, scraped by Prometheus.
# It needs the CRDs of the Gateway API and of the Prometheus operator.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  server:
    host: argocd.example.com
    insecure: true
    httpRoute:
      enabled: true
      parentRefs:
        - {name: public, namespace: gateways, sectionName: https}
    grpcRoute:
      enabled: true
      hostnames: [grpc.argocd.example.com]
      parentRefs:
        - {name: public, namespace: gateways, sectionName: https}
  prometheus:
    enabled: true
    serviceMonitorLabels:
      release: monitoring
