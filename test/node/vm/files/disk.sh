#!/usr/bin/env bash
# Makes the node's kernel and root disk in the folder $1, from Debian's and conda-forge's packages.
# The packages are only unpacked: none of their scripts runs, and nothing is installed on this machine.
set -euo pipefail

kubernetes=1.34.3
packages=(
	bash dash coreutils libc-bin mount util-linux kmod iproute2 nftables iptables busybox-static
	crun containerd containernetworking-plugins
	git tini redis-tools haproxy
)

out=$1
work=$out/work root=$out/work/root
mkdir -p "$work/debs/partial" "$root"

micromamba create -y -q -p "$out/conda" -c conda-forge "kubernetes-node=$kubernetes" "kubernetes-server=$kubernetes" coredns

# With an empty list of installed packages, apt downloads every dependency.
apt-get -qq install --download-only --no-install-recommends -o Debug::NoLocking=1 -o APT::Sandbox::User=root \
	-o Dir::State::status=/dev/null -o Dir::Cache="$work" -o Dir::Cache::archives="$work/debs" "${packages[@]}"
kernel=$(apt-cache depends linux-image-cloud-amd64 | awk '$1 == "Depends:" {print $2; exit}')
(cd "$work/debs" && apt-get -qq download -o APT::Sandbox::User=root "$kernel")

for folder in bin sbin lib lib64; do
	mkdir -p "$root/usr/$folder"
	ln -s "usr/$folder" "$root/$folder"
done
for package in "$work"/debs/*.deb; do
	dpkg-deb --fsys-tarfile "$package" |
		tar -x -C "$root" --keep-directory-symlink --no-same-owner --exclude=./usr/share/{doc,man,locale,perl}
done

mkdir -p "$root"/{dev,proc,sys,run,tmp,mnt,var/log,usr/local/bin}
cp "$out"/conda/bin/{kubelet,kube-proxy} "$root/usr/local/bin"
ln -s xtables-nft-multi "$root/usr/sbin/iptables"
depmod -b "$root" "$(basename "$root"/lib/modules/*)"
mv "$root"/boot/vmlinuz-* "$out/kernel"
cp "$root/bin/busybox" "$out"

mke2fs -q -t ext4 -O ^has_journal,^metadata_csum -d "$root" "$out/root.img" 16G
rm -rf "$work"
