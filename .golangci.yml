version: "2"
run:
  build-tags: [tools, node]
  timeout: 15m
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/argolog/argolog]
linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - funlen
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - godox
    - gosec
    - intrange
    - lll
    - misspell
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # layers_test.go checks the direction of argolog's own imports. A name that ends in $ is that package alone.
      rules:
        pure:
          files: ["**/planners/**", "**/store/record/**", "**/internal/object/**", "!$test"]
          deny:
            - {pkg: k8s.io/client-go/rest, desc: planners have no client}
            - {pkg: k8s.io/client-go/dynamic, desc: planners have no client}
            - {pkg: k8s.io/client-go/tools, desc: planners have no client}
            - {pkg: net/http, desc: planners do no I/O}
            - {pkg: os, desc: settings arrive as events}
            - {pkg: syscall, desc: planners do no I/O}
            - {pkg: log, desc: planners report problems in the plan}
            - {pkg: github.com/rs/zerolog, desc: planners report problems in the plan}
            - {pkg: math/rand, desc: plans must replay}
            - {pkg: crypto/rand, desc: plans hold recipes and actuators make the values}
            - {pkg: github.com/argolog/argolog/internal/secret/recipes, desc: plans hold recipes and actuators make the values}
        flags:
          files: [$all, "!**/cmd/**", "!**/test/**", "!**/tools/**", "!**/generate/**"]
          deny:
            - {pkg: github.com/spf13, desc: only cmd/argolog knows flags}
        binary:
          files: [$all, "!$test", "!**/test/**", "!**/tools/**", "!**/deploy/internal/**"]
          deny:
            - {pkg: sigs.k8s.io/controller-runtime, desc: it costs start-up memory}
            - {pkg: k8s.io/client-go/kubernetes$, desc: it costs start-up memory}
            - {pkg: k8s.io/apiserver, desc: it costs start-up memory}
            - {pkg: text/template$, desc: it keeps the linker from dropping unused methods}
            - {pkg: html/template, desc: it keeps the linker from dropping unused methods}
            - {pkg: github.com/argoproj, desc: argolog links no Argo module}
    errcheck:
      check-blank: true
      exclude-functions:
        # Closing what was only read loses nothing.
        - (io.ReadCloser).Close
        - (*github.com/argolog/argolog/store.Reader).Close
        - (*github.com/argolog/argolog/internal/history.Log).Close
        # Flush reports the errors of these writers.
        - fmt.Fprintln(*bufio.Writer)
        - fmt.Fprintf(*text/tabwriter.Writer)
        # It is the client that learns of an answer which does not arrive.
        - fmt.Fprint(net/http.ResponseWriter)
        - fmt.Fprintf(net/http.ResponseWriter)
        - fmt.Fprintln(net/http.ResponseWriter)
        # It never fails.
        - (*math/rand/v2.ChaCha8).Read
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '^(time|v1|metav1)\.(Now|NowMicro|Since|Until|After|AfterFunc|Tick|NewTimer|NewTicker|Sleep|Local)$', msg: time arrives as an event}
        - {pattern: '^fmt\.Print', msg: planners do no I/O}
    funlen:
      lines: 90
      statements: 50
    gosec:
      # Files and programs that the user names are the commands' purpose, and Kubernetes counts in int32.
      excludes: [G104, G115, G204, G304, G702, G703]
    lll:
      line-length: 140
      tab-width: 1
    nolintlint:
      allow-unused: true
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: file-length-limit
          arguments: [{max: 450}]
          exclude: [TEST]
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
        - name: var-naming
  exclusions:
    rules:
      - linters: [lll]
        source: (\+kubebuilder|go:generate)
      - linters: [forbidigo]
        path-except: ^(planners|store/record|internal/(object|secret/sanitize))/
      - linters: [forbidigo, funlen]
        path: _test\.go$
      # Tests use seeded randomness, made-up credentials and their own files.
      - linters: [gosec]
        path: (^test/|_test\.go$)
