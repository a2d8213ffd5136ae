package checks

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template/parse"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// functionNames are those of Go's templates, and those of the sprig library that the notifications controller keeps.
//
//go:embed functions.txt
var functionNames string

var (
	templateFunctions = sync.OnceValue(func() map[string]any {
		functions := map[string]any{}
		for name := range strings.FieldsSeq(functionNames) {
			functions[name] = true
		}
		return functions
	})
	serviceReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$([\w-]+)`) })
)

func serviceTypes() []string {
	return []string{
		"alertmanager", "awssqs", "email", "gcppubsub", "github", "googlechat", "grafana", "mattermost", "nats", "newrelic", "opsgenie",
		"pagerduty", "pagerdutyv2", "pushover", "rocketchat", "slack", "teams", "teams-workflows", "telegram", "webex", "webhook",
	}
}

// notificationCheck checks one key of argocd-notifications-cm.
type notificationCheck struct {
	site
	// names holds the names that are defined, for each of template, trigger and service.
	names map[string][]string
}

func (r *run) checkNotifications() {
	data := r.settings.ConfigMaps[argocd.NotificationsConfigMap]
	keys := slices.Sorted(maps.Keys(data))
	names := map[string][]string{}
	for _, key := range keys {
		kind, name, _ := strings.Cut(key, ".")
		if kind == "service" {
			name = key[strings.LastIndex(key, ".")+1:]
		}
		names[kind] = append(names[kind], name)
	}
	for _, key := range keys {
		n := notificationCheck{r.key(argocd.NotificationsConfigMap, key), names}
		switch kind, name, _ := strings.Cut(key, "."); {
		case !n.fromUser():
		case kind == "trigger" && name != "":
			n.checkTrigger(data[key])
		case kind == "template" && name != "":
			n.checkTemplate(data[key])
		case kind == "service" && name != "":
			n.checkService(name, data[key])
		case kind == "defaultTriggers":
			n.checkDefined("trigger", n.decode(data[key], &[]string{}))
		case key == "subscriptions":
			n.checkSubscriptions(data[key])
		case key == "context":
			n.decode(data[key], &map[string]string{})
		default:
			n.reportf(UnknownKey, 0, "the notifications controller does not read this key; start it with trigger., template. or service.")
		}
	}
}

func (n notificationCheck) checkDefined(kind string, list *yaml.Node) {
	for _, item := range yamltext.Items(list) {
		name := textOf(item)
		if kind == "service" { // a recipient is SERVICE:TARGET
			name, _, _ = strings.Cut(name, ":")
		}
		if !slices.Contains(n.names[kind], name) {
			n.reportf(NotificationName, item.Line, "there is no %s %s%s", kind, quote(name), suggest(name, n.names[kind]))
		}
	}
}

func (n notificationCheck) checkTrigger(text string) {
	root := n.decode(text, &[]struct {
		When        string   `json:"when"`
		Send        []string `json:"send"`
		OncePer     string   `json:"oncePer"`
		Description string   `json:"description"`
	}{})
	for _, condition := range yamltext.Items(root) {
		for _, key := range []string{"when", "oncePer"} {
			expression := yamltext.Child(condition, key)
			if fault := expressionFault(textOf(expression)); fault != "" {
				n.reportf(NotificationSyntax, expression.Line, "the expression of %s does not parse: %s", key, fault)
			}
		}
		n.checkDefined("template", yamltext.Child(condition, "send"))
	}
}

func (n notificationCheck) checkTemplate(text string) {
	root := n.decodeLoosely(text, &struct{ Message string }{})
	known := append(serviceTypes(), "message")
	for key, value := range yamltext.Entries(root) {
		if !slices.Contains(known, strings.ToLower(key.Value)) {
			n.reportf(UnknownField, key.Line, "the notifications controller ignores the key %s%s", quote(key.Value), suggest(key.Value, known))
			continue
		}
		for node := range yamltext.Walk(value) {
			n.inside(node).checkGoTemplate(node.Value)
		}
	}
}

func (s site) checkGoTemplate(text string) {
	if !strings.Contains(text, "{{") || len(text) > maxParsed {
		return
	}
	if _, err := parse.Parse("text", text, "", "", templateFunctions()); err != nil {
		line, reason := 0, err.Error()
		if _, unlocated := fmt.Sscanf(reason, "template: text:%d:", &line); unlocated == nil {
			reason, _, _ = strings.Cut(strings.SplitN(reason, ": ", 3)[2], " started at ")
		}
		s.reportf(NotificationSyntax, line, "the template does not parse: %s", reason)
	}
}

func (n notificationCheck) checkService(name, text string) {
	parts := strings.Split(name, ".")
	switch suggestion := suggest(parts[0], serviceTypes()); {
	case len(parts) > 2:
		n.reportf(NotificationSyntax, 0, "the key must be service.TYPE or service.TYPE.NAME, with no other dots")
	case !slices.Contains(serviceTypes(), parts[0]):
		n.reportf(NotificationName, 0, "there is no type of service %s%s", quote(parts[0]), suggestion)
	}
	root := n.decodeLoosely(text, &map[string]any{})
	for node := range yamltext.Walk(root) {
		for _, reference := range serviceReference().FindAllStringSubmatch(node.Value, -1) {
			n.checkSharedSecret(NotificationsKey, node.Line, argocd.NotificationsSecret, reference[1])
		}
	}
}

func (n notificationCheck) checkSubscriptions(text string) {
	root := n.decode(text, &[]struct {
		Recipients []string `json:"recipients"`
		Triggers   []string `json:"triggers"`
		Selector   string   `json:"selector"`
	}{})
	for _, subscription := range yamltext.Items(root) {
		n.checkDefined("trigger", yamltext.Child(subscription, "triggers"))
		n.checkDefined("service", yamltext.Child(subscription, "recipients"))
		selector := yamltext.Child(subscription, "selector")
		if _, err := labels.Parse(textOf(selector)); err != nil {
			n.reportf(NotificationSyntax, selector.Line, "the selector is not a label selector such as team=shop")
		}
	}
}
