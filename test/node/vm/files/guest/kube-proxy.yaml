apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: /mnt/kubeconfig}
clusterCIDR: 10.244.0.0/24
mode: nftables
nftables: {minSyncPeriod: 3s}
