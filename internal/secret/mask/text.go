package mask

import (
	"regexp"
	"slices"
	"strings"
)

// A policy says which values of YAML text are shown.
type policy int

const (
	allButSecretKeys policy = iota
	onlyHarmlessKeys
)

// Text masks what looks like a secret in any text, such as a script or an error.
func (m *Masker) Text(text string) string {
	if m == nil || !strings.ContainsAny(text, ":= ") { // every pattern needs one of these
		return text
	}
	return m.lines(text, allButSecretKeys)
}

// lines masks text that may be YAML, line by line, and keeps its layout.
func (m *Masker) lines(text string, p policy) string {
	for _, pattern := range m.rules.multiline {
		if strings.Contains(text, "PRIVATE KEY") || strings.Contains(text, "[[") || strings.Contains(text, "[=") {
			text = m.replace(pattern, text)
		}
	}
	lines := strings.Split(text, "\n")
	// These describe the latest key, whose value may go on over the lines that are indented further.
	key, keyIndent, valueIsHidden := "", -1, false
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if p == allButSecretKeys && !namesSecret(key) && !namesSecret(line) {
			lines[i] = m.inline(line)
			continue
		}
		parts := m.rules.line.FindStringSubmatch(line)
		margin, keyWithColon, value := parts[1], parts[2], parts[4]
		underKey := len(margin) > keyIndent
		switch {
		case underKey && valueIsHidden: // more of that value, even if it looks like a key
			keyWithColon, value = "", line[len(margin):]
		case keyWithColon != "":
			key, keyIndent = parts[3], len(margin)
			valueIsHidden = value != "" && !m.shows(p, key, "")
		case !underKey:
			key, valueIsHidden = "", false
		}
		switch {
		case value == "" || m.shows(p, key, value):
			value = m.inline(value)
		case p == onlyHarmlessKeys:
			value = m.hideUnlessTrivial(value)
		default:
			value = m.hideUnlessReference(value)
		}
		lines[i] = margin + keyWithColon + value
	}
	return strings.Join(lines, "\n")
}

func (m *Masker) shows(p policy, key, value string) bool {
	if p == allButSecretKeys {
		return !m.rules.secretName.MatchString(key) || namesField(key)
	}
	hasNestedKeysOrComment := strings.ContainsAny(value, "{#")
	return m.rules.harmlessKey.MatchString(key) && !hasNestedKeysOrComment
}

// inline hides the secrets within one line.
func (m *Masker) inline(text string) string {
	var patterns []*regexp.Regexp
	if strings.Contains(text, "@") {
		patterns = m.rules.logins
	}
	if namesSecret(text) {
		patterns = slices.Concat(patterns, m.rules.inline)
	}
	for _, pattern := range patterns {
		text = m.replace(pattern, text)
	}
	return text
}

// replace hides the pattern's second group, and keeps the first and third around it.
func (m *Masker) replace(pattern *regexp.Regexp, text string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := pattern.FindStringSubmatch(match)
		if namesField(parts[1]) || strings.HasPrefix(parts[3], "@sha256:") {
			return match
		}
		return parts[1] + m.hideUnlessReference(parts[2]) + parts[3]
	})
}

// namesField reports whether text starts a message about a field, as in "spec.repositoryCredentials: has no effect".
func namesField(text string) bool {
	return strings.HasPrefix(text, "spec.") && !strings.HasSuffix(text, "=")
}
