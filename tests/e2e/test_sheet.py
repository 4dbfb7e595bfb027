#!/usr/bin/env python3
"""The sheet in the real window: keys, mouse, Korean input and screen readers.

Usage: test_sheet.py PATH/TO/monstersheet
"""

import unittest

from case import WindowCase
from desktop import wait_for

BREEDS = """\
name,parent,level,hp,passives
base,,10,100,
elite,base,20,=inherited*2,
elder,elite,,,
rat,,1,5,
"""
PASSIVES = "name,kind\nthick hide,custom\nvenom,custom\n"


class Sheet(WindowCase):
    def launch(self, breeds=BREEDS):
        """The columns open as name, parent, level, hp, and then those that hold nothing."""
        self.open(breeds=breeds, passives=PASSIVES)


class Keys(Sheet):
    def test_an_edit_reaches_descendants_and_delete_inherits_again(self):
        self.launch()
        self.expect_selected("base")
        self.key("shift+space", "Tab", "Tab", "Escape")
        self.expect_selected("10")
        self.key("Right")
        self.type("150\n")
        self.key("shift+Down")
        self.expect_selected("300", "300")
        self.key("Delete")
        self.expect_selected("150", "150")
        self.key("ctrl+z")
        self.expect_typed("hp", "150", "=inherited*2", "", "5")

    def test_escape_and_an_untouched_cell_change_nothing(self):
        self.launch()
        self.type("oops")
        self.key("Escape", "Down", "Down", "Right", "Right", "F2", "Return", "F2")
        self.type("7\n")
        self.expect_typed("level", "10", "20", "", "17")
        self.expect_typed("name", "base", "elite", "elder", "rat")

    def test_new_rows_follow_each_other_though_each_joins_its_family(self):
        self.launch()
        self.key("ctrl+Down", "Down")
        self.type("whelp\tba\t2\nchief\teli\t=lev")
        self.key("BackSpace", "BackSpace", "BackSpace")
        self.type("inh\t+5\n")
        self.expect_typed("name", "base", "elite", "elder", "rat", "whelp", "chief")
        self.expect_typed("parent", "", "base", "elite", "", "base", "elite")
        self.expect_typed("level", "10", "20", "", "1", "2", "=inherited+5")

    def test_space_folds_a_family(self):
        self.launch()
        self.key("space", "Down")
        self.expect_selected("rat")

    def test_typing_once_fills_the_selection_as_one_step(self):
        self.launch()
        self.key("Right", "Right", "ctrl+space")
        self.type("3")
        self.key("ctrl+Return")
        self.expect_typed("level", "3", "3", "3", "3")
        self.key("ctrl+z")
        self.expect_typed("level", "10", "20", "", "1")

    def test_sort_filter_and_a_layout_that_is_remembered(self):
        self.launch()
        self.key("Right", "Right", "Right", "Down")
        self.press("F4", "a")
        self.expect_selected("100")
        self.key("Home", "ctrl+space")
        self.expect_selected("rat", "base", "elite", "elder")
        self.key("ctrl+shift+f")
        self.type("hp > 50 and level < 15\n")
        self.key("ctrl+space")
        self.expect_selected("base")
        self.key("Right")
        self.press("F4", "h")
        wait_for(lambda: list(self.desktop.home.glob(".local/state/monstersheet/layouts/*")),
                 "the layout")
        self.desktop.stop(self.desktop.app)
        self.launch()
        self.key("shift+Right")
        self.expect_selected("base\t10")

    def test_unticking_a_value_hides_its_rows(self):
        self.launch()
        self.key("Right", "Right")
        self.press("F4", "v", "Down", "Down", "Down", "Down", "space", "Escape", "Home", "ctrl+space")
        self.expect_selected("base", "rat")

    def test_a_checklist_writes_a_list(self):
        self.launch("name,passives\nrat,venom\n")
        self.key("Right", "Right", "alt+Down")
        self.desktop.settle()
        self.type("thi\n\n")
        self.expect_typed("passives", "venom; thick hide")


