#!/bin/sh
# Measures the built app against an empty Wails app, for the Desktop section of docs/performance.md.
# "Start" or "Cards" as its argument runs that half alone.
# It exits 1 if a target is missed. Run `make build` first, and close other WebKit windows, which would share memory.
set -eu
cd "$(dirname "$0")/.."
[ "$(uname -s)" = Linux ] || { echo "The desktop benchmark runs on Linux only." >&2; exit 0; }
[ -x "${ERRAND_BIN:=$PWD/build/bin/errand}" ] || { echo "There is no $ERRAND_BIN. Run \`make build\` first." >&2; exit 1; }

export ERRAND_BIN EMPTY_BIN="$PWD/build/bin/emptyapp"
go build -tags desktop,production,webkit2_41 -ldflags '-s -w' -o "$EMPTY_BIN" ./build/emptyapp
exec go test ./backend/e2e -run '^$' -bench "Desktop${1:-}" -benchtime 1x
