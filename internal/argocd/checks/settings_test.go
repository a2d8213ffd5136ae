package checks

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/policy"
)

func TestSettings(t *testing.T) {
	const (
		custom = "resource.customizations"
		oidc   = "clientID: a\nissuer: https://id.example\n"
	)
	for _, c := range []struct{ key, value, want string }{
		{"exec.enabled", "true", ""},
		{"exec.enabled", "True", "ignored-value:0 .*read as false"},
		{"ga.anonymizeusers", "no", "ignored-value:0 .*read as true"},
		{"admin.enabled", "yes", "!unreadable-value:0 .*true or false"},
		{"timeout.reconciliation", "60", "!unreadable-value:0 .*duration"},
		{"users.session.duration", "1h30m", "!unreadable-value:0 .*one unit"},
		{"webhook.maxPayloadSizeMB", "1G", "!unreadable-value:0 .*whole number"},
		{"passwordPattern", "(?=a)", "!unreadable-value:0 .*look-ahead"},
		{"resource.respectRBAC", "yes", "!unreadable-value:0 .*normal, strict"},
		{"application.resourceTrackingMethod", "labels", "ignored-value:0 .*annotation, label"},
		{"ui.bannerposition", "left", "ignored-value:0 .*top, bottom"},
		{"url", "https://https://a", "address:0 .*two schemes"},
		{"url", "a.example", "address:0 .*must be a URL"},
		{"additionalUrls", "- https://a\n- b", "address:2"},
		{"additionalUrls", "a: b", "!yaml"},
		{"kustomize.paths", "/a", "unknown-key"},
		{"timeout.reconcilation", "1m", "unknown-key:0 .*did you mean timeout.reconciliation"},
		{"server.insecure", "true", "unknown-key:0 .*belongs in cmdParams"},
		{"resource.exclusions", "kinds: []", "!yaml:0 expected a list"},
		{"resource.inclusions", "- kind: [A]", "unknown-field:1 .*did you mean kinds"},
		{"resource.compareoptions", "ignoreAggregatedRole: true", "unknown-field:1"},
		{"globalProjects", "- project: a", "unknown-field:1"},
		{"resource.links", "- titel: a", "unknown-field:1"},
		{"extension.config", "a: $absent:key", "secret-reference:1 .*does not exist"},
		{"accounts.a", "apikey", "account:0 .*did you mean apiKey"},
		{"accounts.a.enabled", "true", "account:0 .*neither log in"},
		{"accounts.a.enabled", "on", "!unreadable-value"},
		{"accounts.a.password", "a", "account:0 .*only from the Secret"},
		{"accounts.a.b", "login", "account:0 .*cannot have a dot"},
		{"kustomize.path", "/a", "!customization:0 .*needs a version"},
		{custom + ".health", "return {}", "unknown-key:0 .*TYPE.GROUP_KIND"},
		{custom + ".health.a_b_C", "return {}", "!customization:0 .*neither KIND"},
		{custom + ".helth.Pod", "return {}", "!customization:0 .*did you mean health"},
		{custom + ".health.Pod", "if a then\nreturn {}", "!lua:2 .*ends too early"},
		{custom + ".health.Pod", "a = 1\nreturn a b", "!lua:2 .*does not parse"},
		{custom + ".health.Pod", "a = 1", "ignored-value:0 .*no result"},
		{custom + ".useOpenLibs.Pod", "yes", "!unreadable-value"},
		{custom + ".knownTypeFields.Pod", "- feld: a", "unknown-field:1"},
		{custom + ".actions.Pod", "discovery.lua: a b\ndefinitions:\n- action.lua: a b", "!lua:1\n!lua:3"},
		{custom + ".ignoreDifferences.Pod", "jsonPointers: [a]\njqPathExpressions: [selct(.a)]", "ignored-value:1\n!jq:2"},
		{custom, "a/A:\n  health.lua: a b\n  actions: 'a: b'\n  ignoreDifferences: 'a: b'", "!lua:2\nunknown-field:3\nunknown-field:4"},
		{"oidc.config", oidc + "clientSecret: $labelled:key\nrootCA: $unknown:key", ""},
		{custom, "a/A: {knownTypeFields: [{feld: a}]}", "unknown-field:1"},
		{"oidc.config", oidc + "azure: {useWorkloadIdentiy: true}", "unknown-field:3"},
		{"oidc.config", oidc + "clientSecret: $argocd-secret:other", "argocd-secret-key:3"},
		{"dex.config", "[a]", "!yaml"},
		{"oidc.config", "name: a", "sso-incomplete:0 .*no issuer\nsso-incomplete:0 .*no clientID"},
		{"oidc.config", "clientID: a\nissuer: id.example", "sso-incomplete:2 .*must be a URL"},
		{"oidc.config", "clientID: a\nissuer: https://a/.well-known/openid-configuration", "sso-incomplete:2 .*well-known"},
		{"oidc.config", oidc + "refreshTokenThreshold: '5'", "ignored-value:3"},
		{"oidc.config", oidc + "clientSecret: $bare:key", "secret-reference:3 .*give it the label"},
		{"oidc.config", oidc + "clientSecret: $labelled:other", "secret-reference:3 .*no key"},
		{"oidc.config", oidc + "clientSecret: $a.b", `argocd-secret-key:3 .*"a.b"`},
		{"oidc.config", oidc + "clientSecret: $hunter2", "argocd-secret-key:3 .*no such key$"},
		{"dex.config", "connectors: {}", "!dex-config:1 .*as a list"},
		{"dex.config", "connectors: [{type: ldap, name: a}]", "!dex-config:1 .*no id"},
		{"dex.config", "connectors: [{type: gihub, id: a, name: a}]", "!dex-config:1 .*did you mean github"},
		{"dex.config", "connectors: [{type: homemade, id: a, name: a}]", "sso-incomplete:1 .*not known"},
		{"dex.config", "connectors: [{type: oidc, id: a, name: a, issuer: a}]", "!dex-config:1 .*no config\nunknown-field:1"},
		{"dex.config", "connectors:\n- &a {type: ldap, id: a, name: $absent:key}\n- *a", "sso-incomplete:3 .*two connectors\nsecret-reference:2"},
		{"ui.bannercontent", strings.Repeat("a", 1<<20+1), "!too-large"},
	} {
		t.Run(c.key, func(t *testing.T) { expect(t, c.want, with(settings(c.key, c.value))) })
	}
	expect(t, "!customization:0 .*remove one", with(settings("kustomize.path.v5", "/a", "kustomize.version.v5", "/b")))
	expect(t, "sso-incomplete:0 Dex is not used", with(settings("oidc.config", oidc, "dex.config", "connectors: []")))
	expect(t, "unknown-parameter:0 .*belongs in extraConfig\nunknown-parameter:0 .*did you mean server.insecure",
		with(settings(), configMap(argocd.ParamsConfigMap, "exec.enabled", "true", "server.insecur", "true")))
}