class Mouse(Sheet):
    # The middle of each line, and points in the name, level and hp columns.
    LINES = (140, 166, 192, 218)
    NAME, LEVEL, GRIP, HP = 280, 420, 443, 472
    HEADER, NEW_HEADER = 112, 765
    LEVEL_CORNER = (433, 178)
    FORMULA_BAR = (400, 75)

    def test_dragging_selects_and_the_grip_scrubs_in_one_step(self):
        self.launch()
        self.desktop.drag(self.LEVEL, self.LINES[0], self.HP, self.LINES[1])
        self.expect_selected("10\t100", "20\t200")
        self.desktop.click(self.HP, self.LINES[0])
        self.desktop.drag(self.GRIP, self.LINES[0], self.GRIP + 82, self.LINES[0])
        self.expect_typed("hp", "120", "=inherited*2", "", "5")
        self.key("ctrl+z")
        self.expect_typed("hp", "100", "=inherited*2", "", "5")

    def test_a_selected_column_is_dragged_to_a_new_place(self):
        self.launch()
        self.desktop.click(self.HP, self.HEADER)
        self.expect_selected("100", "200", "200", "5")
        self.desktop.drag(self.HP, self.HEADER, self.LEVEL, self.HEADER)
        self.key("ctrl+Home", "Right", "Right", "shift+Right")
        self.expect_selected("100\t10")

    def test_a_column_typed_into_the_header_takes_the_type_of_its_values(self):
        self.launch()
        self.press("End")
        self.desktop.click(self.NEW_HEADER, self.HEADER)
        self.desktop.settle()
        self.type("gold\n")
        self.desktop.settle()
        self.type("12\n=inherited*2\n")
        self.key("ctrl+space")
        self.expect_selected("12", "24", "24", "")

    def test_a_new_header_takes_the_cursor_off_the_blank_line(self):
        self.launch()
        self.press("ctrl+Down", "Down", "End")
        self.desktop.click(self.NEW_HEADER, self.HEADER)
        self.desktop.settle()
        self.type("gold\n")
        self.desktop.settle()
        self.type("1,000\n")
        self.key("ctrl+space")
        self.expect_selected("1000", "1000", "1000", "")

    def test_the_edge_of_a_header_widens_its_column(self):
        self.launch()
        self.desktop.drag(self.LEVEL_CORNER[0], self.HEADER, self.HP + 40, self.HEADER)
        self.desktop.click(self.HP, self.LINES[1])
        self.expect_selected("20")

    def test_menus_open_for_a_cursor_that_was_scrolled_away(self):
        self.launch()
        self.desktop.click(self.HP, self.LINES[0])
        for keys in [("Menu", "Escape"), ("F4", "a")]:
            self.desktop.click(self.HP, self.LINES[0], button=7, times=40)
            self.press(*keys)
        self.expect_selected("5")

    def test_the_fill_handle_continues_a_series_past_the_last_row(self):
        self.launch("name,level\nbat 1,10\nbat 2,20\n")
        self.key("shift+Down", "shift+Right", "shift+Right")
        self.desktop.drag(*self.LEVEL_CORNER, self.LEVEL, self.LINES[3])
        self.expect_typed("name", "bat 1", "bat 2", "bat 3", "bat 4")
        self.expect_typed("level", "10", "20", "30", "40")

    def test_a_scrubbed_formula_is_wrapped_once_and_escape_takes_it_back(self):
        self.launch()
        self.desktop.click(self.HP, self.LINES[1])
        self.desktop.run("xdotool", "mousemove", self.GRIP, self.LINES[1], "mousedown", 1,
                         "mousemove", self.GRIP + 60, self.LINES[1])
        wait_for(lambda: self.desktop.title() != "game", "the first step")
        self.key("Escape")
        self.desktop.run("xdotool", "mouseup", 1)
        self.expect_typed("hp", "100", "=inherited*2", "", "5")
        self.desktop.drag(self.GRIP, self.LINES[1], self.GRIP - 14, self.LINES[1])
        self.expect_typed("hp", "100", "=inherited*2-30", "", "5")


class Korean(Sheet):
    GOBLIN = "rhqmffls"  # 고블린, whose last syllable is still being composed

    def type_korean(self, keys):
        self.type(keys, delay=60)

    def test_the_first_and_last_syllables_survive_enter_tab_and_a_click(self):
        self.desktop.start_hangul()
        self.launch()
        self.type_korean(self.GOBLIN + "\n")
        self.type_korean("dhzm 2 " + self.GOBLIN + "\t")
        self.key("Down", "Home")
        self.type_korean("tmffkdla")
        self.desktop.click(Mouse.NAME, Mouse.LINES[3])
        self.desktop.settle()
        self.type_korean("wnl")
        self.key("Down")
        self.expect_typed("name", "고블린", "오크 2 고블린", "슬라임", "쥐")
        self.expect_typed("parent", "", "고블린", "오크 2 고블린", "")

    def test_keys_that_come_faster_than_they_are_handled_keep_their_order(self):
        self.desktop.start_hangul()
        self.launch()
        self.type(f"wnl\n{self.GOBLIN} 12\ndhzm\ntmffkdla\n", delay=0)
        self.expect_typed("name", "쥐", "고블린 12", "오크", "슬라임")

    def test_editing_keys_and_numbers_work_in_hangul_mode(self):
        self.desktop.start_hangul()
        self.launch()
        self.type_korean(self.GOBLIN)
        self.key("BackSpace", "BackSpace", "BackSpace", "BackSpace", "F2", "Left")
        self.type_korean("ek\t\t42\n")
        self.expect_typed("name", "다고", "elite", "elder", "rat")
        self.expect_typed("level", "42", "20", "", "1")

    def test_a_syllable_survives_a_click_outside_and_shift_space_switches_language(self):
        self.desktop.start_hangul()
        self.launch()
        self.type_korean(self.GOBLIN)
        self.desktop.click(*Mouse.FORMULA_BAR)
        self.desktop.click(Mouse.NAME, Mouse.LINES[3])
        self.press("shift+space")
        self.type("bat\n")
        self.expect_typed("name", "고블린", "elite", "elder", "bat")

    def test_editing_keys_work_in_other_text_fields_too(self):
        self.desktop.start_hangul()
        self.launch("name\n오크\n고블린\n")
        self.key("ctrl+shift+f")
        self.type_korean("rh2")
        self.key("BackSpace")
        self.type_korean("qmf\n")
        self.expect_selected("고블린")


class ScreenReader(Sheet):
    def test_the_cursor_is_announced(self):
        heard = self.desktop.start_screen_reader()
        self.launch()
        self.key("Right", "Right", "Down", "Down")
        self.expect(lambda: heard()[-1], "level, elder, 20, inherited from elite")
        self.key("Down")
        self.expect(lambda: heard()[-1], "level, rat, 1")


if __name__ == "__main__":
    unittest.main()
