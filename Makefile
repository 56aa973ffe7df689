PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint wheel docs bench

demo: .venv/.run
	@$(BIN)/rosebook demo
	@$(BIN)/rosebook -c demo.rosebook report -o demo.html

test: .venv/.test
	$(BIN)/pytest -n auto

# mypy wants the four floors inside a folder named for the package.
lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p build/typed/rosebook
	@for floor in cli core events projections; do ln -sfn ../../../$$floor build/typed/rosebook/$$floor; done
	MYPYPATH=build/typed $(BIN)/mypy --strict -p rosebook
	PYTHONPATH=build/typed $(BIN)/lint-imports

wheel: .venv/.lint
	sh .ci/wheel

docs: .venv/.test
	$(BIN)/cog -r docs/*.md
	$(BIN)/python -m rosebook.core.transfer.jsonl_schema docs/schema

bench: .venv/.test .venv/.bench
	$(BIN)/python tests/benchmarks/run.py $(BENCH)

.venv/.run: pyproject.toml
	@echo "Setting up Rosebook in .venv ..."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q cli core events projections
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: .venv/.run
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
