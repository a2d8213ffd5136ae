# A stand-in, written by deploy/internal/standins. It checks the types of known fields and keeps unknown ones.
# Argo CD's own definition may replace it at any time.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applicationsets.argoproj.io}
spec:
  group: argoproj.io
  names:
    kind: ApplicationSet
    listKind: ApplicationSetList
    plural: applicationsets
    shortNames: [appset, appsets]
    singular: applicationset
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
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
                applyNestedSelectors: {type: boolean}
                generators:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      clusterDecisionResource: &clusterDecisionResource1
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          configMapRef: {type: string}
                          labelSelector: &selector1
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              matchExpressions: &matchExpressions1
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    key: {type: string}
                                    operator: {type: string}
                                    values: {type: array, items: {type: string}}
                              matchLabels: {type: object, additionalProperties: {type: string}}
                          name: {type: string}
                          requeueAfterSeconds: {type: integer, format: int64}
                          template: &template1
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              metadata:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  annotations: {type: object, additionalProperties: {type: string}}
                                  finalizers: {type: array, items: {type: string}}
                                  labels: {type: object, additionalProperties: {type: string}}
                                  name: {type: string}
                                  namespace: {type: string}
                              spec:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  destination:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties: {name: {type: string}, namespace: {type: string}, server: {type: string}}
                                  ignoreDifferences:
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
                                  info: &env1
                                    type: array
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties: {name: {type: string}, value: {type: string}}
                                  project: {type: string}
                                  revisionHistoryLimit: {type: integer, format: int64}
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
                                  sourceHydrator:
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
                                  sources:
                                    type: array
                                    items: *items1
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
                                      managedNamespaceMetadata:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          annotations: {type: object, additionalProperties: {type: string}}
                                          labels: {type: object, additionalProperties: {type: string}}
                                      retry:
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
                                      syncOptions: {type: array, items: {type: string}}
                          values: {type: object, additionalProperties: {type: string}}
                      clusters: &clusters1
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          flatList: {type: boolean}
                          selector: *selector1
                          template: *template1
                          values: {type: object, additionalProperties: {type: string}}
                      git: &git1
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          directories: &files1
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties: {exclude: {type: boolean}, path: {type: string}}
                          files: *files1
                          pathParamPrefix: {type: string}
                          repoURL: {type: string}
                          requeueAfterSeconds: {type: integer, format: int64}
                          revision: {type: string}
                          template: *template1
                          values: {type: object, additionalProperties: {type: string}}
                      list: &list1
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          elements: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
                          elementsYaml: {type: string}
                          template: *template1
                      matrix:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          generators: &generators1
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                clusterDecisionResource: *clusterDecisionResource1
                                clusters: *clusters1
                                git: *git1
                                list: *list1
                                matrix: {x-kubernetes-preserve-unknown-fields: true}
                                merge: {x-kubernetes-preserve-unknown-fields: true}
                                plugin: &plugin2
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMapRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties: {name: {type: string}}
                                    input:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        parameters: {type: object, additionalProperties: {x-kubernetes-preserve-unknown-fields: true}}
                                    requeueAfterSeconds: {type: integer, format: int64}
                                    template: *template1
                                    values: {type: object, additionalProperties: {type: string}}
                                pullRequest: &pullRequest1
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    azuredevops:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        api: {type: string}
                                        labels: {type: array, items: {type: string}}
                                        organization: {type: string}
                                        project: {type: string}
                                        repo: {type: string}
                                        tokenRef: &passwordRef1
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties: {key: {type: string}, secretName: {type: string}}
                                    bitbucket:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        api: {type: string}
                                        basicAuth: &basicAuth1
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            passwordRef: *passwordRef1
                                            username: {type: string}
                                        bearerToken: &bearerToken1
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            tokenRef: *passwordRef1
                                        owner: {type: string}
                                        repo: {type: string}
                                    bitbucketServer:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        api: {type: string}
                                        basicAuth: *basicAuth1
                                        bearerToken: *bearerToken1
                                        caRef: &caRef1
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties: {configMapName: {type: string}, key: {type: string}}
                                        insecure: {type: boolean}
                                        project: {type: string}
                                        repo: {type: string}
                                    continueOnRepoNotFoundError: {type: boolean}
                                    filters:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          branchMatch: {type: string}
                                          targetBranchMatch: {type: string}
                                          titleMatch: {type: string}
                                    gitea:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        api: {type: string}
                                        insecure: {type: boolean}
                                        labels: {type: array, items: {type: string}}
                                        owner: {type: string}
                                        repo: {type: string}
                                        tokenRef: *passwordRef1
                                    github:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        api: {type: string}
                                        appSecretName: {type: string}
                                        labels: {type: array, items: {type: string}}
                                        owner: {type: string}
                                        repo: {type: string}
                                        tokenRef: *passwordRef1
                                    gitlab:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        api: {type: string}
                                        caRef: *caRef1
                                        insecure: {type: boolean}
                                        labels: {type: array, items: {type: string}}
                                        project: {type: string}
                                        pullRequestState: {type: string}
                                        tokenRef: *passwordRef1
                                    requeueAfterSeconds: {type: integer, format: int64}
                                    template: *template1
                                    values: {type: object, additionalProperties: {type: string}}
                                scmProvider: &scmProvider1
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    awsCodeCommit:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        allBranches: {type: boolean}
                                        region: {type: string}
                                        role: {type: string}
                                        tagFilters:
                                          type: array
                                          items:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties: {key: {type: string}, value: {type: string}}
                                    azureDevOps:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        accessTokenRef: *passwordRef1
                                        allBranches: {type: boolean}
                                        api: {type: string}
                                        organization: {type: string}
                                        teamProject: {type: string}
                                    bitbucket:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        allBranches: {type: boolean}
                                        appPasswordRef: *passwordRef1
                                        owner: {type: string}
                                        user: {type: string}
                                    bitbucketServer:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        allBranches: {type: boolean}
                                        api: {type: string}
                                        basicAuth: *basicAuth1
                                        bearerToken: *bearerToken1
                                        caRef: *caRef1
                                        insecure: {type: boolean}
                                        project: {type: string}
                                    cloneProtocol: {type: string}
                                    filters:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          branchMatch: {type: string}
                                          labelMatch: {type: string}
                                          pathsDoNotExist: {type: array, items: {type: string}}
                                          pathsExist: {type: array, items: {type: string}}
                                          repositoryMatch: {type: string}
                                    gitea:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        allBranches: {type: boolean}
                                        api: {type: string}
                                        excludeArchivedRepos: {type: boolean}
                                        insecure: {type: boolean}
                                        owner: {type: string}
                                        tokenRef: *passwordRef1
                                    github:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        allBranches: {type: boolean}
                                        api: {type: string}
                                        appSecretName: {type: string}
                                        excludeArchivedRepos: {type: boolean}
                                        organization: {type: string}
                                        tokenRef: *passwordRef1
                                    gitlab:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        allBranches: {type: boolean}
                                        api: {type: string}
                                        caRef: *caRef1
                                        group: {type: string}
                                        includeArchivedRepos: {type: boolean}
                                        includeSharedProjects: {type: boolean}
                                        includeSubgroups: {type: boolean}
                                        insecure: {type: boolean}
                                        tokenRef: *passwordRef1
                                        topic: {type: string}
                                    requeueAfterSeconds: {type: integer, format: int64}
                                    template: *template1
                                    values: {type: object, additionalProperties: {type: string}}
                                selector: *selector1
                          template: *template1
                      merge:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          generators: *generators1
                          mergeKeys: {type: array, items: {type: string}}
                          template: *template1
                      plugin: *plugin2
                      pullRequest: *pullRequest1
                      scmProvider: *scmProvider1
                      selector: *selector1
                goTemplate: {type: boolean}
                goTemplateOptions: {type: array, items: {type: string}}
                ignoreApplicationDifferences:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      jqPathExpressions: {type: array, items: {type: string}}
                      jsonPointers: {type: array, items: {type: string}}
                      name: {type: string}
                preservedFields:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    annotations: {type: array, items: {type: string}}
                    labels: {type: array, items: {type: string}}
                strategy:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    deletionOrder: {type: string}
                    rollingSync:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        steps:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              matchExpressions: *matchExpressions1
                              maxUpdate: {x-kubernetes-int-or-string: true}
                    type: {type: string}
                syncPolicy:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {applicationsSync: {type: string}, preserveResourcesOnDeletion: {type: boolean}}
                template: *template1
                templatePatch: {type: string}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                applicationStatus:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      application: {type: string}
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      status: {type: string}
                      step: {type: string}
                      targetRevisions: {type: array, items: {type: string}}
                conditions:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      reason: {type: string}
                      status: {type: string}
                      type: {type: string}
                health: &health1
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    lastTransitionTime: {type: string, format: date-time}
                    message: {type: string}
                    status: {type: string}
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
                resourcesCount: {type: integer, format: int64}
