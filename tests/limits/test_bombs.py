"""Small files that are made to exhaust a reader."""
import json

from capped import MIB, Capped
from oversized import inline_row, write_workbook
from programs import main


class ProjectFiles(Capped):
    ENDLESS = "WITH RECURSIVE n(c1) AS (SELECT 1 UNION ALL SELECT c1 + 1 FROM n) SELECT c1 FROM n"

    def tampered(self, script):
        (self.folder / "full.monstersheet").unlink(missing_ok=True)
        self.write_tables({"breeds": "name,hp\nslime,5\n"})
        self.cli("import", "project", "-o", "full.monstersheet")
        return self.tamper(script)

    def test_sql_in_the_file_is_never_run(self):
        for script in (f"DROP TABLE t1; CREATE VIEW t1 AS {self.ENDLESS}",
                       f"CREATE TRIGGER spin AFTER UPDATE ON t1 BEGIN {self.ENDLESS}; END",
                       "ALTER TABLE t1 ADD c999 AS (zeroblob(1000000000))",
                       "CREATE VIRTUAL TABLE words USING fts5(text)"):
            project = self.tampered(script)
            before = (self.folder / project).read_bytes()
            self.refuses("triggers, views", "check", project)
            self.refuses("triggers, views", "set", project, "breeds", "slime", "hp", "6")
            self.assertEqual((self.folder / project).read_bytes(), before)

    def test_a_false_count_of_rows(self):
        self.refuses("damaged|1,000,000 rows", "check",
                     self.tampered("UPDATE tables SET n_rows = 4000000000"))


class Sheets(Capped):
    memory = 512 * MIB
    HEADER = inline_row(["name", "hp"])

    def book(self, *rows, **parts):
        write_workbook(self.folder / "bomb.xlsx", [self.HEADER, *rows], **parts)
        return "bomb.xlsx"

    def test_a_zip_that_unpacks_past_the_limit(self):
        self.refuses_import("512 MiB", self.book(*[" " * MIB] * 513))

    def test_a_zip_that_understates_its_size(self):
        path = self.folder / self.book(*[" " * MIB] * 64)
        packed = bytearray(path.read_bytes())
        size_of_last_part = packed.rindex(b"PK\1\2") + 24
        packed[size_of_last_part:size_of_last_part + 4] = (1000).to_bytes(4, "little")
        path.write_bytes(packed)
        self.refuses_import("damaged", path)

    def test_one_part_used_by_many_sheets(self):
        self.refuses_import("512 MiB", self.book(inline_row(["slime", 5]), *[" " * MIB] * 8,
                                                 sheet_names=[f"own{i}" for i in range(900)]))

    def test_one_long_text_used_by_many_cells(self):
        self.refuses_import("512 MiB", self.book(
            '<row><c t="s"><v>0</v></c><c><v>5</v></c></row>' * 100_000,
            strings=[f"<si><t>{'a' * 32_000}</t></si>"]))

    def test_one_endless_cell(self):
        self.refuses_import("32,?767", self.book('<row><c t="inlineStr"><is><t>', *["a" * MIB] * 64,
                                                 "</t></is></c></row>"))

    def test_cells_merged_over_the_whole_sheet(self):
        self.cli("import", self.book(inline_row(["slime", 5]), after='<mergeCell ref="B2:XFD1048576"/>'),
                 "-o", "merged.monstersheet")

    def test_endless_shared_strings(self):
        self.refuses_import("limit|at most", self.book(inline_row(["slime", 5]),
                                                       strings=["<si/>" * 1_000_000] * 100))

    def test_wide_rows_that_are_nearly_empty(self):
        header = ["name", *(f"own{i}" for i in range(900))]
        rows = range(200_000)
        write_workbook(self.folder / "wide.xlsx", [inline_row(header), "".join(
            f'<row><c><v>{i}</v></c><c r="AHA{i + 2}"><v>1</v></c></row>' for i in rows)])
        (self.folder / "wide.csv").write_text(",".join(header) + "".join(f"\nb{i},1" for i in rows))
        (self.folder / "wide.json").write_text(json.dumps([{"name": i, header[1 + i % 900]: 1} for i in rows]))
        for name in ("wide.xlsx", "wide.csv", "wide.json"):
            self.cli("import", name, "-o", f"{name}.monstersheet")

    def test_one_endless_list(self):
        (self.folder / "bomb.json").write_text('[{"name":"slime","a":[' + "{}," * 10_000_000 + "{}]}]")
        self.refuses_import("32,?767", "bomb.json")

    def test_one_endless_line(self):
        self.write_tables({"breeds": "name\n" + "a," * 30_000_000})
        self.refuses("1,024", "check", "project")
        self.refuses_import("1,?024", "project/breeds.csv")

    def test_endless_rows(self):
        self.write_tables({"breeds": "name\n" + "a\n" * 30_000_000})
        self.refuses("1,000,000 rows", "check", "project")
        self.refuses_import("1,?000,?000 rows", "project/breeds.csv")
        self.refuses_import("1,?000,?000 rows", self.book(*["<row><c><v>1</v></c></row>" * 100_000] * 50))

    def test_endless_records(self):
        (self.folder / "bomb.json").write_text("[" + '{"a":1},' * 8_000_000 + "{}]")
        self.refuses_import("1,?000,?000 rows", "bomb.json")

    def test_endless_nesting(self):
        (self.folder / "bomb.json").write_text('[{"a":' * 1_000_000)
        self.refuses_import("dep|deep", "bomb.json")


if __name__ == "__main__":
    main()
