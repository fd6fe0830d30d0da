#!/bin/sh
# Compares Errand's MCP server with other browser servers; --help lists its flags.
# On first use it installs those servers, and Node 24 if the PATH's is older, into the cache folder.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
folder=${ERRAND_CACHE:-$HOME/.cache/errand}/peers
packages="@playwright/mcp@0.0.86 chrome-devtools-mcp@1.13.0 agent-browser@0.41.2 gpt-tokenizer@4.1.2"

fail() {
	echo "peers: $1" >&2
	exit 1
}
node_ok() {
	node -e 'process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)' 2>/dev/null
}

[ -d "$here/../node_modules/@modelcontextprotocol/sdk" ] || fail "The MCP client is missing. Run npm ci in the project's root."
for argument; do
	case $argument in
	-h | --help) exec node "$here/peers/compare.mjs" --help ;;
	esac
done

mkdir -p "$folder"
folder=$(cd "$folder" && pwd)
node_ok || PATH=$folder/node/bin:$PATH
if ! node_ok; then
	command -v micromamba >/dev/null || fail "The other servers need Node 24 or later. Install it, or micromamba, and run this again."
	echo "Installing Node 24 into $folder/node." >&2
	rm -rf "$folder/node"
	micromamba create --yes --quiet --prefix "$folder/node" --override-channels --channel conda-forge nodejs=24 >&2
	hash -r
fi

# The list is written last, so that an interrupted install is done again.
if [ "$(cat "$folder/installed" 2>/dev/null)" != "$packages" ]; then
	echo "Installing $packages into $folder." >&2
	# shellcheck disable=SC2086
	npm install --prefix "$folder" --save-exact --ignore-scripts --no-audit --no-fund $packages >&2
	# The one thing needed of agent-browser's install script.
	chmod +x "$folder"/node_modules/agent-browser/bin/*
	echo "$packages" >"$folder/installed"
fi

exec node "$here/peers/compare.mjs" --peers "$folder" "$@"
