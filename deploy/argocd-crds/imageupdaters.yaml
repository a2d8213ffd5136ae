# A stand-in, written by deploy/internal/standins. It checks the types of known fields and keeps unknown ones.
# Argo CD's own definition may replace it at any time.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: imageupdaters.argocd-image-updater.argoproj.io}
spec:
  group: argocd-image-updater.argoproj.io
  names:
    kind: ImageUpdater
    listKind: ImageUpdaterList
    plural: imageupdaters
    singular: imageupdater
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Apps, type: integer, jsonPath: .status.applicationsMatched}
        - {name: Images, type: integer, jsonPath: .status.imagesManaged}
        - {name: Last Checked, type: date, jsonPath: .status.lastCheckedAt}
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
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
                applicationRefs:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      commonUpdateSettings: &commonUpdateSettings1
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          allowTags: {type: string}
                          forceUpdate: {type: boolean}
                          ignoreTags: {type: array, items: {type: string}}
                          platforms: {type: array, items: {type: string}}
                          pullSecret: {type: string}
                          updateStrategy: {type: string}
                      images:
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            alias: {type: string}
                            commonUpdateSettings: *commonUpdateSettings1
                            imageName: {type: string}
                            manifestTargets:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                helm:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties: {name: {type: string}, spec: {type: string}, tag: {type: string}}
                                kustomize:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties: {name: {type: string}}
                      labelSelectors:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          matchExpressions:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                key: {type: string}
                                operator: {type: string}
                                values: {type: array, items: {type: string}}
                          matchLabels: {type: object, additionalProperties: {type: string}}
                      namePattern: {type: string}
                      useAnnotations: {type: boolean}
                      writeBackConfig: &writeBackConfig1
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          gitConfig:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              branch: {type: string}
                              pullRequest:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  github: {type: object, x-kubernetes-preserve-unknown-fields: true}
                                  gitlab: {type: object, x-kubernetes-preserve-unknown-fields: true}
                              repository: {type: string}
                              writeBackTarget: {type: string}
                          method: {type: string}
                commonUpdateSettings: *commonUpdateSettings1
                writeBackConfig: *writeBackConfig1
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                applicationsMatched: {type: integer, format: int32}
                conditions:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      reason: {type: string}
                      status: {type: string}
                      type: {type: string}
                imagesManaged: {type: integer, format: int32}
                lastCheckedAt: {type: string, format: date-time}
                lastUpdatedAt: {type: string, format: date-time}
                observedGeneration: {type: integer, format: int64}
                recentUpdates:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      alias: {type: string}
                      applicationsUpdated: {type: integer, format: int32}
                      image: {type: string}
                      message: {type: string}
                      newVersion: {type: string}
                      updatedAt: {type: string, format: date-time}
