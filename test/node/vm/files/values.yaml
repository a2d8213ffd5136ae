# The chart's values on this node. Argo CD's stand-in has the name of the official image.
image: {tag: v0.0.0-node}
log: {storage: emptyDir}
leaderElection: {leaseDuration: 120s}
env:
  - {name: ARGOCD_REDIS_IMAGE, value: "stand-in/redis:debian"}
  - {name: ARGOCD_REDIS_HA_IMAGE, value: "stand-in/redis:debian"}
  - {name: ARGOCD_REDIS_HA_PROXY_IMAGE, value: "stand-in/haproxy:debian"}
  - {name: ARGOLOG_RCLONE_IMAGE, value: "stand-in/rclone:given"}
  - {name: ARGOCD_DEX_IMAGE, value: "stand-in/dex:given"}
