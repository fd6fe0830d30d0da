# Each target installs what it lacks. CONTRIBUTING.md describes them.
SHELL := bash
.SHELLFLAGS := -eo pipefail -c
.NOTPARALLEL:
export PATH := $(CURDIR)/build/tools/go/bin:$(CURDIR)/build/tools/node/bin:$(PATH)

LINT_VERSION := v2.12.2
LINT := build/tools/golangci-lint-$(LINT_VERSION)
# The linter's cache names files by path. Findings from another checkout would come back without their nolint comments.
export GOLANGCI_LINT_CACHE := $(HOME)/.cache/golangci-lint/checkouts/$(subst /,_,$(CURDIR))
# Only `make package` installs these.
NFPM := build/tools/nfpm-v2.46.3
WINRES := build/tools/go-winres-v0.3.3
ACTIONLINT := build/tools/actionlint-v1.7.12
WEB_EXT := build/tools/web-ext-v10.9.0
pinned = $(lastword $(subst -v, ,$@))
TAGS := desktop,production,webkit2_41
BIN := build/bin/errand
LDFLAGS := -s -w
# SQLite is translated C with locks of its own, and is slow to compile and to run under the race detector.
RACE := -race -gcflags='modernc.org/...=-race=false'
# The packages with goroutines of their own. The agent's tests bring in the arm and a real browser.
RACED := ./app ./backend ./backend/internal/{serve,store,model}/... ./backend/internal/browser/{link,follow,shares,proxy,capture} \
	./backend/internal/guard/{cards,dispatch,hooks,trail} ./backend/internal/tools/servers/... ./backend/internal/work/{agent,bench,lend,recall,record,rows,runner,schedule,voice,watch}
# The linter has vetted the code. Two packages at a time fill two cores, and more would starve their browsers.
GO_TEST := go test -vet=off -p 2 -timeout 45m
ifeq ($(OS),Windows_NT)
BIN := $(BIN).exe
else ifeq ($(shell uname -s),Darwin)
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
else
export CGO_ENABLED := 1
export CC := gcc
PACKAGE_TOOLS := $(NFPM) $(WINRES) $(ACTIONLINT) $(WEB_EXT)
endif

MODULES := node_modules/.package-lock.json
PAGE := frontend/dist/index.html

.PHONY: build run dev test test-all package test-package fuzz bench bench-hold bench-suites lint generated extension api setup-build setup-run setup-test setup-package setup-test-package

build: setup-build $(PAGE)
	go build -tags $(TAGS) -ldflags '$(LDFLAGS)' -o $(BIN) ./app

run: setup-run build
	$(BIN)

# The window's page in a browser, with live reload of the page and of the backend.
dev: setup-run $(PAGE)
	TAGS=$(TAGS) npm run dev -w frontend

# Lint comes first, since it gives the cores work while npm waits for the network.
test: setup-test lint build generated
	build/testmodel.sh >/dev/null
	build/testspeech.sh >/dev/null
	ERRAND_BIN=$(CURDIR)/$(BIN) $(GO_TEST) $(GO_TEST_FLAGS) ./...
	npm test -w frontend
	npm run e2e -w frontend -- $(E2E_FLAGS)

# Large suites are sampled under -short, and browser tests that are tagged @all are left out.
test: GO_TEST_FLAGS ?= -short
test: E2E_FLAGS ?= --grep-invert @all
test-all: setup-test
	$(MAKE) test GO_TEST_FLAGS=-count=1 E2E_FLAGS=
	$(GO_TEST) $(RACE) -short $(RACED)
	GOOS=windows CGO_ENABLED=0 go vet ./app/... ./backend/...

# On Linux it makes everything but the macOS app, and on macOS that alone. docs/install.md lists the files.
package: setup-package $(PAGE) $(PACKAGE_TOOLS)
	PATH="$(subst $() ,:,$(PACKAGE_TOOLS:%=$(CURDIR)/%/bin)):$$PATH" TAGS=$(TAGS) build/package.sh

