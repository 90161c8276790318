"""`make pi-test`: installs a table in a virtual machine, plays it and cuts its power."""

import argparse
import contextlib
import sys
import tempfile
from pathlib import Path

import checks
import image
import platformdirs
from machine import Failure, Machine


def passes(vm, check, *arguments):
    name = " ".join([check.__name__.replace("_", " "), *map(str, arguments)])
    try:
        print(f"ok      {name}: {check(vm, *arguments)}", flush=True)
    except (Failure, LookupError) as failure:
        print(f"FAILED  {name}: {failure!r}", flush=True)
        with contextlib.suppress(Failure, OSError):
            vm.screenshot(name)
            (vm.results / f"{name}.log").write_text(vm.shell("journalctl --boot"))
        return False
    return True


def run_checks(vm, cuts):
    vm.power_on()
    if not passes(vm, checks.installs):
        return False
    passed = [passes(vm, check) for check in checks.BEFORE_CUTS]
    passed += [passes(vm, checks.survives_a_power_cut, number + 1) for number in range(cuts)]
    passed += [passes(vm, check) for check in checks.AFTER_CUTS]
    return all(passed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, required=True)
    parser.add_argument("--accelerator", required=True)
    parser.add_argument("--suite", required=True)
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("dueltable-vm"))
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    root = image.system(options.cache.absolute(), options.suite)
    image.install_project(root)
    results = Path(tempfile.mkdtemp(prefix="dueltable-vm-"))
    results.chmod(0o755)
    print(f"Screenshots and logs go to {results}", flush=True)
    with tempfile.TemporaryDirectory() as sockets:
        disk = options.cache / f"{options.suite}.img"
        image.make_disk(root, disk)
        vm = Machine(root, disk, Path(sockets), results, options.accelerator)
        try:
            return run_checks(vm, options.cuts)
        finally:
            vm.cut_power()


sys.exit(not main())
