.DEFAULT_GOAL := help
.PHONY: help run build site native python-files wheel desktop test test-core test-programs test-python test-notebook test-install test-sweeps test-verdicts test-extremes test-firefox test-vite test-models test-families test-embedding monkey fuzz lint-ready lint format screenshots bench package clean
.NOTPARALLEL:

export TOOLS ?= $(CURDIR)/.toolchain
ENV := $(TOOLS)/env
export IMGUI_DIR ?= $(TOOLS)/imgui
export PEER_PYTHON ?= $(TOOLS)/references/bin/python
export LLAMA_CPP ?= $(TOOLS)/llama.cpp
PORT ?= 8000
FUZZ_SECONDS ?= 60
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

export PATH := $(ENV)/bin:$(CURDIR)/node_modules/.bin:$(PATH)
export EM_BINARYEN_ROOT := $(TOOLS)/extra
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
# Full paths, since make looks for a plain command on the PATH that it started with.
CMAKE := $(ENV)/bin/cmake
NODE := $(ENV)/bin/node
PYTHON := $(TOOLS)/extra/bin/python
PYTHON_READY := $(TOOLS)/extra/python-packages.txt
CONFIGURE := -S . -G Ninja -DTOOLCHAIN_DIR=$(ENV) -DIMGUI_DIR=$(abspath $(IMGUI_DIR)) --log-level=WARNING -Wno-unused-cli
# ASan records a stack at every allocation, and short ones save a quarter of the time.
SANITIZED := ASAN_OPTIONS=malloc_context_size=5:$(ASAN_OPTIONS) build/sanitize/poslab-tests
# $(call pytest,PYTHON,FOLDER) tests the wheel of build/dist, as pip installs it.
pytest = rm -rf build/installed && $(PYTHON) -m pip install --quiet --no-deps --no-index --root-user-action=ignore --target build/installed build/dist/*.whl && \
  PYTHONPATH=$(CURDIR)/build/installed $(1) -B -m pytest -q -p no:cacheprovider $(2)
CXX_FILES = $(shell find src tests/core tests/fuzz tests/bench/*.cpp -name '*.cpp' -o -name '*.h')

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

run: site ## Set up, build and serve the playground on this machine (PORT=8000)
	@$(NODE) build/lib/serve.js $(PORT)

desktop: native ## Build and open the desktop program (LINK=...)
	build/native/poslab-desktop '$(LINK)'

build: native site ## Build the site, the JavaScript package, the command line and the desktop program

native: build/native/build.ninja node_modules/.package-lock.json
	$(CMAKE) --build build/native --target poslab poslab-desktop

site: build/wasm/build.ninja node_modules/.package-lock.json
	$(CMAKE) --build build/wasm --target poslab-core poslab-jobs poslab-page poslab-fused
	$(NODE) web/tools/build.ts

# What the wheel holds beside its Python. Building the wheel calls this, from cmake/wheel_hook.py.
python-files: build/wasm/build.ninja node_modules/.package-lock.json
	$(CMAKE) --build build/wasm --target poslab-jobs poslab-page poslab-python poslab-fused
	$(NODE) web/tools/python.ts

wheel: $(PYTHON_READY) ## Make the Python package alone, in build/dist
	$(PYTHON) -B -m hatchling build --target wheel --directory build/dist

# The browser's tests mostly wait, so the core's are built and run meanwhile.
test: package ## Run every test
	nice -n 19 $(MAKE) test-core > build/core.log 2>&1 & \
	$(MAKE) --assume-old=package test-programs; programs=$$?; \
	wait $$!; core=$$?; cat build/core.log; exit $$((programs || core))

test-core: build/native/build.ninja build/sanitize/build.ninja build/wasm/build.ninja ## doctest: native, under sanitizers, and as WebAssembly
	$(CMAKE) --build build/native --target poslab-tests && build/native/poslab-tests
	{ $(CMAKE) --build build/wasm --target poslab-tests && $(NODE) build/wasm/poslab-tests.cjs; } > build/wasm-tests.log 2>&1 & \
	$(CMAKE) --build build/sanitize && $(SANITIZED) --test-case-exclude='sweep:*'; sanitized=$$?; \
	wait $$!; wasm=$$?; cat build/wasm-tests.log; exit $$((sanitized || wasm))

test-programs: package ## The page in Chromium, the desktop under Xvfb, the command line, the APIs and the packages
	cmake/install-test-programs.sh
	{ nice $(NODE) --test --test-concurrency=1 --test-timeout=600000 'tests/{api,cli,source}/*.test.ts' 'tests/release/!(element).test.ts' && \
	  $(call pytest,nice $(PYTHON),tests/python); } > build/headless.log 2>&1 & \
	$(NODE) --test --test-concurrency=1 --test-timeout=240000 'tests/{browser,desktop,packages}/*.test.ts' tests/release/element.test.ts; drawn=$$?; \
	wait $$!; headless=$$?; cat build/headless.log; exit $$((drawn || headless))

test-python: wheel native site ## The Python package alone
	$(call pytest,$(PYTHON),tests/python)

test-notebook: wheel ## The example notebook in JupyterLab, in Chromium
	cmake/install-test-programs.sh
	$(NODE) --test tests/packages/notebook.check.ts

test-install: wheel ## Install the Python package in new environments: from the wheel, and from a git URL of HEAD
	$(NODE) --test tests/packages/install.check.ts

test-sweeps: build/sanitize/build.ninja site ## The doctest sweeps under sanitizers too, and each tour by the other input
	$(CMAKE) --build build/sanitize && $(SANITIZED) --test-case='sweep:*'
	cmake/install-test-programs.sh
	SWEEP=1 $(NODE) --test --test-name-pattern='goes to its end' tests/browser/tours.test.ts

test-verdicts: build/native/build.ninja ## Diagnose 10,000 seeded implementations, each sound and broken
	$(CMAKE) --build build/native --target poslab-tests && build/native/poslab-tests --no-skip --test-case='verdicts: all*'

test-extremes: build/sanitize/build.ninja ## Every parameter of every lab at its extremes, under sanitizers (LAB=... for one)
	$(CMAKE) --build build/sanitize && $(SANITIZED) --no-skip --test-case='extremes: all*' --subcase='$(or $(LAB),*)'

test-models: build wheel $(PEER_PYTHON) ## Download four real checkpoints (1 GB), and compare with Transformers
	$(PEER_PYTHON) -B tests/models/check_blocks.py
	$(PEER_PYTHON) -B tests/models/record_real.py
	$(NODE) --test --test-concurrency=1 'tests/models/*.check.ts'
	$(call pytest,$(PEER_PYTHON),tests/models/test_*.py)

test-families: native $(PEER_PYTHON) ## Compare inspect with the RoPE of each family in Transformers
	$(PEER_PYTHON) -B tests/models/check_families.py

test-firefox: package ## The page's main tests in Firefox, which must be on PATH (or FIREFOX=...)
	FIREFOX=$(or $(FIREFOX),$$(command -v firefox-esr || command -v firefox)) xvfb-run --auto-servernum --server-args='-screen 0 1400x1100x24' \
	  $(NODE) --test --test-concurrency=1 --test-timeout=600000 'tests/browser/{input,jobs,models,page,player,start}.test.ts' tests/packages/widget.test.ts

test-vite: package ## Bundle the npm package with Vite, and run it in Chromium
	cmake/install-test-programs.sh
	$(NODE) --test tests/packages/vite.check.ts

test-embedding: site ## Every failure to load, Share's snippets and tall exports, in Chromium
	cmake/install-test-programs.sh
	$(NODE) --test --test-concurrency=1 tests/browser/failures.check.ts tests/browser/sharing.check.ts

monkey: site ## Take 5,000 seeded random actions in the page (ACTIONS=5000 SEED=1)
	cmake/install-test-programs.sh
	$(NODE) --test tests/browser/monkey.check.ts

fuzz: build/sanitize/build.ninja ## Fuzz the parsers under sanitizers (FUZZ_SECONDS=60 each)
	$(CMAKE) --build build/sanitize --target fuzzers
	for name in $(basename $(notdir $(wildcard tests/fuzz/*.cpp))); do mkdir -p build/corpus/$$name && \
	  build/sanitize/fuzz-$$name -print_funcs=0 -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/ \
	    build/corpus/$$name $$(ls -d tests/fuzz/seeds/$$name 2>/dev/null) || exit; done

# clang-tidy reads what the build generates, and Emscripten's headers.
lint-ready: build/wasm/build.ninja node_modules/.package-lock.json $(PYTHON_READY)
	$(CMAKE) --build build/wasm --target core

lint: lint-ready ## clang-format, clang-tidy, ESLint, ruff, mypy and tsc
	@$(ENV)/bin/clang-format --dry-run --Werror $(CXX_FILES)
	$(NODE) cmake/tidy.ts $(JOBS)
	$(NODE) node_modules/.bin/eslint --config web/eslint.config.js --max-warnings 0 web tests cmake src
	$(TOOLS)/extra/bin/ruff check --no-cache cmake docs src tests web
	$(TOOLS)/extra/bin/mypy --strict --no-warn-return-any --cache-dir=/dev/null web/guide/numpy/*.py tests/api/*.py
	$(TOOLS)/extra/bin/mypy --strict --cache-dir=/dev/null src/apps/python/poslab cmake/*.py
	$(NODE) node_modules/.bin/tsc --project web

screenshots: site ## Record the READMEs' moving pictures
	cmake/install-test-programs.sh
	$(NODE) tests/browser/record-readme.ts

format: $(TOOLS)/installed ## Format the C++
	@$(ENV)/bin/clang-format -i $(CXX_FILES)

bench: build wheel $(PEER_PYTHON) $(LLAMA_CPP)/installed tests/bench/node_modules/.package-lock.json ## Measure speed beside the peers, and download size
	cmake/install-test-programs.sh
	for form in native wasm; do $(CMAKE) --build build/$$form --target poslab-timings || exit; done
	$(PEER_PYTHON) -B tests/bench/peer_models.py
	$(NODE) tests/bench/bench.ts

package: build ## Make the site archive, the single file, the npm package, the wheel and the desktop archive in build/dist
	$(NODE) web/tools/package.ts
	$(MAKE) wheel
	@ls build/dist

clean: ## Remove build/, and keep the toolchain
	rm -rf build

# By content, not by date, so that several checkouts can share one TOOLS folder.
$(TOOLS)/installed: cmake/toolchain.txt cmake/install-toolchain.sh
	@cat $^ | cmp -s - $@ || { cmake/install-toolchain.sh $(TOOLS) && cat $^ > $@; }

$(TOOLS)/libraries/installed: cmake/fetch-libraries.sh | $(TOOLS)/installed
	@cmp -s $< $@ || { $< $(@D) && cp $< $@; }

$(PYTHON_READY): cmake/python-packages.txt $(TOOLS)/installed
	@cmp -s $< $@ || { $(PYTHON) -m pip install --quiet --root-user-action=ignore --requirement $< && cp $< $@; }

$(TOOLS)/references/bin/python:
	cmake/install-references.sh $(TOOLS)/references

$(LLAMA_CPP)/installed: | $(TOOLS)/installed $(PEER_PYTHON)
	cmake/install-llama-cpp.sh $(@D) $(PEER_PYTHON)

$(IMGUI_DIR)/imgui.h:
	cmake/fetch-imgui.sh $(IMGUI_DIR)

tests/bench/node_modules/.package-lock.json: tests/bench/package-lock.json | $(TOOLS)/installed
	$(ENV)/bin/npm ci --prefix tests/bench --ignore-scripts --no-audit --no-fund

node_modules/.package-lock.json: package-lock.json | $(TOOLS)/installed
	$(ENV)/bin/npm ci --ignore-scripts --no-audit --no-fund

build/native/build.ninja: $(TOOLS)/installed | $(TOOLS)/libraries/installed $(IMGUI_DIR)/imgui.h
	$(CMAKE) $(CONFIGURE) -B $(@D) -DCMAKE_CXX_COMPILER=$(ENV)/bin/clang++

build/sanitize/build.ninja: $(TOOLS)/installed | $(TOOLS)/libraries/installed
	$(CMAKE) $(CONFIGURE) -B $(@D) -DCMAKE_CXX_COMPILER=$(ENV)/bin/clang++ -DPOSLAB_SANITIZE=ON

build/wasm/build.ninja: $(TOOLS)/installed | $(TOOLS)/libraries/installed $(IMGUI_DIR)/imgui.h
	$(ENV)/bin/emcmake $(CMAKE) $(CONFIGURE) -B $(@D)
