package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"net/url"
	"strings"

	cdx "github.com/CycloneDX/cyclonedx-go"
)

func (r release) dist(ctx context.Context) error {
	var sums bytes.Buffer
	publish := func(name string, content []byte) error {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), name)
		return r.save(name, content)
	}
	for _, platform := range r.platforms {
		binary, license, err := r.build(ctx, platform)
		if err != nil {
			return err
		}
		files, err := archive(entry{name: "argolog", mode: 0o755, content: binary}, entry{name: "LICENSE", mode: 0o644, content: license},
			entry{name: "kubectl-argolog", mode: 0o777, target: "argolog"}, entry{name: "kubectl_complete-argolog", mode: 0o777, target: "argolog"})
		if err != nil {
			return err
		}
		bill, err := billOfMaterials(binary, r.version)
		if err != nil {
			return fmt.Errorf("list the modules for %s: %w", platform, err)
		}
		name := strings.Join([]string{"argolog", r.version, platform.OS, platform.Architecture}, "_")
		if err := errors.Join(publish(name+".tar.gz", files), publish(name+".cdx.json", bill)); err != nil {
			return err
		}
	}
	return r.save("SHA256SUMS", sums.Bytes())
}

// billOfMaterials lists, in CycloneDX, the modules that the linker put in a binary.
func billOfMaterials(binary []byte, version string) ([]byte, error) {
	info, err := buildinfo.Read(bytes.NewReader(binary))
	if err != nil {
		return nil, err
	}
	program := component(info.Main.Path, version)
	program.Type = cdx.ComponentTypeApplication
	program.Hashes = &[]cdx.Hash{{Algorithm: cdx.HashAlgoSHA256, Value: fmt.Sprintf("%x", sha256.Sum256(binary))}}
	modules := []cdx.Component{component("stdlib", strings.TrimPrefix(info.GoVersion, "go"))}
	for _, module := range info.Deps {
		modules = append(modules, component(module.Path, module.Version))
	}
	bill := cdx.NewBOM()
	bill.Metadata, bill.Components = &cdx.Metadata{Component: &program}, &modules
	var out bytes.Buffer
	err = cdx.NewBOMEncoder(&out, cdx.BOMFileFormatJSON).SetPretty(true).EncodeVersion(bill, cdx.SpecVersion1_6)
	return out.Bytes(), err
}

func component(path, version string) cdx.Component {
	purl := "pkg:golang/" + path + "@" + url.QueryEscape(version)
	return cdx.Component{Type: cdx.ComponentTypeLibrary, Name: path, Version: version, PackageURL: purl, BOMRef: purl}
}
