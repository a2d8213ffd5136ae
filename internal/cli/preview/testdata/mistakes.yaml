# Each case has an ArgoCD's spec, and maybe its metadata and other objects ("with").
# "says" has a pattern for each of its problems, as "severity field: message [check]". No message may show "hunter2".

policy:
  spec:
    rbac:
      defaultPolicy: readonly
      policyMatcherMode: Regex
      scopes: "[groups email]"
      policy: |
        p, role:dev, application, get, */*, allow
        p, role:dev, applications, list, */*, allow
        p, role:dev, applications, get, shop, allow
        p, role:dev, applications, get, */*, allow # reading
        g, dev , role:dev
        g, ops, role:admn
  says:
    - 'warning spec.rbac.policy: line 1: .*did you mean applications'
    - 'line 2: applications have no action "list"'
    - 'line 3: .*PROJECT/NAME'
    - 'line 4: .*comment on a line of its own'
    - 'line 5: .*space'
    - 'line 6: .*did you mean role:admin\? \[policy-role\]'
    - 'spec.rbac.defaultPolicy: .*role:readonly'
    - 'spec.rbac.policyMatcherMode: .*glob, regex'
    - 'spec.rbac.scopes: .*one claim'
policy that cannot be read:
  spec: {rbac: {scopes: "groups, email", extraPolicies: {shop: "g, a, role:admin\ng, CN=dev,OU=eng, role:admin", "a/b": ""}}}
  says: ['invalid spec.rbac.extraPolicies\["shop"\]: line 2: .*quotes', 'invalid spec.rbac.scopes', 'a/b.*invalid-field']
policy in regular expressions:
  spec: {rbac: {policyMatcherMode: regex, policy: "p, role:a, applications, get|sync, .*, allow\np, role:a, logs, get, */*, allow"}}
  says: ['line 2: .*not a regular expression']
policy that is right:
  spec:
    rbac:
      defaultPolicy: role:no-access
      policy: "# teams\r\n\r\np, role:a, *, get, *, allow\r\np, role:a, applications, delete/*/Pod/*, a/*, deny\r\np, role:a, {logs}, *, a/*, allow\r\ng, \"CN=a,OU=b\", role:b\r\ng, x, proj:shop:ci"
      extraPolicies: {b: "g, role:b, role:a"}
foreign policy:
  spec: {rbac: {policy: "g, ops, role:ops"}}
  with: [{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-rbac-cm}, data: {policy.ops.csv: "g, role:ops, role:admin"}}]
  says: ['warning spec.rbac: the key policy.ops.csv .* "g, role:ops, role:admin"']

oidc:
  spec: {server: {host: cd.example.com}, oidcConfig: "issuer: id.example.com\nrequestedScope: [openid]\nclientSecret: $hunter2"}
  with: [{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret}}]
  says: ['line 1: the issuer must be a URL', 'no clientID', 'line 2: .*did you mean requestedScopes', 'line 3: .*no such key.*argocd-secret-key']
oidc with a number:
  spec: {oidcConfig: "issuer: https://id.example.com\nclientID: 12345"}
  says: ['invalid spec.oidcConfig: line 2: clientID must be text', 'warning spec.oidcConfig: .*server.host']
oidc with a star:
  spec: {server: {host: cd.example.com}, extraConfig: {oidc.config: "clientSecret: *hunter2"}}
  says: ['invalid spec.extraConfig\["oidc.config"\]: .*in quotes']
