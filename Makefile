export CGO_ENABLED = 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# TESTFLAGS go to go test, and BENCHFLAGS to the benchmark (see go run ./test/bench -h).
TESTFLAGS ?=
BENCHFLAGS ?=

# Tests run the binary that they build, which Go's cache of results does not know about.
GOTESTFLAGS = -count=1 -parallel=4 -timeout=20m
GOTEST = go test $(GOTESTFLAGS)

.PHONY: build test-unit test test-all test-race test-node lint generate demo dev bench soak assets

build:
	go build -ldflags '-X main.version=$(VERSION)' -o bin/argolog ./cmd/argolog

# The tests that need no control plane and no other program. The planners take longest, so they start first.
test-unit:
	GOGC=400 $(GOTEST) -short $(TESTFLAGS) ./planners $$(go list ./... | grep -v '/argolog/test/') ./test/bench ./test/internal/proxy

test: assets
	$(GOTEST) $(TESTFLAGS) ./...

# Adds the tests that need other programs: see docs/project/testing.md.
test-all: assets
	$(GOTEST) -tags=tools $(TESTFLAGS) ./...

# The tests that need no control plane, under the race detector, which needs a C compiler.
# convert, archive and rights start no goroutine, and would take minutes.
# The planner's and history's tests would too, so only the two that plan on several goroutines run.
test-race:
	CGO_ENABLED=1 go test -race -timeout=20m $(TESTFLAGS) ./actuators/... ./engine/... ./informers/... ./metrics/... ./store/... \
		$$(go list ./internal/... | grep -v -e /convert -e /backup/archive -e /rights -e '/history$$')
	CGO_ENABLED=1 go test -race $(TESTFLAGS) ./planners ./internal/history -run 'Concurrent|TestExportsReplay'

# Argo CD in real pods, on a node in QEMU or on the cluster in ARGOLOG_TEST_KUBECONFIG: see docs/project/testing.md.
test-node:
	$(if $(ARGOLOG_TEST_KUBECONFIG),,go run -tags=node ./test/node/vm) go test -tags=node -count=1 -timeout=3h -v ./test/node $(TESTFLAGS)

# The tests run in their own folder, so they get absolute paths.
$(foreach name,ARGOCD ARGOCD_NEXT HELM HELM_NEXT KUSTOMIZE DEX ENFORCER RCLONE ARGOCD_CHART ARGOCD_MANIFESTS ARGOLOG_TEST_KUBECONFIG ARGOLOG_TEST_VALUES,\
	$(if $($(name)),$(eval override export $(name) := $(abspath $($(name))))))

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

# Fetches the control plane and the Go modules that tests need, as tests download nothing.
assets:
	@go run ./test/assets >/dev/null

-include deploy/release.mk
