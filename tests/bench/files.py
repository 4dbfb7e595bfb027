#!/usr/bin/python3
"""Times a 100,000 x 30 CSV to a saved project, and opening that, beside LibreOffice Calc.

Usage: files.py PATH/TO/monstersheet-cli PATH/TO/bench-files

Our figures are whole runs of the command line. Calc's conversion is a whole run too, with a warm
profile; its opening is timed inside a Calc that is already running.
"""

import os
import pathlib
import random
import statistics
import subprocess
import sys
import tempfile
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

ROWS, COLUMNS = 100_000, 30


def write_sheet(path):
    draw = random.Random(1).randrange
    with path.open("w") as sheet:
        print("name,parent,level,hp,damage", *(f"stat{c}" for c in range(5, COLUMNS)), sep=",", file=sheet)
        for r in range(ROWS):
            print(f"m{r}", f"m{(r - 1) // 7}" if r else "",
                  *(draw(1, 100_000) for _ in range(COLUMNS - 2)), sep=",", file=sheet)


def run(*command):
    """Returns the seconds by the clock and of the processor, and the peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def median(runs):
    return [statistics.median(figures) for figures in zip(*runs)]


def open_in_calc(office, path):
    pipe = f"pipe,name=calc{time.time_ns()};urp;"
    with subprocess.Popen([*office, f"--accept={pipe}"], stderr=subprocess.DEVNULL):
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
        for _ in range(300):
            try:
                context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
                break
            except NoConnectException:
                time.sleep(0.2)
        desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        hidden = (PropertyValue(Name="Hidden", Value=True),)
        desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, hidden)
        start = time.perf_counter()
        desktop.loadComponentFromURL(path.as_uri(), "_blank", 0, hidden)
        seconds = time.perf_counter() - start
        desktop.terminate()
    return seconds


def main():
    cli, in_process = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        home = pathlib.Path(scratch)
        sheet = home / "breeds.csv"
        write_sheet(sheet)
        office = ["soffice", f"-env:UserInstallation={(home / 'profile').as_uri()}", "--headless"]
        run(*office, "--terminate_after_init")

        saving = median(run(cli, "import", sheet, "-o", home / f"{i}.monstersheet") for i in range(5))
        theirs = run(*office, "--infilter=CSV:44,34,76", "--convert-to", "ods", "--outdir", home, sheet)
        print(f"CSV to a saved project: {saving[0]:.2f} s ({saving[1]:.2f} s CPU), {saving[2]:.0f} MB; "
              f"Calc {theirs[0]:.1f} s ({theirs[1]:.1f} s CPU), {theirs[2]:.0f} MB; "
              f"{theirs[0] / saving[0]:.1f}x ({theirs[1] / saving[1]:.1f}x by CPU)")

        opening = median(run(cli, "check", home / "0.monstersheet") for _ in range(5))
        theirs = open_in_calc(office, home / "breeds.ods")
        print(f"Opening and validating it: {opening[0]:.2f} s ({opening[1]:.2f} s CPU), "
              f"{opening[2]:.0f} MB; Calc {theirs:.1f} s; {theirs / opening[0]:.1f}x", flush=True)
        subprocess.run([in_process, home], check=True)


if __name__ == "__main__":
    main()
