# A spec that makes the operator write every kind that it can.
aggregatedClusterRoles: true
ha: {enabled: true}
applicationSet: {}
notifications: {enabled: true}
imageUpdater: {enabled: true}
commitServer: {enabled: true}
monitoring: {enabled: true}
prometheus: {enabled: true}
localUsers: [{name: ci}]
sso:
  provider: dex
  dex: {config: "connectors: []", enableSATokenRenewal: true}
server:
  host: cd.example.com
  autoscale: {enabled: true}
  ingress: {enabled: true}
  route: {enabled: true}
  pdb: {maxUnavailable: 1}
  httpRoute: {enabled: true, parentRefs: [{name: edge}]}
  grpcRoute: {enabled: true, hostnames: [grpc.example.com], parentRefs: [{name: edge}]}
