package components

import (
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// builder collects what one component desires.
type builder struct {
	*instance
	Component
}

// custom is a manifest of a kind that has no Go type here.
type custom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              any `json:"spec,omitempty"`
	Status            any `json:"status,omitempty"`
}

// fields is a part of a custom manifest.
type fields = map[string]any

// nonZero leaves out the fields whose value is an empty string.
func nonZero(f fields) fields {
	maps.DeleteFunc(f, func(_ string, value any) bool { return value == "" })
	return f
}

func (b *builder) add(kind string, manifest metav1.Object, rules record.Rules) {
	b.Objects = append(b.Objects, Object{Kind: kind, Manifest: manifest, Rules: rules})
}

func (b *builder) own(kind string, manifest metav1.Object) {
	b.add(kind, manifest, record.Rules{Mode: record.Own})
}

func (b *builder) seed(kind string, manifest metav1.Object) {
	b.add(kind, manifest, record.Rules{Mode: record.Seed})
}

func (b *builder) setStatus(kind string, of metav1.Object, status any) {
	b.add(kind, &custom{ObjectMeta: metav1.ObjectMeta{Name: of.GetName(), Namespace: of.GetNamespace()}, Status: status}, record.Rules{Mode: record.Status})
}

// generate desires a Secret's keys. If someone else made the Secret, it stays theirs.
func (b *builder) generate(meta metav1.ObjectMeta, data map[string]string, rules record.Rules) *corev1.Secret {
	manifest := &corev1.Secret{ObjectMeta: meta, Type: corev1.SecretTypeOpaque}
	if len(data) > 0 {
		manifest.Data = map[string][]byte{}
		for key, value := range data {
			manifest.Data[key] = []byte(value)
		}
	}
	rules.Mode = record.Keys
	b.add(kinds.Secret, manifest, rules)
	return manifest
}

func (b *builder) report(severity record.Severity, field, format string, args ...any) {
	b.Problems = append(b.Problems, record.Problem{Severity: severity, Field: field, Message: fmt.Sprintf(format, args...)})
}

// warn says that a field has no effect, or less than it asks for.
func (b *builder) warn(field, format string, args ...any) {
	b.report(record.Warning, field, format, args...)
}

// reject says that a field is wrong and was left out.
func (b *builder) reject(field, format string, args ...any) {
	b.report(record.Invalid, field, format, args...)
}

// block leaves the component as it is. Its rights outside the namespace must still be desired, or they are revoked.
func (b *builder) block(field, format string, args ...any) {
	b.report(record.Blocked, field, format, args...)
}

// known blocks the component if something that it depends on could not be read.
func (b *builder) known(err error) bool {
	if err != nil {
		b.block("", "%v", err)
	}
	return err == nil
}

// served reports whether the cluster has the API that a field needs, and says so if not.
func (b *builder) served(kind, field string) bool {
	served, err := b.Cluster.Serves(kind)
	if b.known(err) && !served {
		b.warn(field, "has no effect, because the cluster has no %s API", kind)
	}
	return served
}

// copied is the recipe that keeps a key equal to one of another Secret.
func copied(key, fromSecret, fromKey string) record.Recipe {
	return record.Recipe{Op: record.Copy, Keys: []string{key}, When: record.IfDifferent, From: []record.Source{{Secret: fromSecret, Key: fromKey}}}
}

// on reads a switch whose default is true.
func on(enabled *bool) bool { return enabled == nil || *enabled }
