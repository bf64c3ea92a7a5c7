"""Hand back the memory that work on a large table has finished with."""

import pandas as pd
import pyarrow as pa

_LARGE = 10_000_000  # bytes


def is_large(frame: pd.DataFrame) -> bool:
    return bool(frame.memory_usage().sum() > _LARGE)


def release() -> None:
    """Allocators keep freed pages for the thread that used them, and each run has a new thread."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()  # numpy's pages come from the same place
