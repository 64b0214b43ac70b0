PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench load requirements browser

run: .venv/.app
	$(BIN)/python -m mlviz $(ARGS)

test: .venv/.dev browser
	$(BIN)/pytest $(ARGS)

check: .venv/.dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

bench: .venv/.dev browser
	$(BIN)/python -m benchmarks $(ARGS)

load: .venv/.dev
	$(BIN)/python -m benchmarks.classroom $(ARGS)

requirements: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
		--fork-strategy fewest --no-annotate --custom-compile-command "make requirements" \
		--output-file requirements.txt

# Debian's Chromium where we may install it, and otherwise Playwright's own.
browser: .venv/.dev
	@$(BIN)/python -c "from mlviz.build._browser import browser_on_path as b; exit(not b())" \
		|| { [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release \
			&& apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install --with-deps chromium

.venv/.app: requirements.txt
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'mlviz needs Python 3.11 or later: make PYTHON=python3.12 ...')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: .venv/.app pyproject.toml
	$(BIN)/python -m pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
