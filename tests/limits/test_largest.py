"""The limits that take seconds to reach."""
from capped import MIB, Capped
from programs import main


class Largest(Capped):
    memory, seconds = 1536 * MIB, 30

    def test_rows(self):
        self.both_sides(1_000_000, "1,?000,?000 rows",
                        lambda size: (["name", "hp"], [(f"b{i}", 5) for i in range(size)]))
        self.refuses("1,000,000 rows", "check", self.tamper(
            "INSERT INTO t1 (c1) VALUES ('more'); UPDATE tables SET n_rows = n_rows + 1 WHERE id = 1"))

    def test_filled_cells(self):
        def write(n_rows):
            self.write_tables({
                "columns": "table,name,type\n" + "".join(f"grid,c{i},int\n" for i in range(499)),
                "grid": ",".join(["name", *(f"c{i}" for i in range(499))]) + "\n" +
                        "".join(f"r{i}{',1' * 499}\n" for i in range(n_rows))})
        write(99_999)  # The built-in rows have cells too.
        self.cli("check", "project")
        write(100_001)
        self.refuses("50 million", "check", "project")
        self.refuses_import("50 million|50,?000,?000", "project/grid.csv")

    def test_a_file_of_the_largest_size(self):
        self.write_tables({"breeds": "name,hp,notes\n"})
        with (self.folder / "project/breeds.csv").open("ab") as sheet:
            while left := 512 * MIB - sheet.tell():
                sheet.write(f"b{left},5,".encode().ljust(min(left, 30_000) - 1, b"a") + b"\n")
        self.assertEqual(self.exported()[-1]["hp"], 5)


if __name__ == "__main__":
    main()
