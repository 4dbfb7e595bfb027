#!/usr/bin/env python3
"""Saving, exporting, closing, crashing and other writers, in the real window.

Usage: test_files.py PATH/TO/monstersheet PATH/TO/monstersheet-cli
"""

import csv
import json
import pathlib
import signal
import sys
import unittest

from case import PROGRAM, WindowCase
from desktop import wait_for

CLI = pathlib.Path(sys.argv.pop(1)).resolve()


class Files(WindowCase):
    def setUp(self):
        super().setUp()
        self.home = self.desktop.home
        self.project = self.home / "p.monstersheet"
        (self.home / "start.csv").write_text("name,hp,notes\nslime,10,\norc,20,\n")
        self.desktop.run(CLI, "import", self.home / "start.csv", "-o", self.project)

    def launch(self, *arguments, title="p.monstersheet"):
        self.desktop.launch(PROGRAM, *arguments)
        self.wait_for_title(title)

    def wait_for_title(self, title):
        """Waits until the window with the keys has this title. A message dialog's is empty."""
        def active():
            window = self.desktop.run("xdotool", "getactivewindow", check=False).strip()
            return window and self.desktop.run("xdotool", "getwindowname", window, check=False).strip() == title
        wait_for(active, f"the title “{title}”")
        self.desktop.settle()

    def enter(self, text):
        self.type(text)
        self.key("Return")

    def choose(self, path):
        self.wait_for_dialog()
        self.key("ctrl+l", "ctrl+a")
        self.type(str(path))
        self.desktop.settle()
        self.key("Return")

    def on_disk(self, project=None):
        out = self.home / "saved"
        self.desktop.run(CLI, "export", project or self.project, "-o", out, "--format", "source",
                         "--replace")
        with (out / "breeds.csv").open(encoding="utf-8") as sheet:
            return [(row["name"], row["hp"]) for row in csv.DictReader(sheet)]

    def save(self, title="p.monstersheet"):
        self.key("ctrl+s")
        self.wait_for_title(title)

    def crash(self, word):
        stores = self.home / ".local/share/monstersheet/recovery"
        wait_for(lambda: any(word in path.read_bytes() for path in stores.glob("*/edits")), "the store")
        self.desktop.stop(self.desktop.app, signal.SIGKILL)

    def test_closing_asks_and_saves_what_is_still_being_typed(self):
        self.launch(self.project)
        self.type("ooze")
        self.key("ctrl+w")
        self.wait_for_dialog()
        self.key("Escape")
        self.wait_for_title("• p.monstersheet")
        self.key("ctrl+q")
        self.wait_for_dialog()
        self.key("Return")
        self.assertEqual(self.desktop.app.wait(60), 0)
        self.assertEqual(self.on_disk(), [("ooze", "10"), ("orc", "20")])

    def test_discarded_edits_stay_gone(self):
        self.launch(self.project)
        self.enter("ooze")
        self.key("ctrl+w")
        self.wait_for_dialog()
        self.key("alt+d")
        self.assertEqual(self.desktop.app.wait(60), 0)
        self.assertEqual(list((self.home / ".local/share/monstersheet/recovery").iterdir()), [])
        self.assertEqual(self.on_disk()[0], ("slime", "10"))

    def test_edits_come_back_after_a_kill(self):
        self.launch(self.project)
        self.enter("ooze")
        self.crash(b"ooze")
        self.launch(self.project, title="• p.monstersheet")
        self.save()
        self.assertEqual(self.on_disk()[0], ("ooze", "10"))

    def test_a_moved_project_is_offered_at_the_next_start(self):
        self.launch(self.project)
        self.enter("ooze")
        self.crash(b"ooze")
        self.project.unlink()
        self.desktop.app = self.desktop.start(PROGRAM)
        self.wait_for_title("")
        self.key("Return")
        self.wait_for_title("• p (recovered)")

    def test_a_reload_keeps_the_cursor(self):
        self.launch(self.project)
        self.key("Down")
        self.desktop.run(CLI, "rename", self.project, "breeds", "orc", "troll")
        self.expect_selected("troll")
        self.assertEqual(self.desktop.title(), "p.monstersheet")

    def test_another_writer_is_merged(self):
        self.launch(self.project)
        self.enter("ooze")
        self.wait_for_title("• p.monstersheet")
        self.desktop.run(CLI, "set", self.project, "breeds", "orc", "hp", 25)
        self.wait_for_dialog()
        self.key("Escape")
        self.wait_for_title("• p.monstersheet")
        self.key("ctrl+s")
        self.wait_for_dialog()
        self.assertEqual(self.on_disk(), [("slime", "10"), ("orc", "25")])
        self.key("Return")
        self.wait_for_title("• p.monstersheet")
        self.save()
        self.assertEqual(self.on_disk(), [("ooze", "10"), ("orc", "25")])

    def test_save_as_and_export(self):
        self.launch(self.project)
        self.enter("ooze")
        self.key("ctrl+shift+s")
        self.choose(self.home / "copy")
        self.wait_for_title("copy.monstersheet")
        self.assertEqual(self.on_disk(self.home / "copy.monstersheet")[0], ("ooze", "10"))
        self.assertEqual(self.on_disk()[0], ("slime", "10"))
        (self.home / "game").mkdir()
        self.key("ctrl+shift+x")
        self.desktop.settle()
        self.key("Down", "Return")
        wait_for(self.desktop.has_dialog, "the presets")
        self.desktop.settle()
        self.key("alt+e")
        wait_for(lambda: "Folder" in self.desktop.run("xdotool", "getactivewindow", "getwindowname", check=False), "the chooser")
        self.choose(self.home / "game")
        exported = self.home / "game/start.json"  # as the preset of its import names it
        wait_for(exported.exists, "the export")
        self.assertEqual(json.loads(exported.read_text())[0]["name"], "ooze")
        self.wait_for_title("copy.monstersheet")
        self.type("troll")
        self.key("ctrl+shift+x")
        wait_for(lambda: "troll" in exported.read_text(), "the second export")

    def test_keys_reach_a_project_opened_from_the_welcome_page(self):
        self.launch(title="Monstersheet")
        self.desktop.click(615, 330)  # Open…
        self.choose(self.project)
        self.wait_for_title("p.monstersheet")
        self.press("Down", "ctrl+c")
        self.assertEqual(self.desktop.clipboard().strip(), "orc")

    def test_a_broken_file_leaves_the_window_usable(self):
        broken = self.home / "broken.monstersheet"
        broken.write_bytes(self.project.read_bytes()[:5000])
        self.launch(title="Monstersheet")
        self.desktop.run(PROGRAM, broken)
        self.wait_for_dialog()
        self.key("Escape")
        for _ in range(2):
            self.desktop.run(PROGRAM, self.project)
            self.wait_for_title("p.monstersheet")
        self.assertEqual(broken.stat().st_size, 5000)
        self.key("ctrl+w")
        self.assertEqual(self.desktop.app.wait(60), 0)


if __name__ == "__main__":
    unittest.main(warnings="ignore")
