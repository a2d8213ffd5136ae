package archive

import (
	"bufio"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"io"
)

// argocd-operator's tool runs "openssl enc -aes-256-cbc -pbkdf2", which writes this prefix, a salt and the ciphertext.
const (
	opensslPrefix     = "Salted__"
	opensslSaltSize   = 8
	opensslIterations = 10000
	aes256KeySize     = 32
)

var errCutShort = errors.New("it is cut short")

// decryptOpenSSL has to judge by the text, because this format has no checksum. With the wrong key, not even the first block is text.
func (k Keys) decryptOpenSSL(in *bufio.Reader) (io.Reader, error) {
	var start [len(opensslPrefix) + opensslSaltSize + aes.BlockSize]byte
	if _, err := io.ReadFull(in, start[:]); err != nil {
		return nil, damaged(errCutShort)
	}
	salt, first := start[len(opensslPrefix):][:opensslSaltSize], start[len(start)-aes.BlockSize:]
	for _, phrase := range []string{k.firstLine, k.passphrase} {
		keyAndIV, err := pbkdf2.Key(sha256.New, phrase, salt, opensslIterations, aes256KeySize+aes.BlockSize)
		if err != nil {
			return nil, err
		}
		block, err := aes.NewCipher(keyAndIV[:aes256KeySize])
		if err != nil {
			return nil, err
		}
		r := &cbcReader{in: in, mode: cipher.NewCBCDecrypter(block, keyAndIV[aes256KeySize:])} //nolint:gosec // the IV comes from the salt
		if r.mode.CryptBlocks(r.held[:], first); isPrintableASCII(r.held[:]) {
			return r, nil
		}
	}
	return nil, ErrWrongKey
}

// cbcReader holds one block back, because the last one ends in PKCS #7 padding.
type cbcReader struct {
	in    io.Reader
	mode  cipher.BlockMode
	held  [aes.BlockSize]byte
	ready bytes.Buffer
	ended bool
}

func (r *cbcReader) Read(p []byte) (int, error) {
	for !r.ended && r.ready.Len() < len(p) {
		text := r.held
		_, err := io.ReadFull(r.in, r.held[:])
		if err == nil {
			r.mode.CryptBlocks(r.held[:], r.held[:])
			r.ready.Write(text[:])
			continue
		}
		padding := text[len(text)-1]
		rest, padded := bytes.CutSuffix(text[:], bytes.Repeat([]byte{padding}, int(padding)))
		if !errors.Is(err, io.EOF) || padding == 0 || !padded {
			return 0, errCutShort
		}
		r.ready.Write(rest)
		r.ended = true
	}
	return r.ready.Read(p)
}

func isPrintableASCII(text []byte) bool {
	return !bytes.ContainsFunc(text, func(r rune) bool {
		isSpace := r == '\n' || r == '\r' || r == '\t'
		return !isSpace && (r < ' ' || r > '~')
	})
}
