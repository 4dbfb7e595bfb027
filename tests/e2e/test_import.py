#!/usr/bin/env python3
"""The import dialog and the dialogs for families, in the real window.

Usage: test_import.py PATH/TO/monstersheet PATH/TO/monstersheet-cli
"""

import csv
import pathlib
import sys
import time
import unittest

from desktop import Desktop, wait_for

PROGRAM, CLI = (pathlib.Path(sys.argv.pop(1)).resolve() for _ in range(2))


class Import(unittest.TestCase):
    def setUp(self):
        self.desktop = self.enterContext(Desktop())
        self.addCleanup(lambda: self.assertEqual(self.desktop.complaints(), []))
        self.project = self.desktop.home / "p.monstersheet"
        start = self.desktop.home / "start.csv"
        start.write_text("name,hp,damage,speed\nred slime,10,2,1\nblue slime,10,2,1\nbig slime,30,2,1\n")
        self.desktop.run(CLI, "import", start, "-o", self.project)
        self.desktop.launch(PROGRAM, self.project)
        self.wait_for_title("p.monstersheet")

    def active_title(self):
        window = self.desktop.run("xdotool", "getactivewindow", check=False).strip()
        return window and self.desktop.run("xdotool", "getwindowname", window, check=False).strip()

    def wait_for_title(self, title):
        wait_for(lambda: self.active_title() == title, f"the title “{title}”")
        self.desktop.settle()

    def accept(self, key):
        """A dialog's button works only once its preview is up to date."""
        def is_closed():
            if self.active_title() == dialog:
                self.desktop.key(key)
                time.sleep(0.5)
            return self.active_title() != dialog
        dialog = self.active_title()
        wait_for(is_closed, "the dialog to close")
        self.wait_for_title("• p.monstersheet")

    def saved(self, *columns):
        self.desktop.key("ctrl+s")
        self.wait_for_title("p.monstersheet")
        out = self.desktop.home / "saved"
        self.desktop.run(CLI, "export", self.project, "-o", out, "--format", "source", "--exact")
        with (out / "breeds.csv").open(encoding="utf-8") as sheet:
            return [tuple(row[column] for column in columns) for row in csv.DictReader(sheet)]

    def test_a_legacy_sheet_is_bound_and_comes_in_as_one_step(self):
        sheet = self.desktop.home / "more.csv"
        sheet.write_bytes("이름,체력,ATK1\nbig slime,35,4\n고블린,80,9\n".encode("cp949"))
        self.desktop.key("ctrl+shift+o")
        self.wait_for_title("Import Sheets")
        self.desktop.key("ctrl+l")
        self.desktop.type(str(sheet))
        self.desktop.settle()
        self.desktop.key("Return")
        self.wait_for_title("Import “more.csv”")
        for keys in [["alt+e"], ["Down", "Return"], ["alt+f"], ["Tab", "Tab"]]:
            time.sleep(1)
            self.desktop.key(*keys)
        self.desktop.type("=ATK1*2")
        self.accept("alt+i")
        self.assertEqual(self.saved("name", "hp", "damage")[2:],
                         [("big slime", "35", "=ATK1*2"), ("고블린", "80", "=ATK1*2")])
        self.desktop.key("ctrl+z")
        self.assertEqual(self.saved("name", "hp", "damage")[2:], [("big slime", "30", "2")])

    def test_a_parent_is_extracted_from_the_selection(self):
        self.desktop.key("shift+Down", "Menu")
        self.desktop.settle()
        self.desktop.key("h", "x")
        self.wait_for_title("Parent for 2 Rows")
        self.desktop.type("small")
        self.accept("Return")
        self.assertEqual(self.saved("name", "parent", "hp"), [
            ("small", "", "10"), ("red slime", "small", ""), ("blue slime", "small", ""), ("big slime", "", "30")])

    def test_a_suggested_family_is_created(self):
        self.desktop.key("Menu")
        self.desktop.settle()
        self.desktop.key("h", "s")
        self.wait_for_title("Suggested Families")
        self.accept("alt+r")
        self.assertEqual(self.saved("parent", "hp"),
                         [("", "10"), ("slime base", ""), ("slime base", ""), ("slime base", "30")])


if __name__ == "__main__":
    unittest.main()
