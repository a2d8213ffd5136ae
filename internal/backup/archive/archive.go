// Package archive encrypts and decrypts backups.
//
// An archive is YAML documents, compressed with gzip and encrypted by age with a passphrase, so those two programs
// can open it without argolog. The archives of argocd-operator's tool can be read too.
package archive

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"filippo.io/age"
)

// MaxSize limits an archive's YAML, which a restore holds in memory.
const MaxSize = 512 << 20

const (
	agePrefix = "age-encryption.org/"
	// workFactor makes scrypt use 64 MiB. age's default needs 256 MiB, which is much for a small pod.
	workFactor = 16
	// maxWorkFactor accepts that default, for an archive that someone has encrypted again with age itself.
	maxWorkFactor = 18
)

// The reasons for which an archive cannot be opened.
var (
	ErrWrongKey = errors.New("the key is not the one that the archive was encrypted with")
	ErrDamaged  = errors.New("the archive is damaged")
	errTooLarge = fmt.Errorf("the archive holds more than the limit of %d MiB", MaxSize>>20)
)

// passphrase returns the first line of a key, as argocd-operator's tool reads it. A final line break thus makes no difference.
func passphrase(key []byte) (string, error) {
	line, _, _ := strings.Cut(strings.TrimPrefix(string(key), "\ufeff"), "\n")
	line = strings.TrimSuffix(line, "\r")
	if line == "" {
		return "", errors.New("the key is empty")
	}
	return line, nil
}

// Seal compresses and encrypts the YAML that write produces.
func Seal(key []byte, write func(io.Writer) error) ([]byte, error) {
	phrase, err := passphrase(key)
	if err != nil {
		return nil, err
	}
	recipient, err := age.NewScryptRecipient(phrase)
	if err != nil {
		return nil, err
	}
	recipient.SetWorkFactor(workFactor)
	var sealed bytes.Buffer
	encrypted, err := age.Encrypt(&sealed, recipient)
	if err != nil {
		return nil, fmt.Errorf("encrypt the archive: %w", err)
	}
	compressed := gzip.NewWriter(encrypted)
	if err := write(&limitedWriter{compressed, MaxSize}); err != nil {
		return nil, err
	}
	err = errors.Join(compressed.Close(), encrypted.Close())
	return sealed.Bytes(), err
}

// limitedWriter refuses to make an archive that Open would refuse to read.
type limitedWriter struct {
	io.Writer
	left int
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	w.left -= len(p)
	if w.left < 0 {
		return 0, errTooLarge
	}
	return w.Writer.Write(p)
}

// Open returns an archive's YAML, and only after all of it has been decrypted.
func Open(key, sealed []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(sealed, []byte(agePrefix)):
		return openAge(key, sealed)
	case bytes.HasPrefix(sealed, []byte(opensslPrefix)):
		return openOpenSSL(key, sealed)
	}
	return nil, fmt.Errorf("%w, or is not a backup: it starts like neither argolog's nor argocd-operator's", ErrDamaged)
}

// NeedsOtherKey reports whether an archive was encrypted with another key. Of argolog's own it reads only the header.
func NeedsOtherKey(key, sealed []byte) bool {
	var err error
	if bytes.HasPrefix(sealed, []byte(agePrefix)) {
		_, err = decryptAge(key, sealed)
	} else {
		_, err = Open(key, sealed)
	}
	return errors.Is(err, ErrWrongKey)
}

func decryptAge(key, sealed []byte) (io.Reader, error) {
	phrase, err := passphrase(key)
	if err != nil {
		return nil, err
	}
	identity, err := age.NewScryptIdentity(phrase)
	if err != nil {
		return nil, err
	}
	identity.SetMaxWorkFactor(maxWorkFactor)
	decrypted, err := age.Decrypt(bytes.NewReader(sealed), identity)
	if _, wrongKey := errors.AsType[*age.NoIdentityMatchError](err); wrongKey {
		return nil, ErrWrongKey
	}
	if err != nil {
		return nil, damaged(err)
	}
	return decrypted, nil
}

func openAge(key, sealed []byte) ([]byte, error) {
	decrypted, err := decryptAge(key, sealed)
	if err != nil {
		return nil, err
	}
	decompressed, err := gzip.NewReader(decrypted)
	if err != nil {
		return nil, damaged(err)
	}
	text, err := io.ReadAll(io.LimitReader(decompressed, MaxSize+1))
	if err != nil {
		return nil, damaged(err)
	}
	if len(text) > MaxSize {
		return nil, errTooLarge
	}
	return text, nil
}

func damaged(cause error) error { return fmt.Errorf("%w: %w", ErrDamaged, cause) }
