#!/bin/sh
# Finds the master, and finishes the configuration of this pod's server and sentinel.
set -eu

{{prepare}}

# Probes leave this to the kubelet: BusyBox's timeout leaves a process behind, which Redis would never reap.
patience="timeout 3"
{{ask}}

pod=$(uname -n)
set -- $members
first=$1
[ "${pod##*-}" -lt $# ] || fail "$pod is not one of the $# members."
shift "${pod##*-}"
self=$1

# elected writes a sentinel's address and that of its master, or nothing if no sentinel runs.
elected() {
	for sentinel in $members; do
		[ "$sentinel" != "$self" ] || continue
		if named=$(ask "$sentinel" 26379 sentinel get-master-addr-by-name argocd 2>/dev/null | grep -Ex '[0-9a-f]*[.:][0-9a-f.:]+'); then
			echo "$sentinel $named"
			return
		fi
	done
}

# find_master outwaits a master that is gone. That may be this pod's former self, whose data only the replicas still have.
find_master() {
	for attempt in $(seq 30); do
		set -- $(elected)
		[ $# -eq 2 ] || break
		if [ "$2" != "$self" ] && ask "$2" 6379 ping >/dev/null 2>&1; then
			echo "$2"
			return
		fi
		echo "Waiting for the sentinels to replace $2." >&2
		# By now they would have, if enough of them were left to vote.
		[ "$attempt" -ne 20 ] || ask "$1" 26379 sentinel failover argocd >&2 || true
		sleep 1
	done
	echo "$first"
}

mkdir -p /data/conf
cd /data/conf{{authority}}

master=$(find_master)
secret=$(printf %s "$password" | hex | sed 's/../\\x&/g')

{
	cat /readonly-config/redis.conf
	printf 'masterauth "%s"\n' "$secret"
	echo "replica-announce-ip $self"
	[ "$master" = "$self" ] || echo "replicaof $master 6379"
} >redis.conf

{
	# With a lasting ID, the others do not count a restarted sentinel as one more voter.
	echo "sentinel myid $(echo "$pod" | sha256sum | cut -c1-40)"
	echo "sentinel announce-ip $self"
	echo "sentinel monitor argocd $master 6379 {{quorum}}"
	printf 'sentinel auth-pass argocd "%s"\nrequirepass "%s"\n' "$secret" "$secret"
	cat /readonly-config/sentinel.conf
} >sentinel.conf

echo "This is $self, and the master is $master."
