package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// gatewayModule holds the real CRDs of the Gateway API. argolog does not link it, so it is not in go.mod.
const gatewayModule = "sigs.k8s.io/gateway-api@v1.6.3"

var errNotFetched = errors.New("tests download nothing: run `make assets` first")

// DownloadModules fetches the Go modules that tests need beyond those in go.mod.
func DownloadModules(ctx context.Context) error {
	root, err := Root()
	if err != nil {
		return err
	}
	if _, err := Go(ctx, filepath.Join(root, "tools", "release"), "mod", "download"); err != nil {
		return err
	}
	_, err = Go(ctx, os.TempDir(), "mod", "download", gatewayModule) // outside the checkout, to leave go.sum alone
	return err
}

// GatewayCRD reads the definition of a Gateway API resource, such as httproutes, from the module cache.
func GatewayCRD(ctx context.Context, resource string) (string, error) {
	cache, err := Go(ctx, ".", "env", "GOMODCACHE")
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(filepath.Join(cache, gatewayModule, "config", "crd", "standard", "gateway.networking.k8s.io_"+resource+".yaml"))
	if err != nil {
		return "", fmt.Errorf("%w: %w", errNotFetched, err)
	}
	return string(text), nil
}
