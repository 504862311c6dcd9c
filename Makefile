BIN := .venv/bin

.PHONY: play install playable run test lint bench

install:
	@tools/install.sh dev

# A first game should not wait for the tools that only the tests need.
playable:
	@tools/install.sh

play: playable
	$(BIN)/farkle-pi play $(ARGS)

run: playable
	$(BIN)/farkle-pi play --demo $(ARGS)

test: install
	$(BIN)/pytest --numprocesses=2

node_modules/.installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@

# mypy also checks the training code, so this one needs PyTorch. The page's checks need Node.
lint: install node_modules/.installed
	@tools/install.sh train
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
