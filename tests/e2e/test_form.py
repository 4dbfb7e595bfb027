#!/usr/bin/env python3
"""The form, in the real window.

Usage: test_form.py PATH/TO/monstersheet
"""

import pathlib
import time
import unittest

from case import WindowCase
from desktop import wait_for

SHEETS = {
    "breeds": "name,parent,level,hp\nslime,,1,=level*10\nooze,slime,2,7\nbat,,3,30\n",
    "encounters": "name\nmarsh\n",
    "slots": "encounter,breed,weight\nmarsh,bat,100\n",
}
TO_HP = ["Right"] * 3
THIRD_NAME = (300, 192)
PICTURE = (1002, 92)  # where the edge of the fight was


class Form(WindowCase):
    def open(self):
        self.project.mkdir(exist_ok=True)
        (self.project / "monstersheet.version").write_text("2\n")
        super().open(**SHEETS)

    def enter(self, text):
        self.type(text)
        self.press("Return")

    def test_typing_reaches_its_own_row_and_delete_inherits_again(self):
        self.open()
        self.press(*TO_HP, "F5", "F6", "ctrl+Down", "Delete")
        self.expect_selected("20")
        self.press("F2", "Up")  # looking at an inherited formula leaves it inherited
        self.type("8")
        self.expect_typed("level", "1", "8", "3")
        self.type("9")
        self.desktop.click(*THIRD_NAME)
        self.expect_typed("level", "1", "9", "3")
        self.expect_typed("hp", "=level*10", "", "30")
        self.press("F6")
        self.enter("slime")  # a taken name is refused
        self.press("Escape", "Down", "alt+Down")
        self.enter("oo")
        self.expect_typed("name", "slime", "ooze", "bat")
        self.expect_typed("parent", "", "slime", "ooze")

    def test_several_rows_are_edited_in_one_step(self):
        self.open()
        self.press(*TO_HP, "ctrl+space", "F5", "F6")
        self.enter("55")
        self.expect_typed("hp", "55", "55", "55")
        self.press("ctrl+z")
        self.expect_typed("hp", "=level*10", "7", "30")
        self.press("Right", "Right")
        self.enter("66")
        self.expect_typed("hp", "=level*10", "66", "30")

    def test_a_link_goes_there_and_the_cursor_is_announced(self):
        heard = self.desktop.start_screen_reader()
        self.open()
        self.press(*TO_HP, "F5", "F6")
        self.expect(lambda: heard()[-1], "hp, 10, =level*10")
        self.press("ctrl+Down", "ctrl+Down")
        self.expect(lambda: self.press("End") or heard()[-1], "marsh, row 1, Slots · breed")
        self.press("Return")
        self.enter("ooze")
        self.expect_typed("breed", "ooze", table="slots")

    def test_the_game_is_a_form(self):
        self.open()
        self.press("ctrl+k")
        self.enter("game")
        self.enter("turns")
        self.enter("=self.level")
        self.press("Down", "Down", "space", "F4", "n")
        self.wait_for_dialog()
        self.enter("gravity")
        self.wait_for_dialog(False)
        self.type("9")
        settings = self.saved("game")[0]
        self.assertEqual([settings[name] for name in ("timing", "initiative", "fractions", "gravity")],
                         ["turns", "=self.level", "true", "9"])
        self.press("alt+1")
        self.enter("blob")
        self.expect_typed("name", "blob", "ooze", "bat")

    def test_korean_is_typed_whole(self):
        self.desktop.start_hangul()
        self.open()
        self.press("F5", "F6")
        self.type("rhqmffls", delay=60)
        self.press("ctrl+Down")
        self.type("dhzm", delay=60)
        self.desktop.click(*THIRD_NAME)
        self.expect_typed("name", "고블린", "오크", "bat")

    def test_the_picture_is_picked_or_dropped(self):
        picture = self.desktop.home / "orc.png"
        self.desktop.run("convert", "-size", "8x8", "xc:red", picture)
        self.open()
        self.press("F5")
        self.desktop.drag(PICTURE[0], 400, PICTURE[0] - 51, 400)  # widens the form over that edge
        self.desktop.settle()
        self.desktop.click(*PICTURE)
        self.desktop.settle()
        self.enter("wolf")
        self.expect_typed("image", "wolf", "", "")
        source = self.desktop.start("/usr/bin/python3", pathlib.Path(__file__).with_name("drag-source.py"), picture)
        self.expect(lambda: self.desktop.run("xdotool", "getactivewindow", "getwindowname", check=False).strip(), "Files")
        self.desktop.run("xdotool", "getactivewindow", "windowmove", "--sync", 0, 600)

        def is_dropped():
            self.desktop.drag(100, 720, *PICTURE)
            time.sleep(1)
            return self.desktop.title() != "game"
        wait_for(is_dropped, "the drop")
        self.desktop.stop(source)
        self.expect_typed("image", "../orc.png", "", "")


if __name__ == "__main__":
    unittest.main()
