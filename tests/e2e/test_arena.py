#!/usr/bin/env python3
"""The simulation pane and the pattern editor, in the real window.

Each thing in the fight has a colour that nothing else has, so it can be found on the screen.

Usage: test_arena.py PATH/TO/monstersheet
"""

import collections
import re
import unittest

from case import WindowCase
from desktop import wait_for

PANE = 990  # the simulation pane lies to the right of this
POST, STUMP, HERO = "fe00fe", "00fdfd", "01fe01"
SHEETS = {
    "breeds": f"name,hp,radius,color,behaviour\npost,900,1,#{POST},dummy\n"
              f"stump,900,1,#{STUMP},dummy\n",
    "players": f"name,hp,damage,speed,color,behaviour\nhero,100,0,6,#{HERO},dummy\n",
    "skills": "name,kind,radius,warning,color\nblast,area,2,1,#ff0000\n",
    "patterns": "name\nslam\n",
    "steps": "pattern,time,skill,anchor\nslam,0,blast,target\n",
}
# Left to itself the hero only waits, and the fight times out.
TURN_SHEETS = {
    "game": "timing,ties\nturns,players\n",
    "breeds": f"name,hp,speed,color\npost,10,1,#{POST}\nstump,10,1,#{STUMP}\n",
    "players": f"name,hp,speed,skills,color\nhero,100,9,wait; chop,#{HERO}\n",
    "skills": "name,target,deals,amount\nwait,self,nothing,\nchop,,,10\n",
    "encounters": "name,pick\nyard,all\n",
    "slots": "encounter,breed\nyard,post\nyard,stump\n",
}
BOARD = 160  # the order of turns lies above this
WARNING_BAR = "ffcccc"  # a fifth of the skill's colour, on white

Blob = collections.namedtuple("Blob", "x y area")


