"""ONNX Runtime and the GPU."""

from fltool.errors import Problem, Remark

_USE_THE_CPU = "use --device cpu"
NO_RUNTIME = Problem(
    "it is not installed, or does not load ({reason})",
    "Install fltool with Python 3.14. ONNX Runtime has no wheel for Python 3.15, Alpine Linux or Intel Macs",
)
RANKED_WITHOUT_MODELS = Remark(
    "The suspects come from a formula, which is less accurate than the models. {error}",
    "See the row for the message that follows",
)
UNLOADABLE_MODEL = Problem("cannot load the model ({reason})", "Make it again with `fltool export`")
MODEL_MISFIT = Problem("the model does not fit its config", UNLOADABLE_MODEL.remedy)
MODEL_FAILED = Problem("the model failed ({reason})", "Check the free memory, or choose a formula with --ranker")
GPU_FAILED = Problem("the GPU failed ({reason})", f"Free its memory, or {_USE_THE_CPU}")
_NO_GPU = "ONNX Runtime cannot use a GPU: "
_INSTALL_FOR_GPU = (
    f"Install fltool with its gpu extra on a machine with an NVIDIA driver for CUDA 13, or {_USE_THE_CPU}"
)
WHEEL_WITHOUT_CUDA = Problem(
    _NO_GPU + "the installed onnxruntime wheel is built without CUDA",
    f"Uninstall it and install `onnxruntime-gpu[cuda,cudnn]`, or {_USE_THE_CPU}",
)
NO_DRIVER = Problem(_NO_GPU + "there is no NVIDIA driver", _INSTALL_FOR_GPU)
OLD_DRIVER = Problem(
    _NO_GPU + "the NVIDIA driver is for CUDA {version}, and CUDA 13 is needed",
    f"Upgrade the driver to release 580 or later, or {_USE_THE_CPU}",
)
NO_DEVICE = Problem(_NO_GPU + "the NVIDIA driver finds no usable device (CUDA error {code})", _INSTALL_FOR_GPU)
NO_CUDA_LIBRARIES = Problem(_NO_GPU + "the CUDA 13 or cuDNN 9 libraries did not load", _INSTALL_FOR_GPU)
