package build

import (
	"github.com/argolog/argolog/store/record"
)

const AdminPasswordKey = "admin.password"

// CopyRecipe is the recipe that keeps a key equal to one of another Secret.
func CopyRecipe(key, fromSecret, fromKey string) record.Recipe {
	return record.Recipe{Op: record.Copy, Keys: []string{key}, When: record.IfDifferent, From: []record.Source{{Secret: fromSecret, Key: fromKey}}}
}

// SigningKey is the key that Argo CD signs sessions and tokens with.
func SigningKey() record.Source {
	return record.Source{Secret: ArgoSecretName, Key: "server.secretkey"}
}

// PasswordRecipe fills a key with a random password, if it has none.
func PasswordRecipe(key string, length int) record.Recipe {
	return record.Recipe{Op: record.Password, Keys: []string{key}, Length: length}
}
