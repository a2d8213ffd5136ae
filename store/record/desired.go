package record

import "time"

// Mode is how much of an object argolog manages.
type Mode string

const (
	// Own creates the object and keeps all of it as desired. Other people's
	// labels and annotations stay, as does what the cluster allocates.
	Own Mode = "own"
	// Seed creates the object and then leaves it to the user.
	Seed Mode = "seed"
	// Keys creates the object and then keeps only its named keys as desired:
	// data, labels, annotations and finalizers. Data keys and annotations that
	// argolog set earlier and no longer desires are removed.
	Keys Mode = "keys"
	// Status sets the status of an object that exists.
	Status Mode = "status"
)

// Desired is an object as it should be.
type Desired struct {
	// Body is the manifest. It holds no secret value: Recipes stand for those.
	Body Body `json:"body"`
	Rules
}

// Rules say how a desired manifest is merged into the live object.
type Rules struct {
	Mode Mode `json:"mode"`
	// Adopt gives a Seed or Keys object that someone else made the manifest's
	// owner and labels. Own objects are always adopted.
	Adopt bool `json:"adopt,omitempty"`
	// Orphan takes the owner off an object that one of argolog's resources controls, so that it outlives that resource.
	// In another namespace, it takes off the annotation argolog/instance.
	Orphan bool `json:"orphan,omitempty"`
	// Existing means that the object is never created, only patched.
	Existing bool `json:"existing,omitempty"`
	// Defaults are data keys that are written when absent, and that a key returns to when it is taken back.
	Defaults map[string]string `json:"defaults,omitempty"`
	// Keep names data keys that stay as they are, in any mode. A name that ends in * is a prefix.
	Keep []string `json:"keep,omitempty"`
	// Remove names data keys, labels, annotations and finalizers that go, whoever set them.
	Remove []string `json:"remove,omitempty"`
	// Lists are entries to have in comma-separated data keys, beside other people's.
	Lists map[string][]string `json:"lists,omitempty"`
	// Recipes make the values that a plan may not hold.
	Recipes []Recipe `json:"recipes,omitempty"`
	// Triggers are the inputs that a workload's pods read only when they start.
	Triggers []Trigger `json:"triggers,omitempty"`
	// Entries are each added once to a seeded object, also to one that exists already. They go when they are no longer listed.
	Entries []SeedEntry `json:"entries,omitempty"`
	// Notes are annotations of argolog's own that are written whoever owns the object. An empty one is removed.
	Notes map[string]string `json:"notes,omitempty"`
}

// SeedEntry is the value of a data key, or one line of it. It replaces no value but an earlier entry's.
type SeedEntry struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	// Line means that Value is one line among others.
	Line bool `json:"line,omitempty"`
	// Initial means that only a new object gets it, or one from which argolog has taken entries out.
	Initial bool `json:"initial,omitempty"`
}

// Trigger restarts a workload when its hash changes.
type Trigger struct {
	Name string `json:"name"`
	// Hash must be the same in every boot. It is empty while the input is absent.
	Hash string `json:"hash,omitempty"`
	// Equivalents are hashes of the same input in other encodings. Pods that started with one of them are not restarted.
	Equivalents []string `json:"equivalents,omitempty"`
	// Unknown means that the input could not be read, so the last hash stands.
	Unknown bool `json:"unknown,omitempty"`
	// Pending means that the same plan makes the input, so there is no hash yet.
	Pending bool `json:"pending,omitempty"`
	// Once means that the pods restart for a hash that is new, even if they had none.
	Once bool `json:"once,omitempty"`
	// Sources are the objects that hold the input.
	Sources []Ref `json:"sources,omitempty"`
	// Recreate replaces the workload, because old and new pods cannot run together.
	Recreate bool `json:"recreate,omitempty"`
}

// Op is a way to make secret values.
type Op string

const (
	// Password writes one new password of Length letters and digits to Keys[0].
	Password Op = "password"
	// RedisAuth makes the keys admin.password, auth, auth_username and users.acl agree on the password that is there.
	// It makes a new password if there is none, or if that is Requested.
	RedisAuth Op = "redis-auth"
	// Copy writes From[0] to Keys[0]. On a Route, keys are fields of spec.tls.
	Copy Op = "copy"
	// Bcrypt writes the hash of From[0] to Keys[0] and the time to Keys[1]. It also does what NotePassword does.
	Bcrypt Op = "bcrypt"
	// NotePassword records that the instance with the UID Subject has seen the password From[0], or with no source, none.
	// The hash in Keys[0] stays.
	NotePassword Op = "note-password"
	// Digest writes to Keys[0] an HMAC of From[1:], keyed by From[0].
	Digest Op = "digest"
	// Authority writes a self-signed CA with CommonName to tls.crt, ca.crt and tls.key.
	Authority Op = "authority"
	// Issue writes to tls.crt and tls.key a certificate for CommonName and
	// Hosts, signed by the certificate From[0] and the key From[1].
	Issue Op = "issue"
	// UserToken writes to Keys[0] an Argo CD token for the account Subject,
	// signed with From[0], and its expiry in Unix seconds (or 0) to Keys[1].
	UserToken Op = "user-token"
	// AccountToken writes to Keys[0] a token of the ServiceAccount Subject, and its expiry in RFC 3339 to Keys[1].
	AccountToken Op = "account-token"
)

// CertificateLife is how long a certificate lasts whose recipe has no Lifetime.
const CertificateLife = 365 * 24 * time.Hour

// When says when a recipe runs.
type When string

const (
	// IfAbsent runs it if Keys[0] is missing or empty, or for RedisAuth any of Keys.
	IfAbsent When = ""
	// IfDifferent also runs it when the value does not follow from the sources. It suits Copy, Bcrypt, Digest and UserToken.
	IfDifferent When = "different"
	// Now runs it, because the value expires or no longer fits.
	Now When = "now"
)

// Recipe stands for secret values, which actuators make at the moment of writing.
type Recipe struct {
	Op Op `json:"op"`
	// Keys are all the data keys that it writes.
	Keys []string `json:"keys"`
	When When     `json:"when,omitempty"`
	// Requested means that the annotation argolog/rotate asks for the recipe. The write removes the annotation.
	Requested bool `json:"requested,omitempty"`
	// Why explains When for people, as in "it expires on 1 March".
	Why        string        `json:"why,omitempty"`
	From       []Source      `json:"from,omitempty"`
	Length     int           `json:"length,omitempty"`
	CommonName string        `json:"commonName,omitempty"`
	Hosts      []string      `json:"hosts,omitempty"`
	Subject    string        `json:"subject,omitempty"`
	Lifetime   time.Duration `json:"lifetime,omitempty"`
}

// Source is a key of a Secret in the same namespace.
type Source struct {
	Secret string `json:"secret"`
	Key    string `json:"key"`
	// Seen is the fingerprint of the value, which the planner fills in.
	Seen string `json:"seen,omitempty"`
}
