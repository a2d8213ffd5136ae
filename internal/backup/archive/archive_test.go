package archive

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"testing"
)

const key = "the-k3y!"

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// formats gives testdata/export.yaml in both formats. The second was made by
// "openssl enc -aes-256-cbc -pbkdf2 -pass file:KEY -in export.yaml".
func formats(t *testing.T) map[string][]byte {
	t.Helper()
	sealed, err := Seal([]byte(key), func(out io.Writer) error {
		_, err := out.Write(read(t, "export.yaml"))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(sealed, []byte("argocd-secret")) {
		t.Fatal("the archive is not encrypted")
	}
	return map[string][]byte{"argolog's": sealed, "argocd-operator's": read(t, "argocd-backup.yaml.enc")}
}

func TestAKeyOpensItsArchiveHoweverItWasSaved(t *testing.T) {
	for name, sealed := range formats(t) {
		for _, saved := range []string{key, key + "\n", "\ufeff" + key + "\r\n"} {
			text, err := Open([]byte(saved), sealed)
			if err != nil || !bytes.Equal(text, read(t, "export.yaml")) {
				t.Errorf("%s format with the key %q: %v", name, saved, err)
			}
		}
	}
}

func TestAWrongKeyIsToldFromDamage(t *testing.T) {
	for name, sealed := range formats(t) {
		if _, err := Open([]byte("another"), sealed); !errors.Is(err, ErrWrongKey) {
			t.Errorf("%s format with another key: %v", name, err)
		}
		flipped := slices.Clone(sealed)
		flipped[len(flipped)-100] ^= 1
		for damage, content := range map[string][]byte{
			"a flipped bit": flipped, "a lost byte": sealed[:len(sealed)-1], "lost blocks": sealed[:len(sealed)-64],
			"only a start": sealed[:20], "nothing": nil, "a web page": []byte("<html>Access denied</html>"),
		} {
			if text, err := Open([]byte(key), content); !errors.Is(err, ErrDamaged) || text != nil {
				t.Errorf("%s format with %s: %v", name, damage, err)
			}
		}
	}
}

func TestAnEmptyKeyIsRefused(t *testing.T) {
	if _, err := Seal([]byte("\n"), func(io.Writer) error { return nil }); err == nil {
		t.Error("an archive was encrypted with an empty key")
	}
}

func TestNoArchiveIsMadeThatCouldNotBeOpened(t *testing.T) {
	_, err := Seal([]byte(key), func(out io.Writer) error {
		_, err := out.Write(make([]byte, MaxSize+1))
		return err
	})
	if !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}
