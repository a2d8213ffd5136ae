package storage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/argolog/argolog/planners/backupjob"
)

// exitNoFolder is rclone's exit code for a bucket or folder that does not exist.
const exitNoFolder = 3

// bucket runs rclone. Credentials go in its environment, never in its arguments.
type bucket struct {
	// kind is rclone's name for the backend, and path is the bucket with a folder in it.
	kind, path string
	// settings are rclone's variables, without their prefix RCLONE_.
	settings map[string]string
	// skipCreation is the flag that stops an upload from trying to create the bucket, which few accounts may do.
	skipCreation string
}

// secret is a mounted Secret.
type secret string

// file is empty for a missing key.
func (s secret) file(key string) string {
	if !s.has(key) {
		return ""
	}
	return filepath.Join(string(s), key)
}

// value is empty for a missing key. It drops what an editor or echo adds around the text.
func (s secret) value(key string) string {
	content, _ := os.ReadFile(filepath.Join(string(s), key)) //nolint:errcheck // one that cannot be read is reported as missing
	return strings.TrimSpace(strings.TrimPrefix(string(content), "\ufeff"))
}

func (s secret) has(key string) bool { return s.value(key) != "" }

func openBucket(o Options) (Storage, error) {
	s := secret(o.SecretDir)
	if missing := backupjob.MissingCredentials(o.Backend, o.WorkloadIdentity, s.has); len(missing) > 0 {
		return nil, fmt.Errorf("the export's Secret lacks %s", strings.Join(missing, ", "))
	}
	var b *bucket
	switch o.Backend {
	case backupjob.AWS:
		b = s3(s)
	case backupjob.Azure:
		b = azure(s)
	default:
		b = gcs(s)
	}
	if !backupjob.ValidPath(b.path) {
		return nil, fmt.Errorf("%q is not the name of a bucket or container; give the name alone, with no scheme", b.path)
	}
	b.path = path.Join(b.path, o.Path)
	if o.WorkloadIdentity { // keys in the Secret still win
		b.settings[strings.ToUpper(b.kind)+"_ENV_AUTH"] = "true"
	}
	b.settings["CA_CERT"] = s.file(backupjob.StorageCA)
	return b, nil
}

func s3(s secret) *bucket {
	provider := "AWS"
	if s.has(backupjob.AWSEndpoint) {
		provider = "Other"
	}
	return &bucket{kind: "s3", path: s.value(backupjob.AWSBucket), skipCreation: "--s3-no-check-bucket", settings: map[string]string{
		"S3_PROVIDER":          provider,
		"S3_ENDPOINT":          s.value(backupjob.AWSEndpoint),
		"S3_REGION":            cmp.Or(s.value(backupjob.AWSRegion), "us-east-1"),
		"S3_ACCESS_KEY_ID":     s.value(backupjob.AWSKeyID),
		"S3_SECRET_ACCESS_KEY": s.value(backupjob.AWSAccessKey),
		// AWS wants a new bucket's region repeated here, but refuses us-east-1.
		"S3_LOCATION_CONSTRAINT": strings.TrimPrefix(s.value(backupjob.AWSRegion), "us-east-1"),
	}}
}

func azure(s secret) *bucket {
	settings := map[string]string{
		"AZUREBLOB_ACCOUNT":  s.value(backupjob.AzureAccount),
		"AZUREBLOB_ENDPOINT": s.value(backupjob.AzureEndpoint),
	}
	if s.has(backupjob.AzureAccountKey) {
		settings["AZUREBLOB_KEY"] = s.value(backupjob.AzureAccountKey)
	} else {
		settings["AZUREBLOB_TENANT"] = s.value(backupjob.AzureTenant)
		settings["AZUREBLOB_CLIENT_ID"] = s.value(backupjob.AzureClientID)
		settings["AZUREBLOB_CLIENT_CERTIFICATE_PATH"] = s.file(backupjob.AzureCertificate)
	}
	return &bucket{
		kind: "azureblob", path: s.value(backupjob.AzureContainer), skipCreation: "--azureblob-no-check-container", settings: settings,
	}
}

