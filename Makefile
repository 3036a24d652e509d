# Every target sets up .venv by itself. PYTHON must be 3.11 to 3.14.
PYTHON ?= python3
BIN := .venv/bin
NPM_INSTALL := npm install --no-package-lock --no-audit --no-fund --ignore-scripts
OLDER_SCRIPTS = $(shell sed -n 's/^ *"!\(.*\.js\)".*/-e ^\1/p' biome.jsonc)

.PHONY: studio pack test lint lint-scripts test-outside bench bench-scale pictures

pack: .venv/product
	$(BIN)/hitori generate --recipe recipes/starter.toml

studio: .venv/product
	$(BIN)/hitori studio

test: .venv/tools
	$(BIN)/pytest -q -n auto

lint: .venv/tools lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/pyright

# tsc reads the older scripts too, for the names that they declare. What it says about them is dropped.
lint-scripts: node_modules
	node_modules/.bin/biome check --error-on-warnings --no-errors-on-unmatched
	@echo tsc; ! node_modules/.bin/tsc --pretty false 2>&1 | grep -v -e '^ ' $(OLDER_SCRIPTS)

# The tests that need Chromium, Firefox, WebKitGTK, sgt-singles, Node.js or a package index.
test-outside: .venv/tools node_modules tests/peers/node_modules
	$(BIN)/pytest -q -n auto -m "browser or peers or install"

bench: .venv/tools
	$(BIN)/python benchmarks/release.py
	$(BIN)/python benchmarks/peer.py
	$(BIN)/python benchmarks/craft.py
	$(BIN)/python benchmarks/telling.py
	$(BIN)/python benchmarks/setting.py
	$(BIN)/python benchmarks/repair.py
	$(BIN)/python benchmarks/page.py
	$(BIN)/python benchmarks/studio.py

bench-scale: .venv/product
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/survey.py

pictures: .venv/tools
	$(BIN)/python docs/make_pictures.py

$(BIN)/pip:
	@$(PYTHON) setup.py --check-only
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $@ || $(BIN)/python -m ensurepip --default-pip  # one that uv made has no pip

.venv/product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/product

tests/peers/node_modules: tests/peers/package.json
	$(NPM_INSTALL) --prefix tests/peers
	@touch $@

node_modules: package.json
	$(NPM_INSTALL)
	@touch $@
