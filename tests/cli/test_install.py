#!/usr/bin/env python3
"""Installs a build into a scratch folder, and checks what arrives there and the Flatpak manifest.

Usage: test_install.py BUILD_FOLDER
"""

import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

BUILD = sys.argv.pop(1)
ID = "io.github.monstersheet.Monstersheet"
MANIFEST = pathlib.Path(__file__).resolve().parents[2] / "flatpak" / f"{ID}.json"


def run(*command, **env):
    """Returns what the command printed. Some of these tools complain but still exit with 0."""
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and not done.stderr, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


class Installation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", scratch.name)
        (cls.cli,) = pathlib.Path(scratch.name).glob("**/bin/monstersheet-cli")
        cls.share = cls.cli.parents[1] / "share"

    def test_programs_run_and_agree_with_the_metainfo(self):
        version = run(self.cli, "--version").split()[1]
        self.assertEqual(run(self.cli.with_name("monstersheet"), "--version").split()[1], version)
        self.assertIn(f'<release version="{version}"',
                      (self.share / f"metainfo/{ID}.metainfo.xml").read_text("utf-8"))

    def test_examples_are_sound(self):
        examples = list((self.share / "monstersheet/examples").iterdir())
        self.assertGreaterEqual(len(examples), 2)
        for example in examples:
            self.assertEqual(run(self.cli, "check", example), "No problems.\n")

    def test_desktop_files_are_valid(self):
        self.assertEqual(run("desktop-file-validate", self.share / f"applications/{ID}.desktop"), "")
        run("appstreamcli", "validate", "--no-net", self.share / f"metainfo/{ID}.metainfo.xml")
        run("glib-compile-schemas", "--strict", "--dry-run", self.share / "glib-2.0/schemas")
        run("xmllint", "--noout", self.share / f"icons/hicolor/scalable/apps/{ID}.svg")

    def test_korean_is_installed(self):
        self.assertTrue((self.share / "locale/ko/LC_MESSAGES/monstersheet.mo").is_file())
        self.assertIn("GenericName[ko]=", (self.share / f"applications/{ID}.desktop").read_text("utf-8"))
        self.assertIn('<summary xml:lang="ko">', (self.share / f"metainfo/{ID}.metainfo.xml").read_text("utf-8"))

    def test_a_project_is_recognised_by_its_content(self):
        data = {"XDG_DATA_HOME": str(self.share)}
        run("update-mime-database", self.share / "mime", **data)
        project = self.share / "no-suffix"
        run(self.cli, "import", self.share / "monstersheet/examples/emberwood", "-o", project)
        self.assertIn("application/x-monstersheet",
                      run("gio", "info", "-a", "standard::content-type", project, **data))

    def test_manual_pages(self):
        run("groff", "-man", "-ww", "-Tutf8", self.share / "man/man1/monstersheet.1")
        page = run("groff", "-man", "-ww", "-Tutf8", "-P-cbou", self.share / "man/man1/monstersheet-cli.1")
        self.assertIn("monstersheet-cli rename forest.monstersheet", page)

    def test_completion(self):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_monstersheet_cli "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"')
        for words, expected in [("ren", "rename"), ("export p --format js", "json"),
                                ("export p --ou", "--output"), ("check fore", "")]:
            self.assertEqual(run("bash", "-c", script, "bash",
                                 self.share / "bash-completion/completions/monstersheet-cli",
                                 self.cli, *words.split()).strip(), expected)

    def test_flatpak_manifest_is_pinned_and_sandboxed(self):
        manifest = json.loads(run("flatpak-builder", "--show-manifest", MANIFEST))
        self.assertEqual(manifest["id"], ID)
        self.assertNotIn("--filesystem", " ".join(manifest["finish-args"]))
        for library in manifest["modules"][:-1]:
            self.assertRegex(library["sources"][0]["sha256"], "^[0-9a-f]{64}$")


if __name__ == "__main__":
    unittest.main()
