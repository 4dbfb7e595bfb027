"""Writes a sheet in each form that can be read, however large, without the program's own checks."""
import csv
import json
import zipfile

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def relations(*targets):
    lines = (f'<Relationship Id="r{i}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
             for i, (kind, target) in enumerate(targets))
    return ('<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'{"".join(lines)}</Relationships>')


def inline_row(cells):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def write_workbook(path, rows, strings=(), after="", sheet_names=("breeds",)):
    """`rows` and `strings` are pieces of XML. Every sheet is the same part."""
    sheets = "".join(f'<sheet name="{name}" r:id="r0"/>' for name in sheet_names)
    parts = {
        "_rels/.rels": [relations(("officeDocument", "xl/workbook.xml"))],
        "xl/_rels/workbook.xml.rels": [relations(("worksheet", "sheet.xml"),
                                                 ("sharedStrings", "strings.xml"))],
        "xl/workbook.xml": [f'<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}">'
                            f"<sheets>{sheets}</sheets></workbook>"],
        "xl/strings.xml": [f'<sst xmlns="{SPREADSHEET}">', *strings, "</sst>"],
        "xl/sheet.xml": [f'<worksheet xmlns="{SPREADSHEET}"><sheetData>', *rows,
                         f"</sheetData>{after}</worksheet>"],
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, pieces in parts.items():
            with book.open(name, "w") as part:
                for piece in pieces:
                    part.write(piece.encode())


def write_sheets(folder, header, rows):
    """Writes the same breeds as CSV, JSON and xlsx, and returns the paths. `folder` is then a
    source folder too."""
    folder.mkdir(exist_ok=True)
    paths = [folder / f"breeds.{suffix}" for suffix in ("csv", "json", "xlsx")]
    with paths[0].open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows([header, *rows])
    paths[1].write_text(json.dumps([dict(zip(header, row)) for row in rows]), encoding="utf-8")
    write_workbook(paths[2], ["".join(map(inline_row, [header, *rows]))])
    return paths
