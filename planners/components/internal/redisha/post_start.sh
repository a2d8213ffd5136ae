# The container counts as started once the sentinel answers. Giving up is left to the probes.
for _ in $(seq 20); do
	sh /health/sentinel_liveness.sh && break
	sleep 1
done
