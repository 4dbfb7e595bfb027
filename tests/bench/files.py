#!/usr/bin/python3
"""Times a 100,000 x 30 CSV to a saved project, and opening that, beside LibreOffice Calc.

Usage: files.py PATH/TO/monstersheet-cli PATH/TO/bench-files

Our figures are whole runs of the command line. Calc's conversion is a whole run too, with a warm
profile; its opening is timed inside a Calc that is already running.
"""

import pathlib
import subprocess
import sys
import tempfile
import time

from runs import READ_CSV, median, office, report, run, running_calc, write_sheet


def open_in_calc(calc, path):
    with running_calc(calc) as load:
        load("private:factory/scalc")
        start = time.perf_counter()
        load(path.as_uri())
        return time.perf_counter() - start


def main():
    cli, in_process = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        home = pathlib.Path(scratch)
        sheet = home / "breeds.csv"
        write_sheet(sheet)
        calc = office(home)
        report("CSV to a saved project",
               median(run(cli, "import", sheet, "-o", home / f"{i}.monstersheet") for i in range(5)),
               run(*calc, READ_CSV, "--convert-to", "ods", "--outdir", home, sheet))

        opening = median(run(cli, "check", home / "0.monstersheet") for _ in range(5))
        theirs = open_in_calc(calc, home / "breeds.ods")
        report("Opening and validating it", opening)
        print(f"  LibreOffice Calc {theirs:.2f} s wall; {theirs / opening.wall:.1f} times as fast", flush=True)
        subprocess.run([in_process, home], check=True)


if __name__ == "__main__":
    main()
