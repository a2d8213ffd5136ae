// Package install tests argolog as it is deployed: the chart, the image, the
// election, shards, upgrades, probes and monitoring, on the real control plane.
//
// Tests that need helm, bubblewrap or Prometheus have the tag tools.
package install
