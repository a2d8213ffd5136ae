#!/bin/sh
# Sets the variables that haproxy.cfg uses.
set -eu

{{prepare}}

length=$(printf %s "$password" | wc -c)
{
	echo global
	echo "  setenv LOGIN $(printf '*3\r\n$4\r\nAUTH\r\n$7\r\ndefault\r\n$%d\r\n%s\r\n' "$length" "$password" | hex)"
	case $members in
	*:*) echo "  setenv ANY ::" ;;
	*) echo "  setenv ANY 0.0.0.0" ;;
	esac
	ordinal=0
	for member in $members; do
		echo "  setenv MEMBER_$ordinal $member"
		ordinal=$((ordinal + 1))
	done
	cat /readonly/haproxy.cfg
} >/data/haproxy.cfg
