#!/usr/bin/env python3
"""Tooltips and popovers, in the ways that have made GTK complain.

Usage: test_popups.py PATH/TO/monstersheet
"""

import unittest

from case import WindowCase

BREEDS = "name,level,hp\nslime,1,10\n"
EXPAND_BUTTON = (1414, 75)
ON_THE_MENU = (260, 250)
FIRST_NAME, ROW_HEIGHT = (240, 139), 26
NAME_HEADER = (240, 113)
IN_THE_FORM = (1200, 500)


class Popups(WindowCase):
    def expect_surfaces(self, count):
        """The windows, popovers and tooltips that are up."""
        search = ["xdotool", "search", "--onlyvisible", "--pid", self.desktop.app.pid]
        self.expect(lambda: len(self.desktop.run(*search, check=False).split()), count)

    def test_a_key_in_a_dialog_hides_the_windows_tooltip(self):
        self.open(breeds=BREEDS)
        self.press("ctrl+shift+k")
        self.wait_for_dialog()
        self.desktop.hover(*EXPAND_BUTTON)
        self.desktop.hover(EXPAND_BUTTON[0] + 1, EXPAND_BUTTON[1])
        self.expect_surfaces(3)
        self.press("a")
        self.expect_surfaces(2)

    def test_a_click_goes_through_a_tooltip(self):
        self.open(breeds="name,hp\nslime,10\nbat,20\n")
        self.desktop.hover(*NAME_HEADER)
        self.desktop.hover(NAME_HEADER[0] + 1, NAME_HEADER[1])
        self.expect_surfaces(2)
        self.desktop.click(FIRST_NAME[0], FIRST_NAME[1] + ROW_HEIGHT)
        self.expect_selected("bat")

    def test_the_form_scrolls_under_an_open_completion(self):
        self.open(breeds=BREEDS)
        self.press("Right", "Right", "Right", "F5", "F6")
        self.type("=lev")
        self.expect_surfaces(2)
        self.desktop.click(*IN_THE_FORM, button=5, times=15)
        self.desktop.settle()
        self.press("Tab", "Return")
        self.expect_typed("hp", "=level")

    def test_a_cells_menu_begins_with_its_fixes(self):
        self.open(breeds="name,parent\nslime,electric\n")
        self.press("Right", "Menu", "Return")
        self.expect_typed("name", "slime", "electric")

    def test_a_menu_follows_one_that_keys_closed_under_the_pointer(self):
        self.open(breeds=BREEDS)
        for _ in range(3):
            self.press("shift+F10")
            self.expect_surfaces(2)
            self.desktop.hover(*ON_THE_MENU)
            self.desktop.settle()
            self.press("u", "g")
            self.expect_surfaces(1)
        self.press("F4")
        self.expect_surfaces(2)

    def test_clicks_get_through_where_a_menu_was_while_the_fight_plays(self):
        self.open(breeds="name,hp\n" + "".join(f"orc {row},9999\n" for row in range(12)))
        for row in range(7, 11):
            self.desktop.click(FIRST_NAME[0], FIRST_NAME[1], button=3)
            self.expect_surfaces(2)
            self.desktop.hover(FIRST_NAME[0] + 40, FIRST_NAME[1] + 50)
            self.desktop.settle()
            self.press("Escape")
            self.expect_surfaces(1)
            name = (FIRST_NAME[0] + 20, FIRST_NAME[1] + row * ROW_HEIGHT)
            self.desktop.hover(*name)
            self.desktop.settle()
            self.desktop.run("xdotool", "click", 1)  # with no motion just before
            self.expect_selected(f"orc {row}")

    def test_finding_among_drops_does_not_push_the_menus_off_the_screen(self):
        self.open(breeds=BREEDS)
        self.desktop.run("xdotool", "windowsize", "--sync", self.desktop.window, 1100, 700)
        self.press("ctrl+l", "ctrl+h")
        self.assertIn("1100x700", self.desktop.run("xdotool", "getwindowgeometry", self.desktop.window))


if __name__ == "__main__":
    unittest.main()
