"""The Action's scripts on runners unlike this machine: containers, other systems, and no Python at all."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from fltool.errors import github as messages
from fltool.github.action import dependencies
from fltool.github.action.dependencies import Dependencies

CHECKOUT = Path(__file__).parents[2]
BASH = shutil.which("bash")


def script(name, folder, **variables):
    """Runs one of the Action's scripts with only the plainest tools on the PATH, and so with no Python."""
    (folder / "bin").mkdir(exist_ok=True)
    for tool in ("bash", "chmod", "mkdir", "mktemp", "rm"):
        if not (folder / "bin" / tool).exists():
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
    runner = {"PATH": folder / "bin", "GITHUB_ACTION_PATH": CHECKOUT, "RUNNER_TEMP": folder, "FLTOOL_STATE": folder}
    command = [BASH, CHECKOUT / "action" / name]
    return subprocess.run(command, cwd=folder, env=runner | variables, capture_output=True, text=True, check=True)


def found_python(folder, **variables):
    script("find-python.sh", folder, GITHUB_OUTPUT=folder / "outputs", **variables)
    return (folder / "outputs").read_text().strip().removeprefix("python=")


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!{BASH}\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("source", ["RUNNER_TOOL_CACHE", "FLTOOL_FETCHED"])
@pytest.mark.parametrize("of_the_job", [{}, {"LD_LIBRARY_PATH": "/a:/b"}])
def test_a_moved_python_finds_its_library_and_the_build_does_not(tmp_path, source, of_the_job):
    home = tmp_path / "tool cache" / "Python" / "3.14.8" / "x64"
    needs_library = f'[[ :$LD_LIBRARY_PATH: == *":{home}/lib:"* ]] || exit 127\nexec {sys.executable} "$@"'
    python = program(home / "bin" / "python3", needs_library)
    program(home / "lib" / "libpython3.14.so.1.0", "")
    launcher = found_python(tmp_path, **{source: python if source == "FLTOOL_FETCHED" else tmp_path / "tool cache"})
    build = 'echo "${LD_LIBRARY_PATH-unset} ${FLTOOL_LAUNCHER-unset}"'
    done = script("build.sh", tmp_path, FLTOOL_PYTHON=launcher, FLTOOL_INPUT_RUN=build, **of_the_job)
    assert done.stdout == f"{of_the_job.get('LD_LIBRARY_PATH', 'unset')} unset\n"
    assert (tmp_path / "started").exists()


@pytest.mark.parametrize(
    ("installed", "last_resort", "chosen"),
    [(["3.15", "3.14"], "3.15", "3.14"), (["3.15"], "", ""), (["3.15"], "3.15", "3.15"), (["3.13"], "3.15", "")],
)
def test_a_python_without_onnx_runtime_is_only_the_last_resort(tmp_path, installed, last_resort, chosen):
    for name, version in zip(("python3", "python3.14"), installed, strict=False):
        program(tmp_path / "bin" / name, f"[[ $4 == {version} ]] && echo {version}")
    (tmp_path / "outputs").touch()
    assert found_python(tmp_path, FLTOOL_LAST_RESORT=last_resort) == chosen


def test_without_python_the_scripts_warn_in_the_catalogues_words(tmp_path):
    assert messages.NO_PYTHON.text() in script("report.sh", tmp_path).stdout
    assert messages.RECORDER_DID_NOT_START.text() in script("build.sh", tmp_path, FLTOOL_INPUT_RUN="true").stdout


def test_the_report_step_has_the_token_on_its_input_alone(tmp_path):
    python = program(tmp_path / "python", 'read -r given; echo "given $given"; export')
    done = script("report.sh", tmp_path, FLTOOL_PYTHON=python, FLTOOL_TOKEN="sesame", INPUT_TOKEN="sesame")
    assert re.findall(".*sesame.*", done.stdout) == ["given sesame"]


def pin(folder, name, version, platform="any"):
    """Makes a wheel whose module says its version."""
    path = folder / f"{name}-{version}-py3-none-{platform}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", version)
        info = f"{name}-{version}.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return f"{name}=={version} \\\n    --hash=sha256:{sha256(path.read_bytes()).hexdigest()}\n"


@pytest.mark.slow
def test_only_onnx_runtime_may_lack_a_wheel(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    groups = [pin(tmp_path, "jinja2", "3"), pin(tmp_path, "onnxruntime", "2", "other_system")]
    monkeypatch.setattr(Dependencies, "groups", groups)
    folders = Dependencies("cpu", for_ranking=True).provide(tmp_path)
    assert [module.read_text() for folder in folders for module in folder.glob("*.py")] == ["3"]
    groups.append(pin(tmp_path, "numpy", "2", "other_system"))
    with pytest.raises(dependencies.InstallError):
        Dependencies("cpu", for_ranking=True).provide(tmp_path)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_the_runtime_is_installed_apart_from_all_else(device):
    *needed, runtime = Dependencies(device, for_ranking=True).groups
    assert runtime.startswith(dependencies.RUNTIME)
    assert all(needed) and "onnxruntime" not in "".join(needed)


@pytest.mark.parametrize(
    ("system", "machine", "python", "expected"),
    [
        ("linux", "x86_64", "3.14", {"onnxruntime-gpu"}),
        ("win32", "AMD64", "3.14", {"onnxruntime-gpu"}),
        ("linux", "aarch64", "3.14", {"onnxruntime"}),
        ("darwin", "arm64", "3.14", {"onnxruntime"}),
        ("darwin", "x86_64", "3.14", set()),
        ("linux", "x86_64", "3.15", set()),
        ("darwin", "arm64", "3.15", set()),
    ],
)
def test_the_gpu_extra_never_installs_both_wheels(system, machine, python, expected):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    wanted = map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["gpu"]])
    environment = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert {one.name for one in wanted if "onnxruntime" in one.name and one.marker.evaluate(environment)} == expected


def test_enterprise_server_must_have_only_one_other_action():
    assert re.findall(r"uses: ([\w/-]+)", (CHECKOUT / "action.yml").read_text()) == ["actions/setup-python"]
