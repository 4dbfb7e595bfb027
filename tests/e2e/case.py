"""The base of tests that use the real window. Each file is run as: FILE PATH/TO/monstersheet ..."""

import csv
import pathlib
import sys
import unittest

from desktop import Desktop, wait_for

PROGRAM = pathlib.Path(sys.argv.pop(1)).resolve()


class WindowCase(unittest.TestCase):
    """Gives each test its own desktop, and fails it if the program warns or leaks."""

    def setUp(self):
        self.desktop = self.enterContext(Desktop())
        self.addCleanup(self.expect_no_complaints)
        self.key, self.type = self.desktop.key, self.desktop.type
        self.project = self.desktop.home / "game"

    def expect_no_complaints(self):
        if self.desktop.app:
            self.desktop.stop(self.desktop.app)
        self.assertEqual(self.desktop.complaints(), [], self.desktop.log())

    def open(self, **sheets):
        """Opens a source folder with these tables, each given as CSV."""
        self.project.mkdir(exist_ok=True)
        for table, text in sheets.items():
            (self.project / f"{table}.csv").write_text(text, encoding="utf-8")
        self.desktop.launch(PROGRAM, self.project)
        wait_for(lambda: self.desktop.title() == "game", "the project")
        self.desktop.settle()

    def press(self, *keys):
        """Like key(), but lets the window catch up after each."""
        for key in keys:
            self.key(key)
            self.desktop.settle()

    def wait_for_dialog(self, is_open=True):
        wait_for(lambda: self.desktop.has_dialog() == is_open, "a dialog to open or close")
        self.desktop.settle()

    def expect(self, read, expected):
        seen = []
        try:
            wait_for(lambda: seen.append(read()) or seen[-1] == expected, expected)
        except AssertionError:
            self.assertEqual(seen[-1], expected)

    def saved(self, table="breeds"):
        """Saves, and returns the table's rows as typed."""
        self.press("ctrl+s")
        wait_for(lambda: self.desktop.title() == "game", "the save")
        with (self.project / f"{table}.csv").open(encoding="utf-8-sig", newline="") as sheet:
            return [{column: text.removeprefix("'") for column, text in row.items()}
                    for row in csv.DictReader(sheet)]

    def expect_typed(self, column, *cells, table="breeds"):
        self.expect(lambda: tuple(row.get(column, "") for row in self.saved(table)), cells)

    def expect_selected(self, *lines):
        """Copies, and compares the selected values."""
        def read():
            self.key("ctrl+c")
            return tuple(self.desktop.clipboard().splitlines())
        self.expect(read, lines)
