#!/usr/bin/env python3
"""Result columns, Solve and Sweep, in the real window.

Usage: test_balance.py PATH/TO/monstersheet
"""

import csv
import pathlib
import sys
import unittest

from desktop import Desktop, wait_for

PROGRAM = pathlib.Path(sys.argv.pop(1)).resolve()

# The player hits for 10 every 2 seconds, so n hits take 2n - 2 seconds.
SHEETS = {
    "breeds": "name,parent,hp,speed,target_seconds\npost,,=level*80,0,19..21\npole,post,30,,=none\n",
    "players": "name,hp,damage,range,cooldown\np,9,=level*10,20,2\n",
}


class Balance(unittest.TestCase):
    def setUp(self):
        self.desktop = self.enterContext(Desktop())
        self.addCleanup(lambda: self.assertEqual(self.desktop.complaints(), []))
        self.project = self.desktop.home / "game"
        self.project.mkdir()
        for table, text in SHEETS.items():
            (self.project / f"{table}.csv").write_text(text, encoding="utf-8")
        self.desktop.launch(PROGRAM, self.project)
        wait_for(lambda: self.desktop.title() == "game", "the project")

    def key(self, *keys):
        for key in keys:
            self.desktop.key(key)
            self.desktop.settle()

    def active_title(self):
        return self.desktop.run("xdotool", "getactivewindow", "getwindowname", check=False).strip()

    def press_until(self, key, title):
        """A window's buttons do nothing until its answer is in."""
        def arrived():
            if self.active_title() != title:
                self.key(key)
            return self.active_title() == title
        wait_for(arrived, title)

    def test_solve_aims_at_the_target_and_scales_the_formula(self):
        self.press_until("alt+v", "Solve")
        self.press_until("alt+a", "• game")
        self.key("ctrl+s")
        wait_for(lambda: self.desktop.title() == "game", "the save")
        with (self.project / "breeds.csv").open(encoding="utf-8") as sheet:
            self.assertEqual(next(csv.DictReader(sheet))["hp"], "'=level*80*1.26")

    def test_a_sweep_over_levels_is_saved(self):
        self.press_until("alt+w", "Sweep")
        self.desktop.type("1, 4")
        self.press_until("alt+s", "Save Sweep")
        path = self.desktop.home / "levels.csv"
        self.key("ctrl+a")
        self.desktop.type(str(path))
        self.key("Return")
        wait_for(path.exists, "the file")
        with path.open(encoding="utf-8-sig") as sheet:
            self.assertEqual([(row["name"], row["seconds"]) for row in csv.DictReader(sheet)],
                             [("post", "14"), ("post", "2"), ("pole", "4"), ("pole", "0")])


if __name__ == "__main__":
    unittest.main()
