package checks

// ID names a check. IDs are published: people silence checks by them, so one is never renamed.
type ID string

// The checks. Catalog describes them.
const (
	PolicySyntax        ID = "policy-syntax"
	PolicyRule          ID = "policy-rule"
	PolicyRole          ID = "policy-role"
	PolicyEffect        ID = "policy-effect"
	CustomizationEffect ID = "customization-effect"
	Login               ID = "login"
	Disagreement        ID = "disagreement"
	ToolValue           ID = "tool-value"
	ForeignPolicy       ID = "foreign-policy"
	YAML                ID = "yaml"
	UnknownField        ID = "unknown-field"
	Lua                 ID = "lua"
	JQ                  ID = "jq"
	Customization       ID = "customization"
	UnreadableValue     ID = "unreadable-value"
	IgnoredValue        ID = "ignored-value"
	DexConfig           ID = "dex-config"
	SSOIncomplete       ID = "sso-incomplete"
	NotificationSyntax  ID = "notification-syntax"
	NotificationName    ID = "notification-name"
	UnknownKey          ID = "unknown-key"
	UnknownParameter    ID = "unknown-parameter"
	UnknownFlag         ID = "unknown-flag"
	UnknownVariable     ID = "unknown-variable"
	Version             ID = "version"
	VersionStep         ID = "version-step"
	Advisory            ID = "advisory"
	Address             ID = "address"
	SSOAddress          ID = "sso-address"
	TLSMode             ID = "tls-mode"
	Subpath             ID = "subpath"
	Shards              ID = "shards"
	Account             ID = "account"
	SecretReference     ID = "secret-reference"
	SettingsSecretKey   ID = "argocd-secret-key"        //nolint:gosec // a check's name
	NotificationsKey    ID = "notifications-secret-key" //nolint:gosec // a check's name
	PodReference        ID = "pod-reference"
	RefusedByKubernetes ID = "kubernetes"
	TooLarge            ID = "too-large"
	Deletion            ID = "deletion"
	NoEffect            ID = "no-effect"
	InvalidField        ID = "invalid-field"
	Blocked             ID = "blocked"
)

// Check describes one kind of problem.
type Check struct {
	ID ID
	// Invalid means that what it finds is not applied. Otherwise it gives a warning.
	Invalid bool
	// Finds and Remedy are whole sentences, in Markdown.
	Finds, Remedy string
}

