package build

// The ports that one component listens on and another one names.
const (
	PrincipalPort = 8443
	RedisPort     = 6379
	RepoPort      = 8081
)
