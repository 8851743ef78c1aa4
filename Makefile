# Each target does its own set-up; the machine needs only Python 3.11+, make and git.
PYTHON ?= python3
PIP_INSTALL = -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# `make run` installs the compiled package, and `make test` the sources as they are.
PLAY = .venv-play
DEV = .venv
SOURCES := $(shell find src/citow -type f -not -name '*.pyc')

.PHONY: run test lint format clean

run: $(PLAY)/.installed
	$(PLAY)/bin/citow serve $(ARGS)

test: $(DEV)/.installed
	tools/ensure-chromium $(DEV)/bin/python
	$(DEV)/bin/python -m pytest --numprocesses auto --dist worksteal $(ARGS)

lint: $(DEV)/.installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy --strict src
	$(DEV)/bin/lint-imports
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings .

format: $(DEV)/.installed
	$(DEV)/bin/ruff check --fix .
	$(DEV)/bin/ruff format .
	npx --yes @biomejs/biome@2.6.11 check --write .

clean:
	rm -rf $(PLAY) $(DEV) build dist src/*.egg-info

$(PLAY)/.installed: pyproject.toml setup.py constraints.txt $(SOURCES) | $(PLAY)/bin/python
	@echo "Installing citow. Compiling the engine takes about three minutes; CITOW_PLAIN=1 skips it."
	rm -rf build/lib*
	$(PLAY)/bin/python $(PIP_INSTALL) .
	touch $@

$(DEV)/.installed: pyproject.toml constraints.txt | $(DEV)/bin/python
	$(DEV)/bin/python $(PIP_INSTALL) --editable '.[dev]'
	touch $@

%/bin/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "citow needs Python 3.11+")'
	$(PYTHON) -m venv $*

.PRECIOUS: %/bin/python
