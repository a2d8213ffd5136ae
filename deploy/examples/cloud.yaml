# An instance that leans on its cloud: a load balancer, workload identity, a
# managed Redis, and Secrets that something else keeps up to date.
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
spec:
  adminPasswordSecretRef: {name: admin, key: password}
  server:
    service:
      type: LoadBalancer
      loadBalancerClass: service.k8s.aws/nlb
      loadBalancerSourceRanges: [10.0.0.0/8]
      annotations:
        service.beta.kubernetes.io/aws-load-balancer-scheme: internal
      labels:
        team: platform
  controller:
    serviceAccountAnnotations:
      eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/argocd
  redis:
    remote: redis.example.com:6379
    usernameSecretRef: {name: cache, key: username}
    passwordSecretRef: {name: cache, key: password}
    caSecretRef: {name: cache, key: ca.crt}
