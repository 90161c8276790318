"""A Debian disk on which the manual's commands have been run, up to `dueltable install`.

The system and the Python dependencies are kept between runs. The project comes afresh from the
working tree.
"""

import ast
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
OWNER = "owner"
CLONE = f"/home/{OWNER}/dueltable"

# What Raspberry Pi OS Lite has before the manual begins.
SYSTEM = "linux-image-amd64 systemd-sysv udev dbus libpam-systemd login sudo kmod kbd procps"
SYSTEM += " alsa-utils ca-certificates"
ONLY_ON_A_PI = {"python3-lgpio", "python3-picamera2"}


def manual_commands():
    steps = (PROJECT / "docs/guides/pi-table.md").read_text().split("\n## ")
    wanted = [step for step in steps if re.match(r"\d+\. (Install the|Start it at)", step)]
    blocks = re.findall(r"```sh\n(.*?)```", "".join(wanted), re.S)
    return [line for block in blocks for line in block.splitlines()]


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, **options)


def output(*command):
    return run(*command, stdout=subprocess.PIPE, text=True).stdout


def digest(*texts):
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]


def apt_mirror():
    """The host's, or else mmdebstrap's own choice."""
    sources = output("apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)")
    return re.findall(r"^Debian (\S+)$", sources, re.M)[:1]


def system(cache, suite):
    asked = [line.split()[3:] for line in manual_commands() if line.startswith("sudo apt install")]
    packages = sorted({*SYSTEM.split(), *(name for line in asked for name in line)} - ONLY_ON_A_PI)
    root = cache / f"{suite}-{digest(*packages)}"
    if not root.exists():
        for old in cache.glob(f"{suite}-*"):
            shutil.rmtree(old)
        partial = root.with_suffix(".partial")
        run(
            *("mmdebstrap", "--variant=apt", "--architectures=amd64"),
            *("--dpkgopt=force-unsafe-io", f"--include={','.join(packages)}"),
            *(suite, partial, *apt_mirror()),
        )
        run("chroot", partial, "useradd", "--create-home", "--shell=/bin/bash", "-Gsudo", OWNER)
        partial.rename(root)
    return root


def pip_environment(root):
    """The host's index, proxy and certificates."""
    listed = output(sys.executable, "-m", "pip", "config", "list")
    pairs = re.findall(r"^[^.]+\.([\w-]+)=(.*)$", listed, re.M)
    settings = {name: ast.literal_eval(value) for name, value in pairs}
    found = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    if "index-url" in settings:
        found["PIP_INDEX_URL"] = settings["index-url"]
    if "cert" in settings:
        shutil.copyfile(settings["cert"], root / "etc/pip-certificates.pem")
        found["PIP_CERT"] = "/etc/pip-certificates.pem"
    for name in ("etc/hosts", "etc/resolv.conf"):
        shutil.copyfile(f"/{name}", root / name)
    return found | {"PATH": "/usr/sbin:/usr/bin", "HOME": "/root", "PIP_QUIET": "1"}


def copy_project(root):
    clone = root / CLONE.lstrip("/")
    shutil.rmtree(clone, ignore_errors=True)
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in output("git", "-C", PROJECT, *listing).split("\0"):
        if (PROJECT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, clone / name)


def install_project(root):
    commands = [line for line in manual_commands() if re.search(r" -m venv |/pip ", line)]
    needs = [(PROJECT / name).read_text() for name in ("constraints.txt", "pyproject.toml")]
    stamp, wanted = root / "opt/dependencies", digest(*commands, *needs)
    if not stamp.exists() or stamp.read_text() != wanted:
        shutil.rmtree(root / "opt/dueltable", ignore_errors=True)
    else:
        commands = [line for line in commands if line.endswith(" .")]
    copy_project(root)
    environment = pip_environment(root)
    for line in commands:
        print(line, flush=True)
        script = f"cd {CLONE} && {line.removeprefix('sudo ')}"
        run(shutil.which("chroot"), root, "sh", "-c", script, env=environment)
    stamp.write_text(wanted)


def make_disk(root, disk):
    """Adds what stands in for a Pi's devices and first login, and the test's own agent."""
    here = Path(__file__).parent
    files = {
        "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
        "etc/hostname": "table\n",
        "etc/hosts": "127.0.0.1 localhost table\n",
        "etc/resolv.conf": "",
        "etc/modules-load.d/devices.conf": "vivid\nsnd-dummy\n",
        "etc/modprobe.d/vivid.conf": "options vivid node_types=1 num_inputs=1 input_types=0\n",
        "etc/sudoers.d/owner": f"{OWNER} ALL=(ALL) NOPASSWD: ALL\n",
        "etc/systemd/system/agent.service": (here / "agent.service").read_text(),
        "opt/agent.py": (here / "agent.py").read_text(),
        f"{CLONE.lstrip('/')}/table.toml": (here / "table.toml").read_text(),
    }
    for name, text in files.items():
        (root / name).write_text(text)
    run("chroot", root, "chpasswd", input=f"{OWNER}:{OWNER}\n", text=True)
    run("chroot", root, "usermod", "-aG", "adm,dialout,audio,video,input,render", OWNER)
    run("chroot", root, "systemctl", "--quiet", "enable", "agent.service")
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "4G")
