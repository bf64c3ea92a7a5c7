"""Something to read: a file or a text, with the answers given to the reader so far."""

import tempfile
import threading
import weakref
from dataclasses import dataclass, field

from metrics.reading import DataTable, read_table
from metrics.reading.context import Progress

_IN_MEMORY = 200_000  # bytes
_NOT_TEXT = (b"PK\3\4", b"%PDF", b"\xd0\xcf", b"\x1f\x8b")


class StoredFile:
    """A large upload, in a temporary file that has no name and goes when this object does."""

    def __init__(self, content: bytes) -> None:
        self.start, self._size, self._lock = content[:4], len(content), threading.Lock()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._file.write(content)
        self._file.flush()

    def __len__(self) -> int:
        return self._size

    def read(self) -> bytes:
        with self._lock:
            self._file.seek(0)
            return self._file.read(self._size)


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes | str | StoredFile
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def uploaded(cls, name: str, content: bytes) -> "Source":
        return cls(name, StoredFile(content) if len(content) > _IN_MEMORY else content)

    @property
    def is_text(self) -> bool:
        start = self.content.start if isinstance(self.content, StoredFile) else self.content
        return isinstance(start, str) or not start.startswith(_NOT_TEXT)

    @property
    def is_light(self) -> bool:
        """Whether it is sure to be quick to read. Even a small workbook may unpack to a lot."""
        return self.is_text and len(self.content) <= _IN_MEMORY

    @property
    def room(self) -> int:
        """About how many bytes its table will take."""
        return len(self.content) * (4 if self.is_text else 10)

    def read(self, progress: Progress | None = None) -> DataTable:
        content = self.content.read() if isinstance(self.content, StoredFile) else self.content
        return read_table(content, answers=self.answers, progress=progress)
