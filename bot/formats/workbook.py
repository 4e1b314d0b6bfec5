"""The sheets of an xlsx file, with a bound on what a small zip may unfold into."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from bot.formats.decoding import check_size
from bot.formats.tables import MOST_COLUMNS, Layout, Record, Row, records
from bot.refusals import BadInput, OverLimit, Refusal

MOST_UNPACKED_BYTES = 20 * 1024 * 1024
MOST_TAGS = 600_000
MOST_STYLE_TAGS = 50_000
MOST_PARTS = 500
MOST_SHEETS = 50
MOST_ROWS = 20_000
MOST_CHARACTERS = 10_000_000
_TRIM = "Copy the table to a new workbook, or save it as CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_records(data: bytes, layout: Layout, notes: list[str]) -> Iterator[Record]:
    """The records of every sheet that holds this kind of table."""
    for title, rows in _workbook_sheets(data, notes).items():
        found = list(records(rows, layout, notes))
        if rows and not found:
            notes.append(f"Skipped the sheet “{title}”: it has no rows under a header I know.")
        yield from found


def _workbook_sheets(data: bytes, notes: list[str]) -> dict[str, list[Row]]:
    """Every visible sheet's filled rows, by the sheet's title."""
    check_size(len(data))
    try:
        _check_unpacked(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that we never read
            return _sheets(data, notes)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise BadInput(
            "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from error


def _check_unpacked(data: bytes) -> None:
    too_much = OverLimit(
        f"The workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB, "
        f"{MOST_PARTS} parts or {MOST_TAGS:,} XML tags. {_TRIM}"
    )
    if data.count(b"PK\x01\x02") > MOST_PARTS:
        raise too_much
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise too_much
        tags = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("only deflate can be unpacked a bounded piece at a time")
            with archive.open(part) as stream:
                xml = stream.read(part.file_size)
            here = xml.count(b"<") - xml.count(b"</")
            tags += here
            # Sheets and strings are streamed, but openpyxl builds the other parts whole.
            whole = part.filename.endswith(("styles.xml", "workbook.xml", "].xml", ".rels"))
            if tags > MOST_TAGS or (whole and here > MOST_STYLE_TAGS) or _is_overstuffed(xml):
                raise too_much


def _is_overstuffed(xml: bytes) -> bool:
    """Few tags may still carry millions of attributes. No real cell is this long."""
    if b"<" not in xml[:100]:
        return False
    return xml.count(b"=") > 3 * MOST_TAGS or re.search(rb"<[^<]{300000}", xml) is not None


def _sheets(data: bytes, notes: list[str]) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise OverLimit(f"The workbook is over the limit of {MOST_SHEETS} sheets. {_TRIM}")
    sheets: dict[str, list[Row]] = {}
    filled = characters = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            notes.append(f"Skipped the hidden sheet “{sheet.title}”.")
            continue
        sheet.reset_dimensions()  # many programs store a wrong size
        rows = sheets[sheet.title] = []
        for line, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
            if values.count(None) < len(values):
                last = max(i for i, value in enumerate(values) if value is not None)
                cells = [_text(value) for value in values[: last + 1]]
                rows.append(Row(line, cells))
                filled += 1
                characters += sum(map(len, cells)) + len(cells)
            if filled > MOST_ROWS or characters > MOST_CHARACTERS or line > 2**20:
                raise OverLimit(
                    f"The workbook is over the limit of {MOST_ROWS:,} rows or "
                    f"{MOST_CHARACTERS:,} characters. {_TRIM}"
                )
        width = max((len(row.cells) for row in rows), default=0)
        rows[:] = [Row(line, [*cells, *[""] * (width - len(cells))]) for line, cells in rows]
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return "" if value is None else str(value).strip()