func gcs(s secret) *bucket {
	return &bucket{kind: "gcs", path: s.value(backupjob.GCPBucket), skipCreation: "--gcs-no-check-bucket", settings: map[string]string{
		"GCS_SERVICE_ACCOUNT_FILE": s.file(backupjob.GCPKeyFile),
		"GCS_PROJECT_NUMBER":       s.value(backupjob.GCPProject), // which may be the project's ID
		"GCS_ENDPOINT":             s.value(backupjob.GCPEndpoint),
		"GCS_BUCKET_POLICY_ONLY":   "true",
	}}
}

func (b *bucket) String() string { return "the bucket " + b.path }

// remote is rclone's name for a file or, with "", for the folder.
// The folder's final slash spares a HEAD request, whose errors give no reason.
func (b *bucket) remote(name string) string { return ":" + b.kind + ":" + b.path + "/" + name }

func (b *bucket) List(ctx context.Context) ([]string, error) {
	names, _, err := b.list(ctx)
	return names, err
}

func (b *bucket) list(ctx context.Context) (names []string, exists bool, err error) {
	var output strings.Builder
	err = b.rclone(ctx, &output, "lsf", "--files-only", b.remote(""))
	if failure, ok := errors.AsType[*rcloneError](err); ok && failure.code == exitNoFolder {
		return nil, false, nil
	}
	return strings.FieldsFunc(output.String(), func(r rune) bool { return r == '\n' }), true, err
}

func (b *bucket) Read(ctx context.Context, name string, use func(io.Reader) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	content, out := io.Pipe()
	defer content.Close() //nolint:errcheck // it was only read
	ended := make(chan error, 1)
	go func() {
		err := b.rclone(ctx, out, "cat", b.remote(name))
		ended <- err
		out.CloseWithError(err)
	}()
	err := use(content)
	select {
	case failure := <-ended: // which use may have taken for damage
		return cmp.Or(failure, err)
	default:
		return err
	}
}

func (b *bucket) Write(ctx context.Context, name string, content io.Reader) (int64, error) {
	// From a file, rclone knows the size, can try again, and never takes a failed read for the end.
	temp, err := os.CreateTemp("", "argolog-")
	if err != nil {
		return 0, err
	}
	defer os.Remove(temp.Name()) //nolint:errcheck // a leftover temporary file is no failure
	size, err := io.Copy(temp, content)
	if err := errors.Join(err, temp.Close()); err != nil {
		return 0, err
	}
	_, exists, err := b.list(ctx)
	if err == nil && !exists {
		err = b.rclone(ctx, nil, "mkdir", b.remote(""))
	}
	if err == nil {
		err = b.rclone(ctx, nil, "copyto", b.skipCreation, "--no-check-dest", temp.Name(), b.remote(name))
	}
	return size, err
}

func (b *bucket) Delete(ctx context.Context, name string) error {
	return b.rclone(ctx, nil, "deletefile", b.remote(name))
}

type rcloneError struct {
	code    int
	message string
}

func (e *rcloneError) Error() string { return e.message }

// rclone retries little, so that an error reaches the status soon. The Job tries again.
func (b *bucket) rclone(ctx context.Context, stdout io.Writer, args ...string) error {
	args = append(args, "--config=", "--retries=1", "--low-level-retries=3", "--contimeout=20s")
	command := exec.CommandContext(ctx, "rclone", args...)
	command.Env = os.Environ()
	for name, value := range b.settings {
		if value != "" {
			command.Env = append(command.Env, "RCLONE_"+name+"="+value)
		}
	}
	var stderr bytes.Buffer
	command.Stdout, command.Stderr = stdout, &stderr
	err := command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &rcloneError{code: exit.ExitCode(), message: "rclone: " + cmp.Or(lastMessage(stderr.String()), exit.Error())}
	}
	return err
}

// lastMessage returns the last entry of rclone's log, on one line and without its time and level.
func lastMessage(log string) string {
	entries := regexp.MustCompile(`(?m)^[\d/]{10} [\d:]{8} (?:[A-Z]+ *: )?`).Split(log, -1)
	return strings.Join(strings.Fields(entries[len(entries)-1]), " ")
}
