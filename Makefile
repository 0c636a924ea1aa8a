PYTHON ?= python3
SNAPCHECK_SITE ?= _site
export SNAPCHECK_SITE

BIN := .venv/bin
NODE_BIN := node_modules/.bin
INSTALLED := .venv/.installed node_modules/.package-lock.json
CHECK_PYTHON := import sys; sys.version_info >= (3, 14) or \
  sys.exit("Snapcheck needs Python 3.14 or later, not %d.%d. Try: make PYTHON=python3.14" % sys.version_info[:2])

.PHONY: run dev site test lint docs bench browsers

run: $(INSTALLED)
	$(BIN)/snapcheck serve $(ARGS)

dev: $(INSTALLED)
	$(BIN)/snapcheck dev $(ARGS)

site: $(INSTALLED)
	$(BIN)/snapcheck export "$(SNAPCHECK_SITE)" $(SITE_ARGS)

test: lint site browsers
	$(BIN)/pytest -n 2 $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc -p tsconfig.json
	$(NODE_BIN)/tsc -p tsconfig.worker.json
	$(NODE_BIN)/tsc -p tsconfig.tools.json

docs: $(INSTALLED)
	$(BIN)/python -m snapcheck.tooling.manual > docs/rules.md

bench: site browsers
	$(BIN)/python -m bench $(ARGS)

browsers: $(INSTALLED)
	$(BIN)/python -m tests.browsers

.venv/.installed: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c '$(CHECK_PYTHON)'
	$(BIN)/python -c '$(CHECK_PYTHON)' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt -e .
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
