openShift: true
spec:
  sso: {provider: dex, dex: {openShiftOAuth: true, groups: [admins]}}
  server: {route: {enabled: true}, ingress: {enabled: true}}
  repo: {autotls: openshift}
  redis: {autotls: openshift}
  applicationSet: {webhookServer: {route: {enabled: true}}}
objects:
  - {kind: ClusterVersion, metadata: {name: version}, status: {desired: {version: 4.18.1}}}
  - {kind: Ingress, metadata: {name: demo-server, namespace: cd}, status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}
  - kind: Route
    metadata: {name: demo-server, namespace: cd}
    spec: {host: demo.apps.example.com}
    status: {ingress: [{host: demo.apps.example.com, conditions: [{type: Admitted, status: 'True'}]}]}
