#!/usr/bin/env python3
"""Presets, the live link and Changes Since Saved, in the real window."""

import json
import unittest

from case import PROGRAM, WindowCase


class Export(WindowCase):
    def setUp(self):
        super().setUp()
        self.desktop.env["GSETTINGS_BACKEND"] = "keyfile"
        self.linked = self.desktop.home / "linked"
        self.open(breeds="name,parent,hp\nslime,,80\nking,slime,\n")

    def exported_names(self):
        path = self.linked / "breeds.json"
        return path.exists() and [row["name"] for row in json.loads(path.read_text())]

    def rename(self, name):
        self.type(name)
        self.press("Return", "Up")

    def choose_folder(self, title):
        self.expect(lambda: self.desktop.run("xdotool", "getactivewindow", "getwindowname", check=False).strip(), title)
        self.press("ctrl+l", "ctrl+a")
        self.type(str(self.linked))
        self.desktop.settle()
        self.key("Return")
        self.wait_for_dialog(False)
        self.expect(self.exported_names, ["slime", "king"])

    def export_from_presets(self, *keys):
        self.wait_for_dialog()
        self.desktop.settle()
        self.press(*keys, "alt+e")

    def link(self):
        self.linked.mkdir()
        self.press("ctrl+shift+x", "Up", "Return")
        self.wait_for_dialog()
        self.press("alt+f")
        self.choose_folder("Link a Folder")

    def edit_export(self, old, new):
        path = self.linked / "breeds.json"
        path.write_text(path.read_text().replace(old, new))

    def test_an_export_asks_before_replacing_a_changed_file(self):
        self.linked.mkdir()
        self.press("ctrl+shift+x", "Down", "Return")
        self.export_from_presets()
        self.choose_folder("Export JSON to a Folder")
        self.assertCountEqual([path.name for path in self.linked.glob("*.json")],
                              ["breeds.json", "players.json"])
        self.edit_export("king", "queen")
        self.rename("ooze")
        for answer, names in ("Escape", ["slime", "queen"]), ("alt+r", ["ooze", "king"]):
            self.press("ctrl+shift+x")
            self.wait_for_dialog()
            self.press(answer)
            self.wait_for_dialog(False)
            self.expect(self.exported_names, names)

    def test_a_workbook_is_saved_under_a_name_and_exported_again(self):
        self.linked.mkdir()
        workbook = self.linked / "for review.xlsx"
        self.press("ctrl+shift+x", "Down", "Down", "Down", "Down", "Return")
        self.wait_for_dialog()
        self.desktop.settle()
        self.press("ctrl+a")
        self.type(str(workbook.with_suffix("")))
        self.desktop.settle()
        self.key("Return")
        self.wait_for_dialog(False)
        self.expect(workbook.exists, True)
        first = workbook.read_bytes()
        self.rename("ooze")
        self.press("ctrl+shift+x")
        self.expect(lambda: workbook.read_bytes() != first, True)
        self.assertEqual(list(self.linked.glob("*.xlsx")), [workbook])

    def test_a_preset_is_edited_and_linked(self):
        self.linked.mkdir()
        self.press("ctrl+alt+x", "Up", "Up", "Return")
        self.wait_for_dialog()
        self.desktop.settle()
        self.press("alt+w")
        self.type("hp > 1")
        self.press("Tab", "Tab", "Tab", "Tab")
        self.type("Life")
        self.export_from_presets()
        self.choose_folder("Export JSON to a Folder")
        self.assertEqual(json.loads((self.linked / "breeds.json").read_text())[0], {"name": "slime", "Life": 80})
        self.press("ctrl+alt+x", "Up", "Return")
        self.wait_for_dialog()
        self.press("alt+f")
        self.choose_folder("Link a Folder")
        self.rename("ooze")
        self.expect(lambda: json.loads((self.linked / "breeds.json").read_text())[0], {"name": "ooze", "Life": 80})
        self.saved()
        self.assertIn("breeds,used,breeds,name; Life=hp,hp > 1", (self.project / "exports.csv").read_text())

    def test_a_link_offers_what_is_used(self):
        self.linked.mkdir()
        self.press("ctrl+shift+x", "Up", "Return")
        self.wait_for_dialog()
        self.desktop.settle()
        self.press("Tab", "space", "Down", "Return", "alt+f")
        self.choose_folder("Link a Folder")
        self.assertCountEqual([path.name for path in self.linked.glob("*.json")],
                              ["breeds.json", "players.json"])

    def test_a_link_pauses_for_a_changed_file_and_resumes(self):
        self.link()
        self.edit_export("king", "queen")
        self.rename("ooze")
        self.assertFalse(self.desktop.has_dialog())
        self.assertEqual(self.exported_names(), ["slime", "queen"])
        self.press("ctrl+alt+x", "Up", "Return")
        self.wait_for_dialog()
        self.press("alt+r")
        self.wait_for_dialog(False)
        self.expect(self.exported_names, ["ooze", "king"])

    def test_changes_are_imported_first(self):
        self.link()
        self.edit_export('"hp": 80', '"hp": 85')
        self.rename("ooze")
        self.press("ctrl+alt+x", "Up", "Return")
        self.wait_for_dialog()
        self.press("alt+i")

        def accept():
            if self.desktop.has_dialog():
                self.press("Return")
            return self.exported_names()
        self.expect(accept, ["ooze", "king"])
        self.wait_for_dialog(False)
        self.expect_typed("hp", "85", "")

    def test_a_link_follows_edits_and_is_remembered(self):
        self.link()
        self.rename("ooze")
        self.expect(self.exported_names, ["ooze", "king"])

        self.saved()
        self.key("ctrl+q")
        self.assertEqual(self.desktop.app.wait(60), 0)
        self.assertNotIn("linked", "".join(path.read_text() for path in self.project.iterdir()))
        self.desktop.launch(PROGRAM, self.project)
        self.expect(self.desktop.title, "game")
        self.desktop.settle()
        self.rename("blob")
        self.expect(self.exported_names, ["blob", "king"])

    def test_changes_copy_as_patch_notes(self):
        self.rename("ooze")
        self.press("F10", "c")
        self.wait_for_dialog()

        def copy():
            self.key("alt+c")
            return self.desktop.clipboard()
        self.expect(copy, "## breeds\n\n- **ooze**: name slime → ooze\n")


if __name__ == "__main__":
    unittest.main()
