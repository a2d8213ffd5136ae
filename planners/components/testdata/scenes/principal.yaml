settings:
  env: {ARGOCD_CLUSTER_CONFIG_NAMESPACES: cd}
spec:
  controller: {enabled: false}
  prometheus: {enabled: true}
  argoCDAgent: {principal: {enabled: true, namespace: {allowedNamespaces: ['agent-*']}, server: {service: {type: LoadBalancer}}}}
