# The chart puts its own job in each selector. Each runbook is a path in argolog's repository.
groups:
  - name: argolog
    rules:
      - alert: ArgologNoLeader
        expr: absent(argolog_leader{job="argolog"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of argolog is in charge, so no change reaches Argo CD.
          runbook: docs/troubleshoot/symptoms.md#the-operator-does-nothing
      - alert: ArgologKindUnknown
        expr: max by (job, kind) (argolog_watch_kind_unknown{job="argolog"}) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: argolog cannot list {{ $labels.kind }}, which blocks the components that use it.
          runbook: docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied
      - alert: ArgologLogFailing
        expr: argolog_log_failing{job="argolog"} == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: argolog cannot write its log, so changes go unrecorded.
          runbook: docs/troubleshoot/symptoms.md#history-is-missing
      - alert: ArgologActionsFailing
        expr: sum by (job) (rate(argolog_act_errors_total{job="argolog"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The API server keeps refusing writes by argolog.
          runbook: docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied
      - alert: ArgologSlow
        expr: histogram_quantile(0.9, sum by (job, le) (rate(argolog_event_to_applied_seconds_bucket{job="argolog"}[5m]))) > 10
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One change in ten takes argolog more than 10 seconds.
          runbook: docs/troubleshoot/symptoms.md#the-operator-is-slow
      - alert: ArgologInstancesNotReady
        expr: sum by (job) (argolog_instances{job="argolog"}) - sum by (job) (argolog_instances_ready{job="argolog"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Argo CD instances that are not Ready: {{ $value }}."
          runbook: docs/troubleshoot/symptoms.md#an-instance-is-not-ready
      - alert: ArgologFight
        expr: sum by (job, kind) (rate(argolog_drift_repairs_total{job="argolog"}[5m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Something keeps changing a {{ $labels.kind }} that argolog manages.
          runbook: docs/troubleshoot/symptoms.md#an-edit-is-undone
      - alert: ArgologInstancesHeld
        expr: sum by (job, hold) (argolog_instances_held{job="argolog", hold=~"takeover|upgrade|adoption"}) > 0
        for: 24h
        labels: {severity: info}
        annotations:
          summary: "Argo CD instances under a hold for {{ $labels.hold }}: {{ $value }}."
          runbook: docs/troubleshoot/symptoms.md#changes-wait
      - alert: ArgologBackupStale
        expr: max by (job, namespace, export) (argolog_backup_stale_after_timestamp_seconds{job="argolog"}) < time()
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The ArgoCDExport {{ $labels.namespace }}/{{ $labels.export }} has missed a backup.
          runbook: docs/troubleshoot/symptoms.md#a-backup-is-missing
      - alert: ArgologRetentionShort
        expr: time() - argolog_log_capped_timestamp_seconds{job="argolog"} < argolog_log_retention_seconds{job="argolog"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The size cap has deleted history from {{ $value | humanizeDuration }} ago, which argolog was asked to keep.
          runbook: docs/troubleshoot/symptoms.md#history-is-missing
      - alert: ArgologAuditGap
        expr: sum by (job) (increase(argolog_audit_lines_total{job="argolog", result="lost"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: argolog has dropped lines of its audit stream.
          runbook: docs/troubleshoot/symptoms.md#history-is-missing
  # These name one instance, so that they can be routed to its team.
  - name: argolog-instances
    rules:
      - alert: ArgologInstanceNotReady
        expr: >-
          max by (job, namespace, name) (argolog_instance_ready{job="argolog"}) == 0
          unless on (job, namespace, name) argolog_instance_held{job="argolog", hold="paused"}
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The ArgoCD {{ $labels.namespace }}/{{ $labels.name }} is not Ready.
          runbook: docs/troubleshoot/symptoms.md#an-instance-is-not-ready
      - alert: ArgologInstanceInvalid
        expr: max by (job, namespace, name) (argolog_instance_errors{job="argolog"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Part of the ArgoCD {{ $labels.namespace }}/{{ $labels.name }} is invalid or blocked, and is not applied.
          runbook: docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied
      - alert: ArgologInstanceHeld
        expr: max by (job, namespace, name, hold) (argolog_instance_held{job="argolog"}) == 1
        for: 24h
        labels: {severity: info}
        annotations:
          summary: Changes to the ArgoCD {{ $labels.namespace }}/{{ $labels.name }} are held ({{ $labels.hold }}).
          runbook: docs/troubleshoot/symptoms.md#changes-wait
      - alert: ArgologInstanceVulnerable
        expr: max by (job, namespace, name, fixed_version) (argolog_instance_advisories{job="argolog"}) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The ArgoCD {{ $labels.namespace }}/{{ $labels.name }} has known vulnerabilities (fixed in {{ or $labels.fixed_version "no release yet" }}).
          runbook: docs/troubleshoot/symptoms.md#a-version-is-vulnerable
      - alert: ArgologInstanceOutOfSupport
        expr: max by (job, namespace, name, fixed_version) (argolog_instance_out_of_support{job="argolog"}) == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The ArgoCD {{ $labels.namespace }}/{{ $labels.name }} runs a version that gets no more fixes.
          runbook: docs/troubleshoot/symptoms.md#a-version-is-vulnerable
      - alert: ArgologInstanceWarnings
        expr: max by (job, namespace, name) (argolog_instance_warnings{job="argolog"}) > 0
        for: 1h
        labels: {severity: info}
        annotations:
          summary: The ArgoCD {{ $labels.namespace }}/{{ $labels.name }} has warnings.
          runbook: docs/troubleshoot/symptoms.md#an-instance-has-warnings
      - alert: ArgologInstanceNotWorking
        expr: max by (job, namespace, name) (argolog_instance_not_working{job="argolog"}) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The ArgoCD {{ $labels.namespace }}/{{ $labels.name }} does not compare its Applications.
          runbook: docs/troubleshoot/symptoms.md#applications-fail
      - alert: ArgologApplicationsFailing
        expr: max by (job, namespace, name) (argolog_instance_applications{job="argolog", state="failing"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Applications of the ArgoCD {{ $labels.namespace }}/{{ $labels.name }} fail because of a tool, a credential or a connection.
          runbook: docs/troubleshoot/symptoms.md#applications-fail
      - alert: ArgologUpgradeFailed
        expr: max by (job, namespace, name) (argolog_instance_rollout{job="argolog", phase=~"RollingBack|Clearing|RolledBack|Failed"}) == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: An upgrade of the ArgoCD {{ $labels.namespace }}/{{ $labels.name }} failed.
          runbook: docs/troubleshoot/symptoms.md#an-upgrade-waits-or-failed
      - alert: ArgologUpgradeNeedsReview
        expr: max by (job, namespace, name) (argolog_instance_rollout{job="argolog", phase="Waiting", reason=~"Rehearsal|CRDs"}) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An upgrade of the ArgoCD {{ $labels.namespace }}/{{ $labels.name }} waits, because its rehearsal or the check of its CRDs objects.
          runbook: docs/troubleshoot/symptoms.md#an-upgrade-waits-or-failed
