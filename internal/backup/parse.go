package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/object/kinds"
)

// savedObjects are the objects of an archive that a restore writes.
type savedObjects struct {
	// byKind holds manifests as JSON, which takes a fraction of the memory of decoded ones.
	byKind map[string][][]byte
	// argoSecret holds argocd-secret, which is not in byKind.
	argoSecret       [][]byte
	hasAdminPassword bool
	count            int
	// leftOut names the objects in namespaces that this instance cannot use.
	leftOut []string
}

func (s *savedObjects) add(object *unstructured.Unstructured, manifest []byte) {
	s.count++
	if isArgoSecret(object) {
		s.argoSecret = append(s.argoSecret, manifest)
		return
	}
	s.byKind[object.GetKind()] = append(s.byKind[object.GetKind()], manifest)
}

// stages returns the manifests in groups that are written one after another. argocd-secret follows the other Secrets,
// because the operator answers a new password or token in those by writing to it. That must not undo its restore.
func (s *savedObjects) stages() (stages [][][]byte) {
	for _, kind := range savedKinds() {
		stages = append(stages, s.byKind[kind])
		if kind == kinds.Secret {
			stages = append(stages, s.argoSecret)
		}
	}
	return stages
}

// parse reads argolog's archives and argocd-operator's alike: both hold what "argocd admin export" prints, or more.
func (r *Restore) parse(text []byte) (*savedObjects, error) {
	saved := &savedObjects{byKind: map[string][][]byte{}}
	documents := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(text)))
	for number := 1; ; number++ {
		object, err := nextObject(documents)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			// The parser's message could quote a secret.
			return nil, fmt.Errorf("%w: document %d is not a Kubernetes object", archive.ErrDamaged, number)
		}
		if object == nil || !isRestored(object) {
			continue
		}
		if !r.place(object) {
			saved.leftOut = append(saved.leftOut, fmt.Sprintf("%s %s/%s", object.GetKind(), object.GetNamespace(), object.GetName()))
			continue
		}
		manifest, err := object.MarshalJSON()
		if err != nil {
			return nil, err
		}
		saved.add(object, manifest)
		if object.GetKind() == kinds.Secret && object.GetName() == r.AdminSecret {
			password, _, _ := unstructured.NestedString(object.Object, "data", "admin.password")
			saved.hasAdminPassword = password != ""
		}
	}
	if saved.count == 0 {
		return nil, errors.New("the archive holds nothing of Argo CD's")
	}
	return saved, nil
}

// nextObject returns nil for an empty document.
func nextObject(documents *utilyaml.YAMLReader) (*unstructured.Unstructured, error) {
	document, err := documents.Read()
	if err != nil {
		return nil, err
	}
	manifest, err := yaml.YAMLToJSON(document)
	if err != nil || string(manifest) == "null" {
		return nil, err
	}
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(manifest); err != nil {
		return nil, err
	}
	if object.GetName() == "" {
		return nil, errors.New("no name")
	}
	return object, nil
}

// isRestored leaves out what the new instance makes from its own spec.
func isRestored(object *unstructured.Unstructured) bool {
	kind := object.GetKind()
	if !slices.Contains(savedKinds(), kind) {
		return false
	}
	comesFromSpec := kind == kinds.ConfigMap && object.GetName() == argoConfig
	return !comesFromSpec && belongsInBackup(object)
}

// place gives an object the namespace and name that it has in this instance, or reports that it has no place there.
func (r *Restore) place(object *unstructured.Unstructured) bool {
	makePortable(object, "")
	namespace := cmp.Or(object.GetNamespace(), r.Namespace)
	object.SetNamespace(namespace)
	if object.GetAnnotations()[adminAnnotation] != "" {
		object.SetName(r.AdminSecret)
		object.SetAnnotations(nil)
	}
	inSourceNamespace := allowedInSourceNamespaces(object.GetKind()) && slices.Contains(r.SourceNamespaces, namespace)
	return namespace == r.Namespace || inSourceNamespace
}
