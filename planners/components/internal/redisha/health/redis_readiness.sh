#!/bin/sh
# A replica is ready once it has the master's data, so a rollout never takes the last copy.
{{ask}}

ask localhost 6379 info replication | grep -E '^(role:master|master_link_status:up)'
