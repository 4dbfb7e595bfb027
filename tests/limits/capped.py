"""The base of tests that run the command line under a cap on memory and processor time.

Each file is run as: FILE PATH/TO/monstersheet-cli [SANITIZERS]
"""
import contextlib
import json
import os
import sqlite3
import sys

from oversized import write_sheets
from programs import CLI, ProgramTest

MIB = 1 << 20
THREAD_STACKS = os.cpu_count() * 16 * MIB
UNDER_ASAN = "address" in "".join(sys.argv[2:])


class Capped(ProgramTest):
    memory, seconds = 256 * MIB, 10

    def cli(self, *arguments, status=0):
        # ASan is slower, and reserves terabytes of addresses as it starts.
        caps = ([f"--cpu={self.seconds * 5}"] if UNDER_ASAN else
                [f"--cpu={self.seconds}", f"--as={self.memory + THREAD_STACKS}"])
        # Each of malloc's arenas reserves 64 MiB of addresses, whether it uses them or not.
        done = self.call("prlimit", *caps, CLI, *arguments, status=status, MALLOC_ARENA_MAX="1")
        return done.stdout if status == 0 else done.stdout + done.stderr

    def refuses(self, cause, *arguments, status=2):
        self.assertRegex(self.cli(*arguments, status=status), cause)

    def refuses_import(self, cause, path):
        self.refuses(cause, "import", path, "-o", "refused.monstersheet")
        self.assertFalse((self.folder / "refused.monstersheet").exists())

    def both_sides(self, limit, cause, sheet):
        """`sheet(size)` is a header and rows. Leaves the one at the limit in full.monstersheet."""
        for path in write_sheets(self.folder / "past", *sheet(limit + 1)):
            self.refuses_import(cause, path)
        self.refuses(cause, "check", "past")
        for path in write_sheets(self.folder / "full", *sheet(limit)):
            (self.folder / "full.monstersheet").unlink(missing_ok=True)
            self.cli("import", path, "-o", "full.monstersheet")
        self.cli("check", "full")
        self.cli("check", "full.monstersheet")

    def tamper(self, script, name="full.monstersheet"):
        with contextlib.closing(sqlite3.connect(self.folder / name)) as database:
            database.executescript(script)
        return name

    def exported(self, project="project"):
        self.cli("export", project, "-o", "out", "--format", "json")
        return json.loads(self.read("out/breeds.json"))
