spec:
  revisionHistoryLimit: 3
  omitConfig: [url]
  prometheus: {enabled: true}
  controller: {sharding: {dynamicDistribution: true}, revisionHistoryLimit: 5, probes: {startup: {failureThreshold: 20}}}
  server:
    host: cd.example.com
    service: {type: NodePort, nodePorts: {http: 30080, https: 30443}}
    autoscale: {enabled: true, targetMemoryUtilizationPercentage: 70}
    ingress: {enabled: true, pathType: Prefix, extraHosts: [argocd.example.com], disableDefaultTLS: true}
    certificate: {enabled: true, issuerRef: {kind: ClusterIssuer, name: public}}
    extensions: [{name: metrics, url: 'https://example.com/extension.tar'}]
    probes: {liveness: {enabled: false}}
  repo:
    envFrom: [{secretRef: {name: tools}}]
    probes: {liveness: {path: '/healthz?full=true', timeoutSeconds: 5}}
    plugins:
      - {name: script, config: '{kind: ConfigManagementPlugin, metadata: {name: script}, spec: {generate: {command: [sh, render.sh]}}}'}
      - {name: built-in, image: 'example.com/plugin:1'}
  redis: {extraCommandArgs: [--maxmemory, 1gb], metrics: {enabled: true, interval: 30s}}
  applicationSet: {replicas: 2, metrics: {enabled: true}, probes: {readiness: {}}}
  sso: {provider: dex, dex: {config: 'connectors: []', metrics: {enabled: true}}}
