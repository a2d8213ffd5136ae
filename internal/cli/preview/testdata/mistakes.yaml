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
      resourceIdentifiers: [{kind: Pod, customization: {jqPathExpressions: [".spec", ".a | selct(.b)"]}}]
    kustomizeVersions: [{version: v5, path: /a}]
    extraConfig:
      resource.customizations.helth.Pod: "return {}"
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
policy that the enforcer never applies:
  spec:
    server: {host: cd.example.test}
    oidcConfig: &oidc "name: Corp\nissuer: https://id.example.test\nclientID: cd"
    extraConfig: {server.rbac.disableApplicationFineGrainedRBACInheritance: "false"}
    rbac:
      defaultPolicy: role:readonly
      policy: |
        g, ada@example.test, role:admin
        g, ChdleGFtcGxlQGFyZ29wcm9qLmlvEgJkZXhfY29ubl9pZA, role:admin
        g, team-*, role:admin
        p, ops, applications, sync, */*, allow
        p, role:a, applications, get, billing/*, deny
        p, role:a, applications, rollback, */*, allow
        p, role:a, applications, action/restart, */*, allow
        p, role:a, applications, sync, shop-.*/*, allow
        p, role:a, projects, update, shop/*, allow
        p, role:a, applications, sync, shop/cd/*, allow
        p, role:b, exec, create, */*, deny
        p, role:b, exec, create, shop/*, allow
        p, role:c, applications, delete, */*, allow
        p, role:c, applications, delete/*/Pod/*/*, */*, deny
        p, role:readonly, gpgkeys, create, *, deny
  says:
    - 'line 1: .*scopes lacks email.*\[policy-effect\]'
    - 'line 2: .*write "example@argoproj.io"'
    - 'line 3: .*not a pattern'
    - 'line 4: .*no g line'
    - 'line 5: .*default role role:readonly'
    - 'line 6: .*3.4 has no action rollback'
    - 'line 7: .*action/GROUP/KIND/NAME'
    - 'line 8: .*match mode is glob'
    - 'line 9: .*no slash'
    - 'line 10: .*own namespace'
    - 'line 12: .*denial always wins'
    - 'line 14: .*includes its resources'
    - 'line 15: .*also applies to role:admin'
groups without their scope, and built-in roles as regular expressions:
  spec: {rbac: {scopes: "[email]", policyMatcherMode: regex, defaultPolicy: "role:readonly", policy: "g, ops, role:a\np, role:a, logs, get, .*, allow"}}
  says: ['line 1: .*lacks groups', 'defaultPolicy: .*built-in role:readonly allows nothing']
policy that works:
  spec:
    server: {host: cd.example.test}
    sso: {provider: dex, dex: {config: "connectors: [{type: ldap, id: a, name: A, config: {host: ldap.example.test}}]"}}
    localUsers: [{name: ci}]
    rbac:
      defaultPolicy: role:readonly
      policy: |
        g, ops@example.test, role:admin
        p, ada, applications, sync, shop/team/*, allow
        p, ci, applications, *, "{shop,blog}/*", allow
        p, ci, applications, delete/*/Pod/*/*, shop/*, deny
        p, ci, clusters, update, https://*.example.test/*, allow
logins that a provider refuses:
  spec:
    extraConfig: {url: "http://cd.example.test"}
    oidcConfig: "name: G\nissuer: https://accounts.google.com/\nclientID: cd\nallowedAudiences: [cli]\nenableUserInfoGroups: true\nrootCA: LS0t"
  says: ['Google refuses .*requestedScopes.*\[login\]', 'written as Google has it', 'only to https', 'allowedAudiences lacks', userInfoPath, rootCA]
a login without an ID token:
  spec: {server: {host: cd.example.test}, oidcConfig: "name: A\nissuer: https://a.auth0.com/\nclientID: cd\nrequestedScopes: [email]"}
  says: ['line 4: requestedScopes lacks openid']
logins that Dex refuses:
  spec:
    extraConfig: {url: "https://cd.example.test/"}
    sso:
      provider: dex
      dex:
        config: |
          connectors:
            - {type: oidc, id: a, name: A, config: {clientID: a, redirectURI: "https://old.example.test/api/dex/callback"}}
            - {type: oidc, id: b, name: B, config: {issuer: "https://gitlab.com", scopes: [groups]}}
          staticClients:
            - {id: argo-cd, name: A, secret: hunter2}
            - {id: workflows, name: B}
            - {id: argo-cd-cli, name: D, public: true, redirectURIs: ["https://other.example.test"]}
            - {id: fine, name: C, secretEnv: SECRET}
  says: ['url.*ends in a slash', 'line 2: .*no issuer', 'line 2: .*replaces redirectURI', 'line 3: GitLab', 'line 5: .*replaces', 'line 6: .*secret',
    'line 7: .*argo-cd-cli']
nobody can log in:
  spec: {disableAdmin: true}
  says: ['spec.disableAdmin: nobody']
only a local user can log in:
  spec: {disableAdmin: true, localUsers: [{name: ci}]}
customizations that apply to nothing:
  spec:
    resourceExclusions: "- {apiGroups: [apps/v1], kinds: [deployments, 'Cilium*']}\n- {apiGroups: ['', '*.io'], kinds: ['*', Lease]}"
    resourceIgnoreDifferences:
      all: {jsonPointers: [/metadata/labels/a.test/b, /webhooks/*/clientConfig, /metadata/labels/a.test~1b, /spec/labels/0/name]}
      resourceIdentifiers:
        - {kind: Deployment, customization: &replicas {jsonPointers: [/spec/replicas]}}
        - {kind: Certificate, customization: *replicas}
        - {group: core, kind: Service, customization: *replicas}
        - {group: serving.knative.dev, kind: Service, customization: *replicas}
  says:
    - '"apps/v1" has a version.*\[customization-effect\]'
    - '"deployments" is not a kind'
    - 'only pattern for kinds'
    - 'jsonPointers\[0\]: .*a.test~1b'
    - 'jsonPointers\[1\]: .*jqPathExpressions'
    - 'resourceIdentifiers\[0\]: .*group apps'
    - 'resourceIdentifiers\[1\]: .*give its group'
    - 'resourceIdentifiers\[2\]: .*no name'
