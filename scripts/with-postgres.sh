#!/usr/bin/env bash
# Runs a command with a throw-away PostgreSQL server, which PARLOR_TEST_POSTGRES names.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
folder=$(mktemp -d)
as_owner=()
if [ "$(id -u)" = 0 ]; then
    chown postgres "$folder"
    as_owner=(runuser -u postgres --)
fi
server() { (cd "$folder" && "${as_owner[@]}" "$bin/$1" -D data "${@:2}" >/dev/null); }
trap 'server pg_ctl -m immediate stop; rm -rf "$folder"' EXIT

server initdb -U postgres -A trust -E UTF8 --no-locale --no-sync
server pg_ctl -w -l log -o "-k $folder -c listen_addresses='' -c fsync=off" start
PARLOR_TEST_POSTGRES="postgresql://postgres@/postgres?host=$folder" "$@"
