"""A one-sheet xlsx file, as a spreadsheet program saves it."""

import io

from openpyxl import Workbook


def xlsx(rows):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()
