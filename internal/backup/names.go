package backup

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// upstreamArchive is the one file that argocd-operator's tool writes, and overwrites at each run.
const upstreamArchive = "argocd-backup.yaml"

const archiveSuffix = ".yaml.gz.age"

// series identifies the archives that one export made of one instance. An instance that is created
// again starts a new series, so it never expires the archives that it may still have to be restored from.
func series(namespace, export string, instance types.UID) string {
	return fmt.Sprintf("%s-%.4x", namespace, sha256.Sum256([]byte(export+"/"+string(instance))))
}

// archiveName starts with the time, so that names sort from oldest to newest.
func archiveName(t time.Time, series string) string {
	return t.UTC().Format("20060102T150405.000Z") + "-" + series + archiveSuffix
}

// archivesAmong returns the files that are archives, oldest first. argocd-operator's counts as the oldest.
func archivesAmong(files []string) (archives []string) {
	pattern := regexp.MustCompile(`^\d{8}T\d{6}\.\d{3}Z-[a-z0-9-]+` + regexp.QuoteMeta(archiveSuffix) + `$`)
	if slices.Contains(files, upstreamArchive) {
		archives = append(archives, upstreamArchive)
	}
	for _, name := range slices.Sorted(slices.Values(files)) {
		if pattern.MatchString(name) {
			archives = append(archives, name)
		}
	}
	return archives
}

func inSeries(archives []string, series string) (own []string) {
	for _, name := range archives {
		if strings.HasSuffix(name, "Z-"+series+archiveSuffix) {
			own = append(own, name)
		}
	}
	return own
}
