package cluster

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Operator is an operator that runs as a process, and can be started again with the same data folder.
// Its fields take effect at the next Start.
type Operator struct {
	// Process is the latest start's. Its Log covers every start.
	*Process
	User *User
	// Command is the program with its arguments. Start adds the two addresses.
	Command []string
	// Env is added to KUBECONFIG and ARGOLOG_DATA_DIR.
	Env                           []string
	DataDir, LogFile              string
	MetricsAddress, HealthAddress string
	// MetricsToken is for an operator that serves its metrics over TLS.
	MetricsToken string

	cluster *Cluster
}

// Operator prepares a command to run as user.
func (c *Cluster) Operator(user *User, command ...string) (*Operator, error) {
	dir, err := os.MkdirTemp(c.Dir, "operator-")
	return &Operator{
		User: user, Command: command, DataDir: filepath.Join(dir, "data"), cluster: c, LogFile: filepath.Join(dir, "operator.log"),
		MetricsAddress: FreeAddress(), HealthAddress: FreeAddress(),
	}, err
}

// Environment is what the operator runs with, and what its other commands need to see the same.
func (o *Operator) Environment() []string {
	return append([]string{"KUBECONFIG=" + o.User.Kubeconfig, "ARGOLOG_DATA_DIR=" + o.DataDir}, o.Env...)
}

// Start starts the process, and does not wait for it to be ready.
func (o *Operator) Start() (err error) {
	addresses := []string{"--metrics-bind-address=" + o.MetricsAddress, "--health-probe-bind-address=" + o.HealthAddress}
	o.Process, err = o.cluster.Spawn(o.LogFile, o.Environment(), slices.Concat(o.Command, addresses)...)
	return err
}

// WaitReady waits until /readyz answers 200.
func (o *Operator) WaitReady(ctx context.Context) error {
	return o.Until(ctx, startTimeout, func() error { return o.Probe(ctx, "/readyz") })
}

// Probe asks /readyz or /healthz once.
func (o *Operator) Probe(ctx context.Context, path string) error {
	_, err := fetch(ctx, o.HealthAddress, path, "")
	return err
}

// Metrics gives the text of /metrics.
func (o *Operator) Metrics(ctx context.Context) (string, error) {
	return fetch(ctx, o.MetricsAddress, "/metrics", o.MetricsToken)
}

func fetch(ctx context.Context, address, path, token string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+path, nil)
	if err != nil {
		return "", err
	}
	request.Close = true
	client := &http.Client{Timeout: 10 * time.Second}
	if token != "" {
		request.URL.Scheme = "https"
		request.Header.Set("Authorization", "Bearer "+token)
		client.Transport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}} //nolint:gosec // it is self-signed
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answers %s: %s", path, response.Status, body)
	}
	return string(body), err
}