func TestPolicy(t *testing.T) {
	for _, c := range []struct{ key, value, want string }{
		{policy.MainKey, "p, role:a, applications, get, */*, allow\ng, ops, role:a\ng, all, role:none", ""},
		{policy.MainKey, "# teams\ng, ops role:admin", "!policy-syntax:2"},
		{policy.MainKey, "g, ops , role:admin", "policy-rule:1 .*ends in a space"},
		{policy.MainKey, "g, 'ops', role:admin", "policy-rule:1 .*single quotes"},
		{policy.MainKey, "p, a, logs, get, */*, permit", "policy-rule:1 .*allow or deny"},
		{policy.MainKey, "p, a, log, get, */*, allow", "policy-rule:1 .*did you mean logs"},
		{policy.MainKey, "p, a, logs, list, */*, allow", "policy-rule:1 .*no action"},
		{policy.MainKey, "p, a, logs, get, shop, allow", "policy-rule:1 .*PROJECT/NAME"},
		{"policy.more.csv", "g, ops, role:admn", "policy-role:1 .*did you mean role:admin"},
		{policy.DefaultKey, "readonly", "policy-role:0 .*did you mean role:readonly"},
		{policy.MatchModeKey, "Regex", "ignored-value:0 .*glob, regex"},
		{policy.ScopesKey, "groups", "!yaml:0"},
		{policy.ScopesKey, "[groups email]", "ignored-value:0 .*one claim"},
	} {
		t.Run(c.value, func(t *testing.T) {
			expect(t, c.want, with(settings(), configMap(argocd.RBACConfigMap, c.key, c.value)))
		})
	}
	in := with(settings(), configMap(argocd.RBACConfigMap, policy.MainKey, "p, a, logs, get, */*, allow", policy.MatchModeKey, "regex"))
	in.ForeignPolicy = map[string]string{"policy.theirs.csv": "g, ops"}
	expect(t, "foreign-policy:0 .*policy.theirs.csv\npolicy-syntax:0 .*line 1\npolicy-rule:1 .*not a regular expression", in)
}

func TestNotifications(t *testing.T) {
	for _, c := range []struct{ key, value, want string }{
		{"trigger.a", "- when: a == 1", ""},
		{"trigger.a", "- when: a = 1\n  send: [b]", "!notification-syntax:1 .*==\nnotification-name:2 .*no template"},
		{"template.a", "mesage: a", "unknown-field:1 .*did you mean message"},
		{"template.a", "message: |\n  a\n  {{.a | uper}}", `!notification-syntax:3 .*parse: function "uper" not defined$`},
		{"service.slack.a.b", "{}", "!notification-syntax:0 .*no other dots"},
		{"service.slak", "token: $a-b", "notification-name:0 .*did you mean slack\nnotifications-secret-key:1"},
		{"defaultTriggers", "[a]", "notification-name:1 .*no trigger"},
		{"subscriptions", "- {triggers: [a], recipients: [b:c], selector: =}", "notif.*trigger\nnotif.*service\n!notification-syntax:1"},
		{"trigger.a", "when: a", "!yaml"},
		{"template.a", "[a]", "!yaml"},
		{"service.slack", "[a]", "!yaml"},
		{"subscriptions", "- recipient: [a]", "unknown-field:1"},
		{"context", "[a]", "!yaml"},
		{"on-deployed", "[]", "unknown-key"},
	} {
		t.Run(c.key, func(t *testing.T) { expect(t, c.want, with(configMap(argocd.NotificationsConfigMap, c.key, c.value))) })
	}
}
