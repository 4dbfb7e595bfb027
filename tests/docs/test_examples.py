"""Runs the commands of the README and the manual, each page from top to bottom in its own folder.

- A command is a line of an `sh` block, or of an indented block that starts with a program's name.
- A plain fenced block straight after commands is what they must print.
- A block after "Save this as `NAME`" is written to that file.
- setup/PAGE.sh runs before a page's first command, and makes what the page takes for granted.
- Parts in [brackets] are left out. Their options, like those of a command quoted in a sentence, must
  be in the command's help.

Usage: test_examples.py PATH/TO/monstersheet-cli
"""
import os
import pathlib
import re
import shutil

from programs import CLI, ProgramTest, main

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These build the project, which takes minutes. They are not run.
BUILDERS = ("./dev", "meson", "flatpak-builder", "tests/")
PROGRAMS = ("monstersheet-cli ", "git ", "mkdir ", "godot3-server ", *BUILDERS)
BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<fenced>(?s:.*?))^```\n|(?<=\n\n)(?P<indented>(?: {4}.*\n)+)",
                   re.MULTILINE)


def commands_of(block):
    text = block["fenced"] if block["language"] == "sh" else block["indented"] or ""
    if not (block["language"] or text.lstrip().startswith(PROGRAMS)):
        return []
    return [line.strip() for line in text.replace("\\\n", "").splitlines() if line.strip()]


def without_options(command):
    return re.sub(r" \[-.*\]$", "", command)


class Examples(ProgramTest):
    def shell(self, script):
        return self.call("bash", "-e", "-c", script,
                         PATH=f"{pathlib.Path(CLI).parent}:{os.environ['PATH']}").stdout

    def follow(self, page):
        """Returns how many commands were run."""
        shutil.copytree(ROOT / "data/examples", self.folder / "data/examples")
        setup = ROOT / f"tests/docs/setup/{page.stem}.sh"
        text, end, printed, count = page.read_text("utf-8"), 0, None, 0
        for block in BLOCK.finditer(text):
            prose, end = text[end:block.start()], block.end()
            if name := re.search(r"Save this as `([^`]+)`", prose):
                (self.folder / name[1]).write_text(block["fenced"], "utf-8")
            elif block["language"] == "" and printed is not None and not prose.strip():
                self.assertIn(block["fenced"], printed)
            printed = None
            for command in commands_of(block):
                if command.startswith(BUILDERS):
                    continue
                if count == 0 and setup.exists():
                    self.shell(f"source '{setup}'")
                printed = (printed or "") + self.shell(without_options(command))
                count += 1
        return count

    def test_quoted_commands_and_options_exist(self):
        for page in PAGES:
            for name, rest in re.findall(r"monstersheet-cli ([a-z]+)([^`\n]*)", page.read_text("utf-8")):
                usage = self.call(CLI, name, "--help").stdout
                for option in re.findall(r"--[a-z-]+", rest):
                    self.assertRegex(usage, rf"{option}\b", f"{page.name}: {name}")

    def test_every_command_is_in_the_table(self):
        names = re.findall(r"^  ([a-z]+) {2,}\S", self.call(CLI, "--help").stdout, re.MULTILINE)
        table = re.findall(r"^\| `([a-z]+) ", (ROOT / "docs/command-line.md").read_text("utf-8"),
                           re.MULTILINE)
        self.assertCountEqual(table, names)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                           for heading in headings], f"{page.name}: {path}")


def add_test(page):
    setattr(Examples, f"test_{page.stem}_page", lambda self: self.assertGreater(self.follow(page), 0))


for each in PAGES:
    if re.search(r"^( {4})?monstersheet-cli ", each.read_text("utf-8"), re.MULTILINE):
        add_test(each)

if __name__ == "__main__":
    main()
