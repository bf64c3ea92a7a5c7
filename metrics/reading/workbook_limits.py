"""Refuse a workbook that is too large once unpacked, before any of it is held in memory.

Calamine lays out every cell up to the last value, and copies a text into each cell that shares or
repeats it, so a file of 2 kB can ask for gigabytes. Its XML is therefore measured first.
"""

import io
import zipfile
import zlib
from functools import reduce
from xml.parsers import expat

from ..input_error import InputError
from .context import ReadContext
from .limits import MAX_BYTES, MAX_UNPACKED, MAX_WORKBOOK_CELLS, check_shape

DAMAGED = "This is not an XLSX or ODS workbook, or it is damaged. Save it again, or as CSV."
ZIPPED = "This is a zipped file. Unpack it, and use the CSV file or workbook inside."
_ADVICE = "which is the limit. Save the sheet that you need as CSV."
_TEXT_OVERHEAD = 32  # bytes that a text takes besides its characters


def check_unpacked(data: bytes, context: ReadContext) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            names = set(archive.namelist())
            if not {"xl/workbook.xml", "content.xml"} & names:
                raise InputError(DAMAGED if "[Content_Types].xml" in names else ZIPPED)
            total, done = sum(part.file_size for part in parts), 0
            if total > MAX_UNPACKED:
                raise InputError(
                    f"This workbook unpacks to more than {MAX_UNPACKED >> 20} MB, {_ADVICE}"
                )
            tally = _Tally()
            # Shared texts come first, as the sheets refer to them.
            for part in sorted(parts, key=lambda p: "sharedstrings" not in p.filename.lower()):
                if not part.filename.lower().endswith(".xml") and "sheets/" not in part.filename:
                    continue
                parser = expat.ParserCreate()
                parser.buffer_text = True
                parser.StartElementHandler = tally.start
                parser.CharacterDataHandler = tally.characters
                with archive.open(part) as stream:
                    while chunk := stream.read(2**20):
                        parser.Parse(chunk)
                        done += len(chunk)
                        context.progress(0.4 * done / total, "Unpacking the workbook")
    except InputError:
        raise
    except (
        zipfile.BadZipFile, zlib.error, expat.ExpatError,
        EOFError, LookupError, OSError, RuntimeError, ValueError,
    ):  # fmt: skip
        raise InputError(DAMAGED) from None


class _Tally:
    """Follows the XML of either format, and counts the cells and the text that it stands for."""

    def __init__(self) -> None:
        self.earlier_cells = self.text = 0
        self.shared: list[int] = []  # the size of each shared text
        self.letters: dict[str, int] = {}
        self.height = self.width = 0  # of this sheet's values
        self.row = self.column = 0  # the last that the current cell covers
        self.rows = self.copies = 1  # how often the current row, and cell, are repeated
        self.kind = ""  # of the current cell: XLSX's own letters, "si" or "ods"

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            self.kind = attributes.get("t", "n")
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                if letters not in self.letters:
                    digits = (int(letter, 36) - 9 for letter in letters[:8])
                    self.letters[letters] = reduce(lambda n, digit: n * 26 + digit, digits, 0)
                self.row, self.column = int(place[len(letters) :]), self.letters[letters]
            else:
                self.column += 1
        elif tag in ("v", "is"):
            self.reach()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.kind = "si"
            self.shared.append(0)
            self.add_text(_TEXT_OVERHEAD)
        elif tag in ("sheetData", "table"):
            self.earlier_cells += self.height * self.width
            self.height = self.width = self.row = 0
        elif tag == "table-row":
            self.rows = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.rows, 0
        elif tag in ("table-cell", "covered-table-cell"):
            columns = max(1, int(attributes.get("table:number-columns-repeated", 1)))
            self.column += columns
            self.kind, self.copies = "", self.rows * columns
            if any("value" in key or "formula" in key for key in attributes):
                self.reach()
                formula = attributes.get("table:formula", "")
                self.add_text(len(formula) + len(attributes.get("office:string-value", "")))
                if attributes.get("office:value-type") == "string":
                    self.kind = "ods"
        elif tag == "s" and self.kind == "ods":  # a run of spaces
            self.add_text(max(0, int(attributes.get("text:c", 1))))
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_UNPACKED:
            raise InputError(DAMAGED)

    def characters(self, text: str) -> None:
        if self.kind == "n":
            return
        if self.kind == "s":
            if text.isdecimal() and int(text) < len(self.shared):
                self.add_text(self.shared[int(text)] + _TEXT_OVERHEAD // 2)
        elif self.kind:
            size = len(text.encode())
            self.add_text(size)
            if self.kind == "si":
                self.shared[-1] += size

    def add_text(self, size: int) -> None:
        self.text += size * self.copies
        if self.text > MAX_BYTES:
            raise InputError(
                f"This workbook holds more than {MAX_BYTES // 10**6} MB of text, {_ADVICE}"
            )

    def reach(self) -> None:
        if self.row > self.height or self.column > self.width:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.earlier_cells + self.height * self.width > MAX_WORKBOOK_CELLS:
                raise InputError(
                    f"A sheet has values as far as row {self.height:,} and column {self.width:,}. "
                    f"The workbook spans more than {MAX_WORKBOOK_CELLS:,} cells, {_ADVICE}"
                )
            check_shape(self.height, 1)
