package preview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Inputs holds the flags that plan, render and images share. Each of those commands gives its exit code, or an error.
type Inputs struct {
	show.Streams
	Options
	Files, APIVersions []string
	Settings           record.Settings
	Format             string
}

// Request holds the flags of plan.
type Request struct {
	*Inputs
	// At most one of From, Log and Cluster says what the manifests are compared with.
	From    []string
	Log     string
	At      history.Point
	Cluster bool
	Config  func() (config *rest.Config, namespace string, err error)
	// Operator names the workload whose settings apply with Cluster. SettingsOf reads them from its arguments and variables.
	Operator   string
	SettingsOf func(args []string, env map[string]string) (record.Settings, error)

	Delete, Verbose bool
	// Gated makes changes show in the exit code: those of the kinds in FailOn, or else all.
	Gated  bool
	FailOn []string
}

// PrintObjects is argolog render.
func (in *Inputs) PrintObjects() (int, error) {
	return in.render(in.masker(), func(r *Rendering) error {
		if in.Format == "json" {
			return show.JSON(in.Out, map[string]any{"apiVersion": "v1", "kind": "List", "items": r.Objects})
		}
		return show.Manifests(in.Out, r.Objects)
	})
}

// PrintImages is argolog images.
func (in *Inputs) PrintImages() (int, error) {
	return in.render(nil, func(r *Rendering) error { return show.NewPrinter(in.Out).Lines(r.images()...) })
}

// render has write print what the manifests ask for, and then adds the notes.
func (in *Inputs) render(masker *mask.Masker, write func(*Rendering) error) (code int, err error) {
	baseline, objects, err := in.offline(nil, kinds.ArgoCD)
	if err != nil {
		return 0, err
	}
	r, err := baseline.Render(objects, masker)
	if err != nil {
		return 0, err
	}
	if masker.Count() > 0 {
		r.Notes = append(r.Notes, "Masked "+words.Count(masker.Count(), "value")+" that may be secret (see --unmasked).")
	}
	if r.Incomplete {
		code = 1
	}
	return code, cmp.Or(write(r), show.NewPrinter(in.Err).Lines(r.Notes...))
}

// PrintPlan is argolog plan.
func (r *Request) PrintPlan(ctx context.Context) (code int, err error) {
	if err := r.check(); err != nil {
		return 0, err
	}
	report, err := r.plan(ctx)
	if faults := manifest.Errors(err); len(faults) > 0 && r.Format == "sarif" {
		return 0, errors.Join(err, writeManifestErrors(r.Out, faults))
	} else if err != nil {
		return 0, err
	}
	if r.Gated || report.Summary.Invalid > 0 {
		code = report.Summary.exitCode(r.FailOn)
	}
	switch r.Format {
	case "json":
		return code, show.JSON(r.Out, report)
	case "markdown":
		return code, report.WriteMarkdown(r.Out, r.Verbose)
	case "sarif":
		return code, report.WriteSARIF(r.Out)
	}
	return code, report.WriteText(r.Out, r.Verbose)
}

func (r *Request) check() error {
	recorded := r.Cluster || r.Log != ""
	switch {
	case recorded && len(r.From) > 0, r.Cluster && r.Log != "":
		return errors.New("give only one of --from, --log and --cluster")
	case !recorded && len(r.Files) == 0:
		return errors.New("give manifests with -f, or --cluster or --log to plan without any")
	case recorded && len(r.APIVersions) > 0:
		return errors.New("--api-versions is for planning with no cluster or log, which know their APIs")
	case r.Delete && (!recorded || len(r.Files) > 0 || r.Namespace == ""):
		return errors.New("--delete needs -n and either --cluster or --log, and takes no -f")
	case r.Operator != "" && !r.Cluster:
		return errors.New("--operator needs --cluster")
	case r.Log == "" && r.At != history.Point{}:
		return errors.New("--at needs --log")
	case slices.Contains(r.Files, "-") && slices.Contains(r.From, "-"):
		return errors.New("-f and --from cannot both read standard input")
	}
	for _, gate := range r.FailOn {
		if !slices.Contains(Gates(), gate) {
			return fmt.Errorf("--fail-on: %q is not one of %s", gate, strings.Join(Gates(), ", "))
		}
	}
	return nil
}

func (r *Request) plan(ctx context.Context) (*Report, error) {
	r.Progress().Step("reading", 0, 0)
	baseline, objects, err := r.baseline(ctx)
	if err == nil && r.Delete {
		err = baseline.deleteInstance(r.Namespace)
	}
	if err != nil {
		return nil, err
	}
	r.Progress().Step("planning", 0, 0)
	r.Detailed = r.Verbose || r.Format == "json"
	return baseline.Plan(objects, r.Options)
}

// baseline reads the manifests, and what they are compared with.
func (r *Request) baseline(ctx context.Context) (baseline *Baseline, objects []manifest.Object, err error) {
	if !r.Cluster && r.Log == "" {
		return r.offline(r.From, kinds.ArgoCD, kinds.AppProject, kinds.Namespace, kinds.NamespaceManagement, kinds.ConfigMap,
			kinds.RoleBinding, kinds.ClusterRoleBinding)
	}
	var config *rest.Config
	var namespace string
	if r.Cluster {
		if config, namespace, err = r.Config(); err != nil {
			return nil, nil, err
		}
	}
	switch objects, err = manifest.NewReader().Read(r.Files, r.In, cmp.Or(r.Namespace, namespace, "default")); {
	case err != nil:
	case len(objects) == 0 && len(r.Files) > 0:
		err = fmt.Errorf("there is no ArgoCD resource, nor anything that one reads, in %s", describePaths(r.Files))
	case r.Cluster:
		baseline, err = r.surveyAsOperator(ctx, config, subjectOf(objects, r.Namespace))
	default:
		baseline, err = logged(r.Log, r.At, r.Settings, subjectOf(objects, r.Namespace))
	}
	return baseline, objects, err
}

// offline reads the manifests, and starts from the older ones in from. One of the needed kinds must be among them.
func (in *Inputs) offline(from []string, needed ...string) (*Baseline, []manifest.Object, error) {
	reader, namespace := manifest.NewReader(), cmp.Or(in.Namespace, "default")
	older, err := reader.Read(from, in.In, namespace)
	if err != nil {
		return nil, nil, err
	}
	objects, err := reader.Read(in.Files, in.In, namespace)
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(slices.Concat(older, objects), func(o manifest.Object) bool { return slices.Contains(needed, o.Ref.Kind) }) {
		return nil, nil, fmt.Errorf("there is no ArgoCD resource in %s", describePaths(slices.Concat(in.Files, from)))
	}
	baseline, err := Offline(in.Settings, in.APIVersions, older)
	if err != nil {
		return nil, nil, err
	}
	baseline.findFinalized = deletion.Among(reader.Finalized)
	return baseline, objects, nil
}

func describePaths(paths []string) string {
	paths = slices.Clone(paths)
	if i := slices.Index(paths, "-"); i >= 0 {
		paths[i] = "standard input"
	}
	return show.Clean(strings.Join(paths, " or "))
}
