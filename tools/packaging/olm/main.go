// Command olm writes argolog's bundle for the Operator Lifecycle Manager, and validates it.
//
// The bundle's Deployment and rights are those that the chart renders. It runs as "make bundle", and needs helm.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/blang/semver/v4"
	"github.com/operator-framework/api/pkg/manifests"
	"github.com/operator-framework/api/pkg/validation"
	"sigs.k8s.io/yaml"
)

// bundle is one run's settings.
type bundle struct {
	source, out, image string
	version            semver.Version
}

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "olm:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, report io.Writer) (err error) {
	var b bundle
	flags := flag.NewFlagSet("olm", flag.ExitOnError)
	flags.StringVar(&b.source, "source", "../..", "the checkout")
	flags.StringVar(&b.image, "image", "argolog:dev", "the operator's image, with a tag or digest")
	out := flags.String("out", "../../dist", "the `folder` in which the folder bundle is made")
	version := flags.String("version", "", "the bundle's version, such as v1.2.3")
	if err := flags.Parse(args); err != nil {
		return err
	}
	b.out = filepath.Join(*out, "bundle")
	if b.version, err = semver.ParseTolerant(*version); err != nil {
		return fmt.Errorf("the version %q is not like v1.2.3: %w", *version, err)
	}
	files, err := b.files(ctx)
	if err != nil {
		return err
	}
	if err := b.write(files); err != nil {
		return fmt.Errorf("write the bundle: %w", err)
	}
	if _, err := fmt.Fprintln(report, b.out); err != nil {
		return err
	}
	return validate(b.out, report)
}

// files gives the bundle's content by path.
func (b bundle) files(ctx context.Context) (map[string][]byte, error) {
	chart, err := b.renderChart(ctx)
	if err != nil {
		return nil, err
	}
	files, definitions, err := b.definitions()
	if err != nil {
		return nil, err
	}
	csv, err := b.clusterServiceVersion(chart, definitions)
	if err != nil {
		return nil, err
	}
	const prefix = "operators.operatorframework.io.bundle."
	annotations := map[string]string{
		prefix + "mediatype.v1": "registry+v1", prefix + "manifests.v1": "manifests/", prefix + "metadata.v1": "metadata/",
		prefix + "package.v1": name, prefix + "channels.v1": "stable", prefix + "channel.default.v1": "stable",
	}
	dockerfile := []byte("FROM scratch\nCOPY manifests /manifests/\nCOPY metadata /metadata/\n")
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		dockerfile = fmt.Appendf(dockerfile, "LABEL %s=%s\n", key, annotations[key])
	}
	files["Dockerfile"] = dockerfile
	for path, content := range map[string]any{
		"metadata/annotations.yaml":                    map[string]any{"annotations": annotations},
		"manifests/argolog.clusterserviceversion.yaml": csv,
		"manifests/argolog.service.yaml":               chart.service,
	} {
		if files[path], err = yaml.Marshal(content); err != nil {
			return nil, fmt.Errorf("encode %s: %w", path, err)
		}
	}
	return files, nil
}

func (b bundle) write(files map[string][]byte) error {
	err := os.RemoveAll(b.out)
	for name, content := range files {
		path := filepath.Join(b.out, name)
		//nolint:gosec // these are made to be published
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
	}
	return err
}

// validate reads a bundle as operator-sdk does, and runs its default validators and those for OperatorHub.
func validate(folder string, report io.Writer) error {
	loaded, err := manifests.GetBundleFromDir(folder)
	if err != nil {
		return fmt.Errorf("read the bundle: %w", err)
	}
	validators := append(slices.Clone(validation.DefaultBundleValidators),
		validation.OperatorHubV2Validator, validation.StandardCapabilitiesValidator, validation.StandardCategoriesValidator,
		validation.AlphaDeprecatedAPIsValidator, validation.GoodPracticesValidator)
	var faults []error
	for _, result := range validators.Validate(loaded.ObjectsToValidate()...) {
		for _, warning := range result.Warnings {
			if _, err := fmt.Fprintln(report, warning.Error()); err != nil {
				return err
			}
		}
		for _, fault := range result.Errors {
			faults = append(faults, fault)
		}
	}
	return errors.Join(faults...)
}
