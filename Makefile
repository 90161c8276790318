PYTHON ?= python3
JOBS ?= 3
VENV := .venv
BIN := $(VENV)/bin
SYSTEM_PACKAGES := chromium espeak-ng mosquitto mosquitto-clients jq systemd gcc-avr avr-libc avrdude gcc libc6-dev libsimavr-dev libelf-dev pkg-config
VM_PACKAGES := qemu-system-x86 mmdebstrap e2fsprogs gcc-avr avr-libc gcc libc6-dev libsimavr-dev libelf-dev pkg-config
CUTS ?= 20
ACCEL ?= tcg
SUITE ?= bookworm
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

.PHONY: demo test pi-test lint install system-deps

demo: install
	$(BIN)/dueltable demo $(ARGS)

test: install
	$(BIN)/pytest --numprocesses $(JOBS) --dist worksteal $(ARGS)

# Root builds the guest's file system.
pi-test: install
	dpkg -s $(VM_PACKAGES) >/dev/null 2>&1 || $(MAKE) system-deps SYSTEM_PACKAGES="$(VM_PACKAGES)"
	$(SUDO) $(BIN)/python -B tests/vm --cuts $(CUTS) --accelerator $(ACCEL) --suite $(SUITE) $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Duel Table needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@# pip compiles only what it copies, and not every environment lets Python keep its own.
	$(BIN)/python -m compileall -q controller display
	@touch $@

system-deps:
	$(SUDO) apt-get update -qq
	$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(SYSTEM_PACKAGES)
