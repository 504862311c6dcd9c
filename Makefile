PYTHON ?= python3
BIN := .venv/bin

.PHONY: play install run test lint bench

install: .venv/installed

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# A first game should not wait for the tools that only the tests need.
.venv/playable: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

play: .venv/playable
	$(BIN)/farkle-pi play --camera phone $(ARGS)

run: install
	$(BIN)/farkle-pi play --demo

test: install
	$(BIN)/pytest --numprocesses=2

node_modules/.installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@

# mypy also checks the training code, so this one needs PyTorch. The page's checks need Node.
lint: install node_modules/.installed
	$(BIN)/python -m pip install --quiet --editable '.[train]'
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: install
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.phone
