package archive

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"filippo.io/age"
	"github.com/klauspost/compress/gzip"
)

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
	ErrNoKey    = errors.New("there is neither a backup.key nor an age identity to open it with")
	ErrDamaged  = errors.New("the archive is damaged")
)

func damaged(cause error) error { return fmt.Errorf("%w: %w", ErrDamaged, cause) }

// Keys open archives.
type Keys struct {
	// firstLine is the key as openssl reads it, and passphrase the same without what an editor adds.
	firstLine, passphrase string
	identities            []age.Identity
}

// ParseKeys takes the text of backup.key and that of a file of age identities. Either may be empty.
func ParseKeys(key, identities string) (k Keys, err error) {
	k.firstLine, _, _ = strings.Cut(key, "\n")
	k.passphrase = strings.TrimSuffix(strings.TrimPrefix(k.firstLine, "\ufeff"), "\r")
	if identities != "" {
		if k.identities, err = age.ParseIdentities(strings.NewReader(strings.TrimPrefix(identities, "\ufeff"))); err != nil {
			return k, errors.New("the identity is not as age-keygen writes it: it needs a line that starts with AGE-SECRET-KEY-")
		}
	}
	if k.passphrase == "" {
		return k, nil
	}
	identity, err := age.NewScryptIdentity(k.passphrase)
	if err != nil {
		return k, err
	}
	identity.SetMaxWorkFactor(maxWorkFactor)
	k.identities = append(k.identities, identity)
	return k, nil
}

// Recipients gives those to encrypt a new archive to: the named ones or, with none, the passphrase.
// To named ones it adds an identity that only k has, so that the archive can be read back.
func (k *Keys) Recipients(named []string) ([]age.Recipient, error) {
	if len(named) == 0 {
		recipient, err := age.NewScryptRecipient(k.passphrase)
		if err != nil {
			return nil, errors.New("there is neither a backup.key nor a recipient to encrypt to")
		}
		recipient.SetWorkFactor(workFactor)
		return []age.Recipient{recipient}, nil
	}
	recipients, err := age.ParseRecipients(strings.NewReader(strings.Join(named, "\n")))
	if err != nil {
		return nil, errors.New("a recipient is not an age public key, which starts with age1") // the cause could quote a private one
	}
	if _, postQuantum := recipients[0].(*age.HybridRecipient); postQuantum { // age refuses to mix the two kinds
		own, err := age.GenerateHybridIdentity()
		if err != nil {
			return nil, err
		}
		k.identities = append(k.identities, own)
		return append(recipients, own.Recipient()), nil
	}
	own, err := age.GenerateX25519Identity()
	if err != nil {
		return nil, err
	}
	k.identities = append(k.identities, own)
	return append(recipients, own.Recipient()), nil
}

// Decrypt gives an archive's text. Damage may show only when the last of that is read.
func (k Keys) Decrypt(sealed io.Reader) (io.Reader, error) {
	if len(k.identities) == 0 {
		return nil, ErrNoKey
	}
	in := bufio.NewReader(sealed)
	start, err := in.Peek(len(agePrefix))
	switch {
	case err != nil:
		return nil, damaged(err)
	case strings.HasPrefix(string(start), opensslPrefix):
		return k.decryptOpenSSL(in)
	case string(start) != agePrefix:
		return nil, fmt.Errorf("%w, or is not a backup: it starts like neither argolog's nor argocd-operator's", ErrDamaged)
	}
	compressed, err := age.Decrypt(in, k.identities...)
	debug.FreeOSMemory() // or the heap grows to twice what scrypt took
	if errors.As(err, new(*age.NoIdentityMatchError)) {
		return nil, ErrWrongKey
	} else if err != nil {
		return nil, damaged(err)
	}
	text, err := gzip.NewReader(compressed)
	if err != nil {
		return nil, damaged(err)
	}
	return text, nil
}
