"""Running a model on an NVIDIA card, through ONNX Runtime's CUDA provider, when `HOPSTONE_DEVICE` is "cuda".

Only the models that answer may do so. A card rounds otherwise than a processor, and a store must not depend on where it
was made.
"""

import os
from pathlib import Path
from typing import Any

from hopstone.errors import ModelError

_VARIABLE = "HOPSTONE_DEVICE"
_CUDA = "CUDAExecutionProvider"
_SETTINGS = {
    "arena_extend_strategy": "kSameAsRequested",  # and not by doubling, since other processes may share the card
    "use_tf32": "0",  # the confidences were calibrated with the whole of float32
}


def is_wanted() -> bool:
    """Whether the user has asked for the card. It takes longer to start than one question takes without it."""
    device = os.environ.get(_VARIABLE, "").strip().lower() or "cpu"
    if device not in ("cpu", "cuda"):
        raise ModelError(f'{_VARIABLE} is "{device}", which Hopstone cannot run on. Set it to "cpu" or "cuda".')
    return device == "cuda"


def session(model: Path, options: Any) -> Any:
    """The model on the card, or a `ModelError`. Left to itself, ONNX Runtime would carry on without the card."""
    import onnxruntime

    if _CUDA not in onnxruntime.get_available_providers():
        raise ModelError(
            f"{_VARIABLE} asks for CUDA, which this ONNX Runtime lacks. "
            f"Uninstall onnxruntime and install onnxruntime-gpu, or unset {_VARIABLE}."
        )
    providers = [(_CUDA, _SETTINGS), "CPUExecutionProvider"]
    try:
        onnxruntime.preload_dlls()  # finds CUDA's libraries where pip put them
        opened = onnxruntime.InferenceSession(model, options, providers, enable_fallback=False)
    except Exception as error:  # ONNX Runtime has no base exception
        raise failure(error) from error
    if _CUDA not in opened.get_providers():
        raise failure(OSError("CUDA's libraries did not load"))
    return opened


def failure(error: Exception) -> ModelError:
    cause = (str(error).strip() or type(error).__name__).splitlines()[0]
    return ModelError(
        f"The GPU cannot run the model ({cause}). Check its driver, CUDA, cuDNN and free memory, or unset {_VARIABLE}."
    )
