// Command generate records the facts about one minor version of Argo CD.
//
//	go run ./internal/argocd/generate PATH_TO_ARGO_CD_CHECKOUT
//
// Run it in argolog's root folder. It writes internal/argocd/releases/MINOR.json.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("give the path of a checkout of Argo CD")
	}
	release, err := readRelease(os.DirFS(args[0]))
	if err != nil {
		return fmt.Errorf("read %s: %w", args[0], err)
	}
	text, err := json.MarshalIndent(release, "", " ")
	if err != nil {
		return err
	}
	path := filepath.Join("internal", "argocd", "releases", release.Version.MinorName()+".json")
	fmt.Println(path)
	return os.WriteFile(path, append(text, '\n'), 0o644) //nolint:gosec // it is source code
}

func readRelease(checkout fs.FS) (*argocd.Release, error) {
	release := &argocd.Release{Processes: map[string]*argocd.Process{}}
	// The flags come after the manifests, which name the variables that they can have.
	for _, read := range []func(fs.FS, *argocd.Release) error{
		readVersion, readReact, readManifests, readFlags, readVariables, readKeys, readPolicy,
	} {
		if err := read(checkout, release); err != nil {
			return nil, err
		}
	}
	return release, nil
}

func readVersion(checkout fs.FS, release *argocd.Release) error {
	text, err := fs.ReadFile(checkout, "VERSION")
	if err != nil {
		return err
	}
	return release.Version.UnmarshalText([]byte(strings.TrimSpace(string(text))))
}

func readReact(checkout fs.FS, release *argocd.Release) error {
	text, err := fs.ReadFile(checkout, "ui/package.json")
	if err != nil {
		return err
	}
	var ui struct{ Dependencies struct{ React string } }
	if err := json.Unmarshal(text, &ui); err != nil {
		return fmt.Errorf("ui/package.json: %w", err)
	}
	if _, err := fmt.Sscanf(strings.TrimLeft(ui.Dependencies.React, "^~"), "%d", &release.React); err != nil {
		return fmt.Errorf("ui/package.json: read React's version: %w", err)
	}
	return nil
}
