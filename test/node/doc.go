// Package node tests Argo CD itself, in real pods that argolog made. Its tests have the build tag node,
// and "make test-node" runs them: see docs/project/testing.md.
//
// A test does what a user does, and asks Argo CD whether it worked:
//
//	func TestSomething(t *testing.T) {
//		a := install(t, `server: {replicas: 2}`)
//		app := a.deploy("shop")
//		a.change(`server: {replicas: 1}`)
//		app.release("second")
//	}
//
// Tests run one at a time, each with an instance of its own. Installing one takes a minute or two under
// emulation, so a job that only adds to a default instance belongs in TestOneInstance.
package node
