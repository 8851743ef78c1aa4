# Each target does its own set-up; the machine needs only Python 3.11+, make and git.
PYTHON ?= python3
# Python compiles a library's module when it is first imported, and most never are.
PIP_INSTALL = -m pip install --quiet --disable-pip-version-check --no-compile \
	--constraint constraints.txt
unexport PYTHONDONTWRITEBYTECODE

# `make run` needs far fewer libraries than the tests do, so it has an environment of its own.
PLAY = .venv-play
DEV = .venv

# Runs a command under a lock on this file. Python does it, since macOS has no `flock`.
ONE_AT_A_TIME = $(PYTHON) -c 'import fcntl, os, sys; lock = os.open("Makefile", os.O_RDONLY); \
	fcntl.flock(lock, fcntl.LOCK_EX); os.set_inheritable(lock, True); \
	os.execvp(sys.argv[1], sys.argv[1:])'

.PHONY: run test lint format docs clean

run:
	@$(ONE_AT_A_TIME) $(MAKE) --silent $(PLAY)/.installed
	@exec $(PLAY)/bin/python tools/run.py $(PLAY)/builds $(ARGS)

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

docs: $(DEV)/.installed
	$(DEV)/bin/python tools/write_docs.py

clean:
	rm -rf $(PLAY) $(DEV) build dist src/*.egg-info

$(PLAY)/.installed: pyproject.toml constraints.txt | $(PLAY)/bin/pip
	@echo "Installing the libraries that citow needs."
	CITOW_PLAIN=1 $(PLAY)/bin/python $(PIP_INSTALL) --editable .
	touch $@

# uv installs this many libraries in a fraction of pip's time.
$(DEV)/.installed: pyproject.toml constraints.txt | $(DEV)/bin/pip
	$(DEV)/bin/python $(PIP_INSTALL) uv
	CITOW_PLAIN=1 $(DEV)/bin/uv pip install --quiet --python $(DEV) --constraint constraints.txt \
		--editable '.[dev]'
	touch $@

# pip comes last, so an environment whose making was interrupted is made again.
%/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "citow needs Python 3.11+")'
	$(PYTHON) -m venv $*

.PRECIOUS: %/bin/pip
