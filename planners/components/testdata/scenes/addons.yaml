spec:
  applicationSet: {scmRootCAConfigMap: scm, scmProviders: ['https://git.example.com'], logFormat: json}
  notifications: {enabled: true}
  commitServer: {enabled: true}
  imageUpdater: {enabled: true}
  prometheus: {enabled: true, serviceMonitorLabels: {team: platform}}
  monitoring: {enabled: true}
  repo: {verifytls: true}
objects:
  - {kind: ConfigMap, metadata: {name: scm, namespace: cd}, data: {cert: text}}
  - kind: Secret
    metadata: {name: argocd-repo-server-tls, namespace: cd}
    status: {checksum: repo-checksum}
  - kind: NotificationsConfiguration
    metadata: {name: team, namespace: cd}
    spec: {services: {service.webhook.chat: 'url: https://chat.example.com'}, context: {region: east}}
