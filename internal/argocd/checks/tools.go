package checks

import (
	"crypto/x509"
	"encoding/pem"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
)

// buildFlags has the flags of Kustomize 5's build, and whether each takes a value.
func buildFlags() map[string]bool {
	return map[string]bool{
		"--as-current-user": false, "--enable-alpha-plugins": false, "--enable-exec": false, "--enable-helm": false,
		"--enable-managedby-label": false, "--enable-star": false, "--helm-debug": false, "--network": false, "--stack-trace": false,
		"--env": true, "-e": true, "--helm-api-versions": true, "--helm-command": true, "--helm-kube-version": true,
		"--load-restrictor": true, "--mount": true, "--network-name": true, "--output": true, "-o": true, "--reorder": true,
	}
}

// checkBuildOptions splits the text as Argo CD does, at spaces and with no quoting.
func (s site) checkBuildOptions(text string) {
	const fails = "every build with Kustomize fails, because "
	flags, args := buildFlags(), strings.Fields(text)
	for i := 0; i < len(args); i++ {
		name, value, inline := strings.Cut(args[i], "=")
		takesValue, known := flags[name]
		if !inline && (takesValue || !known) && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		restrictors := []string{"LoadRestrictionsNone", "LoadRestrictionsRootOnly"}
		switch {
		case !strings.HasPrefix(name, "-"):
			s.reportf(ToolValue, 0, fails+"a word is neither a flag nor its value; use no quotes, and give true or false only after =")
			return
		case !known:
			s.reportf(ToolValue, 0, fails+"it has no flag %s%s", quote(name),
				suggest(strings.ReplaceAll(name, "_", "-"), slices.Sorted(maps.Keys(flags))))
		case takesValue && value == "" && !inline:
			s.reportf(ToolValue, 0, fails+"%s needs a value", name)
		case name == "--load-restrictor" && !slices.Contains(restrictors, value):
			s.reportf(ToolValue, 0, fails+"--load-restrictor takes %s", strings.Join(restrictors, " or "))
		}
	}
}

// checkTrust checks the host keys and certificates that Git's clients read.
func (r *run) checkTrust() {
	certificates := r.settings.ConfigMaps[argocd.TLSCertsConfigMap]
	for _, host := range slices.Sorted(maps.Keys(certificates)) {
		r.key(argocd.TLSCertsConfigMap, host).checkCertificates(0, "the value", certificates[host])
	}
	at := r.key(argocd.KnownHostsConfigMap, argocd.KnownHostsKey)
	if !at.fromUser() {
		return
	}
	for line := range strings.Lines(r.settings.ConfigMaps[argocd.KnownHostsConfigMap][argocd.KnownHostsKey]) {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		if strings.HasPrefix(fields[0], "@") && len(fields) > 1 { // a marker
			fields = fields[1:]
		}
		if _, _, _, _, _, err := ssh.ParseKnownHosts([]byte(strings.Join(fields[:min(len(fields), 3)], " "))); err != nil {
			at.reportf(ToolValue, 0, "SSH cannot read the line that starts with %s; write HOST TYPE KEY on one line, as ssh-keyscan does",
				quote(fields[0][:min(len(fields[0]), 40)]))
			return
		}
	}
}

func (s site) checkCertificates(line int, what, text string) {
	var found, broken int
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if _, err := x509.ParseCertificate(block.Bytes); err == nil {
			found++
		} else if block.Type == "CERTIFICATE" {
			broken++
		}
	}
	if found == 0 || broken > 0 {
		s.reportf(ToolValue, line, "%s is not a certificate that can be read; give it as PEM with its line breaks, and not in base64", what)
	}
}

var (
	goBytes  = regexp.MustCompile(`^(off|\d+([KMGT]i)?B|\d+)$`)
	goNumber = regexp.MustCompile(`^-?\d+$`)
	quantity = regexp.MustCompile(`^\+?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?$`)
)

// checkGoVariable checks a variable that Go's runtime reads.
func (s site) checkGoVariable(variable corev1.EnvVar) {
	if from := variable.ValueFrom; variable.Name == "GOMEMLIMIT" && from != nil && from.ResourceFieldRef != nil {
		if unit := from.ResourceFieldRef.Divisor; unit.CmpInt64(1) > 0 {
			s.reportf(ToolValue, 0, "Go reads GOMEMLIMIT as bytes, so the divisor %s leaves it no memory; use 1", unit.String())
		}
	}
	switch value := variable.Value; {
	case value == "" || strings.Contains(value, "$("):
	case variable.Name == "GOMEMLIMIT" && !goBytes.MatchString(value):
		s.reportf(UnreadableValue, 0, "Go does not start with GOMEMLIMIT=%s; give a whole number with B, KiB, MiB or GiB", quote(value))
	case (variable.Name == "GOMAXPROCS" || (variable.Name == "GOGC" && value != "off")) && !goNumber.MatchString(value):
		s.reportf(ToolValue, 0, "Go ignores %s=%s; give a whole number", variable.Name, quote(value))
	}
}

// takesQuantity reports whether the repo server reads a flag as Kubernetes reads sizes.
func takesQuantity(flag string) bool {
	return slices.Contains([]string{
		"--max-combined-directory-manifests-size", "--streamed-manifest-max-tar-size", "--streamed-manifest-max-extracted-size",
		"--helm-manifest-max-extracted-size", "--oci-manifest-max-extracted-size", "--helm-registry-max-index-size",
	}, flag)
}
