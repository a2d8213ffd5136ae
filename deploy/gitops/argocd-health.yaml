# Teaches the Argo CD that applies ArgoCD resources what their status means. Merge it into that Argo CD's argocd-cm.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.argoproj.io_ArgoCD: |
    local conditions = {}
    for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
      conditions[condition.type] = condition
    end
    local ready, held = conditions.Ready, conditions.Held
    if ready == nil or ready.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for argolog to read the spec"}
    end
    if ready.reason == "ErrorOccurred" or ready.reason == "Duplicate" then
      return {status = "Degraded", message = ready.message}
    end
    local specWaits = ready.status == "True" and obj.status.observedGeneration ~= obj.metadata.generation
    if ready.reason == "Paused" or ready.reason == "Adoption" or specWaits then
      return {status = "Suspended", message = (held or ready).message}
    end
    if ready.status == "True" then
      return {status = "Healthy", message = "Argo CD is ready"}
    end
    return {status = "Progressing", message = ready.message}
