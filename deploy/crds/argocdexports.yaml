# Code generated from planners/api. DO NOT EDIT.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: argocdexports.argoproj.io
spec:
  conversion:
    strategy: None
  group: argoproj.io
  names:
    kind: ArgoCDExport
    listKind: ArgoCDExportList
    plural: argocdexports
    singular: argocdexport
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.argocd
      name: ArgoCD
      type: string
    - jsonPath: .spec.schedule
      name: Schedule
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.lastBackup.time
      name: Last Backup
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema: &schema
      openAPIV3Schema:
        description: |-
          ArgoCDExport backs up an instance's Applications, credentials and settings,
          once or on a schedule.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: |-
              ArgoCDExportSpec says what to back up, when and where to. With an image or a
              version, backups are made by argocd-operator's tool in that image.
            properties:
              argocd:
                description: The instance's name, in the same namespace.
                type: string
              image:
                description: The image, without a tag.
                type: string
              keep:
                description: How many backups to keep. The default is 7.
                format: int32
                minimum: 1
                type: integer
              recipients:
                description: |-
                  The age public keys to encrypt to, in place of backup.key. The cluster then
                  holds nothing that opens new backups.
                items:
                  pattern: ^age1[a-z0-9]+$
                  type: string
                type: array
              resources:
                description: The resources of the backup and restore Jobs' containers.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    type: object
                type: object
              restoreNamespaces:
                description: |-
                  The other namespaces whose instances may restore these backups, and so get
                  every credential in them. Only exact names count.
                items:
                  type: string
                type: array
              schedule:
                description: When to export, in cron's format. Without it, the export
                  runs once.
                type: string
              storage:
                description: Where the backup goes.
                properties:
                  backend:
                    description: One of local, aws, azure and gcp. The default is
                      local.
                    type: string
                  path:
                    description: A folder within the bucket or claim. The default
                      is the top.
                    type: string
                  pvc:
                    description: The claim for a local backup.
                    properties:
                      accessModes:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      dataSource:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                        x-kubernetes-map-type: atomic
                      dataSourceRef:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      resources:
                        properties:
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            type: object
                        type: object
                      selector:
                        properties:
                          matchExpressions:
                            items:
                              properties:
                                key:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                              required:
                              - key
                              - operator
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          matchLabels:
                            additionalProperties:
                              type: string
                            type: object
                        type: object
                        x-kubernetes-map-type: atomic
                      storageClassName:
                        type: string
                      volumeAttributesClassName:
                        type: string
                      volumeMode:
                        type: string
                      volumeName:
                        type: string
                    type: object
                  secretName:
                    description: The Secret with the encryption key and the backend's
                      credentials.
                    type: string
                  workloadIdentity:
                    description: |-
                      Reaches the bucket with the cloud identity of the Job's ServiceAccount, so
                      that the Secret needs no credentials.
                    type: boolean
                type: object
              version:
                description: The image's tag or digest.
                type: string
            required:
            - argocd
            type: object
          status:
            description: ArgoCDExportStatus is how an export's backups are going.
            properties:
              lastBackup:
                description: The latest backup that succeeded.
                properties:
                  archive:
                    description: The file's name, which spec.import.archive of an
                      ArgoCD accepts.
                    type: string
                  size:
                    description: The file's size in bytes.
                    format: int64
                    type: integer
                  time:
                    description: When it was written.
                    format: date-time
                    type: string
                required:
                - time
                type: object
              message:
                description: Why the latest run failed, or why none starts.
                type: string
              missingKeys:
                description: The keys that the export's Secret lacks.
                items:
                  type: string
                type: array
              phase:
                description: Pending, Completed or Failed, for the latest run.
                type: string
              staleAfter:
                description: The time by which the next backup should have succeeded.
                format: date-time
                type: string
            required:
            - phase
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
