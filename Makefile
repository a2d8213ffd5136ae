export CGO_ENABLED = 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# TESTFLAGS go to go test, and BENCHFLAGS to the benchmark (see go run ./test/bench -h).
TESTFLAGS ?=
BENCHFLAGS ?=

# Tests run the binary that they build, which Go's cache of results does not know about.
GOTESTFLAGS = -count=1 -parallel=4 -timeout=20m
GOTEST = go test $(GOTESTFLAGS)

.PHONY: build test test-all lint generate demo dev bench soak assets

build:
	go build -ldflags '-X main.version=$(VERSION)' -o bin/argolog ./cmd/argolog

test: assets
	$(GOTEST) $(TESTFLAGS) ./...

# Adds the tests that need other programs: see docs/testing.md.
test-all: assets
	$(GOTEST) -tags=tools $(TESTFLAGS) ./...

# The cache is the checkout's own, as in .ci/run.
lint:
	GOLANGCI_LINT_CACHE='$(CURDIR)/.cache/lint' golangci-lint run

generate:
	go generate ./...

demo: build
	@go run ./test/demo

dev: build
	@go run ./test/demo -keep

bench: build
	go run ./test/bench $(if $(PEER),-peer '$(PEER)') $(BENCHFLAGS)

soak: assets
	$(GOTEST) -timeout=2h -v ./test/faults -soak $(TESTFLAGS)

# Installs or builds the control plane once, outside any test's time limit.
assets:
	@go run ./test/assets >/dev/null

-include deploy/release.mk
