"""Find formulas that a program wrote into an XLSX sheet with 0 in place of their result."""

import io
import re
import zipfile
from collections import defaultdict
from xml.etree import ElementTree

from .context import ReadContext, counted

_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*>\s*<f\b[^>]*(?:/>|>[^<]*</f>)\s*<v>([^<]+)</v>')


def uncalculated_cells(data: bytes, sheet: str, context: ReadContext) -> dict[int, set[int]]:
    """The rows of such cells, by column from 0. Calamine shows values, and not their formulas."""
    zeros: dict[bytes, set[int]] = defaultdict(set)
    calculated: set[bytes] = set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        book = archive.read("xl/workbook.xml")
        with archive.open(_part(archive, book, sheet)) as stream:
            rest = b""
            while chunk := stream.read(2**20):
                whole, _, rest = (rest[-(2**16) :] + chunk).rpartition(b"</c>")
                for letters, row, value in _FORMULA.findall(whole) if b"<f" in whole else ():
                    if value in (b"0", b"0.0"):
                        zeros[letters].add(int(row))
                    else:
                        calculated.add(letters)
    columns = {
        _number(letters): rows for letters, rows in zeros.items() if letters not in calculated
    }
    formulas = counted(sum(map(len, columns.values())), "formula")
    told = context.given("formulas", ("empty", "zero"))
    # Such programs usually ask for a calculation on opening, and saving takes that request away.
    if columns and not told and not re.search(rb'fullCalcOnLoad="(?:1|true)"', book):
        if calculated or all(len(rows) < 2 for rows in columns.values()):
            return {}
        question = f"The sheet's {formulas} all give 0. Were they ever calculated?"
        context.ask(
            "formulas", question, {"empty": "No: leave them out", "zero": "Yes: they are 0"}
        )
    if not columns or told == "zero":
        return {}
    context.notes.append(f"Never calculated, and so read as empty: {formulas}.")
    return columns


def _part(archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    """The file in the archive that holds this sheet."""
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    ids = [v for s in sheets if s.get("name") == sheet for k, v in s.items() if k.endswith("}id")]
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.get("Target", "") for link in links}[ids[0]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(reversed(letters))) - 1
