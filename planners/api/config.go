package api

// Config holds Argo CD's own settings, most of which end up in argocd-cm.
type Config struct {
	// Any keys of argocd-cm. They win over other fields.
	ExtraConfig map[string]string `json:"extraConfig,omitempty"`
	// Keys to leave out of argocd-cm, so that Argo CD's own default applies. They
	// win over extraConfig.
	OmitConfig []string `json:"omitConfig,omitempty"`
	// Keys of argocd-cmd-params-cm. A change restarts the pods that read them.
	CmdParams map[string]string `json:"cmdParams,omitempty"`

	// The label that ties a resource to its Application.
	ApplicationInstanceLabelKey string `json:"applicationInstanceLabelKey,omitzero"`
	// One of annotation, label and annotation+label.
	ResourceTrackingMethod string `json:"resourceTrackingMethod,omitzero"`
	// Tells this instance's resources from another's in the same cluster.
	InstallationID string `json:"installationID,omitzero"`

	// The only kinds that Argo CD watches, in YAML.
	ResourceInclusions string `json:"resourceInclusions,omitzero"`
	// Kinds that Argo CD ignores, in YAML.
	ResourceExclusions string `json:"resourceExclusions,omitzero"`
	// Health checks for kinds that Argo CD does not know.
	ResourceHealthChecks []ResourceHealthCheck `json:"resourceHealthChecks,omitempty"`
	// Actions that users can run on resources.
	ResourceActions []ResourceAction `json:"resourceActions,omitempty"`
	// Fields that do not make an Application out of sync.
	ResourceIgnoreDifferences *IgnoreDifferences `json:"resourceIgnoreDifferences,omitzero"`

	// Arguments for kustomize build.
	KustomizeBuildOptions string `json:"kustomizeBuildOptions,omitzero"`
	// More versions of kustomize in the repo server.
	KustomizeVersions []KustomizeVersion `json:"kustomizeVersions,omitempty"`

	// A message on every page of the UI.
	Banner *Banner `json:"banner,omitzero"`
	// Where the UI's help link leads.
	HelpChatURL string `json:"helpChatURL,omitzero"`
	// The help link's text.
	HelpChatText string `json:"helpChatText,omitzero"`
	// Serves status badges, without authentication.
	StatusBadgeEnabled bool `json:"statusBadgeEnabled,omitzero"`
	// Lets users open a shell in a pod from the UI.
	WebTerminalEnabled bool `json:"webTerminalEnabled,omitzero"`
	// A Google Analytics ID for the UI.
	GATrackingID string `json:"gaTrackingID,omitzero"`
	// Hashes user IDs before they go to Google Analytics.
	GAAnonymizeUsers bool `json:"gaAnonymizeUsers,omitzero"`
}

// GroupKind names a kind of resource.
type GroupKind struct {
	// The API group, empty for the core one.
	Group string `json:"group,omitzero"`
	// The kind.
	Kind string `json:"kind,omitzero"`
}

// ResourceHealthCheck judges the health of one kind.
type ResourceHealthCheck struct {
	GroupKind `json:",inline"`

	// The check, in Lua.
	Check string `json:"check,omitzero"`
}

// ResourceAction defines actions on one kind.
type ResourceAction struct {
	GroupKind `json:",inline"`

	// The actions' discovery script and definitions, in YAML.
	Action string `json:"action,omitzero"`
}

// IgnoreDifferences lists the fields that comparisons skip.
type IgnoreDifferences struct {
	// Fields to skip in every kind.
	All *IgnoredFields `json:"all,omitzero"`
	// Fields to skip in one kind.
	ResourceIdentifiers []ResourceIdentifier `json:"resourceIdentifiers,omitempty"`
}

// ResourceIdentifier lists the fields to skip in one kind.
type ResourceIdentifier struct {
	GroupKind `json:",inline"`

	// The fields to skip.
	Customization IgnoredFields `json:"customization,omitzero"`
}

// IgnoredFields selects fields of a resource.
type IgnoredFields struct {
	// Fields, as jq paths.
	JQPathExpressions []string `json:"jqPathExpressions,omitempty"`
	// Fields, as JSON pointers.
	JSONPointers []string `json:"jsonPointers,omitempty"`
	// Managers whose fields are skipped.
	ManagedFieldsManagers []string `json:"managedFieldsManagers,omitempty"`
}

// KustomizeVersion registers a kustomize binary.
type KustomizeVersion struct {
	// The name that Applications ask for, such as v5.4.3.
	Version string `json:"version,omitzero"`
	// The binary's path in the repo server.
	Path string `json:"path,omitzero"`
}

// Banner is a message in the UI.
type Banner struct {
	// The message.
	// +required
	Content string `json:"content"`
	// Where the message links to.
	URL string `json:"url,omitzero"`
	// Keeps users from closing it.
	Permanent bool `json:"permanent,omitzero"`
	// One of top, bottom and both.
	Position string `json:"position,omitzero"`
}
