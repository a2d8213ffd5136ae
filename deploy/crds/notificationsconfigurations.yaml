# Code generated from planners/api. DO NOT EDIT.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: notificationsconfigurations.argoproj.io
spec:
  conversion:
    strategy: None
  group: argoproj.io
  names:
    kind: NotificationsConfiguration
    listKind: NotificationsConfigurationList
    plural: notificationsconfigurations
    singular: notificationsconfiguration
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema: &schema
      openAPIV3Schema:
        description: NotificationsConfiguration fills argocd-notifications-cm in its
          namespace.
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
            description: NotificationsConfigurationSpec holds the ConfigMap's keys,
              by topic.
            properties:
              context:
                additionalProperties:
                  type: string
                description: Values that all templates can use.
                type: object
              services:
                additionalProperties:
                  type: string
                description: Where to send it, under keys such as service.slack.
                type: object
              subscriptions:
                additionalProperties:
                  type: string
                description: Who is notified of every Application.
                type: object
              templates:
                additionalProperties:
                  type: string
                description: What to send, under keys such as template.app-deployed.
                type: object
              triggers:
                additionalProperties:
                  type: string
                description: When to notify, under keys such as trigger.on-deployed.
                type: object
            type: object
        type: object
    served: true
    storage: true
