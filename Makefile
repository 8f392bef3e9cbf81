PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint generated

demo: .venv/installed  ## the people of an invented department, and other example pages as XML
	$(BIN)/webgenre convert examples/*.html --out out
	$(BIN)/webgenre people examples/department --out out/directory

test: .venv/installed-dev
	$(BIN)/python -m compileall -q engine  # or each command that a test starts may compile it anew
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

generated: .venv/installed  ## all that follows from the ontology and the commands
	rm -f schemas/*.xsd
	$(BIN)/webgenre schema --out schemas
	$(BIN)/python docs/generate.py

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

$(BIN)/python:
	$(PYTHON) -m venv .venv
