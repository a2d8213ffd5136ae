package preview

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store/record"
)

// The part of SARIF 2.1.0 that code-scanning tools need in order to annotate a line.
type (
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		Help             sarifText `json:"help"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// WriteSARIF writes the report's problems for tools that put them on a pull request.
func (r *Report) WriteSARIF(out io.Writer) error {
	run := newSARIFRun()
	for _, instance := range r.Instances {
		for _, problem := range instance.Problems {
			id, position := checks.ID(problem.Check), manifest.Position{File: problem.File, Line: problem.FileLine}
			problem.Check = "" // the result has it as its rule
			run.add(id, problem.Severity, instance.title()+": "+problem.String(), position)
		}
	}
	return run.write(out)
}

// writeManifestErrors writes SARIF for manifests that could not be read, so that there is no report.
func writeManifestErrors(out io.Writer, faults []*manifest.Error) error {
	run := newSARIFRun()
	for _, fault := range faults {
		run.add(checks.InvalidField, record.Invalid, fault.Message, fault.Position)
	}
	return run.write(out)
}

func newSARIFRun() *sarifRun {
	run := &sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name, run.Tool.Driver.Rules = "argolog", []sarifRule{}
	return run
}

func (run *sarifRun) add(id checks.ID, severity record.Severity, message string, position manifest.Position) {
	rules := &run.Tool.Driver.Rules
	if !slices.ContainsFunc(*rules, func(rule sarifRule) bool { return rule.ID == string(id) }) {
		check, _ := checks.Describe(id)
		*rules = append(*rules, sarifRule{string(id), sarifText{check.Finds}, sarifText{check.Remedy}})
	}
	// In a message, square brackets can make a link, and braces a placeholder.
	message = strings.NewReplacer(`](`, `\](`, "{", "{{", "}", "}}").Replace(message)
	result := sarifResult{RuleID: string(id), Level: "error", Message: sarifText{message}}
	if severity == record.Warning {
		result.Level = "warning"
	}
	if position.File != "" {
		var location sarifLocation
		location.Physical.Artifact.URI = fileURI(position.File)
		location.Physical.Region.StartLine = max(position.Line, 1)
		result.Locations = []sarifLocation{location}
	}
	run.Results = append(run.Results, result)
}

func fileURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
	}
	return uri.String()
}

func (run *sarifRun) write(out io.Writer) error {
	return show.JSON(out, map[string]any{
		"version": "2.1.0", "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "runs": []*sarifRun{run},
	})
}
