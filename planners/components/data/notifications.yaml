# The spec that default-notifications-configuration starts with.
triggers:
  trigger.on-created: |
    - description: An Application was created
      when: "true"
      oncePer: app.metadata.name
      send: [app-created]
  trigger.on-deleted: |
    - description: An Application is being deleted
      when: app.metadata.deletionTimestamp != nil
      oncePer: app.metadata.name
      send: [app-deleted]
  trigger.on-deployed: |
    - description: A new revision is synced and healthy
      when: app.status.operationState != nil and app.status.operationState.phase == 'Succeeded' and app.status.health.status == 'Healthy'
      oncePer: app.status.operationState?.syncResult?.revision
      send: [app-deployed]
  trigger.on-health-degraded: |
    - description: An Application has become degraded
      when: app.status.health.status == 'Degraded'
      send: [app-health-degraded]
  trigger.on-sync-failed: |
    - description: A sync has failed
      when: app.status.operationState != nil and app.status.operationState.phase in ['Error', 'Failed']
      send: [app-sync-failed]
  trigger.on-sync-running: |
    - description: A sync has started
      when: app.status.operationState != nil and app.status.operationState.phase == 'Running'
      send: [app-sync-running]
  trigger.on-sync-status-unknown: |
    - description: An Application cannot be compared with its source
      when: app.status.sync.status == 'Unknown'
      send: [app-sync-status-unknown]
  trigger.on-sync-succeeded: |
    - description: A sync has succeeded
      when: app.status.operationState != nil and app.status.operationState.phase == 'Succeeded'
      send: [app-sync-succeeded]
templates:
  template.app-created: |
    email:
      subject: Application {{.app.metadata.name}} was created
    teams:
      title: Application {{.app.metadata.name}} was created
    message: |
      Application {{.app.metadata.name}} was created.
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
  template.app-deleted: |
    email:
      subject: Application {{.app.metadata.name}} is being deleted
    teams:
      title: Application {{.app.metadata.name}} is being deleted
    message: |
      Application {{.app.metadata.name}} is being deleted.
  template.app-deployed: |
    email:
      subject: Application {{.app.metadata.name}} runs a new revision
    teams:
      title: Application {{.app.metadata.name}} runs a new revision
    message: |
      Application {{.app.metadata.name}} runs a new revision.
      Revision: {{.app.status.sync.revision}}
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
  template.app-health-degraded: |
    email:
      subject: Application {{.app.metadata.name}} is degraded
    teams:
      title: Application {{.app.metadata.name}} is degraded
    message: |
      Application {{.app.metadata.name}} is degraded.
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
  template.app-sync-failed: |
    email:
      subject: Application {{.app.metadata.name}} failed to sync
    teams:
      title: Application {{.app.metadata.name}} failed to sync
    message: |
      Application {{.app.metadata.name}} failed to sync.
      Cause: {{.app.status.operationState.message}}
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
  template.app-sync-running: |
    email:
      subject: Application {{.app.metadata.name}} is syncing
    teams:
      title: Application {{.app.metadata.name}} is syncing
    message: |
      Application {{.app.metadata.name}} is syncing.
      Started: {{.app.status.operationState.startedAt}}
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
  template.app-sync-status-unknown: |
    email:
      subject: Application {{.app.metadata.name}} cannot be compared with its source
    teams:
      title: Application {{.app.metadata.name}} cannot be compared with its source
    message: |
      Application {{.app.metadata.name}} cannot be compared with its source.
      {{- range .app.status.conditions}}
      - {{.message}}
      {{- end}}
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
  template.app-sync-succeeded: |
    email:
      subject: Application {{.app.metadata.name}} is synced
    teams:
      title: Application {{.app.metadata.name}} is synced
    message: |
      Application {{.app.metadata.name}} is synced.
      Finished: {{.app.status.operationState.finishedAt}}
      {{.context.argocdUrl}}/applications/{{.app.metadata.name}}
