#!/usr/bin/python3
"""Times reading a 100,000 x 30 workbook that LibreOffice Calc wrote, beside Calc itself.

Usage: workbook.py PATH/TO/monstersheet-cli

Each side is a whole run that reads the workbook and writes it as CSV.
"""

import pathlib
import sys
import tempfile

from runs import READ_CSV, median, office, report, run, write_sheet


def main(cli, scratch):
    calc = office(scratch)
    write_sheet(scratch / "sheet.csv")
    run(*calc, READ_CSV, "--convert-to", "xlsx", "--outdir", scratch, scratch / "sheet.csv")
    book = scratch / "sheet.xlsx"
    report("xlsx to CSV",
           median(run(cli, "export", book, "-o", scratch / f"ours{i}", "--format", "csv") for i in range(3)),
           run(*calc, "--convert-to", "csv", "--outdir", scratch / "calc", book))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], pathlib.Path(folder))
