#!/usr/bin/env python3
"""The live link and Changes Since Saved, in the real window."""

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

    def test_a_link_follows_edits_and_is_remembered(self):
        self.linked.mkdir()
        self.press("ctrl+shift+x", "Up", "Return")
        self.wait_for_dialog()
        self.press("alt+f")
        self.expect(lambda: self.desktop.run("xdotool", "getactivewindow", "getwindowname", check=False).strip(),
                    "Link a Folder")
        self.press("ctrl+l", "ctrl+a")
        self.type(str(self.linked))
        self.desktop.settle()
        self.key("Return")
        self.wait_for_dialog(False)
        self.expect(self.exported_names, ["slime", "king"])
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
