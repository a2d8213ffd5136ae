package archive

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"filippo.io/age"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

const key = "the-k3y!"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testdata(pattern string) []byte {
	return must(os.ReadFile(must(filepath.Glob("../testdata/" + pattern))[0]))
}

func odd() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"kind": "Application", "metadata": map[string]any{"name": "shop"},
		"spec": map[string]any{"<<": "x", "on": "no", "text": "\x00\x1b\x7f\u0085\u2028\ufeff\uffff\U0001f600\n---\n"},
	}}
}

func spoolOf(t testing.TB, objects ...*unstructured.Unstructured) *Spool {
	s := must(NewSpool())
	t.Cleanup(func() { must(0, s.Close()) })
	for _, object := range objects {
		must(0, s.Add(object))
	}
	return s
}

func seal(s *Spool, keys *Keys, recipients ...string) []byte {
	header := Header{Time: time.Unix(1, 0), Counts: s.Counts}
	return must(io.ReadAll(must(s.Seal(header, must(keys.Recipients(recipients))))))
}

func readAll(r *Reader, err error) (objects []*unstructured.Unstructured, _ error) {
	if err != nil {
		return nil, err
	}
	err = r.Each(func(object *unstructured.Unstructured) error {
		objects = append(objects, object)
		return nil
	})
	return objects, err
}

// formats gives an archive of each format. That of argocd-operator was made by
// "openssl enc -aes-256-cbc -pbkdf2 -pass file:KEY -in export.yaml", and the one without a header by release 5ad1b9e.
func formats(t *testing.T) map[string][]byte {
	return map[string][]byte{
		"present": seal(spoolOf(t, odd()), new(must(ParseKeys(key, "")))), "no header": testdata("*.age"), "openssl": testdata("*.enc"),
	}
}

func TestAKeyOpensItsArchiveHoweverItWasSaved(t *testing.T) {
	counts := map[string]int{"present": 1, "no header": 11, "openssl": 5}
	for name, sealed := range formats(t) {
		for _, saved := range []string{key + "\n", "\ufeff" + key + "\r\n"} {
			objects, err := readAll(must(ParseKeys(saved, "")).Open(iotest.OneByteReader(bytes.NewReader(sealed))))
			if err != nil || len(objects) != counts[name] {
				t.Errorf("%s format with the key %q: %d objects, %v", name, saved, len(objects), err)
			}
		}
	}
	text := must(must(ParseKeys(key, "")).Decrypt(bytes.NewReader(testdata("*.enc"))))
	must(0, iotest.TestReader(text, testdata("export.yaml")))
}

func TestAWrongKeyIsToldFromDamage(t *testing.T) {
	for name, sealed := range formats(t) {
		if _, err := must(ParseKeys("another", "")).Open(bytes.NewReader(sealed)); !errors.Is(err, ErrWrongKey) {
			t.Errorf("%s format with another key: %v", name, err)
		}
		flipped := slices.Clone(sealed)
		flipped[len(flipped)-100] ^= 1
		for damage, content := range map[string][]byte{
			"a flipped bit": flipped, "a lost byte": sealed[:len(sealed)-1], "lost blocks": sealed[:len(sealed)-64],
			"only a start": sealed[:20], "nothing": nil, "a web page": []byte("<html>Access denied</html>"),
		} {
			if _, err := readAll(must(ParseKeys(key, "")).Open(bytes.NewReader(content))); !errors.Is(err, ErrDamaged) {
				t.Errorf("%s format with %s: %v", name, damage, err)
			}
		}
	}
}

func TestAnEmptyKeyEncryptsNothing(t *testing.T) {
	if _, err := new(must(ParseKeys("\n", ""))).Recipients(nil); err == nil {
		t.Error("an empty key is a recipient")
	}
}

func TestOnlyARecipientAndTheWriterOpenAnArchive(t *testing.T) {
	classic, hybrid := must(age.GenerateX25519Identity()), must(age.GenerateHybridIdentity())
	for recipient, identity := range map[string]string{
		classic.Recipient().String(): classic.String(), hybrid.Recipient().String(): hybrid.String(),
	} {
		s, writer := spoolOf(t, odd()), must(ParseKeys(key, ""))
		sealed := seal(s, &writer, recipient)
		must(0, s.Prove(must(writer.Open(bytes.NewReader(sealed)))))
		must(0, s.Prove(must(must(ParseKeys("", "\ufeff# a comment\r\n"+identity+"\r\n")).Open(bytes.NewReader(sealed)))))
		if _, err := must(ParseKeys(key, "")).Open(bytes.NewReader(sealed)); !errors.Is(err, ErrWrongKey) {
			t.Errorf("with backup.key: %v", err)
		}
		if _, err := writer.Recipients([]string{identity}); err == nil || strings.Contains(err.Error(), identity) {
			t.Errorf("with the identity as a recipient: %v", err)
		}
	}
}