scripts that fail when they run:
  spec:
    extraConfig: {resource.customizations.useOpenLibs.a.test_Open: "true"}
    resourceHealthChecks:
      - {group: a.test, kind: Open, check: 'return {status = "Healthy", message = string.lower("A")}'}
      - {group: a.test, kind: Closed, check: "local hs = {}\nhs.message = obj.kind:lower()\nhs.status = 'Ready'\nreturn hs"}
      - {group: acid.zalan.do, kind: postgresql, check: "hs = {}\nhs.status = 'Test'\nhs.status = 'Healthy'\nreturn hs"}
      - {group: a.test, kind: Plain, check: "-- string.format\nlocal os = require('os')\nreturn {message = 'math.pi' .. obj.io.x .. os.date()}"}
    resourceActions:
      - group: a.test
        kind: Open
        action: |
          discovery.lua: return {a = {}}
          definitions:
            - {name: a, action.lua: "obj.n = math.floor(1) return obj"}
            - {name: b, action.lua: "obj.n = os.time() return obj"}
  says:
    - '\[1\].check: line 2: .*string library; set resource.customizations.useOpenLibs.a.test_Closed'
    - '\[1\].check: line 3: .*no health status "Ready"'
    - 'line 3: .*math library'
    - 'line 4: .*require'
    - 'line 4: .*"b" is never offered'
processes that disagree:
  spec:
    controller: {env: [{name: REDIS_COMPRESSION, value: none}]}
    server: {extraCommandArgs: [--port, "9000"]}
    cmdParams: {reposerver.disable.tls: "true", server.repo.server.plaintext: "true", server.repo.server.timeout.seconds: "300"}
    repo:
      execTimeout: 300
      plugins: [{name: other, image: a, securityContext: {runAsUser: 1001}}]
      sidecarContainers: [{name: lost, image: a, command: [/var/run/argocd/argocd-cmp-server]}]
  says:
    - 'controller.env\[0\]: .*--redis-compress="none".*\[disagreement\]'
    - 'extraCommandArgs\[0\]: .*port 9000'
    - 'reposerver.disable.tls.*controller has --repo-server-plaintext="false"'
    - 'spec.repo.execTimeout: .*raise controller.repo.server.timeout.seconds in'
    - 'plugins\[0\].*use 999'
    - 'sidecarContainers\[0\].*cannot find the plugin'
processes that agree:
  spec:
    cmdParams: {redis.compression: none, redis.db: "2", controller.repo.server.timeout.seconds: "300", server.repo.server.timeout.seconds: "300"}
    repo: {execTimeout: 300, plugins: [{name: plugin, image: a}]}
values that other programs cannot read:
  spec:
    kustomizeBuildOptions: "--enable_alpha_plugins --load-restrictor none --helm-command=/bin/helm --enable-helm true"
    initialSSHKnownHosts: {keys: "git.example.test ssh-ed25519"}
    tls: {initialCerts: {git.example.test: LS0tLS1CRUdJTg==}}
    cmdParams: {reposerver.max.combined.directory.manifests.size: 10MB}
    controller: {env: [{name: GOMEMLIMIT, value: 2Gi}, {name: GOMAXPROCS, value: 500m}]}
    server: {env: [{name: GOMEMLIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}]}
  says:
    - 'kustomizeBuildOptions: .*did you mean --enable-alpha-plugins.*\[tool-value\]'
    - 'LoadRestrictionsNone'
    - 'neither a flag nor its value'
    - 'initialSSHKnownHosts.keys: .*git.example.test'
    - 'initialCerts\["git.example.test"\]: .*PEM'
    - 'invalid .*"10MB" is not a size'
    - 'invalid .*GOMEMLIMIT="2Gi"'
    - 'ignores GOMAXPROCS'
    - 'divisor 1Mi'
values that other programs read:
  spec:
    kustomizeBuildOptions: "--enable-helm --load-restrictor LoadRestrictionsNone --enable-exec=false"
    initialSSHKnownHosts: {keys: "# ours\n[git.example.test]:22 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl a b c"}
    controller: {env: [{name: GOMEMLIMIT, value: 2GiB}, {name: GOGC, value: "off"}]}
