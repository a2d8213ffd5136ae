// Package redis runs what argolog renders for Redis HA on real Redis, sentinels and HAProxy.
//
// Each pod is a network namespace of the test's own, with the commands, probes
// and ConfigMaps of its manifest, and busybox for a shell. The tests have the tag tools.
package redis
