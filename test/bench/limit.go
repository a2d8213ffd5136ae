package main

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"time"

	"golang.org/x/crypto/bcrypt"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
)

// senders is how many requests the bare client has in flight.
const senders = 16

// manifest is an object as its creator sent it.
type manifest struct {
	kind     *kinds.Kind
	document []byte
}

// keep reads back what argolog created in a namespace.
func (r *run) keep(namespace string) {
	if r.contender != argolog {
		return
	}
	var manifests []manifest
	for _, request := range created(r.Requests()) {
		if request.Namespace != namespace {
			continue
		}
		object := r.In(namespace).Get(request.Resource + "/" + request.Name)
		for _, path := range [][]string{
			{"status"}, {"metadata", "uid"}, {"metadata", "resourceVersion"}, {"metadata", "managedFields"}, {"spec", "clusterIPs"},
		} {
			unstructured.RemoveNestedField(object.Object, path...)
		}
		if object.Field("{.spec.clusterIP}") != "None" {
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
		}
		document, err := object.MarshalJSON()
		r.Must(err)
		manifests = append(manifests, manifest{kinds.Get(object.GetKind()), document})
	}
	r.sent[namespace] = manifests
}

// makeCredentials does the work that no operator can avoid for an instance: it hashes the admin password, and makes the server's key.
func (r *run) makeCredentials(int) {
	_, hashErr := bcrypt.GenerateFromPassword([]byte(rand.Text()), bcrypt.DefaultCost)
	_, keyErr := rsa.GenerateKey(rand.Reader, 2048)
	r.Must(errors.Join(hashErr, keyErr))
}

// sendAgain is the limit: no watching, planning or logging, only the credentials and a create for each object.
func (r *run) sendAgain() {
	client, err := kube.New(r.Operator.User.Config)
	r.Must(err)
	timed := func(name string, n int, namespace func(int) string, first func(int)) {
		model := r.sent[namespace(0)]
		objects := r.copies(model, n, namespace)
		start := time.Now()
		r.each(senders, n, func(i int) {
			first(i)
			for j, m := range model {
				_, err := client.Create(r.Context, m.kind, objects[i*len(model)+j], false)
				r.Must(err)
			}
		})
		r.note(name+".seconds", time.Since(start).Seconds())
	}
	r.addInstances(r.Instances)
	timed("install", r.Instances, team, r.makeCredentials)
	timed("namespaces", r.Namespaces, app, r.addManagedNamespace)
}

// copies decodes the first namespace's objects for each of n namespaces.
func (r *run) copies(model []manifest, n int, namespace func(int) string) (objects []kinds.Object) {
	for i := range n {
		for _, m := range model {
			object, err := m.kind.Decode(bytes.ReplaceAll(m.document, []byte(namespace(0)), []byte(namespace(i))))
			r.Must(err)
			objects = append(objects, object)
		}
	}
	return objects
}
