# Unit tests for promtool. Each alert is quiet before its time and fires after it.
rule_files: [../../../deploy/chart/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a standby alone is no leader
    interval: 1m
    input_series:
      - {series: 'argolog_leader{job="argolog", pod="0"}', values: 1+0x10 stale}
      - {series: 'argolog_leader{job="argolog", pod="1"}', values: 0+0x30}
    alert_rule_test:
      - {alertname: ArgologNoLeader, eval_time: 14m}
      - alertname: ArgologNoLeader
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "No replica of argolog is in charge, so no change reaches Argo CD."
              runbook: docs/troubleshoot/symptoms.md#the-operator-does-nothing

  - name: faults that last
    interval: 1m
    input_series:
      - {series: 'argolog_watch_kind_unknown{job="argolog", kind="Route"}', values: 1+0x60}
      - {series: 'argolog_watch_kind_unknown{job="argolog", kind="Job"}', values: 1+0x5 0+0x55}
      - {series: 'argolog_log_failing{job="argolog", pod="0"}', values: 1+0x60}
      - {series: 'argolog_log_failing{job="argolog", pod="1"}', values: 0+0x60}
      - {series: 'argolog_act_errors_total{job="argolog"}', values: 0+1x60}
      - {series: 'argolog_drift_repairs_total{job="argolog", kind="Service"}', values: 0+1x60}
      - {series: 'argolog_drift_repairs_total{job="argolog", kind="Role"}', values: 0+1x10 10+0x50}
      - {series: 'argolog_event_to_applied_seconds_bucket{job="argolog", le="10"}', values: 0+8x60}
      - {series: 'argolog_event_to_applied_seconds_bucket{job="argolog", le="30"}', values: 0+10x60}
      - {series: 'argolog_event_to_applied_seconds_bucket{job="argolog", le="+Inf"}', values: 0+10x60}
      - {series: 'argolog_instances{job="argolog", phase="Available"}', values: 8+0x60}
      - {series: 'argolog_instances{job="argolog", phase="Pending"}', values: 2+0x60}
      - {series: 'argolog_instances_ready{job="argolog"}', values: 7+0x60}
    alert_rule_test:
      - {alertname: ArgologKindUnknown, eval_time: 9m}
      - alertname: ArgologKindUnknown
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, kind: Route}
            exp_annotations:
              summary: "argolog cannot list Route, which blocks the components that use it."
              runbook: docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied
      - {alertname: ArgologLogFailing, eval_time: 4m}
      - alertname: ArgologLogFailing
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, pod: "0"}
            exp_annotations:
              summary: "argolog cannot write its log, so changes go unrecorded."
              runbook: docs/troubleshoot/symptoms.md#history-is-missing
      - {alertname: ArgologActionsFailing, eval_time: 14m}
      - alertname: ArgologActionsFailing
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog}
            exp_annotations:
              summary: The API server keeps refusing writes by argolog.
              runbook: docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied
      - {alertname: ArgologSlow, eval_time: 14m}
      - alertname: ArgologSlow
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog}
            exp_annotations:
              summary: One change in ten takes argolog more than 10 seconds.
              runbook: docs/troubleshoot/symptoms.md#the-operator-is-slow
      - {alertname: ArgologInstancesNotReady, eval_time: 29m}
      - alertname: ArgologInstancesNotReady
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog}
            exp_annotations:
              summary: "Argo CD instances that are not Ready: 3."
              runbook: docs/troubleshoot/symptoms.md#an-instance-is-not-ready
      - {alertname: ArgologFight, eval_time: 29m}
      - alertname: ArgologFight
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, kind: Service}
            exp_annotations:
              summary: Something keeps changing a Service that argolog manages.
              runbook: docs/troubleshoot/symptoms.md#an-edit-is-undone

  - name: a forgotten hold, but not a pause
    interval: 5m
    input_series:
      - {series: 'argolog_instances_held{job="argolog", hold="takeover"}', values: 4+0x300}
      - {series: 'argolog_instances_held{job="argolog", hold="paused"}', values: 1+0x300}
    alert_rule_test:
      - {alertname: ArgologInstancesHeld, eval_time: 23h}
      - alertname: ArgologInstancesHeld
        eval_time: 24h5m
        exp_alerts:
          - exp_labels: {severity: info, job: argolog, hold: takeover}
            exp_annotations:
              summary: "Argo CD instances under a hold for takeover: 4."
              runbook: docs/troubleshoot/symptoms.md#changes-wait

  - name: a backup that was due after an hour, and one that was made in time
    interval: 5m
    input_series:
      - {series: 'argolog_backup_stale_after_timestamp_seconds{job="argolog", namespace="cd", export="late"}', values: 3600+0x30}
      - {series: 'argolog_backup_stale_after_timestamp_seconds{job="argolog", namespace="cd", export="fine"}', values: 3600+0x10 90000+0x20}
    alert_rule_test:
      - {alertname: ArgologBackupStale, eval_time: 1h}
      - alertname: ArgologBackupStale
        eval_time: 1h10m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: cd, export: late}
            exp_annotations:
              summary: The ArgoCDExport cd/late has missed a backup.
              runbook: docs/troubleshoot/symptoms.md#a-backup-is-missing

  - name: a cap that cuts the retention short, until enough time has passed
    interval: 5m
    input_series:
      - {series: 'argolog_log_capped_timestamp_seconds{job="argolog", pod="0"}', values: 600+0x40}
      - {series: 'argolog_log_retention_seconds{job="argolog", pod="0"}', values: 7200+0x40}
      - {series: 'argolog_log_capped_timestamp_seconds{job="argolog", pod="none-asked"}', values: 0+0x40}
      - {series: 'argolog_log_retention_seconds{job="argolog", pod="none-asked"}', values: 0+0x40}
    alert_rule_test:
      - alertname: ArgologRetentionShort
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, pod: "0"}
            exp_annotations:
              summary: "The size cap has deleted history from 1h 0m 0s ago, which argolog was asked to keep."
              runbook: docs/troubleshoot/symptoms.md#history-is-missing
      - {alertname: ArgologRetentionShort, eval_time: 3h}

  - name: each team hears of its own instance
    interval: 5m
    input_series:
      - {series: 'argolog_instance_ready{job="argolog", namespace="fine", name="argocd"}', values: 1+0x300}
      - {series: 'argolog_instance_held{job="argolog", namespace="fine", name="argocd"}', values: 0+0x300}
      - {series: 'argolog_instance_errors{job="argolog", namespace="fine", name="argocd"}', values: 0+0x300}
      - {series: 'argolog_instance_warnings{job="argolog", namespace="fine", name="argocd"}', values: 2+0x300}
      - {series: 'argolog_instance_ready{job="argolog", namespace="broken", name="argocd"}', values: 0+0x300}
      - {series: 'argolog_instance_errors{job="argolog", namespace="broken", name="argocd"}', values: 1+0x300}
      - {series: 'argolog_instance_ready{job="argolog", namespace="paused", name="argocd"}', values: 0+0x300}
      - {series: 'argolog_instance_held{job="argolog", namespace="paused", name="argocd", hold="paused"}', values: 1+0x300}
    alert_rule_test:
      - {alertname: ArgologInstanceNotReady, eval_time: 14m}
      - alertname: ArgologInstanceNotReady
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: broken, name: argocd}
            exp_annotations:
              summary: The ArgoCD broken/argocd is not Ready.
              runbook: docs/troubleshoot/symptoms.md#an-instance-is-not-ready
      - {alertname: ArgologInstanceInvalid, eval_time: 4m}
      - alertname: ArgologInstanceInvalid
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: broken, name: argocd}
            exp_annotations:
              summary: "Part of the ArgoCD broken/argocd is invalid or blocked, and is not applied."
              runbook: docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied
      - {alertname: ArgologInstanceWarnings, eval_time: 59m}
      - alertname: ArgologInstanceWarnings
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: info, job: argolog, namespace: fine, name: argocd}
            exp_annotations:
              summary: The ArgoCD fine/argocd has warnings.
              runbook: docs/troubleshoot/symptoms.md#an-instance-has-warnings
      - {alertname: ArgologInstanceHeld, eval_time: 23h}
      - alertname: ArgologInstanceHeld
        eval_time: 24h5m
        exp_alerts:
          - exp_labels: {severity: info, job: argolog, namespace: paused, name: argocd, hold: paused}
            exp_annotations:
              summary: Changes to the ArgoCD paused/argocd are held (paused).
              runbook: docs/troubleshoot/symptoms.md#changes-wait

  - name: a version with advisories, and one out of support
    interval: 5m
    input_series:
      - {series: 'argolog_instance_advisories{job="argolog", namespace="a", name="cd", severity="high", fixed_version="v3.4.15"}', values: 2+0x20}
      - {series: 'argolog_instance_advisories{job="argolog", namespace="a", name="cd", severity="low", fixed_version="v3.4.15"}', values: 1+0x20}
      - {series: 'argolog_instance_out_of_support{job="argolog", namespace="a", name="cd", fixed_version="v3.4.15"}', values: 0+0x20}
      - {series: 'argolog_instance_out_of_support{job="argolog", namespace="b", name="cd", fixed_version="v3.4.15"}', values: 1+0x20}
    alert_rule_test:
      - {alertname: ArgologInstanceVulnerable, eval_time: 59m}
      - alertname: ArgologInstanceVulnerable
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: a, name: cd, fixed_version: v3.4.15}
            exp_annotations:
              summary: The ArgoCD a/cd has known vulnerabilities (fixed in v3.4.15).
              runbook: docs/troubleshoot/symptoms.md#a-version-is-vulnerable
      - alertname: ArgologInstanceOutOfSupport
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: b, name: cd, fixed_version: v3.4.15}
            exp_annotations:
              summary: The ArgoCD b/cd runs a version that gets no more fixes.
              runbook: docs/troubleshoot/symptoms.md#a-version-is-vulnerable

  - name: an audit stream that loses lines once
    interval: 5m
    input_series:
      - {series: 'argolog_audit_lines_total{job="argolog", result="lost"}', values: 0+0x4 30+0x30}
      - {series: 'argolog_audit_lines_total{job="argolog", result="written"}', values: 0+9x35}
    alert_rule_test:
      - {alertname: ArgologAuditGap, eval_time: 20m}
      - alertname: ArgologAuditGap
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog}
            exp_annotations:
              summary: argolog has dropped lines of its audit stream.
              runbook: docs/troubleshoot/symptoms.md#history-is-missing
      - {alertname: ArgologAuditGap, eval_time: 2h}

  - name: Applications and upgrades
    interval: 1m
    input_series:
      - {series: 'argolog_instance_not_working{job="argolog", namespace="a", name="cd"}', values: 1+0x20}
      - {series: 'argolog_instance_applications{job="argolog", namespace="b", name="cd", state="failing"}', values: 1+0x20}
      - {series: 'argolog_instance_rollout{job="argolog", namespace="c", name="cd", phase="RolledBack", reason="Applications"}', values: 1+0x20}
      - {series: 'argolog_instance_rollout{job="argolog", namespace="d", name="cd", phase="Waiting", reason="Rehearsal"}', values: 1+0x20}
      - {series: 'argolog_instance_applications{job="argolog", namespace="e", name="cd", state="mistaken"}', values: 9+0x20}
      - {series: 'argolog_instance_rollout{job="argolog", namespace="e", name="cd", phase="Waiting", reason="Wave"}', values: 1+0x20}
    alert_rule_test:
      - alertname: ArgologInstanceNotWorking
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical, job: argolog, namespace: a, name: cd}
            exp_annotations:
              summary: "The ArgoCD a/cd does not compare its Applications."
              runbook: docs/troubleshoot/symptoms.md#applications-fail
      - alertname: ArgologApplicationsFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: b, name: cd}
            exp_annotations:
              summary: "Applications of the ArgoCD b/cd fail because of a tool, a credential or a connection."
              runbook: docs/troubleshoot/symptoms.md#applications-fail
      - alertname: ArgologUpgradeFailed
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: c, name: cd}
            exp_annotations:
              summary: "An upgrade of the ArgoCD c/cd failed."
              runbook: docs/troubleshoot/symptoms.md#an-upgrade-waits-or-failed
      - alertname: ArgologUpgradeNeedsReview
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: argolog, namespace: d, name: cd}
            exp_annotations:
              summary: "An upgrade of the ArgoCD d/cd waits, because its rehearsal or the check of its CRDs objects."
              runbook: docs/troubleshoot/symptoms.md#an-upgrade-waits-or-failed
