spec:
  applicationSet: {webhookServer: {host: hooks.example.com, ingress: {enabled: true}}}
  server:
    host: cd.example.com
    service: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/8]}
    ingress: {enabled: true, ingressClassName: nginx}
    grpc: {host: grpc.example.com, ingress: {enabled: true}}
    httpRoute: {enabled: true, parentRefs: [{name: public, namespace: gateways}]}
    grpcRoute: {enabled: true, parentRefs: [{name: public, namespace: gateways}]}
objects:
  - {kind: Ingress, metadata: {name: demo-server, namespace: cd}, status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}
