#!/usr/bin/env python3
"""The simulation pane and the pattern editor, in the real window.

Each thing in the fight has a colour that nothing else has, so it can be found on the screen.

Usage: test_arena.py PATH/TO/monstersheet
"""

import collections
import csv
import pathlib
import re
import sys
import unittest

from desktop import Desktop, wait_for

PROGRAM = pathlib.Path(sys.argv.pop(1)).resolve()
WIDTH, HEIGHT = 1280, 800
PANE = WIDTH * 2 // 3  # the simulation pane lies to the right of this
POST, STUMP, HERO = "fe00fe", "00fdfd", "01fe01"
SHEETS = {
    "breeds": f"name,hp,radius,color,behaviour\npost,900,1,#{POST},dummy\n"
              f"stump,900,1,#{STUMP},dummy\n",
    "players": f"name,hp,damage,speed,color,behaviour\nhero,100,0,6,#{HERO},dummy\n",
    "skills": "name,kind,radius,warning,color\nblast,area,2,1,#ff0000\n",
    "patterns": "name\nslam\n",
    "steps": "pattern,time,skill,anchor\nslam,0,blast,target\n",
}
WARNING_BAR = "ffcccc"  # a fifth of the skill's colour, on white

Blob = collections.namedtuple("Blob", "x y area")


class Arena(unittest.TestCase):
    def setUp(self):
        self.desktop = self.enterContext(Desktop((WIDTH, HEIGHT)))
        self.addCleanup(lambda: self.assertEqual(self.desktop.complaints(), []))
        self.project = self.desktop.home / "game"
        self.project.mkdir()
        for table, text in SHEETS.items():
            (self.project / f"{table}.csv").write_text(text)
        self.desktop.launch(PROGRAM, self.project)
        self.desktop.hover(0, 0)
        self.post = self.wait_for_blob(POST)

    def blob(self, colour, left=PANE, right=WIDTH):
        """The middle and the size of all pixels of that colour, or None."""
        picture = self.desktop.home / "screen.rgb"
        self.desktop.run("import", "-window", "root", "-depth", 8, picture)
        runs = re.finditer(b"(?:%s){4}" % re.escape(bytes.fromhex(colour)), picture.read_bytes())
        places = [divmod(run.start() // 3 + 2, WIDTH) for run in runs]
        places = [(x, y) for y, x in places if left <= x < right]
        if not places:
            return None
        return Blob(*(sum(axis) // len(places) for axis in zip(*places)), len(places))

    def wait_for_blob(self, colour, **where):
        return wait_for(lambda: self.blob(colour, **where), f"something coloured #{colour}")

    def enter(self, text):
        self.desktop.type(text)
        self.desktop.key("Return")

    def saved(self, table, column, expected):
        def cells():
            with (self.project / f"{table}.csv").open(encoding="utf-8") as sheet:
                return [row[column] for row in csv.DictReader(sheet)]
        self.desktop.key("ctrl+s")
        wait_for(lambda: expected(cells()), f"the saved {column} of {table}")

    def test_the_fight_follows_the_selection(self):
        self.assertIsNone(self.blob(STUMP))
        self.desktop.key("shift+Down")
        wait_for(lambda: self.blob(STUMP) and self.blob(POST), "both breeds")
        self.desktop.key("Down")
        wait_for(lambda: self.blob(STUMP) and not self.blob(POST), "the second breed alone")

    def test_an_edit_shows_without_a_click(self):
        self.desktop.key("Right", "Right", "Right")  # to the radius
        self.desktop.settle()
        self.enter("3")
        wait_for(lambda: (post := self.blob(POST)) and post.area > 4 * self.post.area, "a big post")
        self.desktop.key("Up")
        self.desktop.settle()
        self.enter("large")
        wait_for(lambda: not self.blob(HERO), "the fight to stop")
        self.desktop.key("ctrl+z")
        self.wait_for_blob(POST)

    def test_a_dropped_breed_leads_to_its_row(self):
        hero = self.wait_for_blob(HERO)
        self.desktop.click((hero.x + self.post.x) // 2, (hero.y + self.post.y) // 2, button=3)
        self.desktop.settle()
        self.enter("stu")
        stump = self.wait_for_blob(STUMP)
        self.desktop.click(stump.x, stump.y)
        self.desktop.settle()
        self.desktop.key("alt+g")
        wait_for(lambda: self.blob(STUMP) and not self.blob(POST), "the stump's own fight")
        self.enter("log")
        self.saved("breeds", "name", lambda names: names == ["post", "log"])

    def test_filling_the_window_and_playing(self):
        self.desktop.click(self.post.x, self.post.y)
        self.desktop.settle()
        self.desktop.key("Escape", "f")
        self.wait_for_blob(HERO, left=0, right=PANE)
        self.desktop.key("p")
        self.desktop.settle()

        def lead():
            hero, post = (self.blob(colour, left=0) for colour in (HERO, POST))
            return hero.x - post.x if hero and post else 0
        for key, sign in (("Left", -1), ("Right", 1)):
            self.desktop.run("xdotool", "keydown", key)
            wait_for(lambda: sign * lead() > 100, "the hero to pass the post")
            self.desktop.run("xdotool", "keyup", key)
        self.desktop.key("Escape", "Escape")
        wait_for(lambda: self.blob(HERO) and self.blob(POST), "the pane beside the sheet")

    def test_dragging_a_step_is_one_undo_step(self):
        self.desktop.key("alt+9")
        bar = self.wait_for_blob(WARNING_BAR, left=0, right=PANE)
        self.desktop.drag(bar.x, bar.y, bar.x + 120, bar.y)
        self.saved("steps", "time", lambda times: 0.3 < float(times[0]) < 1.5)
        self.desktop.key("ctrl+z")
        self.saved("steps", "time", lambda times: times == ["0"])


if __name__ == "__main__":
    unittest.main()
