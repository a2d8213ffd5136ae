# Each case goes "from" one spec "to" another, and from the other objects that it "had" to those that it "has".
# "grants" is a pattern for one of the gains. Without it there must be none. Going back must grant nothing, unless it is "bothWays".

another account:
  to: {repo: {serviceaccount: argocd-argocd-application-controller, mountsatoken: true}}
  grants: argocd-repo-server can now use the token of the ServiceAccount argocd-argocd-application-controller
a token: {to: {repo: {mountsatoken: true}}, grants: token of the ServiceAccount default}
a cloud role:
  to: {controller: {serviceAccountAnnotations: {iam.gke.io/gcp-service-account: admin}}}
  grants: outside identity iam.gke.io/gcp-service-account
a cloud identity by label: {to: {repo: {labels: {azure.workload.identity/use: "true"}}}, grants: azure.workload.identity/use}
a cloud identity by variable: {to: {controller: {env: [{name: AWS_ROLE_ARN, value: hunter2}]}}, grants: identity in AWS_ROLE_ARN}
programs in Kustomize: {from: {kustomizeBuildOptions: --enable-helm}, to: {kustomizeBuildOptions: --enable-helm --enable-exec}, grants: any program}
files in Kustomize: {to: {extraConfig: {kustomize.buildOptions.v5: --load-restrictor=LoadRestrictionsNone}}, grants: any file}
links: {to: {cmdParams: {reposerver.allow.oob.symlinks: "true"}}, grants: through links}
values: {to: {extraConfig: {helm.valuesFileSchemes: "http, https, secrets"}}, grants: values by secrets}
a plugin: {to: {repo: {plugins: [{name: sops, image: "sops:1"}]}}, grants: container sops from sops}
a plugin's new tag: {from: {repo: {plugins: [{name: sops, image: "sops:1"}]}}, to: {repo: {plugins: [{name: sops, image: "sops:2"}]}}}
a plugin's command:
  from: {repo: {plugins: [{name: a, image: a, config: "{kind: ConfigManagementPlugin, metadata: {name: a}, spec: {generate: {command: [a]}}}"}]}}
  to: {repo: {plugins: [{name: a, image: a, config: "{kind: ConfigManagementPlugin, metadata: {name: a}, spec: {generate: {command: [b]}}}"}]}}
  grants: commands in argocd-plugins
  bothWays: true
another image: {to: {image: example.test/argocd}, grants: programs from example.test/argocd, bothWays: true}
a Secret for tools: {to: {repo: {env: [{name: KEY, valueFrom: {secretKeyRef: {name: age, key: key}}}]}}, grants: read the Secret age}
the node: {to: {server: {volumes: [{name: root, hostPath: {path: /}}]}}, grants: node's files in /}
any SCM host:
  from: {applicationSet: {scmProviders: ["https://git.example.test"]}}
  to: {applicationSet: {}}
  grants: every SCM provider
a load balancer: {from: {server: {service: {type: NodePort}}}, to: {server: {service: {type: LoadBalancer}}}, grants: any address}
a wider range:
  from: {server: {service: {type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.128/25, 192.0.3.1/32]}}}
  to: {server: {service: {type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.0/23]}}}
  grants: clients in 192.0.2.0/23
a public load balancer:
  from: {server: {service: {type: LoadBalancer, annotations: {networking.gke.io/load-balancer-type: Internal}}}}
  to: {server: {service: {type: LoadBalancer}}}
  grants: outside the private network
an Ingress: {to: {server: {ingress: {enabled: true}}}, grants: connect to the Ingress}
an Ingress for all:
  from: {server: {ingress: {enabled: true, annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: "192.0.2.1, 10.0.0.0/8"}}}}
  to: {server: {ingress: {enabled: true, annotations: {a: b}}}}
  grants: any address
another host: {from: {server: {host: a.test, route: {enabled: true}}}, to: {server: {host: b.test, route: {enabled: true}}}}
no NetworkPolicy: {to: {networkPolicy: {enabled: false}}, grants: for lack of the NetworkPolicy}
a g line that wakes rules:
  from: {rbac: {policy: "p, ops, applications, delete, */*, allow"}}
  to: {rbac: {policy: "p, ops, applications, delete, */*, allow\ng, ops, role:none"}}
  grants: group ops can now delete applications
a new project: {has: [{kind: AppProject, spec: {sourceRepos: ["*"]}}], grants: deploy from every repository}
a project's destinations:
  had: [{kind: AppProject, spec: {destinations: [{server: "*", namespace: shop}]}}]
  has: [{kind: AppProject, spec: {destinations: [{server: "*", namespace: "*"}]}}]
  grants: deploy to every namespace
