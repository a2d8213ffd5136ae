package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// manifestFlags are the flags that plan, render and images share.
type manifestFlags struct {
	command     *cobra.Command
	reader      *manifest.Reader
	files       []string
	namespace   string
	apiVersions []string
	settings    func() (record.Settings, error)
}

func addManifestFlags(command *cobra.Command) *manifestFlags {
	m, flags := &manifestFlags{command: command, reader: manifest.NewReader()}, command.Flags()
	flags.StringArrayVarP(&m.files, "filename", "f", nil, "`path` of a file or folder of manifests, or - for standard input; may be repeated")
	flags.StringVarP(&m.namespace, "namespace", "n", "", `namespace of the manifests that name none (default "default", or the context's with a cluster)`)
	flags.StringSliceVarP(&m.apiVersions, "api-versions", "a", nil, "optional `APIs` that the cluster has, such as route.openshift.io/v1")
	m.settings = settingsFlags(flags)
	_ = command.MarkFlagFilename("filename", "yaml", "yml", "json") // the flag exists
	command.Args = onlyFlags
	return m
}

func onlyFlags(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument %q: put -f before each path", args[0])
	}
	return nil
}

func (m *manifestFlags) read(paths []string, contextNamespace string) ([]manifest.Object, error) {
	return m.reader.Read(paths, m.command.InOrStdin(), cmp.Or(m.namespace, contextNamespace, "default"))
}

// offline reads the manifests, and starts from the older ones in from.
func (m *manifestFlags) offline(from []string) (*preview.Baseline, []manifest.Object, error) {
	settings, err := m.settings()
	if err != nil {
		return nil, nil, err
	}
	older, err := m.read(from, "")
	if err != nil {
		return nil, nil, err
	}
	objects, err := m.read(m.files, "")
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(slices.Concat(older, objects), func(o manifest.Object) bool { return o.Ref.Kind == kinds.ArgoCD }) {
		return nil, nil, fmt.Errorf("there is no ArgoCD resource in %s", describePaths(slices.Concat(m.files, from)))
	}
	baseline, err := preview.Offline(settings, m.apiVersions, older)
	if err != nil {
		return nil, nil, err
	}
	baseline.FindFinalized = deletion.Among(m.reader.Finalized)
	return baseline, objects, nil
}

// render has write print what the manifests ask for, then adds the notes, and fails if that is incomplete.
func (m *manifestFlags) render(masker *mask.Masker, write func(*preview.Rendering) error) error {
	baseline, objects, err := m.offline(nil)
	if err != nil {
		return err
	}
	rendering, err := baseline.Render(objects, masker)
	if err != nil {
		return err
	}
	if err := write(rendering); err != nil {
		return err
	}
	notes := show.NewPrinter(m.command.ErrOrStderr())
	for _, note := range rendering.Notes {
		notes.Line("%s", note)
	}
	if masker.Count() > 0 {
		notes.Line("Masked %s that may be secret (see --unmasked).", words.Count(masker.Count(), "value"))
	}
	if err := notes.Flush(); err != nil || !rendering.Incomplete {
		return err
	}
	return exitCode(1)
}

func describePaths(paths []string) string {
	paths = slices.Clone(paths)
	if i := slices.Index(paths, "-"); i >= 0 {
		paths[i] = "standard input"
	}
	return show.Clean(strings.Join(paths, " or "))
}