# Installs the .deb that `make package` made, where only this test sees it, and uses it as a new user.
test-package: setup-test-package
	build/linux/test-deb.sh build/dist/*.deb build/dist/*-extension-*.zip

fuzz: setup-test
	build/fuzz.sh $(FUZZTIME)

# PAGES names a folder of saved pages for the comparison with other browser servers.
bench: setup-test build $(MODULES)
	build/peers.sh $(if $(PAGES),--pages "$(PAGES)")
	npm run -s bench -w frontend
	build/desktop-bench.sh
	build/replay-bench.sh $(MODEL)
	go test -run '^$$' -bench Recall -benchtime 3x ./backend/internal/work/recall
	go test -run '^$$' -bench Program -benchtime 3x ./backend/internal/browser/sandbox
	go test -run '^$$' -bench Release -benchtime 3x ./backend/internal/work/voice
	$(MAKE) bench-hold bench-suites

# The soak, the kills, rude MCP clients, rushes of commands, and ten heavy years of data. The last needs 10 GB of disk.
bench-hold: setup-test build
	ERRAND_BIN=$(CURDIR)/$(BIN) go test ./backend/e2e -run '^$$' -bench '$(or $(ONLY),Hold|Soak|HeavyYear)' -benchtime 1x -timeout 90m

# MODEL is a model's name or a GGUF file. BENCH_FLAGS are further flags of `errand bench`.
bench-suites: setup-test build
	model="$(MODEL)"; [ -n "$$model" ] || model=$$(build/testmodel.sh); \
	$(BIN) bench --suite $(or $(SUITE),all) --headless --model "$$model" --out build/results/$$(date +%F-%H%M%S) $(BENCH_FLAGS)

lint: $(LINT)
	$(MAKE) -s $(MODULES) & modules=$$!; $(LINT) run || failed=1; wait $$modules; [ -z "$$failed" ]
	npx biome ci .
	npm run types -w frontend -w extension

# What is generated is committed, so that Go alone builds the backend. This fails if it is out of date.
generated: $(MODULES)
	@fresh=$$(mktemp -d); trap 'rm -rf $$fresh' EXIT; \
	node extension/build.mjs $$fresh/dist; cp frontend/src/api/schema.gen.ts $$fresh; npm run -s api -w frontend >/dev/null; \
	diff -rq extension/dist $$fresh/dist || { echo 'extension/dist is out of date: run `make extension`.'; exit 1; }; \
	cmp -s frontend/src/api/schema.gen.ts $$fresh/schema.gen.ts || { echo 'schema.gen.ts was out of date, and is now rewritten: commit it.'; exit 1; }

extension: $(MODULES)
	npm run build -w extension

api: $(MODULES)
	npm run api -w frontend

setup-build setup-run setup-test setup-package setup-test-package:
	@build/setup.sh $(@:setup-%=%)

$(MODULES): package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

$(PAGE): $(MODULES) $(shell find frontend/src) frontend/index.html frontend/vite.config.ts build/appicon.svg
	npm run build -w frontend

# Compiling it takes over a minute, so conda-forge's build is taken where there is one.
$(LINT):
	micromamba create -q -y -p $(CURDIR)/build/tools/lint --override-channels -c conda-forge golangci-lint=$(LINT_VERSION:v%=%) 2>/dev/null || \
	GOBIN=$(CURDIR)/build/tools/lint/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv build/tools/lint/bin/golangci-lint$(suffix $(BIN)) $@
	rm -rf build/tools/lint

# Each goes to a folder beside its own first, so that one that breaks off is not taken for installed.
$(NFPM): MODULE := github.com/goreleaser/nfpm/v2/cmd/nfpm
$(WINRES): MODULE := github.com/tc-hib/go-winres
$(ACTIONLINT): MODULE := github.com/rhysd/actionlint/cmd/actionlint
$(NFPM) $(WINRES) $(ACTIONLINT):
	CGO_ENABLED=0 GOBIN=$(CURDIR)/$@.part/bin go install $(MODULE)@v$(pinned)
	mv $@.part $@

$(WEB_EXT):
	npm install --global --prefix $@.part --no-audit --no-fund --ignore-scripts --loglevel error web-ext@$(pinned)
	mv $@.part $@
