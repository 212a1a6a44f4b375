"""Keeping freed memory while training on a processor."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # from glibc's malloc.h
KEEPING = {M_TRIM_THRESHOLD: 2**31 - 1, M_MMAP_MAX: 0}
USUAL = {M_TRIM_THRESHOLD: 128 * 1024, M_MMAP_MAX: 65_536}


@contextmanager
def memory_kept() -> Iterator[None]:
    """glibc gives each large tensor back to the system, and the next step then faults it in page by page."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    for option in KEEPING.items():
        libc.mallopt(*option)
    try:
        yield
    finally:
        for option in USUAL.items():
            libc.mallopt(*option)
        libc.malloc_trim(0)
