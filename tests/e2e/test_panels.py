#!/usr/bin/env python3
"""The list of tables, the panels under the sheet and their dialogs, in the real window.

Usage: test_panels.py PATH/TO/monstersheet PATH/TO/editor-lifetime
"""

import sys
import unittest

from case import WindowCase

LIFETIME_TEST = sys.argv.pop(1)
SHEETS = {
    "breeds": "name,parent,level,hp\nslime,,1,10\nooze,slime,2,\nbat,,3,30\nwolf,,4,40\n"
              "orc,,5,500\n고블린,,6,60\ntroll,,7,70\nogre,,8,80\n",
    "encounters": "name\nmarsh\ncave\n",
    "slots": "encounter,breed,weight\nmarsh,slime,60\ncave,bat,100\nmarsh,wolf,40\n",
}


class Panels(WindowCase):
    def open(self, **sheets):
        super().open(**SHEETS | sheets)

    def enter(self, text):
        self.type(text)
        self.press("Return")

    def go_to(self, *queries):
        for query in queries:
            self.press("ctrl+k")
            self.enter(query)

    def column_menu(self, mnemonic):
        self.press("F4", mnemonic)
        self.wait_for_dialog()

    def cells(self, table, *columns):
        """Saves, and returns these cells of each row with spaces between them."""
        self.wait_for_dialog(False)
        return [" ".join(row[column] for column in columns).strip() for row in self.saved(table)]

    def test_go_to_a_row_and_a_column(self):
        self.open()
        self.go_to("trl", "hp")
        self.enter("71")
        self.desktop.set_clipboard("ㄱㅂㄹ")
        self.press("ctrl+k", "ctrl+v", "Return")
        self.enter("61")
        self.assertEqual(self.cells("breeds", "hp")[5:], ["61", "71", "80"])

    def test_switch_tables(self):
        self.open(passives="name\ngluey\n")
        self.press("alt+3")
        self.enter("fen")
        self.press("shift+F6", "Up", "Return")
        self.enter("sticky")
        self.press("ctrl+Prior")
        self.enter("blob")
        self.assertEqual(self.cells("slots", "encounter"), ["fen", "cave", "fen"])
        self.assertEqual(self.cells("passives", "name"), ["sticky"])
        self.assertEqual(self.cells("breeds", "name")[0], "blob")

    def test_slots_are_typed_straight_after_a_new_encounter(self):
        self.open(encounters="name,pick\nmarsh,all\n", slots="encounter,breed\nmarsh,slime\n")
        self.go_to("marsh")
        self.press("Down")
        self.enter("fen")
        self.press("ctrl+l")
        self.enter("bat")
        self.assertEqual(self.cells("slots", "encounter", "breed"), ["marsh slime", "fen bat"])
        self.assertEqual(self.cells("encounters", "pick"), ["all", "all"])

    def test_walk_through_problems_and_fix_them(self):
        self.open(breeds="name,parent,hp\nslime,,10\nooze,silme,\nbat,,many\nwolf,,40\n",
                  slots="encounter,breed,weight\nmarsh,slime,3\ncave,bat,100\nmarsh,wolf,1\n")
        self.press("F8", "ctrl+period", "F8")
        self.enter("30")
        self.press("ctrl+shift+m", "Tab", "space")
        self.assertEqual(self.cells("breeds", "parent", "hp"), ["10", "slime", "30", "40"])
        self.assertEqual(self.cells("slots", "weight"), ["75", "100", "25"])

    def test_a_new_problem_moves_nothing(self):
        self.open(breeds="name,hp\n" + "".join(f"m{i},5\n" for i in range(60)), encounters="name\n",
                  slots="encounter\n")

        def name_near_the_foot():
            self.desktop.click(260, 780)
            self.press("ctrl+c", "ctrl+Home")
            return self.desktop.clipboard().strip()
        before = name_near_the_foot()
        self.assertRegex(before, r"m2\d")
        self.go_to("hp")
        self.enter("lots")
        self.assertEqual(name_near_the_foot(), before)
        self.press("ctrl+j")
        self.assertNotEqual(name_near_the_foot(), before)

    def test_visit_uses(self):
        self.open()
        self.press("ctrl+u", "Down", "Return")
        self.enter("orc")
        self.assertEqual(self.cells("slots", "breed"), ["orc", "bat", "wolf"])

    def test_delete_a_used_parent(self):
        self.open()
        self.press("ctrl+minus")
        self.wait_for_dialog()
        self.press("alt+r")
        self.type("wolf")
        self.press("Return", "alt+d")
        self.assertEqual(self.cells("breeds", "name", "parent", "hp")[0], "ooze wolf 10")
        self.assertEqual(self.cells("slots", "breed"), ["wolf", "bat", "wolf"])

    def test_edit_slots_under_their_encounter(self):
        self.open()
        self.go_to("marsh")
        self.press("ctrl+l", "Down", "Right", "Right", "Right")
        self.enter("15")
        self.press("Home")
        self.type("ogre\t\t\t25")
        self.press("Return", "ctrl+l")
        self.enter("fen")
        self.assertCountEqual(self.cells("slots", "encounter", "breed", "weight"),
                              ["fen slime 60", "cave bat 100", "fen wolf 15", "fen ogre 25"])

    def test_fix_slots_under_their_encounter(self):
        self.open(slots="encounter,breed,weight\nmarsh,silme,3\ncave,bat,100\nmarsh,wolf,1\n")
        self.go_to("marsh")
        self.press("ctrl+l", "ctrl+period", "Right", "Right", "Right", "ctrl+period")
        self.assertEqual(self.cells("slots", "breed", "weight"), ["slime 75", "bat 100", "wolf 25"])

    def test_undoing_a_new_slot_stays_under_the_encounter(self):
        self.open(slots="encounter,breed,weight\nmarsh,slime,100\ncave,bat,100\n")
        self.go_to("marsh")
        self.press("ctrl+l", "Down")
        self.enter("ogre")
        self.press("ctrl+z", "ctrl+Home", "ctrl+space")
        self.expect_selected("slime")

    def test_edit_effects_under_their_skill(self):
        self.open(skills="name,kind\nzap,direct\n")
        self.go_to("zap")
        self.press("ctrl+l", "Right", "Right")
        self.type("heal\t5")
        self.press("Return")
        self.type("damage\t7")
        self.press("Return", "Up", "alt+Prior")
        self.assertEqual(self.cells("skills", "effects"), ["zap effect 2; zap effect"])
        self.press("ctrl+minus")
        self.assertEqual(self.cells("effects", "name", "do", "amount"), ["zap effect heal 5"])
        self.press("ctrl+z")
        self.assertEqual(self.cells("effects", "amount"), ["5", "7"])

    def test_go_to_a_column_of_the_panel(self):
        self.open(skills="name,kind\nzap,direct\n")
        self.go_to("zap")
        self.press("ctrl+l", "Right", "Right")
        self.type("spawn\t")
        self.go_to("breed")
        self.enter("bat")
        self.assertEqual(self.cells("effects", "do", "breed"), ["spawn bat"])
        self.go_to("wolf")
        self.expect_selected("wolf")

    def test_add_a_mechanic(self):
        self.open()
        self.go_to("bat")
        self.press("ctrl+shift+k")
        self.wait_for_dialog()
        self.enter("stun")
        self.enter("200")
        self.assertTrue(self.desktop.has_dialog())
        self.press("ctrl+a")
        self.enter("45")
        self.assertEqual(self.cells("effects", "chance", "status"), ["45 stun"])
        self.assertEqual(self.cells("breeds", "passives")[1:3], ["", "stunning"])
        self.press("ctrl+z")
        self.assertEqual(self.cells("breeds", "passives")[1:3], ["", ""])

    def test_enter_twice_adds_a_mechanic_that_begins_with_a_choice(self):
        self.open()
        self.go_to("bat")
        self.press("ctrl+shift+k")
        self.wait_for_dialog()
        self.enter("summon")
        self.press("Return")
        self.wait_for_dialog(False)
        self.assertEqual(self.cells("effects", "do"), ["spawn"])

    def test_go_to_an_outlier(self):
        self.open()
        self.press("ctrl+shift+l", "space", "Escape")
        self.enter("50")
        self.assertEqual(self.cells("breeds", "hp")[3:6], ["40", "50", "60"])

    def test_add_a_table(self):
        self.open()
        self.press("shift+F6", "Tab", "Tab", "space")
        self.wait_for_dialog()
        self.enter("Breeds")
        self.press("ctrl+a")
        self.enter("loot")
        self.wait_for_dialog(False)
        self.enter("gold")
        self.assertEqual(self.cells("loot", "name"), ["gold"])

    def test_add_edit_and_delete_a_column(self):
        self.open()
        self.column_menu("n")
        self.type("size\t\t=level*2\t\t9")
        self.press("Return")
        self.wait_for_dialog(False)
        self.expect_selected("2")
        self.column_menu("e")
        self.press("ctrl+a")
        self.enter("bulk")
        self.assertEqual(self.cells("columns", "name", "type", "default", "max"), ["bulk number =level*2 9"])
        self.enter("3")
        self.column_menu("m")
        self.press("alt+d")
        self.assertEqual(self.cells("columns", "name"), [])

    def test_enter_in_mid_syllable(self):
        self.desktop.start_hangul()
        self.open()
        self.go_to("rh")  # 고
        self.press("Right", "Right", "Right")
        self.expect_selected("60")
        self.press("F4", "Up", "Return")
        self.wait_for_dialog()
        self.enter("zmrl")
        self.assertEqual(self.cells("columns", "name"), ["크기"])

    def test_a_closed_project_is_freed(self):
        self.open()
        self.assertIn("\nok 1 ", self.desktop.run(LIFETIME_TEST, check=False))


if __name__ == "__main__":
    unittest.main()
