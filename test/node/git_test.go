//go:build node

package node

import (
	"crypto/rand"
	"net"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// serve runs a web server that pods can reach, until the test ends. It gives the server's URL.
func (a *instance) serve(handler http.Handler) string {
	a.t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(suite.host, "0"))
	a.Must(err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	server.Start()
	a.t.Cleanup(server.Close)
	return server.URL
}

// repository is a Git repository that is served over HTTP, behind a password.
type repository struct {
	a                  *instance
	dir, url, password string
}

func (a *instance) newRepository() *repository {
	a.t.Helper()
	git, err := exec.LookPath("git")
	a.Must(err)
	r := &repository{a: a, dir: filepath.Join(a.t.TempDir(), "apps"), password: rand.Text()}
	a.Must(os.Mkdir(r.dir, 0o750))
	backend := &cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_HTTP_EXPORT_ALL=1", "GIT_PROJECT_ROOT=" + filepath.Dir(r.dir)},
	}
	r.url = a.serve(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password != r.password {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, request)
	})) + "/apps"
	r.git("init", "--initial-branch=main")
	r.commit("README", "The test's applications.")
	return r
}

// addCommand is how a user gives the repository to Argo CD, which then tries it through the repo server.
func (r *repository) addCommand() []string {
	return []string{"repo", "add", r.url, "--username", "test", "--password", r.password, "--upsert"}
}

// commit writes a file, and gives the new revision.
func (r *repository) commit(path, content string) string {
	r.a.t.Helper()
	path = filepath.Join(r.dir, path)
	r.a.Must(os.MkdirAll(filepath.Dir(path), 0o750))
	r.a.Must(os.WriteFile(path, []byte(content), 0o600))
	r.git("add", ".")
	r.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message", "Change a file")
	return r.git("rev-parse", "HEAD")
}

func (r *repository) git(args ...string) string {
	r.a.t.Helper()
	result := suite.cluster.Run(r.a.t.Context(), "", nil, append([]string{"git", "-C", r.dir}, args...)...)
	r.a.Must(result.Err())
	return strings.TrimSpace(result.Stdout)
}
