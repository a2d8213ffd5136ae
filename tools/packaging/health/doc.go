// Package health tests the health checks and examples in deploy/gitops, with the interpreters that Argo CD and Flux use.
package health
