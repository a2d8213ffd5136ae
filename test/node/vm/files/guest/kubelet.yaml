apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
clusterDNS: [192.168.77.1]
clusterDomain: cluster.local
makeIPTablesUtilChains: false
runtimeRequestTimeout: 10m
# No registry can be reached, so an image that was collected would not come back.
imageGCHighThresholdPercent: 100
# This is how soon a pod is evicted for a full volume.
volumeStatsAggPeriod: 20s
# Only the test's own network namespace reaches the kubelet.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
