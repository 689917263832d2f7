"""ONNX Runtime's failures. There is no GPU here, so its session and driver are simulated around real CPU sessions."""

import ctypes
import json
import sys
from types import SimpleNamespace

import pytest

from fltool.cli.main import main
from fltool.rankers import models
from fltool.rankers.runtime import CPU, CUDA, load_runtime
from tests.github.example import EXAMPLE


@pytest.fixture
def localize(capfd):
    def run(*options):
        status = main(["localize", "--root", str(EXAMPLE), "--format", "json", *options])
        printed = capfd.readouterr()
        return printed.err if status == 2 else json.loads(printed.out)

    return run


@pytest.fixture
def gpu(monkeypatch):
    """`fails` is when: at "open", at "run", or "quietly", as the library falls back on the CPU by itself."""
    runtime, state = load_runtime(), SimpleNamespace(fails="run", driver=13000, sessions=0)
    real_session, real_library = runtime.InferenceSession, ctypes.CDLL

    def fail(*_):
        raise runtime.capi.onnxruntime_pybind11_state.Fail("CUDA failure 2: out of memory ;\n GPU=0")

    def open_session(model, options, providers):
        session = real_session(model, options, providers=[CPU])
        if providers != [CPU] and state.fails != "quietly":
            state.sessions += 1
            if state.fails == "open":
                fail()
            session.run, session.get_providers = fail, lambda: [CUDA, CPU]
        return session

    def driver_version(pointer):
        pointer._obj.value = state.driver

    driver = SimpleNamespace(cuInit=lambda _: 0, cuDriverGetVersion=driver_version)
    monkeypatch.setattr(
        ctypes, "CDLL", lambda name, *rest: driver if "cuda" in str(name) else real_library(name, *rest)
    )
    monkeypatch.setattr(runtime, "InferenceSession", open_session)
    monkeypatch.setattr(runtime, "get_available_providers", lambda: [CUDA, CPU])
    monkeypatch.setattr(runtime, "preload_dlls", lambda: None)
    monkeypatch.setattr(models, "GPU_FROM_CELLS", 0)
    return state


@pytest.mark.parametrize("when", ["open", "run"])
def test_auto_goes_on_with_the_cpu(localize, gpu, when):
    gpu.fails = when
    result = localize("--device", "auto")
    assert gpu.sessions == 1
    assert result == localize("--device", "cpu")


@pytest.mark.parametrize(
    ("when", "driver", "message"),
    [
        ("run", 13000, "the GPU failed (CUDA failure 2: out of memory ; GPU=0)"),
        ("open", 13000, "the GPU failed (CUDA failure 2"),
        ("open", 12040, "the NVIDIA driver is for CUDA 12.4"),
        ("quietly", 12040, "the NVIDIA driver is for CUDA 12.4"),
        ("quietly", 13000, "libraries did not load"),
    ],
)
def test_cuda_gets_one_error_that_names_the_cause(localize, gpu, when, driver, message):
    gpu.fails, gpu.driver = when, driver
    assert message in localize("--device", "cuda")


def test_without_onnx_runtime_a_formula_ranks_and_says_why(localize, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    result = localize()
    assert (result["ranker"], len(result["failures"])) == ("ochiai", 2)
    assert result["suspects"]
    assert "ONNX Runtime: it is not installed" in " ".join(result["notes"])
    assert "ONNX Runtime: it is not installed" in localize("--device", "cuda")
