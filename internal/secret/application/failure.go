package application

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/store/record"
)

// sign is a set of phrases, in lower case, that tell the class of an error.
type sign struct {
	class   record.FailureClass
	phrases []string
}

// signs are tried in order. An error that has none is a tool's refusal of the source.
var signs = []sign{
	{record.Mistake, []string{
		"app path does not exist", "app path is not a directory", "unable to resolve '", "reference not found", "couldn't find remote ref",
		"no version for chart", "not found in index", "can not be managed when in namespaced mode", "is not managed",
		"is not signed", "could not verify commit signature", "is not permitted", "out-of-bounds symlinks",
	}},
	// What a template says may be anything, such as "a connection is refused".
	{record.Unrenderable, []string{"execution error at", "error: template:", "yaml parse error", "error: parse error", "runtime error:"}},
	{record.BadCredential, []string{
		"authentication required", "authorization failed", "authentication failed", "unauthorized", "403 forbidden", "status code 403",
		"status code: 403", "error: 403", "invalid username or", "could not read username", "access denied", "bad credentials",
		"permission denied (publickey", "unable to authenticate", "knownhosts:", "host key verification failed", "ssh: no key found",
		"asked for the client to provide credentials", "getting credentials:", "is forbidden: user", "token has expired",
	}},
	{record.BrokenTool, []string{
		"exit status 126", "exit status 127", "exit status 132", "exit status 134", "exit status 137", "exit status 139", "signal: ",
		"executable file not found", "fork/exec", "no space left on device", "read-only file system", "cannot allocate memory",
		"unknown flag", "unknown command", "timeout after", "cmp-server", "plugin sidecar failed", "cmp processing failed",
	}},
	{record.NoConnection, []string{
		"dial tcp", "connection refused", "connection reset", "i/o timeout", "no such host", "could not resolve host", "no route to host",
		"network is unreachable", "failed to connect", "context deadline exceeded", "client.timeout exceeded", "timed out",
		"code = unavailable", "code = deadlineexceeded", "x509:", "tls: failed", "error: tls:", "tls handshake",
		"ssl certificate problem", "bad gateway",
		"service unavailable", "status code: 50", "too many requests", "unable to handle the request", ": eof", "noauth", "wrongpass",
	}},
	{record.Mistake, []string{"repository not found"}},
}

// ownParts are the phrases of an error between Argo CD's own processes, which is not the fault of a repository or a cluster.
var ownParts = []string{"code = unavailable", "cmp-server", "redis: ", ":6379", "noauth", "wrongpass"}

var (
	sourcePosition = regexp.MustCompile(`for source (\d{1,4}) of \d+`)
	// boilerplate is what Argo CD puts before the error itself.
	boilerplate = regexp.MustCompile(`Failed to load (?:target|live) state: |failed to generate manifests? for source \d+ of \d+: |` +
		`error synchronizing cache state : |failed to get server version: |failed to execute helm template command: |` +
		`rpc error: code = \w+ desc = |Manifest generation error \(cached\): `)
	// command is a tool's command line, whose arguments may hold values and passwords.
	command = regexp.MustCompile("`([\\w./-]+(?: [a-z]+)?)[^`]*(?:`|$)")
	query   = regexp.MustCompile(`(://[^\s"?]*)\?[^\s"]*`)
	login   = regexp.MustCompile(`(://)[^\s"]*@`)
	// token is what follows a scheme of authorization, has the prefix of a provider's tokens, or is too long to be a word.
	token = regexp.MustCompile(`(?i:\b(bearer|basic|token|password|secret)([ =:]+["']?))[^\s"']*[\d_][^\s"']*|` +
		`\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|ASIA|eyJ)[\w.-]+|[A-Za-z0-9+_=]{28,}`)
	// varying is what differs from one try to the next.
	varying = regexp.MustCompile(`[\w-]*\d[\w-]*`)
)

// classify reads an error, and gives the position of the source that it is about.
func classify(message string) (failure record.Failure, position int) {
	const longestRead = 16 << 10
	message = message[:min(len(message), longestRead)]
	if found := sourcePosition.FindStringSubmatch(message); found != nil {
		if number, err := strconv.Atoi(found[1]); err == nil {
			position = max(number-1, 0)
		}
	}
	message = command.ReplaceAllString(message, "`$1`")
	lower := strings.ToLower(message)
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) })
	}
	failure = record.Failure{Class: record.Unrenderable, Text: Clean(message)}
	if i := slices.IndexFunc(signs, func(s sign) bool { return has(s.phrases...) }); i >= 0 {
		failure.Class = signs[i].class
	}
	switch {
	case failure.Class != record.BadCredential && failure.Class != record.NoConnection, has(ownParts...):
	case has("failed to load live state", "failed to get cluster", "cluster cache"):
		failure.Of = record.OfCluster
	default:
		failure.Of = record.OfRepository
	}
	return failure, position
}

// Clean gives one of Argo CD's errors on one short line, without what may be a credential.
func Clean(message string) string {
	const longestCleaned = 1 << 10 // far more than is kept, so that no credential is cut in two before it is found
	text := boilerplate.ReplaceAllString(command.ReplaceAllString(message, "`$1`"), "")
	text = query.ReplaceAllString(login.ReplaceAllString(text, "$1"), "$1")
	whole := len(text) <= longestCleaned
	text = token.ReplaceAllString(text[:min(len(text), longestCleaned)], "$1$2(masked)")
	text = strings.Join(strings.Fields(mask.New().Text(text)), " ")
	if half := longestWord / 2; whole && len(text) > longestWord { // the root cause comes last
		text = text[:half-len(" … ")] + " … " + text[len(text)-half:]
	}
	return word(text)
}

// Gist gives an error without its numbers, ports and temporary names, so that two tries at the same thing compare equal.
func Gist(text string) string { return varying.ReplaceAllString(text, "") }
