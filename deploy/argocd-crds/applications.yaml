# A stand-in, written by deploy/internal/standins. It checks the types of known fields and keeps unknown ones.
# Argo CD's own definition may replace it at any time.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.argoproj.io}
spec:
  group: argoproj.io
  names:
    kind: Application
    listKind: ApplicationList
    plural: applications
    shortNames: [app, apps]
    singular: application
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Sync Status, type: string, jsonPath: .status.sync.status}
        - {name: Health Status, type: string, jsonPath: .status.health.status}
        - {name: Revision, type: string, jsonPath: .status.sync.revision, priority: 10}
        - {name: Project, type: string, jsonPath: .spec.project, priority: 10}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            operation: &operation1
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                info: &env1
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties: {name: {type: string}, value: {type: string}}
                initiatedBy: &initiatedBy1
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {automated: {type: boolean}, username: {type: string}}
                retry: &retry1
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    backoff:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        duration: {type: string}
                        factor: {type: integer, format: int64}
                        maxDuration: {type: string}
                    limit: {type: integer, format: int64}
                    refresh: {type: boolean}
                sync:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    autoHealAttemptsCount: {type: integer, format: int64}
                    dryRun: {type: boolean}
                    manifests: {type: array, items: {type: string}}
                    prune: {type: boolean}
                    resources:
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          group: {type: string}
                          kind: {type: string}
                          name: {type: string}
                          namespace: {type: string}
                    revision: {type: string}
                    revisions: {type: array, items: {type: string}}
                    source: &items1
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        chart: {type: string}
                        directory: &directory1
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            disableExtensionFilter: {type: boolean}
                            exclude: {type: string}
                            include: {type: string}
                            jsonnet:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                extVars: &tlas1
                                  type: array
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties: {code: {type: boolean}, name: {type: string}, value: {type: string}}
                                libs: {type: array, items: {type: string}}
                                tlas: *tlas1
                            recurse: {type: boolean}
                        helm: &helm1
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            apiVersions: {type: array, items: {type: string}}
                            fileParameters:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties: {name: {type: string}, path: {type: string}}
                            ignoreMissingValueFiles: {type: boolean}
                            kubeVersion: {type: string}
                            namespace: {type: string}
                            parameters:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties: {forceString: {type: boolean}, name: {type: string}, value: {type: string}}
                            passCredentials: {type: boolean}
                            releaseName: {type: string}
                            skipCrds: {type: boolean}
                            skipSchemaValidation: {type: boolean}
                            skipTests: {type: boolean}
                            valueFiles: {type: array, items: {type: string}}
                            values: {type: string}
                            valuesObject: {type: object, x-kubernetes-preserve-unknown-fields: true}
                            version: {type: string}
                        kustomize: &kustomize1
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            apiVersions: {type: array, items: {type: string}}
                            commonAnnotations: {type: object, additionalProperties: {type: string}}
                            commonAnnotationsEnvsubst: {type: boolean}
                            commonLabels: {type: object, additionalProperties: {type: string}}
                            components: {type: array, items: {type: string}}
                            forceCommonAnnotations: {type: boolean}
                            forceCommonLabels: {type: boolean}
                            ignoreMissingComponents: {type: boolean}
                            images: {type: array, items: {type: string}}
                            kubeVersion: {type: string}
                            labelIncludeTemplates: {type: boolean}
                            labelWithoutSelector: {type: boolean}
                            namePrefix: {type: string}
                            nameSuffix: {type: string}
                            namespace: {type: string}
                            patches:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  options: {type: object, additionalProperties: {type: boolean}}
                                  patch: {type: string}
                                  path: {type: string}
                                  target:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      annotationSelector: {type: string}
                                      group: {type: string}
                                      kind: {type: string}
                                      labelSelector: {type: string}
                                      name: {type: string}
                                      namespace: {type: string}
                                      version: {type: string}
                            replicas:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties: {count: {x-kubernetes-int-or-string: true}, name: {type: string}}
                            version: {type: string}
                        name: {type: string}
                        path: {type: string}
                        plugin: &plugin1
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            env: *env1
                            name: {type: string}
                            parameters:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  array: {type: array, items: {type: string}}
                                  map: {type: object, additionalProperties: {type: string}}
                                  name: {type: string}
                                  string: {type: string}
                        ref: {type: string}
                        repoURL: {type: string}
                        tagPrefix: {type: string}
                        targetRevision: {type: string}
                    sources: &sources1
                      type: array
                      items: *items1
                    syncOptions: {type: array, items: {type: string}}
                    syncStrategy:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        apply: &hook1
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties: {force: {type: boolean}}
                        hook: *hook1
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                destination: &destination1
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {name: {type: string}, namespace: {type: string}, server: {type: string}}
                ignoreDifferences: &ignoreDifferences1
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      group: {type: string}
                      jqPathExpressions: {type: array, items: {type: string}}
                      jsonPointers: {type: array, items: {type: string}}
                      kind: {type: string}
                      managedFieldsManagers: {type: array, items: {type: string}}
                      name: {type: string}
                      namespace: {type: string}
                info: *env1
                project: {type: string}
                revisionHistoryLimit: {type: integer, format: int64}
                source: *items1
                sourceHydrator: &sourceHydrator1
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    drySource:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        directory: *directory1
                        helm: *helm1
                        kustomize: *kustomize1
                        path: {type: string}
                        plugin: *plugin1
                        repoURL: {type: string}
                        targetRevision: {type: string}
                    hydrateTo:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties: {targetBranch: {type: string}}
                    syncSource:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties: {path: {type: string}, repoURL: {type: string}, targetBranch: {type: string}}
                sources: *sources1
                syncPolicy:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    automated:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        allowEmpty: {type: boolean}
                        enabled: {type: boolean}
                        prune: {type: boolean}
                        selfHeal: {type: boolean}
                    managedNamespaceMetadata: &managedNamespaceMetadata1
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        annotations: {type: object, additionalProperties: {type: string}}
                        labels: {type: object, additionalProperties: {type: string}}
                    retry: *retry1
                    syncOptions: {type: array, items: {type: string}}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      type: {type: string}
                controllerNamespace: {type: string}
                health: &health1
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    lastTransitionTime: {type: string, format: date-time}
                    message: {type: string}
                    status: {type: string}
                history:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      deployStartedAt: {type: string, format: date-time}
                      deployedAt: {type: string, format: date-time}
                      id: {type: integer, format: int64}
                      initiatedBy: *initiatedBy1
                      revision: {type: string}
                      revisions: {type: array, items: {type: string}}
                      source: *items1
                      sources: *sources1
                observedAt: {type: string, format: date-time}
                operationState:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    finishedAt: {type: string, format: date-time}
                    message: {type: string}
                    operation: *operation1
                    phase: {type: string}
                    retryCount: {type: integer, format: int64}
                    startedAt: {type: string, format: date-time}
                    syncResult:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        managedNamespaceMetadata: *managedNamespaceMetadata1
                        resources:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              group: {type: string}
                              hookPhase: {type: string}
                              hookType: {type: string}
                              images: {type: array, items: {type: string}}
                              kind: {type: string}
                              message: {type: string}
                              name: {type: string}
                              namespace: {type: string}
                              status: {type: string}
                              syncPhase: {type: string}
                              version: {type: string}
                        revision: {type: string}
                        revisions: {type: array, items: {type: string}}
                        source: *items1
                        sources: *sources1
                reconciledAt: {type: string, format: date-time}
                resourceHealthSource: {type: string}
                resources:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      group: {type: string}
                      health: *health1
                      hook: {type: boolean}
                      kind: {type: string}
                      name: {type: string}
                      namespace: {type: string}
                      requiresDeletionConfirmation: {type: boolean}
                      requiresPruning: {type: boolean}
                      status: {type: string}
                      syncWave: {type: integer, format: int64}
                      version: {type: string}
                sourceHydrator:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    currentOperation:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        drySHA: {type: string}
                        finishedAt: {type: string, format: date-time}
                        hydratedSHA: {type: string}
                        message: {type: string}
                        phase: {type: string}
                        sourceHydrator: *sourceHydrator1
                        startedAt: {type: string, format: date-time}
                    lastComparedDryRevision: {type: string}
                    lastSuccessfulOperation:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        drySHA: {type: string}
                        hydratedSHA: {type: string}
                        sourceHydrator: *sourceHydrator1
                sourceType: {type: string}
                sourceTypes: {type: array, items: {type: string}}
                summary:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    externalURLs: {type: array, items: {type: string}}
                    images: {type: array, items: {type: string}}
                    isAppOfApps: {type: boolean}
                sync:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    comparedTo:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        destination: *destination1
                        ignoreDifferences: *ignoreDifferences1
                        source: *items1
                        sources: *sources1
                    revision: {type: string}
                    revisions: {type: array, items: {type: string}}
                    status: {type: string}
