"""Times export, diff and merge at 100,000 x 30 through the command line, beside LibreOffice.

Usage: exchange.py PATH/TO/monstersheet-cli
"""
import os
import pathlib
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time

ROWS, COLUMNS, EDITS, RUNS = 100_000, 30, 1000, 3


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(work, *command, prepare=None):
    """Prints the best of a few runs, and returns its time by the clock."""
    times = []
    for _ in range(RUNS):
        shutil.rmtree("out", ignore_errors=True)
        if prepare:
            prepare()
        start, used = time.perf_counter(), processor_seconds()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append((processor_seconds() - used, time.perf_counter() - start))
    used, wall = min(times)[0], min(wall for _, wall in times)
    print(f"{work:<44}{used:7.2f} s CPU {wall:7.2f} s wall", flush=True)
    return wall


def write_project(cli, name, rows):
    header = ["name", "level", "hp", "damage", *(f"stat{i}" for i in range(5, COLUMNS + 1))]
    pathlib.Path(f"{name}.csv").write_text("".join(",".join(row) + "\n" for row in [header, *rows]))
    subprocess.run([cli, "import", f"{name}.csv", "-o", f"{name}.monstersheet"], check=True, capture_output=True)


def edited(rows, luck, column):
    rows = [list(row) for row in rows]
    for row in luck.sample(rows, EDITS):
        row[column] = "1000"
    rows.insert(luck.randrange(ROWS), [f"new{column}", *rows[0][1:]])
    return rows


def main(cli):
    luck = random.Random(1)
    rows = [[f"monster{i}", *map(str, luck.choices(range(1, 1000), k=COLUMNS - 1))] for i in range(ROWS)]
    write_project(cli, "base", rows)
    write_project(cli, "ours", edited(rows, luck, 2))
    write_project(cli, "theirs", edited(rows, luck, 3))

    calc = ["soffice", f"-env:UserInstallation={pathlib.Path('profile').resolve().as_uri()}", "--headless",
            "--infilter=CSV:44,34,76", "--convert-to"]
    for form in ["csv", "xlsx"]:
        theirs = measure(f"CSV to {form}, LibreOffice Calc", *calc, form, "--outdir", "out", "base.csv")
        ours = measure(f"CSV to {form}", cli, "export", "base.csv", "-o", "out", "--format", form)
        print(f"  {theirs / ours:.1f} times as fast")
    for form in ["json", "unity", "unreal", "godot", "csvutility"]:
        measure(f"Project to {form}", cli, "export", "base.monstersheet", "-o", "out", "--format", form)
    measure("Diff, 1,000 cells changed", cli, "diff", "base.monstersheet", "ours.monstersheet", "--json")
    measure("Merge, 1,000 cells changed on each side", cli, "merge", "base.monstersheet", "merged.monstersheet",
            "theirs.monstersheet", prepare=lambda: shutil.copy("ours.monstersheet", "merged.monstersheet"))


if __name__ == "__main__":
    program = pathlib.Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(program)
