package credentials

import (
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// admin is the admin password: in plain text in the Secret NAME-cluster, and as a hash in argocd-secret.
type admin struct {
	*build.Builder
	// name is that of the Secret plain.
	name        string
	plain, argo build.Secret
}

// adminPassword desires NAME-cluster, and adds to argocd-secret the recipe for the hash.
func adminPassword(b *build.Builder, argo build.Secret) {
	name := b.Name("cluster")
	a := admin{Builder: b, name: name, plain: b.Secret(name), argo: argo}
	var forPlain, forHash []record.Recipe
	if b.Spec.AdminPasswordSecretRef != nil {
		forPlain, forHash = a.followReference()
	} else {
		forPlain, forHash = a.followOwnSecret(b.RotationRequested(a.plain, ""))
	}
	rules := record.Rules{Adopt: a.plain.CreatedByArgolog(), Recipes: forPlain}
	if len(forPlain) == 0 {
		rules.Keep = []string{build.AdminPasswordKey}
	}
	b.GenerateSecret(b.DataMeta(name), nil, rules)
	b.ArgoSecret.Recipes = append(b.ArgoSecret.Recipes, forHash...)
}

// followReference enforces the password that the spec refers to.
func (a admin) followReference() (forPlain, forHash []record.Recipe) {
	ref := a.Spec.AdminPasswordSecretRef
	a.RotationRequested(a.plain, "change the password that spec.adminPasswordSecretRef refers to")
	found, _ := a.CheckSecretRef("spec.adminPasswordSecretRef", ref)
	switch {
	case !found && a.hasHash():
		return nil, nil
	case !found:
		return recipes(a.generate()), recipes(a.hash()) // or Argo CD would make a password of its own
	}
	hash := a.hash()
	hash.When, hash.From = record.IfDifferent, []record.Source{{Secret: ref.Name, Key: ref.Key}}
	// The usual place keeps telling the truth, also once the reference is gone.
	madeByOperator := a.plain.Object == nil || a.Owns(a.plain.Object) || a.plain.CreatedByArgolog()
	if ref.Name != a.name && madeByOperator {
		forPlain = recipes(build.CopyRecipe(build.AdminPasswordKey, ref.Name, ref.Key))
	}
	return forPlain, recipes(hash)
}

// followOwnSecret hashes the password in NAME-cluster whenever that changes, and only then, so that a change made in Argo CD's UI stays.
func (a admin) followOwnSecret(requested bool) (forPlain, forHash []record.Recipe) {
	last, password := a.argo.Facts.LastPassword, a.plain.Value(build.AdminPasswordKey)
	rehash := recipes(build.Due(a.hash(), "the password in Secret "+a.name+" changed"))
	switch {
	case a.argo.Unknown || a.plain.Unknown:
		return nil, nil
	case !a.hasHash() && requested:
		return recipes(build.Requested(a.generate())), recipes(a.hash())
	case !a.hasHash():
		return recipes(a.generate()), recipes(a.hash())
	case last == nil || last.Instance != string(a.ArgoCD.UID):
		// A rotation waits for the record, as without one it could not be finished after a crash.
		return nil, a.forFoundHash()
	case requested:
		return recipes(build.Requested(a.generate())), rehash
	case password == "" && (a.plain.Absent() || last.Fingerprint != ""):
		return recipes(a.generate()), rehash
	case password != last.Fingerprint:
		return nil, rehash
	}
	return nil, nil
}

// forFoundHash handles a hash that this instance did not write: that of another operator, of an earlier argolog, or from
// a backup. It may be of a password that someone set in the UI, so it stays, and NAME-cluster is given no password.
func (a admin) forFoundHash() []record.Recipe {
	if a.plain.Absent() {
		return nil // it is created empty first, or it would look deleted since the record was made
	}
	last, password := a.argo.Facts.LastPassword, a.plain.Value(build.AdminPasswordKey)
	chosenByUser := password != "" && !a.plain.Facts.Written[build.AdminPasswordKey]
	if chosenByUser && last != nil && password != last.Fingerprint {
		return recipes(build.Due(a.hash(), "the password in Secret "+a.name+" changed"))
	}
	note := record.Recipe{Op: record.NotePassword, Keys: []string{build.AdminPasswordKey}, Subject: string(a.ArgoCD.UID)}
	if password != "" {
		note.From = a.hash().From
	}
	return recipes(build.Due(note, "it needs a record of the admin password, to tell later changes by"))
}

func (a admin) hasHash() bool { return a.argo.Unknown || a.argo.Value(build.AdminPasswordKey) != "" }

func (a admin) generate() record.Recipe { return build.PasswordRecipe(build.AdminPasswordKey, 32) }

func (a admin) hash() record.Recipe {
	return record.Recipe{
		Op: record.Bcrypt, Keys: []string{build.AdminPasswordKey, "admin.passwordMtime"},
		From: []record.Source{{Secret: a.name, Key: build.AdminPasswordKey}}, Subject: string(a.ArgoCD.UID),
	}
}

func recipes(list ...record.Recipe) []record.Recipe { return list }
