package backup

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"filippo.io/age"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/backup/storage"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/backupjob"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(manifest string) *object {
	return &object{Object: quickjson.Read[map[string]any](must(yaml.YAMLToJSON([]byte(manifest))))}
}

func origin(namespace string, cluster ...string) archive.Origin {
	return archive.Origin{Namespace: namespace, Instance: "argocd", Cluster: cluster}
}

// volume is a folder of archives. Its backups have a recipient, because a passphrase is slow by design.
type volume struct {
	t   *testing.T
	dir string
	log strings.Builder
	Retention
	next archive.Header
	// wrap changes how the storage behaves.
	wrap func(storage.Storage) storage.Storage
}

func newVolume(t *testing.T, keep int) *volume {
	identity := must(age.GenerateX25519Identity())
	v := &volume{t: t, dir: t.TempDir(), Retention: Retention{Keep: keep, Recipients: []string{identity.Recipient().String()}}}
	v.next = archive.Header{Origin: origin("cd", "one"), Time: time.Now().Add(-time.Hour).UTC()}
	v.put(backupjob.Identity, []byte(identity.String()))
	return v
}

func (v *volume) put(name string, content []byte) {
	must(0, os.WriteFile(filepath.Join(v.dir, name), content, 0o600))
}

func (v *volume) get(name string) []byte { return must(os.ReadFile(filepath.Join(v.dir, name))) }

func (v *volume) options() *Options {
	return &Options{Storage: storage.Options{Backend: backupjob.Local, SecretDir: v.dir, Volume: v.dir}, Log: &v.log}
}

func (v *volume) open() *folder {
	f := must(v.options().open(v.t.Context()))
	if v.wrap != nil {
		f.store = v.wrap(f.store)
	}
	return f
}

func (v *volume) backUp(applications int) (string, error) {
	objects := must(archive.NewSpool())
	defer objects.Close() //nolint:errcheck // a leftover temporary file is no failure
	must(0, objects.Add(parse(`{kind: AppProject, metadata: {name: team}}`)))
	for i := range applications {
		must(0, objects.Add(parse(fmt.Sprintf(`{kind: Application, metadata: {name: a%d}}`, i))))
	}
	v.next.Time, v.next.Counts = v.next.Time.Add(time.Second), objects.Counts
	result, err := v.open().add(v.t.Context(), objects, v.next, v.next.Namespace+"-65678168", v.Retention)
	return result.Archive, err
}

// counts gives the number of Applications in each archive, oldest first.
func (v *volume) counts() string {
	var counts []int
	for _, e := range must(v.open().counted(v.t.Context(), isArchive)) {
		counts = append(counts, e.Kinds["Application"])
	}
	return fmt.Sprint(counts)
}

func (v *volume) chosen(name string, at archive.Origin) (chosen string) {
	err := v.options().load(v.t.Context(), name, at, func(l *loaded) error {
		chosen = l.name
		return nil
	})
	return fmt.Sprint(chosen, " ", err)
}

func expect(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is missing from: %v", part, got)
		}
	}
}

func TestTheLastBackupBeforeALossStays(t *testing.T) {
	for want, history := range map[string][]int{
		"[4 5]": {6, 5, 4, 5}, "[5 0 0]": {6, 5, 0, 0, 0}, "[9 1 1]": {9, 0, 0, 1, 1, 1}, "[9 4 0 0]": {9, 4, 0, 0, 0}, "[8 9]": {9, 0, 0, 8, 9},
		"[10 6 0 0]": {10, 6, 0, 0, 0},
	} {
		v := newVolume(t, 2)
		for _, applications := range history {
			must(v.backUp(applications))
		}
		expect(t, v.counts(), want)
		if headers := must(filepath.Glob(v.dir + "/*" + headerSuffix)); len(headers) != len(strings.Fields(want)) {
			t.Errorf("beside %s are %q", want, headers)
		}
	}
}

