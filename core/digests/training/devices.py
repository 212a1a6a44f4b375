"""Where a network runs, and what to say when its memory runs out."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from ...errors import PressboxError


def choose_device(name: str | None = None) -> torch.device:
    """The device that `--device` names. Without a name, a CUDA GPU if there is one."""
    gpus = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    offered = ["cpu", *["cuda"] * bool(gpus), *gpus, *["mps"] * torch.backends.mps.is_available()]
    if name is None:
        return torch.device("cuda" if gpus else "cpu")
    if name not in offered:
        raise PressboxError(
            f"PyTorch finds no device '{name}' here. Choose from: {', '.join(offered)}.",
            f"デバイス「{name}」が見つかりません。選択肢: {', '.join(offered)}",
        )
    return torch.device(name)


def half_precision(device: torch.device) -> torch.dtype | None:
    """The 16-bit type that this device multiplies faster than float32, if there is one."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if device.type != "cpu" or not hasattr(torch.cpu, "get_capabilities"):  # as in older versions
        return None
    features = torch.cpu.get_capabilities()
    return torch.bfloat16 if features.get("avx512_bf16") or features.get("amx_bf16") else None


@contextmanager
def memory_explained() -> Iterator[None]:
    """Turn any device's out-of-memory error into advice."""
    try:
        yield
    except RuntimeError as error:
        # Only CUDA's allocator has an error of its own.
        if not any(
            words in str(error).lower() for words in ("out of memory", "allocate memory", "alloc_failed")
        ):
            raise
        raise PressboxError(
            "The device ran out of memory. The model is unharmed: free some memory, or choose another "
            "device, as with --device cpu.",
            "デバイスのメモリが足りません。モデルは壊れていません。"
            "メモリを空けるか、--device cpu などで別のデバイスを指定してください。",
        ) from error
