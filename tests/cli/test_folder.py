"""What is in the table folder: pdbgen list and clean, and what ida leaves there."""

import re

from harness import EASY, HARD, Case, flip, lengths, main

SMALL = ("--size", "3x3", "1,2,3,4/5,6,7,8", "--name", "small")
OTHERS = ("1abc.pdb", "3x3_notes.pdb", "mine.partition", "mine.3x3.2nd.partition", "run.ckpt")


class Folder(Case):
    def names(self):
        return {path.name for path in self.files()}

    def test_ida_keeps_no_names_and_displaces_none(self):
        self.run_tool("pdbgen", *SMALL)
        kept = {path: path.read_bytes() for path in self.files("*.partition")}
        for heuristic in ("1,2,3/4,5", self.write("small.txt", "aab\naab\nbb_\n"), "3x3"):
            self.assertEqual(lengths(self.solve(EASY, "-H", heuristic, says="building a table")), [31])
        self.assertEqual({path: path.read_bytes() for path in self.files("*.partition")}, kept)

    def test_list_shows_every_table_and_the_total(self):
        self.run_tool("pdbgen", *SMALL)
        self.solve(EASY, "-H", "small,3x3,1-2/3")
        out = self.run_tool("pdbgen", "list")
        tables = dict(re.findall(r"(?m)^(3x3_\S+) .*  (\S.*)$", out))
        self.assertEqual(tables.keys(), {path.name.split(".")[0] for path in self.files("*.pdb*")})
        self.assertEqual(set(tables.values()), {"small", "not kept", "not kept; part of 3x3"})
        total = sum(path.stat().st_size for path in self.files("*.pdb*"))
        self.assertIn(f"total: {len(tables)} tables, {total / 1000:.0f} kB", out)

    def test_a_table_that_ida_built_is_removed_by_its_partition(self):
        self.solve(EASY, "-H", "3x3")
        self.run_tool("pdbgen", "remove", "3x3")
        self.assertEqual(self.files(), [])

    def test_clean_leaves_what_was_asked_for_and_files_of_other_kinds(self):
        self.run_tool("pdbgen", *SMALL)
        for form in ("none", "1"):
            self.run_tool("pdbgen", "--size", "3x3", "1,5,8", "--name", "both", "--compress", form)
        self.run_tool("pdbgen", "5-5-5", "--only", "4x4_0_1-2-4-5-6")
        for name in OTHERS:
            (self.tables / name).write_text("the user's")
        asked = self.names()
        self.solve(EASY, "-H", "small,3x3,1-2/3")
        (self.tables / "3x3_0_1-2.pdb.slide-tmp").write_text("left by a killed build")
        (self.tables / "3x3_0_1-2.slide-lock").touch()
        before = self.names()
        foretold = self.run_tool("pdbgen", "clean", "--dry-run", says="would delete")
        self.assertEqual(self.names(), before)
        self.assertEqual(self.run_tool("pdbgen", "clean"), foretold.replace("would free", "freed"))
        self.assertEqual(self.names(), asked)
        self.assertEqual(lengths(self.solve(EASY, "-H", "small,both", "--no-build")), [31])
        self.run_tool("pdbgen", "clean", "--all")
        self.assertEqual(self.names(), set(OTHERS))

    def test_clean_never_deletes_the_only_whole_copy(self):
        self.run_tool("pdbgen", *SMALL)
        self.solve(EASY, "-H", "small")
        damaged = self.files("*.zst")[0]
        flip(damaged, -20)
        self.run_tool("pdbgen", "clean", says="its expanded copy stays")
        self.assertEqual(self.files("*.pdb"), [damaged.with_suffix("")])

    def test_clean_does_not_guess_what_a_damaged_partition_needs(self):
        self.run_tool("pdbgen", *SMALL)
        self.files("*.partition")[0].write_text("")
        before = self.names()
        self.run_tool("pdbgen", "clean", code=4, says="cannot be read")
        self.assertEqual(self.names(), before)
        self.run_tool("pdbgen", "clean", "--all")
        self.assertEqual(self.files(), [])

    def test_auto_gives_its_running_total_and_its_ceiling(self):
        self.run_tool("ida", "estimate", HARD, "-H", "auto", "--memory-limit", "100M")
        totals = re.findall(r"\((.*?); auto's total is then (.*?), of at most 100 MB\)", self.stderr)
        self.assertGreater(len(totals), 1, self.stderr)
        self.assertEqual(totals[0][0], totals[0][1])
        number, unit = totals[-1][1].split()
        total = sum(path.stat().st_size for path in self.files())
        self.assertAlmostEqual(float(number) * dict(kB=1e3, MB=1e6)[unit] / total, 1, 1)

    def test_auto_prefers_a_searched_preset_to_building_the_default(self):
        board = self.scramble("board.txt", "--size", "2x7", "--seed", "1")
        self.assertIn("7x2-searched ", self.run_tool("ida", "estimate", board, "-H", "auto", "--dir", "empty"))
        self.assertIn("7x2 is ready", self.run_tool("pdbgen", "--size", "2x7"))
        self.assertIn("7x2 ", self.run_tool("ida", "estimate", board, "-H", "auto", "--no-build"))
        self.assertIn("6-6-3-searched", self.run_tool("ida", "estimate", HARD, "-H", "auto", "--memory-limit", "99M"))

    def test_each_preset_says_whether_it_is_published(self):
        presets = {
            line.split()[0]: line.split(None, 3)[3]
            for line in self.run_tool("pdbgen", "list", "--presets").splitlines()[1:]
        }
        self.assertEqual({name for name, where in presets.items() if where != "no"}, {"7-8", "6-6-6-6"})
        self.assertIn("published by Korf and Felner (2002)", self.run_tool("pdbgen", "info", "7-8"))
        self.assertIn("not a published partition", self.run_tool("pdbgen", "info", "6-6-3"))


main()
