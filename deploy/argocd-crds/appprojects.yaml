# A stand-in, written by deploy/internal/standins. It checks the types of known fields and keeps unknown ones.
# Argo CD's own definition may replace it at any time.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: appprojects.argoproj.io}
spec:
  group: argoproj.io
  names:
    kind: AppProject
    listKind: AppProjectList
    plural: appprojects
    shortNames: [appproj, appprojs]
    singular: appproject
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                clusterResourceBlacklist: &clusterResourceWhitelist1
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties: {group: {type: string}, kind: {type: string}, name: {type: string}}
                clusterResourceWhitelist: *clusterResourceWhitelist1
                description: {type: string}
                destinationServiceAccounts:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      defaultServiceAccount: {type: string}
                      namespace: {type: string}
                      server: {type: string}
                destinations:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties: {name: {type: string}, namespace: {type: string}, server: {type: string}}
                namespaceResourceBlacklist: &namespaceResourceWhitelist1
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties: {group: {type: string}, kind: {type: string}}
                namespaceResourceWhitelist: *namespaceResourceWhitelist1
                orphanedResources:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    ignore: *clusterResourceWhitelist1
                    warn: {type: boolean}
                permitOnlyProjectScopedClusters: {type: boolean}
                roles:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      description: {type: string}
                      groups: {type: array, items: {type: string}}
                      jwtTokens: &items1
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            exp: {type: integer, format: int64}
                            iat: {type: integer, format: int64}
                            id: {type: string}
                      name: {type: string}
                      policies: {type: array, items: {type: string}}
                signatureKeys:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties: {keyID: {type: string}}
                sourceIntegrity:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    git:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        policies:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              gpg:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties: {keys: {type: array, items: {type: string}}, mode: {type: string}}
                              repos:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties: {url: {type: string}}
                sourceNamespaces: {type: array, items: {type: string}}
                sourceRepos: {type: array, items: {type: string}}
                syncWindows:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      andOperator: {type: boolean}
                      applications: {type: array, items: {type: string}}
                      clusters: {type: array, items: {type: string}}
                      description: {type: string}
                      duration: {type: string}
                      kind: {type: string}
                      manualSync: {type: boolean}
                      namespaces: {type: array, items: {type: string}}
                      schedule: {type: string}
                      syncOverrun: {type: boolean}
                      timeZone: {type: string}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                jwtTokensByRole:
                  type: object
                  additionalProperties:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      items: *items1
