"""Pins the dependencies of the Action and the Dockerfile. Run it after changing pyproject.toml; it needs uv."""

import subprocess
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
RUNTIMES = {"cpu": "onnxruntime", "cuda": "onnxruntime-gpu[cuda,cudnn]"}
UNUSED = ("flatbuffers", "markdown-it-py", "mdurl", "protobuf", "pygments")
"""onnxruntime and rich ask for these, for model tools and highlighting that fltool never imports."""


def main() -> None:
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    common = [line for line in project["dependencies"] if not line.startswith("onnxruntime")]
    oldest_python = f"--python-version={project['requires-python'].lstrip('>=')}"
    for device, runtime in RUNTIMES.items():
        write_lock(device, [*common, runtime], oldest_python)


def write_lock(name: str, wanted: list[str], oldest_python: str) -> None:
    command = ["uv", "pip", "compile", "-", "--quiet", "--universal", "--generate-hashes", "--only-binary=:all:"]
    command += ["--no-header", "--no-annotate", oldest_python, *(f"--no-emit-package={package}" for package in UNUSED)]
    pins = subprocess.run(command, input="\n".join(wanted), text=True, stdout=subprocess.PIPE, check=True).stdout
    lines = ["# Written by action/lock.py.", *(line for line in pins.splitlines() if line and line[0] != "#")]
    (HERE / f"requirements-{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
