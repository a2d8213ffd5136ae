# IMAGE names the image, and PUSH=1 also sends it to that registry, with Docker's or Podman's credentials.
IMAGE ?= argolog:dev
IMAGE_PLATFORMS ?= linux/amd64,linux/arm64
DIST_PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64

RELEASE = go run -C tools/release .
RELEASEFLAGS = -source '$(CURDIR)' -out '$(CURDIR)/dist' -version '$(VERSION)'

.PHONY: image dist bundle

image:
	$(RELEASE) image $(RELEASEFLAGS) -platforms $(IMAGE_PLATFORMS) -name '$(IMAGE)' $(if $(PUSH),-push=$(PUSH))

dist:
	$(RELEASE) dist $(RELEASEFLAGS) -platforms $(DIST_PLATFORMS)

# The bundle for OLM. VERSION must be like v1.2.3.
bundle:
	go run -C tools/packaging ./olm $(RELEASEFLAGS) -image '$(IMAGE)'
