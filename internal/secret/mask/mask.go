// Package mask hides the secrets that resources hold inline, while still showing that they changed.
package mask

import (
	"bytes"
	"strconv"

	"github.com/argolog/argolog/store/record"
)

const maskPrefix = "(masked:"

// Masker replaces inline secrets by placeholders such as (masked:3). Equal values get
// equal numbers, so a change still shows. A number reveals nothing else about its value.
//
// In free-form places, such as variables, arguments, notification services and patches, it hides
// everything that is not known to be harmless. Elsewhere it hides private keys,
// passwords in URLs, and what follows a name such as password or token.
// A nil Masker hides nothing.
type Masker struct {
	// numbers holds the number of each hidden value, by its hash.
	numbers map[record.Hash]int
	// replacements counts the values hidden, repeats included.
	replacements int
	rules        *rules
	// onHide, if it is not nil, is told each value that is hidden.
	onHide func(string)
}

// New starts numbering at one.
func New() *Masker {
	return &Masker{numbers: map[record.Hash]int{}, rules: compiledRules()}
}

// Count is the number of different values hidden so far.
func (m *Masker) Count() int {
	if m == nil {
		return 0
	}
	return len(m.numbers)
}

// Masked reports whether a document holds a placeholder.
func Masked(document []byte) bool { return bytes.Contains(document, []byte(maskPrefix)) }

func (m *Masker) hide(value string) string {
	if m.rules.placeholder.MatchString(value) {
		return value
	}
	if m.onHide != nil {
		m.onHide(value)
	}
	m.replacements++
	key := record.Sum([]byte(value))
	if m.numbers[key] == 0 {
		m.numbers[key] = len(m.numbers) + 1
	}
	return maskPrefix + strconv.Itoa(m.numbers[key]) + ")"
}

// hideUnlessReference keeps a value that only points at a secret, such as $oidc.secret, or cannot be one, such as true.
func (m *Masker) hideUnlessReference(text string) string {
	if m.rules.reference.MatchString(text) || m.rules.commandOrPath.MatchString(text) {
		return text
	}
	return m.hide(text)
}

// hideUnlessTrivial is for free-form places. It keeps only a reference, and what is too simple to be a secret.
func (m *Masker) hideUnlessTrivial(text string) string {
	if m.rules.reference.MatchString(text) || m.rules.numberOrDuration.MatchString(text) {
		return text
	}
	return m.hide(text)
}
