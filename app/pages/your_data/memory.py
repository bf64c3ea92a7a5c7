"""Hand back the memory that work on a large table has finished with."""

import ctypes
import platform

import pandas as pd
import pyarrow as pa

_LARGE = 10_000_000  # bytes
_M_MXFAST, _M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = 1, -1, -3  # from glibc's malloc.h

# Arrow's own allocator keeps what a finished thread used, and each run has a new thread.
pa.set_memory_pool(pa.system_memory_pool())


def size(frame: pd.DataFrame) -> int:
    return int(frame.memory_usage().sum())


def is_large(frame: pd.DataFrame) -> bool:
    return size(frame) > _LARGE


def release() -> None:
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # Left alone, it keeps up to 64 MB for each thread, and small blocks set aside for reuse
        # stop it from shrinking.
        libc.mallopt(_M_TRIM_THRESHOLD, 2**22)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**22)
        libc.mallopt(_M_MXFAST, 0)
        libc.malloc_trim(0)
