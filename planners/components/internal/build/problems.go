package build

import (
	"fmt"

	"github.com/argolog/argolog/store/record"
)

func (b *Builder) report(severity record.Severity, field, format string, args ...any) {
	b.Component.Problems = append(b.Component.Problems,
		record.Problem{Severity: severity, Field: field, Message: fmt.Sprintf(format, args...)})
}

// Warn says that a field has no effect, or less than it asks for.
func (b *Builder) Warn(field, format string, args ...any) {
	b.report(record.Warning, field, format, args...)
}

// Reject says that a field is wrong and was left out.
func (b *Builder) Reject(field, format string, args ...any) {
	b.report(record.Invalid, field, format, args...)
}

// Block leaves the component as it is. Its rights outside the namespace must still be desired, or they are revoked.
func (b *Builder) Block(field, format string, args ...any) {
	b.report(record.Blocked, field, format, args...)
}

// Known blocks the component if something that it depends on could not be read.
func (b *Builder) Known(err error) bool {
	if err != nil {
		b.Block("", "%v", err)
	}
	return err == nil
}

// RequireAPI reports whether the cluster has the API that a field needs, and says so if not.
func (b *Builder) RequireAPI(kind, field string) bool {
	served, err := b.Cluster.Serves(kind)
	if b.Known(err) && !served {
		b.Warn(field, "has no effect, because the cluster has no %s API", kind)
	}
	return served
}

// WarnNeedsClusterScope warns about a field, if one is given, on an instance that has no cluster scope.
func (b *Builder) WarnNeedsClusterScope(field string) {
	if field != "" && !b.Copy {
		b.Warn(field, "has no effect, because namespace %s is not in the operator's %s", b.Namespace, record.ClusterScopeVariable)
	}
}

// WarnParamIgnored warns if a key of cmdParams is set although a field decides the same thing.
func (b *Builder) WarnParamIgnored(key, field string) {
	if _, set := b.Spec.CmdParams[key]; set {
		b.Warn(fmt.Sprintf("spec.cmdParams[%q]", key), "has no effect, because %s wins", field)
	}
}

// OverridesAllowed reports whether the operator lets a field through that tenants could gain rights by, and says so if not.
func (b *Builder) OverridesAllowed(field string) bool {
	if b.Settings.NoOverrides {
		b.Warn(field, "has no effect, because the operator runs with --no-overrides")
	}
	return !b.Settings.NoOverrides
}
