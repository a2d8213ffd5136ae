package credentials

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Users desires the local users' accounts in argocd-cm, and a token for each one that may have one.
func Users(b *build.Builder) {
	for _, key := range slices.Sorted(maps.Keys(b.Spec.ExtraConfig)) {
		if strings.HasPrefix(key, "accounts.") && strings.Contains(b.Spec.ExtraConfig[key], "apiKey") {
			b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, key+".tokens")
		}
	}
	seen, issued := map[string]bool{}, readIssued(b)
	for i, user := range b.Spec.LocalUsers {
		field, account := fmt.Sprintf("spec.localUsers[%d]", i), "accounts."+user.Name
		_, configured := b.Spec.ExtraConfig[account]
		switch {
		case user.Name == "" || user.Name == "admin" || strings.Contains(user.Name, ".") ||
			len(validation.IsConfigMapKey(account+".enabled")) > 0:
			b.Reject(field+".name", "%q cannot be the name of a local account", user.Name)
		case seen[user.Name]:
			b.Reject(field+".name", "%q is listed twice", user.Name)
		case configured:
			b.Warn(field, "has no effect, because extraConfig has the key %s", account)
		default:
			localUser(b, field, account, user, issued)
		}
		seen[user.Name] = true
	}
	maps.DeleteFunc(issued, func(user, _ string) bool { return !seen[user] })
	issued.write(b)
}

func localUser(b *build.Builder, field, account string, user api.LocalUser, issued issuedTokens) {
	var capabilities []string
	if build.OnByDefault(user.APIKey) {
		capabilities = append(capabilities, "apiKey")
	}
	if user.Login {
		capabilities = append(capabilities, "login")
	}
	if len(capabilities) > 0 {
		b.ArgoConfig.Set(account, strings.Join(capabilities, ", "))
	}
	if _, configured := b.Spec.ExtraConfig[account+".enabled"]; !configured {
		b.ArgoConfig.Set(account+".enabled", strconv.FormatBool(build.OnByDefault(user.Enabled)))
	}
	switch name := user.Name + "-local-user"; {
	case !build.OnByDefault(user.Enabled) || !build.OnByDefault(user.APIKey):
		b.ArgoSecret.Remove = append(b.ArgoSecret.Remove, account+".tokens")
	case !build.ValidName(name):
		b.Reject(field+".name", "gets no token, because %q is not a valid name for its Secret", name)
	default:
		userToken(b, field, name, account+".tokens", user, issued)
	}
}
