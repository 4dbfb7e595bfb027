"""Whatever the locale, the same commands write the same bytes, in every format and both forms.

Usage: test_locales.py PATH/TO/monstersheet-cli
"""
import pathlib
import re
import shutil

from programs import CLI, ProgramTest, main

EXAMPLE = pathlib.Path(__file__).resolve().parents[2] / "data/examples/dokkaebi"
# German has a decimal comma, and Turkish its own capital of "i".
LOCALES = {"de_DE": "UTF-8", "de_AT": "ISO-8859-1", "tr_TR": "UTF-8"}
SHEET = "name;hp;speed;Größe\nIrrlicht;1.400;2,5;0,125\nÄffchen;7;1,25;1234567,5\n"


class Locales(ProgramTest):
    def write_everything(self, locale):
        """Returns each file written, and the JSON that some commands print."""
        def cli(*arguments):
            return self.call(CLI, *arguments, LC_ALL=locale, LOCPATH=f"{self.folder}:/usr/lib/locale").stdout

        work = self.folder / "work"
        shutil.copytree(EXAMPLE, work / "folder")
        (work / "tiere.csv").write_text(SHEET, encoding="utf-8")
        cli("import", "work/folder", "-o", "work/file.monstersheet")
        formats = re.findall(r"^ {6}([a-z]+) ", cli("export", "--help"), re.MULTILINE)
        self.assertLessEqual({"csv", "json", "xlsx", "source", "original", "unreal"}, set(formats))
        results = {}
        for form in ("folder", "file.monstersheet"):
            project = work / form
            cli("import", "work/tiere.csv", "-o", project)
            cli("set", project, "BREEDS", "IRRLICHT", "speed", "=1.5*2.5")
            cli("rename", project, "breeds", "äffchen", "원숭이")
            for name in formats:
                cli("export", project, "-o", work / f"{name} of {form}", "--format", name)
            cli("import", *work.glob(f"xlsx of {form}/*.xlsx"), "-o", work / f"back from {form}")
            results[f"sim of {form}"] = cli("sim", project, "--breed", "irrlicht", "--fights", 50, "--json")
            results[f"diff of {form}"] = cli("diff", EXAMPLE, project, "--json")
        results |= {str(path.relative_to(work)): path.read_bytes()
                    for path in work.rglob("*") if path.is_file()}
        shutil.rmtree(work)
        return results

    def test_files_are_the_same_bytes(self):
        for locale, encoding in LOCALES.items():
            self.call("localedef", "-i", locale, "-f", encoding, self.folder / locale)
        self.assertEqual(self.call("locale", "decimal_point", LC_ALL="de_DE", LOCPATH=str(self.folder)).stdout,
                         ",\n")
        expected = self.write_everything("C.UTF-8")
        self.assertIn(b'"speed": 3.75', expected["json of folder/breeds.json"])
        self.assertIn(b"1.400;3,75;0,125", expected["original of file.monstersheet/tiere.csv"])
        for locale in ("C", *LOCALES):
            found = self.write_everything(locale)
            self.assertEqual([name for name in found | expected if found.get(name) != expected.get(name)],
                             [], locale)


if __name__ == "__main__":
    main()
