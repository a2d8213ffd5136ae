package archive

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"strings"
	"unicode/utf8"
)

// argocd-operator's tool runs "openssl enc -aes-256-cbc -pbkdf2", which writes this prefix, a salt and the ciphertext.
const (
	opensslPrefix     = "Salted__"
	opensslSaltSize   = 8
	opensslIterations = 10000
	aes256KeySize     = 32
)

// openOpenSSL has to judge by the text, because this format has no checksum. With the
// wrong key not even the first block is text. With the right one, only damaged blocks are not.
func openOpenSSL(key, sealed []byte) ([]byte, error) {
	body := sealed[len(opensslPrefix):]
	if len(body) < opensslSaltSize+aes.BlockSize || (len(body)-opensslSaltSize)%aes.BlockSize != 0 {
		return nil, damaged(errors.New("it is cut short"))
	}
	salt, ciphertext := body[:opensslSaltSize], body[opensslSaltSize:]
	cleaned, err := passphrase(key)
	if err != nil {
		return nil, err
	}
	asOpenSSLReadsIt, _, _ := strings.Cut(string(key), "\n") // a carriage return stays part of the key
	for _, phrase := range []string{asOpenSSLReadsIt, cleaned} {
		text, err := decryptCBC(phrase, salt, ciphertext)
		if err != nil {
			return nil, err
		}
		if isPrintableASCII(text[:aes.BlockSize]) {
			return unpadText(text)
		}
	}
	return nil, ErrWrongKey
}

func decryptCBC(phrase string, salt, ciphertext []byte) ([]byte, error) {
	keyAndIV, err := pbkdf2.Key(sha256.New, phrase, salt, opensslIterations, aes256KeySize+aes.BlockSize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(keyAndIV[:aes256KeySize])
	if err != nil {
		return nil, err
	}
	text := make([]byte, len(ciphertext))
	cipher.NewCBCDecrypter(block, keyAndIV[aes256KeySize:]).CryptBlocks(text, ciphertext) //nolint:gosec // the IV comes from the salt
	return text, nil
}

// unpadText removes PKCS #7 padding, and checks that the rest is the text of a whole export.
func unpadText(padded []byte) ([]byte, error) {
	last := padded[len(padded)-1]
	text, padIsWhole := bytes.CutSuffix(padded, bytes.Repeat([]byte{last}, int(last)))
	if last == 0 || last > aes.BlockSize || !padIsWhole {
		return nil, damaged(errors.New("it is cut short"))
	}
	if !utf8.Valid(text) {
		return nil, damaged(errors.New("part of it does not decrypt to text"))
	}
	return text, nil
}

func isPrintableASCII(text []byte) bool {
	return !bytes.ContainsFunc(text, func(r rune) bool {
		isSpace := r == '\n' || r == '\r' || r == '\t'
		return !isSpace && (r < ' ' || r > '~')
	})
}