a project's signatures: {had: [{kind: AppProject, spec: {signatureKeys: [{keyID: A}]}}], has: [{kind: AppProject}], grants: unsigned commits}
a project's windows:
  had: [{kind: AppProject, spec: {syncWindows: [{kind: deny, schedule: "0 0 * * 5", duration: 72h}]}}]
  has: [{kind: AppProject}]
  grants: sync at 0 0
the default project comes back open: {had: [{kind: AppProject, metadata: {name: default}}], grants: every namespace on every cluster}
an upgrade: {from: {version: v3.2.1}, to: {version: 3.5.x}}
high availability: {to: {ha: {enabled: true}, controller: {sharding: {enabled: true, replicas: 2}}, server: {replicas: 2}}}
ordinary edits:
  to:
    banner: {content: Hello}
    kustomizeBuildOptions: --enable-exec=false
    controller: {logLevel: debug, serviceAccountAnnotations: {example.test/owner: ops}, labels: {role: backend}}
    repo: {env: [{name: TZ, value: UTC}], resources: {limits: {memory: 1Gi}}}
    redis: {metrics: {enabled: false}}
a binding for the controller:
  has:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: "team:admin"}, roleRef: {kind: ClusterRole, name: cluster-admin},
      subjects: [{kind: ServiceAccount, namespace: cd, name: argocd-argocd-application-controller}]}
  grants: cd/argocd-argocd-application-controller .*cluster-admin
a wider role that is bound elsewhere:
  had:
    - &bound {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a, namespace: shop}, roleRef: {kind: ClusterRole, name: shop},
      subjects: [{kind: Group, name: "system:serviceaccounts:cd"}]}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
  has:
    - *bound
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: [{apiGroups: [""], resources: [pods, secrets], verbs: [get]}]}
  grants: system:serviceaccounts:cd get on secrets
people in Argo CD's namespace:
  has: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: edit}, subjects: [{kind: Group, name: dev}]}]
  grants: Group dev .*edit
a group in the whole cluster:
  has: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: edit}, subjects: [{kind: Group, name: dev}]}]
  grants: Group dev .*edit
a group elsewhere whose name is like an account's:
  has:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a, namespace: shop}, roleRef: {kind: ClusterRole, name: edit},
      subjects: [{kind: Group, name: acme/argocd-admins}]}
a label that aggregates a role:
  had: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}, rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}]
  has:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a, labels: {argocd/aggregate-to-admin: "true"}},
      rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}
  grants: argocd/aggregate-to-admin
the rights of another program:
  has:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a, namespace: shop}, roleRef: {kind: ClusterRole, name: edit},
      subjects: [{kind: ServiceAccount, name: web}]}
    - {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop, annotations: {eks.amazonaws.com/role-arn: web}}}
a cloud role on the user's account:
  had: [{apiVersion: v1, kind: ServiceAccount}]
  has: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: shop, annotations: {eks.amazonaws.com/role-arn: admin}}}]
  grants: ServiceAccount shop can now use the outside identity
a cloud role on argolog's account:
  has: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: argocd-argocd-server, annotations: {eks.amazonaws.com/role-arn: admin}}}]
  grants: ServiceAccount argocd-argocd-server can now use the outside identity
a host key: {to: {initialSSHKnownHosts: {keys: "git.test ssh-ed25519 AAAA\n"}}, grants: pass for git.test with ssh-ed25519}
a host key's comment:
  from: {initialSSHKnownHosts: {keys: "git.test ssh-ed25519 AAAA\n"}}
  to: {initialSSHKnownHosts: {keys: "# ours since May\ngit.test ssh-ed25519 AAAA ops\n"}}
another certificate:
  from: {tls: {initialCerts: {git.test: a}}}
  to: {tls: {initialCerts: {git.test: hunter2}}}
  grants: TLS certificate can now pass for git.test
  bothWays: true
a GPG key:
  had: [{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-gpg-keys-cm}}]
  has: [{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-gpg-keys-cm}, data: {4AEE18F83AFDEB23: key}}]
  grants: sign commits as 4AEE18F83AFDEB23
an authority for logins:
  from: {oidcConfig: "{name: a, issuer: 'https://id.test', clientID: a}"}
  to: {oidcConfig: "{name: a, issuer: 'https://id.test', clientID: a, rootCA: pem}"}
  grants: pass for the identity provider
a webhook's reference goes:
  from: {webhookSecrets: {bitbucketServer: {webhookSecretRef: {name: hook, key: token}}}}
  to: {webhookSecrets: {}}
  grants: anyone can now send webhooks as bitbucketserver
a webhook's secret stays without the field: {from: {webhookSecrets: {github: {webhookSecretRef: {name: hook, key: token}}}}}
a webhook's key goes:
  had: [{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret}, stringData: {webhook.github.secret: hunter2}}]
  has: [{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret}}]
  grants: anyone can now send webhooks as github