class PaneCase(WindowCase):
    def blob(self, colour, left=PANE, right=None, top=0):
        """The middle and the size of all pixels of that colour, or None."""
        width = self.desktop.size[0]
        picture = self.desktop.home / "screen.rgb"
        self.desktop.run("import", "-window", "root", "-depth", 8, picture)
        runs = re.finditer(b"(?:%s){4}" % re.escape(bytes.fromhex(colour)), picture.read_bytes())
        places = [divmod(run.start() // 3 + 2, width) for run in runs if run.start() % 3 == 0]
        places = [(x, y) for y, x in places if left <= x < (right or width) and y >= top]
        if not places:
            return None
        return Blob(*(sum(axis) // len(places) for axis in zip(*places)), len(places))

    def wait_for_blob(self, colour, **where):
        return wait_for(lambda: self.blob(colour, **where), f"something coloured #{colour}")

    def enter(self, text):
        self.type(text)
        self.press("Return")


class Arena(PaneCase):
    def setUp(self):
        super().setUp()
        self.open(**SHEETS)
        self.desktop.hover(0, 0)
        self.post = self.wait_for_blob(POST)

    def test_the_fight_follows_the_selection(self):
        self.assertIsNone(self.blob(STUMP))
        self.press("shift+Down")
        wait_for(lambda: self.blob(STUMP) and self.blob(POST), "both breeds")
        self.press("Down")
        wait_for(lambda: self.blob(STUMP) and not self.blob(POST), "the second breed alone")

    def test_an_edit_shows_without_a_click(self):
        self.press("Right", "Right", "Right")  # to the radius
        self.enter("3")
        wait_for(lambda: (post := self.blob(POST)) and post.area > 4 * self.post.area, "a big post")
        self.press("Up")
        self.enter("large")
        wait_for(lambda: not self.blob(HERO), "the fight to stop")
        self.press("ctrl+z")
        self.wait_for_blob(POST)

    def test_a_dropped_breed_leads_to_its_row(self):
        hero = self.wait_for_blob(HERO)
        self.desktop.click((hero.x + self.post.x) // 2, (hero.y + self.post.y) // 2, button=3)
        self.desktop.settle()
        self.enter("stu")
        stump = self.wait_for_blob(STUMP)
        self.desktop.click(stump.x, stump.y)
        self.desktop.settle()
        self.press("alt+g")
        self.expect_selected("stump")

    def test_a_unit_s_card_lies_over_the_sheet_and_hides_nobody(self):
        self.desktop.click(self.post.x, self.post.y)
        self.assertGreater(self.wait_for_blob(POST, left=0, right=PANE).area, 0)
        self.assertGreater(self.blob(POST).area, 0.8 * self.post.area)
        self.assertIsNotNone(self.blob(HERO))

    def test_filling_the_window_and_playing(self):
        self.desktop.click(self.post.x, self.post.y)
        self.desktop.settle()
        self.press("Escape", "f")
        self.wait_for_blob(HERO, left=0, right=PANE)
        self.press("p")

        def lead():
            hero, post = (self.blob(colour, left=0) for colour in (HERO, POST))
            return hero.x - post.x if hero and post else 0
        for key, sign in (("Left", -1), ("Right", 1)):
            self.desktop.run("xdotool", "keydown", key)
            wait_for(lambda: sign * lead() > 100, "the hero to pass the post")
            self.desktop.run("xdotool", "keyup", key)
        self.press("Escape", "Escape")
        wait_for(lambda: self.blob(HERO) and self.blob(POST), "the pane beside the sheet")

    def test_dragging_a_step_is_one_undo_step(self):
        self.press("alt+4")
        bar = self.wait_for_blob(WARNING_BAR, left=0, right=PANE)
        self.desktop.drag(bar.x, bar.y, bar.x + 120, bar.y)
        self.expect(lambda: 0.3 < float(self.saved("steps")[0]["time"]) < 1.5, True)
        self.press("ctrl+z")
        self.expect_typed("time", "0", table="steps")
        self.desktop.click(bar.x, bar.y)
        self.press("Right", "Right", "shift+Left")
        self.expect_typed("time", "0.09", table="steps")

    def test_keys_lead_to_a_skill_s_timeline_and_back(self):
        self.press("alt+3", "ctrl+shift+t")
        self.wait_for_blob(WARNING_BAR, left=0, right=PANE)
        self.press("Down", "Right", "ctrl+shift+t")
        self.expect_typed("warning", "1.05", table="skills")
        self.expect_selected("blast")

    def test_adding_and_deleting_a_step(self):
        self.press("alt+4")
        bar = self.wait_for_blob(WARNING_BAR, left=0, right=PANE)
        self.desktop.click(bar.x, bar.y)
        self.press("shift+Tab", "space")
        self.enter("bla")
        self.expect_typed("time", "0", "0.5", table="steps")
        self.desktop.click(bar.x - 40, bar.y)
        self.press("Delete")
        self.expect_typed("time", "0.5", table="steps")


class Turns(PaneCase):
    def expect_standing(self, *colours):
        self.expect(lambda: tuple(c for c in (POST, STUMP) if self.blob(c, top=BOARD)), colours)

    def test_playing_by_hand_and_stepping_back(self):
        self.project.mkdir()
        (self.project / "monstersheet.version").write_text("2\n")
        self.open(**TURN_SHEETS)
        self.press("shift+Down")
        self.expect_standing(POST, STUMP)
        hero, stump = (self.wait_for_blob(colour, top=BOARD) for colour in (HERO, STUMP))
        self.assertLess(hero.x, stump.x)
        self.desktop.click((hero.x + stump.x) // 2, stump.y)
        self.press("p", "2", "1")
        self.expect_standing(STUMP)
        self.press("BackSpace")
        self.expect_standing(POST, STUMP)

        self.press("Down", "Return")
        stump = self.wait_for_blob(STUMP, top=BOARD)
        self.desktop.click(stump.x, stump.y)
        self.expect_standing(POST)
        self.press("Escape", "Home")
        self.expect_standing(POST, STUMP)
        self.press("shift+Right")
        self.expect_standing(POST)


if __name__ == "__main__":
    unittest.main()
