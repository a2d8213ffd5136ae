# The same image as "make image" gives, for those who build with a container engine.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Without VERSION, Go derives one from the clone. Upgrades are paced by it, so two builds must not share one.
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/argolog ./cmd/argolog && mkdir /out/data

FROM scratch
COPY --from=build /out/argolog /usr/local/bin/argolog
COPY --from=build /src/LICENSE /usr/share/doc/argolog/LICENSE
COPY --from=build --chown=65532:65532 /out/data /var/lib/argolog
ENV PATH=/usr/local/bin ARGOLOG_DATA_DIR=/var/lib/argolog
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/argolog"]
CMD ["run"]
