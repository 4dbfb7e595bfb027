#!/usr/bin/env python3
"""Result columns, Solve and Sweep, in the real window.

Usage: test_balance.py PATH/TO/monstersheet PATH/TO/report
"""

import csv
import pathlib
import sys
import unittest

from case import WindowCase
from desktop import Desktop, wait_for

REPORT = pathlib.Path(sys.argv.pop(1)).resolve()

# The player hits for 10 every 2 seconds, so n hits take 2n - 2 seconds.
SHEETS = {
    "breeds": "name,parent,hp,speed,target_win,target_seconds\n"
              "post,,=level*80,0,90..100,19..21\npole,post,30,,,=none\n",
    "players": "name,hp,damage,range,cooldown\np,9,=level*10,20,2\n",
}
OPPONENT = (1130, 75)  # the button after "vs"


class Balance(WindowCase):
    def active_title(self):
        return self.desktop.run("xdotool", "getactivewindow", "getwindowname", check=False).strip()

    def press_until(self, key, title):
        """A window's buttons do nothing until its answer is in."""
        def arrived():
            if self.active_title() != title:
                self.press(key)
            return self.active_title() == title
        wait_for(arrived, title)

    def test_solve_aims_at_the_missed_target_and_scales_the_formula(self):
        self.open(**SHEETS)
        self.press_until("alt+v", "Solve")
        self.press_until("alt+a", "• game")
        self.expect_typed("hp", "=level*80*1.26", "30")

    def open_a_slot(self):
        self.open(breeds="name,hp,speed\npost,50,0\n", players=SHEETS["players"],
                  encounters="name,pick,target_seconds\ne,all,27..29\n",
                  slots="encounter,breed,count\ne,post,1\n")
        self.press("ctrl+k")
        self.type("encounters\n")
        self.desktop.settle()

    def test_solve_starts_on_the_cell_of_a_panel(self):
        self.open_a_slot()
        self.press("ctrl+l", "ctrl+k")
        self.type("count\n")
        self.desktop.settle()
        self.press_until("alt+v", "Solve")
        self.press_until("alt+a", "• game")
        self.expect_typed("count", "3", table="slots")

    def test_solve_finds_a_cell_by_any_word(self):
        self.open_a_slot()
        self.press_until("alt+v", "Solve")
        self.press("space")
        self.desktop.settle()
        self.type("count post\n")
        self.desktop.settle()
        self.press_until("alt+a", "• game")
        self.expect_typed("count", "3", table="slots")

    def test_a_fit_is_one_undo_step(self):
        self.open(**SHEETS | {"breeds": "name,hp,speed,target_seconds\npost,=level*50,0,17..19\npole,30,0,37..39\n"})
        self.press_until("ctrl+shift+b", "Fit to Targets")
        self.press_until("alt+a", "• game")
        self.expect_typed("hp", "=level*100", "200")
        self.press("ctrl+z")
        self.expect_typed("hp", "=level*50", "30")

    def test_a_fit_from_a_target_or_a_stray_cell_changes_only_that_rows_hp(self):
        self.open(**SHEETS | {"breeds": "name,hp,speed,target_seconds\npost,50,0,17..19\npole,30,0,37..39\n"})
        for column in "target_seconds", "speed":
            self.press("ctrl+k")
            self.type(column + "\n")
            self.desktop.settle()
            self.press_until("ctrl+shift+b", "Fit to Targets")
            self.press_until("alt+a", "• game")
            self.expect_typed("hp", "100", "30")
            self.press("ctrl+z")
            self.expect_typed("hp", "50", "30")

    def test_a_run_has_results_and_is_fitted_by_its_breeds(self):
        self.project.mkdir()
        (self.project / "monstersheet.version").write_text("2\n")
        self.open(breeds="name,hp,speed\npost,=level*50,0\n", players=SHEETS["players"],
                  encounters="name,pick\ne,all\n", slots="encounter,breed\ne,post\n",
                  runs="name,target_seconds\ncave,53..55\n", stages="run,encounter,count\ncave,e,3\n")
        self.press("ctrl+k")
        self.type("cave\n")
        self.desktop.settle()
        self.press("End", "Right", "Right")
        self.expect_selected("24")
        self.press_until("ctrl+shift+b", "Fit to Targets")
        self.press_until("alt+a", "• game")
        self.expect_selected("54")

    def test_result_columns_follow_an_edit(self):
        self.open(**SHEETS)
        results = ("End", "Right", "Right", "shift+Down")
        self.press(*results)
        self.expect_selected("14", "4")
        self.press("ctrl+Home", "Right", "Right")
        self.type("200\n")
        self.press("Up", *results)
        self.expect_selected("38", "4")

    def test_a_level_chosen_above_the_arena_holds_for_the_row_and_for_solve(self):
        self.open(breeds="name,level,hp,speed,target_seconds\npost,4,80,0,19..21\n",
                  players=SHEETS["players"])
        self.desktop.click(*OPPONENT)
        self.desktop.settle()
        self.press("alt+m", "Escape", "End", "Right", "Right")
        self.expect_selected("2")
        self.press_until("alt+v", "Solve")
        self.press_until("alt+a", "• game")
        self.expect_typed("hp", "401")

    def test_a_level_is_typed_from_above_the_arena(self):
        self.open(breeds="name,hp,speed\npost,80,0\n", players=SHEETS["players"])
        self.desktop.click(*OPPONENT)
        self.desktop.settle()
        self.press("alt+l")
        self.desktop.settle()
        self.type("4\n")
        self.expect_typed("target_level", "4")

    def test_a_sweep_over_levels_is_saved(self):
        self.open(**SHEETS)
        self.press_until("alt+w", "Sweep")
        self.type("1, 4")
        self.press_until("alt+s", "Save Sweep")
        path = self.desktop.home / "levels.csv"
        self.press("ctrl+a")
        self.type(str(path))
        self.press("Return")
        wait_for(path.exists, "the file")
        with path.open(encoding="utf-8-sig") as sheet:
            self.assertEqual([(row["name"], row["seconds"]) for row in csv.DictReader(sheet)],
                             [("post", "14"), ("post", "2"), ("pole", "4"), ("pole", "0")])


class Report(unittest.TestCase):
    def test_what_its_widgets_show(self):
        with Desktop() as desktop:
            self.assertIn("End of report tests", desktop.run(REPORT, check=False))


if __name__ == "__main__":
    unittest.main()
