# Every failed sync is posted to Slack.
# Put the bot's token in the key slack-token of the Secret argocd-notifications-secret.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  notifications:
    enabled: true
---
apiVersion: argoproj.io/v1alpha1
kind: NotificationsConfiguration
metadata:
  name: slack
spec:
  services:
    service.slack: |
      token: $slack-token
  subscriptions:
    subscriptions: |
      - recipients: [slack:deployments]
        triggers: [on-sync-failed]