func TestTheTextIsYAMLWithTheSameValues(t *testing.T) {
	keys := must(ParseKeys(key, ""))
	text := must(io.ReadAll(must(keys.Decrypt(bytes.NewReader(seal(spoolOf(t, odd()), &keys))))))
	var got map[string]any
	if err := yaml.Unmarshal(bytes.Split(text, []byte(separator))[1], &got); err != nil || !reflect.DeepEqual(got, odd().Object) {
		t.Errorf("%s gives %v, %v", text, got, err)
	}
}

func TestAnEarlierReleasesArchiveGivesEveryValue(t *testing.T) {
	objects := must(readAll(must(ParseKeys(key, "")).Open(bytes.NewReader(testdata("*.age")))))
	helm, _, err := unstructured.NestedMap(objects[len(objects)-1].Object, "spec", "source", "helm")
	want := map[string]any{"values": "a: &a {b: 1}\n---\nc:\n  <<: *a\n", "valuesObject": map[string]any{
		"<<": "x", "on": "no", "1e3": "0o17", "day": "2026-01-01", "n": 1.5, "big": int64(9007199254740993),
	}}
	if err != nil || !reflect.DeepEqual(helm, want) {
		t.Errorf("got %#v, %v", helm, err)
	}
}

func TestOtherObjectsProveNothing(t *testing.T) {
	keys, changed := must(ParseKeys(key, "")), odd()
	changed.SetName("other")
	r := must(keys.Open(bytes.NewReader(seal(spoolOf(t, changed), &keys))))
	if err := spoolOf(t, odd()).Prove(r); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestBadTextIsRefused(t *testing.T) {
	const header, object = headerPrefix + `{"kinds":{"A":2}}` + separator, `{"kind":"A","metadata":{"name":"a"}}` + separator
	for want, text := range map[string]string{
		"its header counts":              header + object,
		"header cannot be read":          headerPrefix + "{" + separator + object,
		"document 2 is not a Kubernetes": object + "kind: A\nmetadata: &a {name: a}\nspec: *a\n",
		"limit of 20 MiB":                strings.Repeat(" ", maxDocument+1),
	} {
		if _, err := readAll(newReader(strings.NewReader(text))); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzReader checks that any text is either refused as damaged, or gives objects that an archive carries unchanged.
func FuzzReader(f *testing.F) {
	f.Add(testdata("export.yaml"))
	f.Add(slices.Concat([]byte(headerPrefix+`{"kinds":{"Application":1},"added":1}`+separator), encode(odd().Object)))
	f.Add([]byte("kind: A\nmetadata: {name: a}\n<<: [1e3, 0o17, !!binary YQ==, 2026-01-01, ~]\n---\n---\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		objects, err := readAll(newReader(bytes.NewReader(text)))
		if err != nil && !errors.Is(err, ErrDamaged) {
			t.Fatal(err)
		}
		for _, object := range objects {
			again, err := readAll(&Reader{documents: splitDocuments(bytes.NewReader(encode(object.Object))), isJSON: true}, nil)
			if err != nil || len(again) != 1 || !bytes.Equal(encode(again[0].Object), encode(object.Object)) {
				t.Fatalf("%s comes back as %v, %v", encode(object.Object), again, err)
			}
		}
	})
}

// FuzzOpenSSL covers the one format whose decryption is not a library's.
func FuzzOpenSSL(f *testing.F) {
	f.Add(testdata("*.enc")[len(opensslPrefix):])
	keys := must(ParseKeys(key, ""))
	f.Fuzz(func(t *testing.T, rest []byte) {
		_, err := readAll(keys.Open(io.MultiReader(strings.NewReader(opensslPrefix), bytes.NewReader(rest))))
		if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrWrongKey) {
			t.Fatal(err)
		}
	})
}
