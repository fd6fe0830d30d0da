#!/bin/sh
# Runs the benchmark behind docs/performance.md; --help lists its flags.
# With no model named it takes the test model, and with no pages it fetches MiniWoB++.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
folder=${ERRAND_CACHE:-$HOME/.cache/errand}/bench
version=1.1.0
wheel=$folder/miniwob-$version-py3-none-any.whl

model= pages=
for argument; do
	case $argument in
	--model | --model=* | --base-url | --base-url=*) model=named ;;
	--miniwob | --miniwob=*) pages=named ;;
	-h | --help) model=named pages=named ;;
	esac
done

if [ -z "$model" ]; then
	model=$("$root/build/testmodel.sh")
	set -- --model "$model" "$@"
fi
if [ -z "$pages" ]; then
	if [ ! -s "$wheel" ]; then
		echo "Fetching the MiniWoB++ pages with pip, a download of 2 MB." >&2
		python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: --dest "$folder" "miniwob==$version" >&2 || {
			echo "That failed. Install pip (on Debian or Ubuntu: apt install python3-pip), or name a copy of the pages with --miniwob FOLDER." >&2
			exit 1
		}
	fi
	set -- --miniwob "$wheel" "$@"
fi

program=$root/build/bin/bench$(go env GOEXE)
go build -C "$root" -o "$program" ./backend/internal/work/bench
exec "$program" "$@"
