"""An import applies only what changed in the file since it was last read or written."""
import csv
import io
import re
import shutil
import zipfile

from programs import CLI, ProgramTest, main

BOOK = "out/monstersheet.xlsx"


class ThreeWay(ProgramTest):
    def write(self, path, text):
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def change(self, path, old, new):
        self.assertIn(old, self.read(path))
        self.write(path, self.read(path).replace(old, new, 1))

    def retype(self, book, old, new, sheet=0, tag="v"):
        with zipfile.ZipFile(self.folder / book) as source:
            parts = {name: source.read(name).decode() for name in source.namelist()}
        name = "xl/sharedStrings.xml" if tag == "t" else [part for part in parts if "worksheets/sheet" in part][sheet]
        parts[name], count = re.subn(f"<{tag}>{old}</{tag}>", f"<{tag}>{new}</{tag}>", parts[name], count=1)
        self.assertEqual(count, 1)
        with zipfile.ZipFile(self.folder / book, "w") as target:
            for part, text in parts.items():
                target.writestr(part, text)

    def bring(self, *arguments):
        done = self.call(CLI, "import", *arguments, "-o", "project/")
        return done.stdout + done.stderr

    def set(self, row, column, text, table="breeds"):
        self.call(CLI, "set", "project", table, row, column, text)

    def export(self, form, folder="out"):
        self.call(CLI, "export", "project", "-o", folder, "--format", form)

    def typed(self, column, table="breeds"):
        rows = csv.DictReader(io.StringIO(self.read(f"project/{table}.csv")))
        return [row.get(column, "").removeprefix("'") for row in rows]

    def test_a_sheet_keeps_the_tuning_and_lists_what_it_replaces(self):
        self.write("mobs.csv", "name,level,hp,damage,gold\ncrab,2,90,9,5\nmoth,1,40,12,6\n")
        self.bring("mobs.csv")
        self.set("crab", "hp", 150)
        self.set("crab", "damage", "=level*20")
        self.set("moth", "hp", 41)
        self.set("moth", "damage", "=level*3")
        self.write("mobs.csv", "name,level,hp,damage,gold\nmoth,1,45,13,\ncrab,2.0,90.0,9,5\n")
        report = self.bring("mobs.csv")
        self.assertEqual([self.typed(column) for column in ("hp", "damage", "gold")],
                         [["150", "45"], ["=level*20", "13"], ["5", ""]])
        self.assertIn("moth, hp: the project changed “40” to “41” too. The file’s “45”", report)
        self.assertIn("moth, damage: the file’s “13” replaces the formula =level*3 (3)", report)
        self.assertIn("moth, gold: “6” is cleared", report)
        self.assertIn("2 cells differ from the file and stay", report)
        self.bring("mobs.csv", "--replace")
        self.assertEqual(self.typed("hp"), ["90", "45"])

    def test_json_and_a_source_folder_are_remembered_too(self):
        self.write_tables({"breeds": "name,hp\nelk,1\n"})
        for path, text in [("a.json", '[{"name": "a", "hp": 5, "exp": 70}]'), ("b/breeds.csv", "name,hp,exp\nb,5,70\n")]:
            self.write(path, text)
            self.bring(path.split("/")[0])
            self.set(path[0], "hp", 6)
            self.change(path, "70", "80")
            self.bring(path.split("/")[0])
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["1", "6", "6"], ["", "80", "80"]))

    def test_what_was_written_back_is_no_change_of_theirs(self):
        self.write("db/mobs.csv", "name,hp\ngob,10\norc,20\n")
        self.bring("db/mobs.csv")
        self.set("gob", "hp", 11)
        self.export("original", "db")
        self.set("gob", "hp", 12)
        self.change("db/mobs.csv", "20", "25")
        self.assertNotIn("Warning", self.bring("db/mobs.csv"))
        self.assertEqual(self.typed("hp"), ["12", "25"])

    def test_importing_a_games_file_lets_only_original_replace_it(self):
        text = "// ours\nName,MaxHP,sprite\ngob,10,g.png\n"
        self.write("db/breeds.csv", text)
        self.bring("db/breeds.csv", "--map", "sprite=")
        for hp in ("10", "11"):
            for form in ("csv", "csvutility", "unreal", "source"):
                refusal = self.call(CLI, "export", "project", "-o", "db", "--format", form, status=2).stderr
                self.assertIn("breeds.csv", refusal)
                self.assertNotIn("Import the changes", refusal)
            self.assertEqual(self.read("db/breeds.csv"), text.replace("10", hp))
            self.export("original", "db")
            self.change("db/breeds.csv", hp, "11")
            self.bring("db/breeds.csv")

    def test_a_line_that_the_first_release_took_for_a_comment_stays(self):
        self.write("mobs.csv", "name,hp\ngob,10\n")
        self.bring("mobs.csv")
        self.change("project/original-1.json.attached", '"version"', '"unknown"')
        self.change("project/original-1.txt.attached", "gob", "#N/A,5\ngob")
        self.set("gob", "hp", 11)
        self.export("original")
        self.assertEqual(self.read("out/mobs.csv"), "name,hp\n#N/A,5\ngob,11\n")

    def test_a_copy_from_before_the_last_write_undoes_nothing(self):
        self.write("db/mobs.csv", "name,hp,exp\ngob,10,1\norc,20,2\n")
        self.bring("db/mobs.csv")
        self.set("gob", "hp", 11)
        self.export("original", "db")
        self.write("db/mobs.csv", "name,hp,exp\ngob,10,7\norc,20,2\n")
        self.bring("db/mobs.csv")
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["11", "20"], ["7", "2"]))

    def test_an_export_comes_back_again_and_again(self):
        for form in ("csv", "json"):
            shutil.rmtree(self.folder / "project", ignore_errors=True)
            self.write_tables({"breeds": "name,parent,level,hp,exp\nbase,,22,=level*10,\nkid,base,,,777\n"})
            self.export(form, form)
            sheet = f"{form}/breeds.{form}"
            self.set("kid", "exp", 8)
            self.set("base", "hp", "=level*11")
            for old, new in [("22", "55"), ("55", "22")]:
                self.change(sheet, old, new)
                self.bring(sheet)
                self.assertEqual([self.typed(column) for column in ("level", "hp", "exp")],
                                 [[new, ""], ["=level*11", ""], ["", "8"]])

    def test_without_a_copy_the_values_before_the_import_count(self):
        self.write_tables({"breeds": "name,parent,level,hp\nbase,,2,=level*10\nwolf,base,3,\nkid,base,,\n"})
        self.write("u.csv", "name,level,hp\nbase,5,20\nwolf,4,40\nkid,2,20\n")
        self.bring("u.csv")
        self.assertEqual((self.typed("level"), self.typed("hp")), (["5", "4", ""], ["=level*10", "", ""]))

    def test_what_a_file_does_not_say_clears_nothing(self):
        for path, text in [("u.csv", "name,hp,gold\nbat,4,\nwolf,40\n"),
                           ("u.json", '[{"name": "bat", "hp": 4, "gold": null}, {"name": "wolf", "hp": 40}]')]:
            self.write_tables({"breeds": "name,hp,gold\nwolf,9,7\nbat,3,2\n"})
            self.write(path, text)
            self.bring(path)
            self.assertEqual((self.typed("hp"), self.typed("gold")), (["40", "4"], ["7", ""]))

    def test_renamed_and_deleted_rows_stay_so(self):
        self.write("mobs.csv", "name,parent,hp\nwolf,,10\nbat,,20\nrat,,30\n")
        self.bring("mobs.csv")
        self.call(CLI, "rename", "project", "breeds", "wolf", "dog")
        self.set("dog", "hp", 99)
        self.write("project/breeds.csv", re.sub("bat,.*\n", "", self.read("project/breeds.csv")))
        self.write("mobs.csv", "name,parent,hp,exp\nwolf,,10,5\nbat,,20,\nmouse,,30,\npup,wolf,,\n")
        report = self.bring("mobs.csv")
        self.assertEqual([self.typed(column) for column in ("name", "parent", "hp", "exp")],
                         [["dog", "rat", "mouse", "pup"], ["", "", "", "dog"], ["99", "30", "30", ""], ["5", "", "", ""]])
        self.assertIn("stays deleted: bat", report)
        self.assertIn("stays in the project: rat", report)

    def add_breed(self, name):
        self.write("project/breeds.csv", self.read("project/breeds.csv") + name + "\n")

    def test_a_rename_is_followed_at_every_later_import(self):
        self.write("mobs.csv", "name,hp,sprite\nwolf,10,w.png\nbat,20,b.png\n")
        self.bring("mobs.csv", "--map", "sprite=")
        self.call(CLI, "rename", "project", "breeds", "wolf", "dog")
        self.add_breed("wolf")
        for old, new in [("10", "11"), ("11", "12"), ("12", "13")]:
            self.change("mobs.csv", old, new)
            self.bring("mobs.csv")
            self.assertEqual(self.typed("hp"), [new, "20", ""])
        self.export("original")
        self.assertEqual(self.read("out/mobs.csv"), "name,hp,sprite\ndog,13,w.png\nbat,20,b.png\nwolf,,\n")

    def test_a_noted_rename_uncovers_one_that_nobody_noted(self):
        self.write("mobs.csv", "name,hp,exp\nwolf,10,1\nbat,20,2\n")
        self.bring("mobs.csv")
        self.change("project/breeds.csv", "wolf", "warg")
        self.rename("bat", "wolf")
        self.change("mobs.csv", "10", "11")
        self.assertNotIn("Warning", self.bring("mobs.csv"))
        self.assertEqual((self.typed("name"), self.typed("hp")), (["warg", "wolf"], ["11", "20"]))

    def test_only_renames_since_an_export_are_followed(self):
        self.write("db/mobs.csv", "name,hp\nwolf,10\nbat,20\n")
        self.bring("db/mobs.csv")
        self.call(CLI, "rename", "project", "breeds", "wolf", "dog")
        self.call(CLI, "rename", "project", "breeds", "bat", "wolf")
        self.export("original", "db")
        self.call(CLI, "rename", "project", "breeds", "dog", "bat")
        self.write("db/mobs.csv", "name,hp\ndog,10\nwolf,25\n")
        self.bring("db/mobs.csv")
        self.assertEqual((self.typed("name"), self.typed("hp")), (["bat", "wolf"], ["10", "25"]))

    def test_an_export_that_repeats_an_earlier_one_is_the_later_version(self):
        self.write_tables({"breeds": "name,hp,exp\nwolf,7777,8888\n"})
        self.export("csv")
        self.change("out/breeds.csv", "7777", "1111")
        self.bring("out/breeds.csv")
        self.set("wolf", "hp", 7777)
        self.export("csv")
        self.set("wolf", "hp", 50)
        self.change("out/breeds.csv", "8888", "2222")
        self.bring("out/breeds.csv")
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["50"], ["2222"]))

    def test_a_merge_keeps_the_files_that_each_side_imported(self):
        for side in ("base", "project", "theirs"):
            self.write_tables({"breeds": "name,hp\nelk,1\n"}, side)
        for side, name in [("project", "a"), ("theirs", "b")]:
            self.write(f"{name}.csv", f"name,hp,exp\n{name},2,70\n")
            self.call(CLI, "import", f"{name}.csv", "-o", side)
        self.call(CLI, "merge", "base", "project", "theirs")
        for name in "ab":
            self.set(name, "hp", 5)
            self.change(f"{name}.csv", "70", "80")
            self.bring(f"{name}.csv")
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["1", "5", "5"], ["", "80", "80"]))

    def rename(self, old, new):
        self.call(CLI, "rename", "project", "breeds", old, new)

    def start_afresh(self, **tables):
        for folder in ("project", "out"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        self.write_tables({"breeds": "name,hp,exp\nwolf,7777,8888\nbat,3333,4444\n", **tables})

    def edit_export(self, form, old, new):
        """Returns the path to import."""
        if form == "xlsx":
            self.retype(BOOK, old, new)
            return BOOK
        sheet = "out/breeds.json" if form == "json" else "out/breeds.csv"
        self.change(sheet, str(old), str(new))
        return "out" if form == "source" else sheet

    def test_an_edit_follows_its_row_when_its_name_is_used_again(self):
        for form in ("xlsx", "csv", "json", "source"):
            self.start_afresh()
            self.rename("bat", "owl")
            self.export(form)
            self.rename("wolf", "warg")
            self.rename("owl", "wolf")
            self.set("warg", "exp", 5)
            for old, new in [(7777, 1111), (1111, 2222)]:
                self.bring(self.edit_export(form, old, new))
                self.assertEqual([self.typed(column) for column in ("name", "hp", "exp")],
                                 [["warg", "wolf"], [str(new), "3333"], ["5", "4444"]], form)

    def test_a_reference_follows_its_row_from_a_file_of_another_table(self):
        self.start_afresh(encounters="name,pick\ne,all\n", slots="encounter,breed\ne,bat\n")
        self.export("csv")
        self.rename("wolf", "warg")
        self.rename("bat", "wolf")
        self.write("out/slots.csv", self.read("out/slots.csv") + "e,wolf\n")
        self.bring("out/slots.csv")
        self.assertEqual(self.typed("breed", "slots"), ["wolf", "warg"])

    def test_a_name_that_another_program_passed_on_gives_a_conflict(self):
        self.start_afresh()
        self.export("xlsx")
        self.write_tables({"breeds": "name,hp,exp\nwarg,7777,8888\nwolf,1,2\n"})
        self.retype(BOOK, 7777, 9999)
        self.assertIn("“9999” may be meant for “warg”", self.bring(BOOK))
        self.assertIn("conflict", self.call(CLI, "check", "project", status=1).stdout)
        self.assertEqual(self.typed("hp")[0], "7777")
        self.assertRegex(self.typed("hp")[1], "1.*9999")

    def test_a_second_copy_over_the_first_undoes_nothing(self):
        for form in ("xlsx", "csv"):
            self.start_afresh()
            self.export(form)
            path = self.folder / self.edit_export(form, 7777, 7777)
            exported = path.read_bytes()
            self.bring(self.edit_export(form, 7777, 1111))
            first = path.read_bytes()
            path.write_bytes(exported)
            self.assertIn("another copy", self.bring(self.edit_export(form, 4444, 2222)))
            self.assertEqual((self.typed("hp"), self.typed("exp")), (["1111", "3333"], ["8888", "2222"]))
            if form == "xlsx":
                self.set("wolf", "hp", 5)
                path.write_bytes(first)
                self.bring(self.edit_export(form, 3333, 6666))
                self.assertEqual((self.typed("hp"), self.typed("exp")), (["5", "6666"], ["8888", "2222"]))

    def test_a_source_folder_with_a_rename_is_replaced_once_imported(self):
        self.start_afresh()
        self.export("source")
        self.call(CLI, "rename", "out", "breeds", "bat", "owl")
        self.bring("out")
        self.rename("wolf", "warg")
        self.export("source")
        self.assertIn("warg", self.read("out/breeds.csv"))

    def test_a_name_that_a_colleague_passes_on_moves_no_edit(self):
        self.start_afresh()
        self.export("xlsx")
        self.retype(BOOK, "wolf", "warg", tag="t")
        self.retype(BOOK, "bat", "wolf", tag="t")
        for old, new in [(4444, 2222), (2222, 1111)]:
            self.bring(self.edit_export("xlsx", old, new))
            self.assertEqual([self.typed(column) for column in ("name", "hp", "exp")],
                             [["warg", "bat"], ["7777", "3333"], ["8888", str(new)]])

    def test_files_that_are_only_named_like_copies_stay_apart(self):
        self.write_tables({"breeds": "name\nelk\n"})
        self.write("Book (1).csv", "name,cost\naxe,1\n")
        self.bring("Book (1).csv", "--table", "loot")
        self.write("Book (2).csv", "name,cost\nrat,1\n")
        self.bring("Book (2).csv")
        self.assertEqual((self.typed("name"), self.typed("name", "loot")), (["elk", "rat"], ["axe"]))

    def test_an_older_return_is_no_change(self):
        self.start_afresh()
        self.export("xlsx")
        self.bring(self.edit_export("xlsx", 7777, 1111))
        shutil.copy(self.folder / BOOK, self.folder / "old.xlsx")
        self.bring(self.edit_export("xlsx", 4444, 2222))
        self.set("wolf", "hp", 5)
        self.bring("old.xlsx")
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["5", "3333"], ["8888", "2222"]))

    def test_two_workbooks_at_once_report_their_clash(self):
        self.start_afresh()
        self.export("xlsx")
        for book, hp in [("a.xlsx", 1111), ("b.xlsx", 2222)]:
            shutil.copy(self.folder / BOOK, self.folder / book)
            self.retype(book, 7777, hp)
        self.assertIn("changed “7777” to “1111” too. The file’s “2222”", self.bring("a.xlsx", "b.xlsx"))

    def test_an_export_that_a_spreadsheet_saved_its_own_way(self):
        self.write_tables({"breeds": "name,hp,speed,exp\n늑대,7777,2.5,8888\n"})
        self.export("csv")
        self.set("늑대", "hp", 5)
        self.set("늑대", "speed", 4)
        text = self.read("out/breeds.csv").replace(",", ";").replace("2.5", "2,5").replace("8888", "1")
        (self.folder / "out/breeds.csv").write_bytes(text.encode("cp949"))
        self.bring("out/breeds.csv", "--encoding", "CP949", "--decimal", "comma")
        self.assertEqual([self.typed(column) for column in ("hp", "speed", "exp")], [["5"], ["4"], ["1"]])

    def test_a_project_saved_under_another_name_knows_its_export(self):
        self.write_tables({"breeds": "name,hp,exp\nwolf,7777,8888\n"}, "draft")
        self.call(CLI, "export", "draft", "-o", "out", "--format", "csv")
        shutil.copytree(self.folder / "draft", self.folder / "project")
        self.set("wolf", "hp", 5)
        self.bring(self.edit_export("csv", 8888, 1))
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["5"], ["1"]))

    def test_a_downloaded_copy_is_the_same_file(self):
        self.write("mobs.csv", "name,hp,xp\nwolf,1,2\n")
        self.bring("mobs.csv", "--map", "xp=level")
        self.set("wolf", "hp", 99)
        for level, name in enumerate(["mobs (1).csv", "mobs - Copy.csv", "mobs - 복사본 (2).csv"], 3):
            self.write(name, f"name,hp,xp\nwolf,1,{level}\n")
            self.bring(name)
            self.assertEqual((self.typed("hp"), self.typed("level")), (["99"], [str(level)]))

    def test_what_a_file_lacked_for_a_while_is_still_known(self):
        for between in ["name,hp,exp\nbat,3,4\n", "name,exp\nwolf,2\nbat,4\n", "name,hp,exp\nrat,5,6\n"]:
            shutil.rmtree(self.folder / "project", ignore_errors=True)
            self.write("mobs.csv", "name,hp,exp\nwolf,1,2\nbat,3,4\n")
            self.bring("mobs.csv")
            self.set("wolf", "hp", 99)
            self.write("other/mobs.csv", between)
            self.bring("other/mobs.csv")
            self.change("mobs.csv", "4", "7")
            self.bring("mobs.csv")
            self.assertEqual((self.typed("hp")[:2], self.typed("exp")[:2]), (["99", "3"], ["2", "7"]))

    def test_an_export_deletes_no_file_of_another_project(self):
        self.write_tables({"loot": "name\ngem\n"}, "other")
        self.call(CLI, "export", "other", "-o", "out", "--format", "json")
        self.write_tables({"breeds": "name\nelk\n"})
        self.export("json")
        self.assertIn("gem", self.read("out/loot.json"))

    def test_the_blanks_of_a_new_column_clear_nothing(self):
        self.write("mobs.csv", "name,hp\na,1\nb,2\n")
        self.bring("mobs.csv")
        self.set("a", "damage", "=level*3")
        self.write("mobs.csv", "name,hp,damage\na,1,\nb,2,5\n")
        self.bring("mobs.csv")
        self.assertEqual(self.typed("damage"), ["=level*3", "5"])

    def test_a_declaration_changes_only_if_the_folder_changed_it(self):
        tables = {"breeds": "name,mana\na,\n", "columns": "table,name,type,default\nbreeds,mana,int,11\n"}
        self.write_tables(tables, "theirs")
        self.write_tables({"breeds": "name\nelk\n"})
        self.bring("theirs")
        self.change("project/columns.csv", "11", "22")
        self.bring("theirs")
        self.assertEqual(self.typed("default", "columns"), ["22"])
        self.change("theirs/columns.csv", "11", "33")
        self.assertIn("“int, default 33” replaces “int, default 22”", self.bring("theirs"))
        self.assertEqual(self.typed("default", "columns"), ["33"])

    def test_a_removed_slot_goes_when_columns_are_added(self):
        self.write_tables({"breeds": "name\na\nb\n", "encounters": "name,pick\ne,all\n"})
        self.write("slots.csv", "encounter,breed,level\ne,a,1\ne,b,2\n")
        self.bring("slots.csv")
        self.write("slots.csv", "encounter,breed,level," + ",".join(f"c{i}" for i in range(40)) + "\ne,a,1\n")
        self.bring("slots.csv")
        self.assertEqual(self.typed("breed", "slots"), ["a"])

    def test_an_unreadable_copy_undoes_no_tuning(self):
        self.write("mobs.csv", "name,hp\na,1\n")
        self.bring("mobs.csv")
        self.set("a", "hp", 5)
        self.write("project/original-1.txt.attached", '"name')
        self.assertIn("--replace", self.call(CLI, "import", "mobs.csv", "-o", "project", status=2).stderr)
        self.assertEqual(self.typed("hp"), ["5"])
        self.bring("mobs.csv", "--replace")
        self.assertEqual(self.typed("hp"), ["1"])

    def test_a_renamed_column_and_table_are_followed(self):
        self.write("loot.csv", "name,cost,mass\naxe,7777,1\nbow,5,2\n")
        self.bring("loot.csv", "--table", "loot")
        self.export("xlsx")
        (self.folder / "project/loot.csv").rename(self.folder / "project/gear.csv")
        self.write("project/columns.csv", self.read("project/columns.csv").replace("loot", "gear").replace("cost", "price"))
        self.change("project/gear.csv", "cost", "price")
        self.set("bow", "price", 6, table="gear")
        for old, new in [("7777", "8"), ("8", "9")]:
            self.change("loot.csv", old, new)
            self.bring("loot.csv")
            self.assertEqual((self.typed("price", "gear"), self.typed("cost", "gear")), ([new, "6"], ["", ""]))
        self.set("bow", "price", 5, table="gear")
        self.retype(BOOK, 7777, 3, sheet=-2)
        self.assertIn("axe, price: the project changed “7777” to “9” too", self.bring(BOOK))
        self.assertEqual((self.typed("price", "gear"), self.typed("cost", "gear")), (["3", "5"], ["", ""]))
        self.assertFalse((self.folder / "project/loot.csv").exists())

    def test_a_deleted_column_comes_back_only_with_their_change(self):
        self.write("mobs.csv", "name,hp,gold\na,1,70\n")
        self.bring("mobs.csv")
        self.write_tables({"breeds": "name,hp\na,1\n", "columns": "table,name\n"})
        self.bring("mobs.csv")
        self.assertNotIn("gold", self.read("project/breeds.csv"))
        self.change("mobs.csv", "70", "80")
        self.assertIn("no longer has", self.bring("mobs.csv"))
        self.assertEqual(self.typed("gold"), ["80"])

    def test_dice_in_one_row_leave_the_others_tuned(self):
        self.write("mobs.csv", "name,hp\na,10\nb,20\n")
        self.bring("mobs.csv")
        self.set("a", "hp", 11)
        self.change("mobs.csv", "20", "2d6")
        self.bring("mobs.csv")
        self.assertEqual(self.typed("hp"), ["11", "=roll(hp_dice)"])

    def test_tuned_slots_follow_their_rows(self):
        self.write_tables({"breeds": "name\na\nb\nc\n", "encounters": "name,pick\ne,all\n"})
        self.write("slots.csv", "encounter,breed,level\ne,a,1\ne,b,2\n")
        self.bring("slots.csv")
        self.set(1, "count", 4, table="slots")
        self.write("slots.csv", "encounter,breed,level\ne,c,3\ne,b,2\ne,a,1\n")
        self.bring("slots.csv")
        self.assertEqual((self.typed("breed", "slots"), self.typed("count", "slots")), (["c", "b", "a"], ["", "", "4"]))

    def test_a_workbook_counts_from_its_last_return(self):
        self.write_tables({"breeds": "name,hp,exp\nwolf,7777,8888\n"})
        self.export("xlsx")
        self.retype(BOOK, 7777, 9999)
        self.bring(BOOK)
        self.set("wolf", "hp", 50)
        self.retype(BOOK, 8888, 4444)
        shutil.copy(self.folder / BOOK, self.folder / "again (1).xlsx")
        for book in ("again (1).xlsx", BOOK):
            self.bring(book)
            self.assertEqual((self.typed("hp"), self.typed("exp")), (["50"], ["4444"]))
        self.retype(BOOK, 4444, 8888)
        self.retype(BOOK, 9999, 7777)
        self.bring(BOOK)
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["7777"], ["8888"]))

    def test_two_colleagues_keep_each_others_changes(self):
        self.write_tables({"breeds": "name,hp,exp\nwolf,7777,8888\n"})
        self.export("xlsx")
        for folder, old, new in [("first", 7777, 1111), ("second", 8888, 2222)]:
            shutil.copytree(self.folder / "out", self.folder / folder)
            self.retype(f"{folder}/monstersheet.xlsx", old, new)
            self.bring(f"{folder}/monstersheet.xlsx")
        self.assertEqual((self.typed("hp"), self.typed("exp")), (["1111"], ["2222"]))

    def test_another_project_gets_every_row_of_an_export(self):
        self.write_tables({"breeds": "name,hp\nwolf,7\n"}, "other")
        for form, path in [("xlsx", BOOK), ("csv", "out/breeds.csv")]:
            self.call(CLI, "export", "other", "-o", "out", "--format", form)
            shutil.rmtree(self.folder / "project", ignore_errors=True)
            self.write_tables({"breeds": "name,hp\nelk,1\n"})
            self.bring(path)
            self.assertEqual((self.typed("name"), self.typed("hp")), (["elk", "wolf"], ["1", "7"]))


if __name__ == "__main__":
    main()
