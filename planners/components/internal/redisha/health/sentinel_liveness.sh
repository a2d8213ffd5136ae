#!/bin/sh
# Any answer will do: a restart does not give the sentinel another password.
{{ask}}

[ -n "$(ask localhost 26379 ping)" ]