// Catalog lists all checks, in the order of the manual.
func Catalog() []Check {
	const invalid, warning = true, false
	return []Check{
		{PolicySyntax, invalid, "A line of RBAC policy for which Argo CD refuses the whole policy.",
			"Write `p, SUBJECT, RESOURCE, ACTION, OBJECT, allow` (or `deny`), or `g, SUBJECT, ROLE`."},
		{PolicyRule, warning,
			"A rule that never applies: an unknown resource, action or effect, an object without its project, or a stray space.",
			"Correct the word that the message names, or remove the line."},
		{PolicyRole, warning, "A role that is assigned, or is the default, but has no rules.", "Correct the role's name, or give it `p` lines."},
		{PolicyEffect, warning,
			"A line of policy that cannot do what it says under the instance's scopes, default role, match mode, version or other lines.",
			"Change the line, or the setting that the message names."},
		{ForeignPolicy, warning, "Policy in `argocd-rbac-cm` that is not in the spec. It stays in force.",
			"Move it to `spec.rbac`, have `rbac.exclusive` remove it, or silence this check."},
		{YAML, invalid,
			"Text that is not YAML, or not of the shape that Argo CD expects: " +
				"scopes, OIDC, Dex, exclusions, customizations, links, extensions and notifications.",
			"Correct the indentation or the type of the value."},
		{UnknownField, warning, "A key inside such text that Argo CD does not read.", "Correct its spelling or its indentation."},
		{Lua, invalid, "A health check or action that does not parse.", "Correct the script. A missing `end` is the most common cause."},
		{JQ, invalid, "A jq expression that does not compile.", "Correct it. A key with a dot, dash or slash needs double quotes."},
		{Customization, invalid, "A key below `resource.customizations` or `kustomize` that makes Argo CD refuse all the others too.",
			"Write `resource.customizations.TYPE.GROUP_KIND`, and give each version of kustomize once."},
		{CustomizationEffect, warning,
			"A customization or exclusion for a group or kind that cannot exist, or a Lua script that fails when it runs.",
			"Write groups and kinds as in a manifest, without the version, and do as the message says."},
		{ToolValue, warning, "A value that another program cannot read: a flag of Kustomize, a host key, a certificate or a variable of Go.",
			"Use the form that the message gives."},
		{UnreadableValue, invalid, "A duration, number, boolean, pattern or choice that Argo CD cannot read, in a key or a flag.",
			"Use the form that the message gives."},
		{IgnoredValue, warning, "A value that Argo CD reads without an error, but not as it was meant.", "Use the form that the message gives."},
		{DexConfig, invalid, "A Dex configuration that Dex does not start with.",
			"Give it a list of `connectors`, each with a known `type`, an `id`, a `name` and a `config`."},
		{SSOIncomplete, warning, "Single sign-on that lacks an issuer or a client, has no Dex to run it, or has two providers.",
			"Add what the message names, and keep to one of OIDC and Dex."},
		{Login, warning, "A login that the provider, Dex or Argo CD refuses, or an instance that nobody can log in to.",
			"Correct the scope, address or client that the message names."},
		{NotificationSyntax, invalid,
			"A trigger's condition, a template or a service's key for which the notifications controller sends nothing at all.",
			"Correct what the message names."},
		{NotificationName, warning, "A template, trigger or service that is used but not defined.", "Correct the name, or define it."},
		{UnknownKey, warning, "A key of `argocd-cm` that the instance's version does not read.",
			"Use the key, or the place, that the message suggests."},
		{UnknownParameter, warning, "A key of `cmdParams` that the instance's version does not read.",
			"Use the key, or the place, that the message suggests."},
		{UnknownFlag, invalid,
			"A flag that the process does not have, so that it exits at once. It is a warning if the version is not known or not supported.",
			"Use the flag that the message suggests. Give a flag and its value as two items, or join them with `=`."},
		{UnknownVariable, warning, "A variable that Argo CD does not read, and that is nearly one that it does.", "Correct its spelling."},
		{Version, warning, "A version of Argo CD that is unknown or not supported, or a tag that is not published.",
			"Use a supported version, with its leading `v`. If the tag does not tell it, set `argoCDVersion`."},
		{VersionStep, warning, "A change that skips a minor version of Argo CD, or goes back to an older version. Only `plan` finds it.",
			"Read the upgrade notes that the message links to, and take one minor version at a time."},
		{Advisory, warning, "A version of Argo CD with a critical advisory, or out of support. In a cluster, the `Vulnerable` condition says so.",
			"Go to the version that the message names, one minor version at a time."},
		{Address, warning, "An address that is not an `http` or `https` URL, as from a host with a scheme.",
			"Give `server.host` a bare host name, and `url` a whole URL."},
		{SSOAddress, warning, "Single sign-on without an address that browsers can come back to.",
			"Set `server.host`, or `url` in `extraConfig`."},
		{TLSMode, warning, "An Ingress, Route or Gateway route that sends plain HTTP to a server with TLS, or the reverse.",
			"Change `server.insecure`, or the way in, so that both agree."},
		{Subpath, warning, "A path on the Ingress or route that the server or `url` does not have.",
			"Set `server.rootpath` in `cmdParams`, and end `url` in `extraConfig` with the same path."},
		{Shards, warning, "A number of shards that differs from the number of controller pods.", "Use `controller.sharding`, which sets both."},
		{Disagreement, warning, "Processes whose timeouts, ports, TLS, cache settings or users do not fit together.",
			"Give each process that the message names the same value. A key of `cmdParams` often sets them all."},
		{Account, warning, "A local account with an unknown capability, or a setting for an account that does not exist.",
			"Write `accounts.NAME: apiKey, login`, or use `localUsers`."},
		{SecretReference, warning, "A `$NAME:KEY` whose Secret is absent, lacks the key, or lacks the label that lets Argo CD see it.",
			"Create the Secret with that key and the label `app.kubernetes.io/part-of: argocd`."},
		{SettingsSecretKey, warning, "A `$KEY` that `argocd-secret` lacks.", "Add the key, or write `$NAME:KEY` for a Secret of your own."},
		{NotificationsKey, warning, "A `$KEY` in a notification service that `argocd-notifications-secret` lacks.",
			"Add the key to that Secret."},
		{PodReference, warning, "A Secret, ConfigMap or key that a pod needs in order to start, and that is absent.",
			"Create it, or mark the reference `optional`."},
		{RefusedByKubernetes, invalid,
			"What the API server would refuse: a name, a label, a mount without its volume, a request above its limit, and the like.",
			"Correct what the message names."},
		{TooLarge, invalid, "A ConfigMap of more than 1 MiB, or annotations of more than 256 KiB.",
			"Shorten the value. Policy for one project can move to its AppProject."},
		{Deletion, warning,
			"The deletion of an instance: what goes with it, and the Applications whose finalizers are left with no controller.",
			"Back up what you need, and delete the Applications or remove their finalizers first."},
		{NoEffect, warning, "Any other field that has no effect, or less than it asks for.", "Remove the field, or do as the message says."},
		{InvalidField, invalid, "Any other field that is wrong. It is left out, and cannot be silenced.", "Correct the field."},
		{Blocked, invalid, "Anything else that keeps a whole component as it is. It cannot be silenced.", "Do as the message says."},
	}
}

// Describe gives a check's entry in the catalog, and reports whether there is one.
func Describe(id ID) (Check, bool) {
	for _, check := range Catalog() {
		if check.ID == id {
			return check, true
		}
	}
	return Check{}, false
}