oidc with references:
  spec: {server: {host: cd.example.com}, oidcConfig: "issuer: $a:issuer\nclientID: $b:id\nclientSecret: $unsupplied:secret\nrootCA: $oidc.ca"}
  with:
    - {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {issuer: hunter2}}
    - {apiVersion: v1, kind: Secret, metadata: {name: b, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {ID: hunter2}}
  says: ['line 1: .*part-of', 'line 2: .*did you mean ID']
dex:
  spec:
    server: {host: cd.example.com}
    sso:
      provider: dex
      dex:
        config: |
          connectors:
          - {type: gihub, id: a, name: A, config: {}}
          - type: oidc
            id: b
            name: B
            clientSecret: hunter2
          - {type: ldap, name: C}
  says: ['invalid spec.sso.dex.config: line 2: .*did you mean github', 'line 3: .*no config', 'line 6: Dex ignores', 'line 7: .*no id']
dex that does not run:
  spec: {server: {host: cd.example.com}, extraConfig: {dex.config: "connectors: []"}}
  says: ['no Dex runs']
dex of OpenShift:
  spec: {server: {route: {enabled: true}}, sso: {provider: dex, dex: {openShiftOAuth: true}}}

customizations:
  spec:
    resourceInclusions: "apiGroups: ['*']"
    resourceExclusions: "- apiGroups: [a]\n  kind: [B]"
    resourceHealthChecks:
      - {group: a, kind: A, check: "if obj.status != nil then\n return {}\nend"}
      - {group: a, kind: B, check: "hs = {}"}
      - {group: "*.example.com", kind: C, check: "return {}"}
    resourceIgnoreDifferences:
      all: {jsonPointers: [/status, spec.replicas]}
      resourceIdentifiers: [{kind: A, customization: {jqPathExpressions: [".spec", ".a | selct(.b)"]}}]
    kustomizeVersions: [{version: v5, path: /a}]
    extraConfig:
      resource.customizations.helth.A: "return {}"
      resource.customizations: "a/A:\n  health.lua: |\n    return {\n"
      kustomize.path.v5: /b
  says:
    - 'invalid spec.resourceInclusions: expected a list'
    - 'warning spec.resourceExclusions: line 2: .*did you mean kinds'
    - 'invalid spec.resourceHealthChecks\[0\].check: line 1'
    - 'warning spec.resourceHealthChecks\[1\].check: .*return'
    - 'resourceHealthChecks\[2\]: .*wildcard'
    - 'warning spec.resourceIgnoreDifferences.all.jsonPointers\[1\]'
    - 'invalid .*resourceIdentifiers\[0\].customization.jqPathExpressions\[1\]: .*selct'
    - 'did you mean health'
    - 'resource.customizations"\]: line 3: .*ends too early'
    - 'invalid .*kustomize.path.v5'
keys and values:
  spec:
    version: v3.2.0
    extraConfig:
      {server.insecure: "true", commit.author.name: a, account.ci: login, exec.enabled: "True", timeout.reconciliation: "60",
       users.session.duration: 1h30m, accounts.a: apikey, accounts.b.enabled: "yes", url: cd.example.com}
    cmdParams: {server.insecur: "true", exec.enabled: "true", server.log.level: verbose, controller.repo.server.timeout.seconds: sixty}
  says:
    - '"server.insecure"\]: .*belongs in cmdParams'
    - 'new in 3.4'
    - 'did you mean accounts.ci'
    - '"True" is read as false'
    - 'invalid .*timeout.reconciliation.*not a duration'
    - 'invalid .*users.session.duration'
    - 'did you mean apiKey'
    - 'invalid .*accounts.b.enabled'
    - '"url"\]: .*must be a URL'
    - 'did you mean server.insecure\? \[unknown-parameter\]'
    - 'belongs in extraConfig'
    - 'invalid spec.cmdParams\["server.log.level"\]'
    - '"sixty" is not a number'
flags and variables:
  spec:
    server: {extraCommandArgs: [--insecur, --rootpath /cd, --disable-auth, "false"]}
    controller: {extraCommandArgs: [--app-resync, 3m, --parallelismlimit=2]}
    repo: {env: [{name: ARGOCD_EXEC_TIMOUT, value: 3m}, {name: ARGOCD_EXEC_TIMEOUT, value: "180"}, {name: ARGOCD_ENV_MINE, value: hunter2}]}
    overrides: [{target: {kind: Deployment, name: argocd-repo-server}, patch: "[{op: add, path: /spec/template/spec/containers/0/command/-, value: --pasword=hunter2}]"}]
  says:
    - 'invalid spec.server.extraCommandArgs\[0\]: .*did you mean --insecure'
    - 'extraCommandArgs\[1\]: .*one item'
    - 'write --disable-auth=false'
    - 'invalid spec.controller.extraCommandArgs\[1\]: --app-resync takes a whole number'
    - 'a flag of argocd-repo-server'
    - 'spec.repo.env\[0\].name: .*did you mean ARGOCD_EXEC_TIMEOUT'
    - 'spec.repo.env\[1\].name: "180" is not a duration'
    - 'invalid spec.overrides\[0\].patch'
flag of an unknown version:
  spec: {version: latest, server: {extraCommandArgs: [--brand-new, --webhook-refresh-workers=2]}}
  says: ['warning .*--brand-new', 'does not tell its Argo CD version.*\[version\]']
tag without its v:
  spec: {version: 3.4.7}
  says: ['spec.version: .*did you mean v3.4.7']
silenced:
  metadata: {annotations: {argolog/ignore-checks: "unknown-flag, no-effect"}}
  spec: {server: {extraCommandArgs: [--insecur]}, grafana: {enabled: true}}
silenced by a wrong name:
  metadata: {annotations: {argolog/ignore-checks: policy-sintax}}
  says: ['the nearest is policy-syntax']
retired and off:
  spec: {dex: {}, grafana: {enabled: false, size: 1}, prometheus: {enabled: false, route: {enabled: false, path: /}}}

edge to TLS:
  spec: {server: {route: {enabled: true, tls: {termination: edge}}}}
  says: ['spec.server.route.tls: .*server.insecure']
edge to a server that a variable makes insecure:
  spec: {server: {env: [{name: ARGOCD_SERVER_INSECURE, value: "true"}], route: {enabled: true, tls: {termination: edge}}}}
passthrough to plain:
  spec: {server: {insecure: true, ingress: {enabled: true, annotations: {nginx.ingress.kubernetes.io/ssl-passthrough: "true"}}}}
  says: ['spec.server.ingress: .*sends TLS']
subpath:
  spec: {server: {insecure: true, host: example.com, ingress: {enabled: true, path: /cd}}}
  says: ['spec.server.ingress.path: .*server.rootpath', 'url lacks the path /cd']
subpath that is right:
  spec:
    server: {insecure: true, host: example.com, ingress: {enabled: true, path: /cd/*}}
    cmdParams: {server.rootpath: /cd}
    extraConfig: {url: "https://example.com/cd"}
address of another host:
  spec:
    server: {insecure: true, host: cd.example.com, ingress: {enabled: true}}
    oidcConfig: "{issuer: 'https://id.example.com', clientID: cd}"
    extraConfig: {url: "https://old.example.com"}
  says: ['back to old.example.com']
shards:
  spec: {controller: {env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: "3"}]}}
  says: ['spec.controller.env\[0\].name: .*has 1 pod']

pods:
  spec:
    server: {resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}, env: [{name: A, valueFrom: {configMapKeyRef: {name: mine, key: colour}}}]}
    repo:
      volumes: [{name: Plugin_conf, emptyDir: {}}]
      sidecarContainers: [{name: cmp, image: busybox, volumeMounts: [{name: tmp, mountPath: /a}, {name: plugin-conf, mountPath: /c}]}]
  with: [{apiVersion: v1, kind: ConfigMap, metadata: {name: mine}, data: {color: red}}]
  says:
    - 'invalid spec.server.resources.requests.memory: .*above its limit'
    - 'warning spec.server.env\[0\].valueFrom.configMapKeyRef.key: .*did you mean color'
    - 'invalid spec.repo.volumes\[0\].name'
    - 'invalid spec.repo.sidecarContainers\[0\].volumeMounts\[1\].name: .*no such volume'
name:
  metadata: {name: my.argo}
  says: ['invalid metadata.name: .*dot']
aliases:
  spec: {resourceExclusions: "- &a [x,x,x,x,x,x,x,x,x]\n- &b [*a,*a,*a,*a,*a,*a,*a,*a,*a]\n- &c [*b,*b,*b,*b,*b,*b,*b,*b,*b]\n- &d [*c,*c,*c,*c,*c,*c,*c,*c,*c]\n- &e [*d,*d,*d,*d,*d,*d,*d,*d,*d]\n- [*e,*e,*e]"}
  says: ['invalid .*aliases add more']

notifications:
  spec: {notifications: {enabled: true}}
  with:
    - {apiVersion: v1, kind: Secret, metadata: {name: argocd-notifications-secret}, stringData: {slack-token: hunter2}}
    - apiVersion: argoproj.io/v1alpha1
      kind: NotificationsConfiguration
      metadata: {name: mine}
      spec:
        triggers: {trigger.a: "- when: app.status.sync.status = 'Synced'\n  send: [app-deployd]", on-b: "[]"}
        templates: {template.a: "message: |\n  Hello\n  {{.app.metadata.name | uper}}", template.b: "mesage: '{{.a | upper}}'"}
        services: {service.slack: "token: $slack-tokn"}
        subscriptions: {subscriptions: "- recipients: [slack:a, teams:b]\n  triggers: [on-deployed, a]"}
  says:
    - 'invalid NotificationsConfiguration mine: spec.triggers\["trigger.a"\]: line 1: .*=='
    - 'line 2: .*did you mean app-deployed'
    - '"on-b"\]: .*start it with'
    - 'invalid .*line 3: .*"uper" not defined'
    - 'did you mean message'
    - 'did you mean slack-token'
    - 'no service "teams"'
a version with a critical advisory:
  spec: {version: v3.5.3}
  says: ['warning spec.version: .*nearest fixed version is v3.5.9.*GHSA-9v9p.*\[advisory\]']
