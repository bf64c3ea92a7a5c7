"""How much is read. Together these keep a server that reads one file under 600 MB."""

import numpy as np

from ..input_error import InputError

MAX_BYTES = 50_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
MAX_CELLS = 10_000_000
MAX_LINE = 1_000_000  # bytes in one line, and in a text of lists
MAX_UNPACKED = 150 * 2**20
MAX_WORKBOOK_CELLS = 3_000_000  # from A1 to the last value, over all sheets

# Titles, headers and footnotes come on top of the rows of data.
SPARE_ROWS = 100
HEAD = 60  # the rows in which the separator and the header are looked for

TOO_MANY_ROWS = f"There are more than {MAX_ROWS:,} rows, which is the limit. Use a sample of them."


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"This is larger than {MAX_BYTES // 10**6} MB, which is the limit. "
            "Keep only the columns that you need."
        )


def check_lines(data: bytes) -> int:
    """The number of lines, unless there are too many or one is too long."""
    count = start = 0
    while start < len(data):
        end = data.rfind(b"\n", start, start + MAX_LINE + 1) + 1
        if not end and len(data) - start > MAX_LINE:
            raise InputError(
                f"Line {count + 1} is longer than {MAX_LINE:,} characters, which is the limit. "
                "Put each row on a line of its own."
            )
        codes = np.frombuffer(data, np.uint8)[start : end or None]
        count += int(np.count_nonzero(codes == ord("\n"))) or 1
        start += len(codes)
    check_shape(count // 2, 1)  # every other line may be empty
    return count


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + SPARE_ROWS:
        raise InputError(TOO_MANY_ROWS)
    if columns > MAX_COLUMNS or (rows - SPARE_ROWS) * columns > MAX_CELLS:
        limit = f"{MAX_COLUMNS} columns" if columns > MAX_COLUMNS else f"{MAX_CELLS:,} cells"
        raise InputError(
            f"There are more than {limit}, which is the limit. Keep only the columns that you need."
        )