func TestAnEarlierReleasesArchiveIsListedAndExpires(t *testing.T) {
	v, old := newVolume(t, 1), must(filepath.Glob("testdata/*.age"))[0]
	v.put("20200101T000000.000Z-cd-65678168"+archiveSuffix, must(os.ReadFile(old)))
	must(v.backUp(3))
	expect(t, v.log.String(), "the key has changed")
	v.put(backupjob.EncryptionKey, []byte("the-k3y!"))
	must(0, v.options().List(t.Context()))
	expect(t, strings.Join(strings.Fields(v.log.String()), " "), "65678168.yaml.gz.age cd/argocd ? 20", "? 1 0 1 3 11", "cd/argocd one 20")
	must(v.backUp(2))
	expect(t, v.counts(), "[2]")
}

func TestARestoreNeverGuesses(t *testing.T) {
	v := newVolume(t, 0)
	older, own := must(v.backUp(1)), must(v.backUp(2))
	v.put("20990101T000000.000Z-cd-65678168"+archiveSuffix, v.get(older))
	expect(t, v.chosen("", origin("new", "two")), own+" <nil>")

	v.next.Time = v.next.Time.AddDate(1, 0, 0)
	future := must(v.backUp(3))
	expect(t, v.chosen("", origin("cd", "one")), own+" <nil>")
	expect(t, v.log.String(), future+" is dated in the future")
	expect(t, v.chosen(future, origin("cd", "one")), future+" <nil>")

	v.next = archive.Header{Origin: origin("cd", "two"), Time: time.Now().UTC()}
	other := must(v.backUp(4))
	expect(t, v.chosen("", origin("cd", "three")), "several instances", own, other)
	expect(t, v.chosen("", origin("cd", "one", "its successor")), own+" <nil>")

	v.put(own+headerSuffix, v.get(older+headerSuffix))
	expect(t, v.chosen(own, archive.Origin{}), "is not what "+own+headerSuffix+" describes")
}

func TestARestoreDoesNotGuessBetweenTheSeriesOfAnEarlierRelease(t *testing.T) {
	v, old := newVolume(t, 0), must(os.ReadFile(must(filepath.Glob("testdata/*.age"))[0]))
	v.put("20200101T000000.000Z-cd-11111111"+archiveSuffix, old)
	v.put("20200102T000000.000Z-cd-22222222"+archiveSuffix, old)
	expect(t, v.chosen("", origin("cd", "one")), "several instances", "11111111", "22222222")
}

// faulty is a storage that has room for few archives, or that loses the end of each.
type faulty struct {
	storage.Storage
	room int
}

func (s faulty) Write(ctx context.Context, name string, content io.Reader) (int64, error) {
	archives := slices.DeleteFunc(must(s.List(ctx)), func(name string) bool { return !isArchive(name) })
	if s.room == 0 {
		content = io.LimitReader(content, 400)
	} else if isArchive(name) && len(archives) >= s.room {
		return 0, syscall.ENOSPC
	}
	return s.Storage.Write(ctx, name, content)
}

func (v *volume) limit(room int) {
	v.wrap = func(s storage.Storage) storage.Storage { return faulty{s, room} }
}

func TestABackupThatDoesNotReadBackExpiresNothing(t *testing.T) {
	v := newVolume(t, 1)
	must(v.backUp(1))
	v.limit(0)
	_, err := v.backUp(2)
	expect(t, err, "damaged")
	expect(t, v.counts(), "[1]")
}

func TestAFullVolumeLosesNoNeededArchive(t *testing.T) {
	v := newVolume(t, 2)
	v.put(".partial-123", nil)
	v.limit(2)
	must(v.backUp(4))
	must(v.backUp(5))
	newest := must(v.backUp(6))
	expect(t, v.counts(), "[5 6]")
	if slices.Contains(v.open().files, ".partial-123") {
		t.Error("the partial file stays")
	}

	refused := func() {
		t.Helper()
		_, err := v.backUp(7)
		expect(t, err, "the volume is full", "enlarge the PersistentVolumeClaim")
	}
	whole := v.get(newest)
	v.put(newest, whole[:len(whole)-1])
	refused()
	v.put(newest, whole)
	v.Keep = 3
	refused()
	expect(t, v.counts(), "[5 6]")
	v.Keep = 1
	v.limit(1)
	refused()
	expect(t, v.counts(), "[6]")
}
