#!/usr/bin/env bash
# Writes the stand-in images to the archive $1. $2 is a static busybox, and the further arguments are versions of Argo CD.
#
# They have the paths, users and entry points of the official images, but hold only links. Every container
# sees the node's /usr at /node and the given programs at /programs, because importing real content takes
# minutes under emulation.
set -euo pipefail
umask 022

archive=$1 busybox=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/archive"
manifests=()

# begin enters an empty image that has Debian's libraries.
begin() {
	cd "$(mktemp -d -p "$work")"
	chmod 755 .
	mkdir -p etc usr/local/bin
	mkdir -m 1777 tmp
	ln -s /node/lib /node/lib64 .
	ln -s /node/lib usr
}

# like_alpine gives the image busybox as its only shell and tools.
like_alpine() {
	mkdir bin
	for tool in sh awk basename cat chmod cp cut date dirname echo env false grep head hexdump hostname kill ln ls mkdir mv \
		nc nslookup od printf rm sed seq sha256sum sleep sort tail test timeout touch tr true uname wc wget xxd yes; do
		ln -s /node/bin/busybox "bin/$tool"
	done
	ln -s /node/bin/getent bin
}

# script writes its input as a program on the PATH.
script() { cat <(echo '#!/bin/sh') - >"usr/local/bin/$1" && chmod +x "usr/local/bin/$1"; }

# finish adds the image to the archive under the name $1. $2 is its configuration, and $3 has further variables.
finish() {
	local id=${#manifests[@]} digest
	tar -c --owner=0 --group=0 -f "$work/archive/$id.tar" .
	digest=$(sha256sum <"$work/archive/$id.tar" | cut -d' ' -f1)
	cat >"$work/archive/$id.json" <<-JSON
		{"os": "linux", "architecture": "amd64", "rootfs": {"type": "layers", "diff_ids": ["sha256:$digest"]},
		 "config": {$2, "Env": ["PATH=/usr/local/bin:/usr/bin:/bin"${3:+, $3}]}}
	JSON
	manifests+=("{\"RepoTags\": [\"$1\"], \"Config\": \"$id.json\", \"Layers\": [\"$id.tar\"]}")
}

# A pod's sandbox gets no mounts, so its program is the one real file.
begin
cp "$busybox" sleep
finish stand-in/pause:debian '"Entrypoint": ["/sleep", "2147483647"], "User": "65535"'

begin
like_alpine
ln -s /node/bin/redis-cli usr/local/bin
ln -s /node/bin/redis-check-rdb usr/local/bin/redis-server
ln -s /node/bin/redis-check-rdb usr/local/bin/redis-sentinel
mkdir -m 777 data
script docker-entrypoint.sh <<'SCRIPT'
case $1 in -*) exec redis-server "$@" ;; esac
exec "$@"
SCRIPT
finish stand-in/redis:debian '"Entrypoint": ["docker-entrypoint.sh"], "Cmd": ["redis-server"], "WorkingDir": "/data"'

begin
like_alpine
ln -s /node/sbin/haproxy usr/local/bin
finish stand-in/haproxy:debian '"Cmd": ["haproxy", "-W", "-db", "-f", "/usr/local/etc/haproxy/haproxy.cfg"], "User": "99", "StopSignal": "SIGUSR1"'

begin
like_alpine
ln -s /programs/dex usr/local/bin
finish stand-in/dex:given '"Cmd": ["dex"], "User": "1001:1001"'

begin
like_alpine
ln -s /programs/rclone usr/local/bin
finish stand-in/rclone:given '"Entrypoint": ["rclone"]'

# argocd makes the image of the version $1, with the suffix $2 in its tag and the program $3 as its Helm.
argocd() {
	local version=$1
	begin
	ln -s "$3" usr/local/bin/helm
	ln -s /programs/kustomize usr/local/bin
	script broken <<<'exit 127'
	ln -s /node/bin .
	ln -s /node/bin /node/share usr
	mkdir -p home/argocd app/config/{ssh,tls,gpg/source,gpg/keys}
	echo 'argocd:x:999:999::/home/argocd:/bin/sh' >etc/passwd
	echo 'argocd:x:999:' >etc/group
	ln -s "/programs/argocd-$version" usr/local/bin/argocd
	for process in server repo-server cmp-server application-controller dex notifications applicationset-controller k8s-auth commit-server; do
		ln -s argocd "usr/local/bin/argocd-$process"
	done
	script entrypoint.sh <<<'exec tini -s -- "$@"'
	ln -s entrypoint.sh usr/local/bin/uid_entrypoint.sh
	# Making a GnuPG key at each start is too slow under emulation, so the image has no gpg.
	# Since 3.5 the repo server asks this script about every commit. No output means that it is not signed.
	script git-verify-wrapper.sh <<<'exit 0'
	finish "quay.io/argoproj/argocd:$version$2" '"Entrypoint": ["/usr/bin/tini", "--"], "User": "999", "WorkingDir": "/home/argocd"' \
		'"USER=argocd", "GRPC_ENABLE_TXT_SERVICE_CONFIG=false", "ARGOCD_GPG_ENABLED=false"'
}

for version in "$@"; do
	argocd "$version" "" /programs/helm
	argocd "$version" -next-helm /programs/next-helm
	argocd "$version" -broken-helm broken
done

(IFS=, && echo "[${manifests[*]}]") >"$work/archive/manifest.json"
cd "$work/archive"
tar -c -f "$archive" -- *
