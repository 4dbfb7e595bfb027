#!/usr/bin/python3
"""Times reading a 100,000 x 30 workbook that LibreOffice Calc wrote, beside Calc itself.

Usage: workbook.py PATH/TO/monstersheet-cli

Each side is a whole run that reads the workbook and writes it as CSV.
"""

import pathlib
import sys
import tempfile

from files import median, run, write_sheet


def main(cli, scratch):
    office = ["soffice", f"-env:UserInstallation={(scratch / 'profile').as_uri()}", "--headless"]
    write_sheet(scratch / "sheet.csv")
    run(*office, "--infilter=CSV:44,34,76", "--convert-to", "xlsx", "--outdir", scratch, scratch / "sheet.csv")
    book = scratch / "sheet.xlsx"
    theirs = run(*office, "--convert-to", "csv", "--outdir", scratch / "calc", book)
    ours = median(run(cli, "export", book, "-o", scratch / f"ours{i}", "--format", "csv") for i in range(3))
    for name, (wall, processor, megabytes) in [("LibreOffice Calc", theirs), ("Monstersheet", ours)]:
        print(f"xlsx to CSV, {name:<18}{wall:6.2f} s wall {processor:6.2f} s CPU {megabytes:5.0f} MB")
    print(f"  {theirs[1] / ours[1]:.1f} times as fast, by processor time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], pathlib.Path(folder))
