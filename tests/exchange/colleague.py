"""Edits an exported workbook in LibreOffice Calc, and sorts it as its filter buttons would.

Usage: colleague.py BOOK COPY OLD=NEW...

Renames those breeds, gives the wolf 777 hp, and gives the two slots the weights 40 and 60.
"""
import os
import pathlib
import subprocess
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import TableSortField


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(office, address):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while office.poll() is None:
        try:
            context = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice ended before it answered.")


def cell(sheet, row, header):
    column = next(c for c in range(100) if sheet.getCellByPosition(c, 0).String == header)
    return sheet.getCellByPosition(column, row)


def breed_cell(sheet, name, header):
    return cell(sheet, next(r for r in range(100) if cell(sheet, r, "name").String == name), header)


def sort_descending(book, sheet, header):
    filtered = book.getPropertyValue("UnnamedDatabaseRanges").getByTable(sheet.RangeAddress.Sheet).ReferredCells
    field = TableSortField(Field=cell(sheet, 0, header).CellAddress.Column, IsAscending=False)
    fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
    filtered.sort(properties(SortFields=fields, ContainsHeader=True))


def edit(book, renames):
    breeds, slots = book.Sheets.getByName("breeds"), book.Sheets.getByName("slots")
    for rename in renames:
        old, new = rename.split("=")
        breed_cell(breeds, old, "name").String = new
    breed_cell(breeds, "wolf", "hp").Value = 777
    sort_descending(book, breeds, "name")
    cell(slots, 1, "weight").Value = 40
    cell(slots, 2, "weight").Value = 60
    sort_descending(book, slots, "weight")
    assert cell(breeds, 1, "name").String == "wolf" and cell(slots, 1, "weight").Value == 60


def main(source, copy, *renames):
    address = f"pipe,name=colleague{os.getpid()};urp;"
    with subprocess.Popen(["soffice", "--headless", "--norestore", f"--accept={address}"]) as office:
        desktop = connect(office, address)
        try:
            book = desktop.loadComponentFromURL(pathlib.Path(source).resolve().as_uri(), "_blank", 0,
                                                properties(Hidden=True))
            edit(book, renames)
            book.storeToURL(pathlib.Path(copy).resolve().as_uri(), properties(FilterName="Calc MS Excel 2007 XML"))
            book.close(True)
        finally:
            desktop.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
