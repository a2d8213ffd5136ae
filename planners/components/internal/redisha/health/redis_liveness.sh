#!/bin/sh
# Any answer will do: a restart helps neither a server that is loading nor one that has another password.
{{ask}}

[ -n "$(ask localhost 6379 ping)" ]
