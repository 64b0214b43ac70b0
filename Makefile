PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench bench-site load reference requirements platforms browser

run: .venv/.app
	$(BIN)/python -m mlviz $(ARGS)

test: .venv/.dev browser
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(ARGS)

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

bench-site: .venv/.dev browser
	$(BIN)/python -m benchmarks.site $(ARGS)

reference: .venv/.dev
	$(BIN)/python -m mlviz.build.reference

requirements: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
		--fork-strategy fewest --no-annotate --custom-compile-command "make requirements" \
		--only-binary :all: --emit-build-options --output-file requirements.txt

platforms: .venv/.dev
	$(BIN)/python .ci/try_platforms.py $(ARGS)

# Debian's Chromium where we may install it, and otherwise Playwright's own.
browser: .venv/.dev
	@$(BIN)/python -c "from mlviz.headless import browser_on_path as b; exit(not b())" \
		|| { [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release \
			&& apt-get update -qq && apt-get install -y -qq chromium-headless-shell; } \
		|| $(BIN)/playwright install --with-deps chromium

.venv/.app: requirements.txt
	@$(PYTHON) -m mlviz._python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: .venv/.app pyproject.toml
	$(BIN)/python -m pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
