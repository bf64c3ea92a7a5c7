"""Hand back the memory that work on a large table has finished with."""

import ctypes
import platform

import pandas as pd
import pyarrow as pa

_LARGE = 10_000_000  # bytes
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h

# Arrow's usual allocator keeps what a finished thread used, and each run has a new thread.
if "jemalloc" in pa.supported_memory_backends():
    pa.jemalloc_set_decay_ms(0)
    pa.set_memory_pool(pa.jemalloc_memory_pool())


def size(frame: pd.DataFrame) -> int:
    return int(frame.memory_usage().sum())


def is_large(frame: pd.DataFrame) -> bool:
    return size(frame) > _LARGE


def release() -> None:
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # left alone, it keeps up to 64 MB for each thread
        libc = ctypes.CDLL(None)
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            libc.mallopt(option, 2**22)
        libc.malloc_trim(0)
