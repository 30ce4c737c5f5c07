"""pdbgen's commands, and what ida makes of the files."""
import ast
import itertools
import shlex
import shutil

from harness import EASY, FIXTURES, Case, flip, lengths, main

SMALL = ("--size", "3x3", "1,2,3,4/5,6,7,8", "--name", "small")


class Building(Case):
    def test_a_table_is_standard_zstd_of_the_mapped_image(self):
        self.run_tool("pdbgen", *SMALL)
        self.assertEqual((len(self.files("*.pdb.zst")), self.files("*.pdb")), (2, []))
        self.run_tool("pdbgen", *SMALL, "--compress", "none", "--dir", "plain", "-j1", "--isa", "portable")
        for packed in self.files("*.zst"):
            self.run_tool("zstd", "-t", packed)
            self.run_tool("zstd", "-d", packed, "-o", packed.stem)
            self.assertEqual((self.folder / packed.stem).read_bytes(), (self.folder / "plain" / packed.stem).read_bytes())

    def test_the_other_form_is_converted_and_what_exists_is_kept(self):
        self.run_tool("pdbgen", *SMALL, "--compress", "none", says="built")
        self.run_tool("pdbgen", "small", "--compress", "9", says="converted")
        self.run_tool("pdbgen", "small", says="exists and is whole")
        self.run_tool("pdbgen", "small", "--force", says="built")

    def test_auto_prepares_every_direction(self):
        self.assertRegex(self.run_tool("pdbgen", "auto", "--size", "4x3", "--dry-run"), r"\d+ tables, .*B on disk")
        self.assertFalse(self.tables.exists())
        self.run_tool("pdbgen", "auto", "--size", "4x3")
        built = self.files()
        boards = self.scramble("boards.txt", "--size", "4x3", "-n", "40", "--seed", "1")
        results = [self.solve(boards, "-H", "default", "--direction", direction, "--no-build") for direction in ("forward", "reverse")]
        self.assertEqual((lengths(results[0]), self.files()), (lengths(results[1]), built))
        self.run_tool("pdbgen", "auto", code=2, says="--size")
        self.assertIn("needs no tables on 6x6", self.run_tool("pdbgen", "auto", "--size", "6x6"))
        self.run_tool("pdbgen", "remove", "auto", code=2, says="pdbgen list")

    def test_ida_expands_once(self):
        self.run_tool("pdbgen", *SMALL)
        self.solve(EASY, "-H", "small", "--no-build", says="expanded")
        self.assertEqual(lengths(self.solve(EASY, "-H", "small", "--no-build")), [31])
        self.assertEqual((self.stderr, len(self.files("*.pdb"))), ("", 2))

    def test_two_typed_partitions_do_not_run_together(self):
        both = self.solve(EASY, "-H", "1,2,3,4/5,6,7,8", "-H", "1,2,5/3,4,6,7,8")[0]
        each = [self.solve(EASY, "-H", groups)[0]["h0"] for groups in both["heuristic"].split(";")]
        self.assertEqual((both["length"], both["h0"], len(each)), (31, max(each), 2))

    def test_symmetric_goals_share_files(self):
        self.run_tool("pdbgen", "5-5-5")
        before = self.files("*.zst")
        self.run_tool("pdbgen", "5-5-5", "--goal", "first")
        self.assertEqual(self.files("*.zst"), before)

    def test_a_dry_run_builds_nothing(self):
        out = self.run_tool("pdbgen", "7-8", "--dry-run")
        self.assertIn("1565040960 entries", out)
        self.assertIn("196 MB on disk", out)
        self.assertFalse(self.tables.exists())

    def test_what_cannot_fit_is_refused(self):
        self.run_tool("pdbgen", "7-8", "--memory-limit", "100M", code=4, says="needs 480 MB of memory")
        self.assertFalse(self.tables.exists())

    def test_racing_builds_leave_whole_files(self):
        for process in [self.start("pdbgen", "6-6-3", "--force") for _ in range(3)]:
            self.finish(process)
        self.run_tool("pdbgen", "verify", "6-6-3")
        self.assertEqual(self.files("*tmp*"), [])

    def test_bad_partitions_name_the_cause(self):
        for words, cause in [
            (["7-9"], "did you mean '7-8'"), (["1,2/3"], "--size"), (["--size", "3x3", "1,2/2,3"], "listed twice"),
            (["--size", "3x3", "1,9"], "no tile 9"), (["--size", "3x3", "0,1"], "blank"), (["--size", "4x4", "1-9/10"], "limit is 8"),
            (["--size", "6x6", "1,2"], "32 cells"), (["7-8", "--size", "5x5"], "is for 4x4"), (["6-6-3", "--name", "../x"], "a name"),
            (["6-6-3", "--name", "lc"], "already has a meaning"), (["6-6-3", "--compress", "fast"], "--compress"), (["--forse"], "--force"),
        ]:  # fmt: skip
            self.run_tool("pdbgen", *words, code=2, says=cause)


class Keeping(Case):
    def test_list_info_and_remove(self):
        self.write("drawn.txt", "a a a\na . .\n. . _\n")
        self.run_tool("pdbgen", *SMALL)
        self.run_tool("pdbgen", "drawn.txt")
        self.assertRegex(self.run_tool("pdbgen", "list"), r"drawn +3x3 +last +1 of 1.*\nsmall +3x3 +last +2 of 2")
        info = self.run_tool("pdbgen", "info", "small")
        self.assertRegex(info, r"4a +5b +6b\n +7b +8b +_")
        self.assertRegex(info, r"\n +0 +1 \n")
        self.run_tool("pdbgen", "remove", "small")
        self.assertEqual(len(self.files("*.zst")), 1)
        self.assertEqual(lengths(self.solve(EASY, "-H", "drawn", "--no-build")), [31])
        self.run_tool("pdbgen", "remove", "small", code=2)
        self.run_tool("pdbgen", "remove", "drawn")
        self.assertEqual(self.files(), [])

    def test_an_edited_file_wins_over_its_kept_name(self):
        for drawing in ("aaa\nabb\nbb_\n", "aaa\naaa\nab_\n"):
            self.run_tool("pdbgen", self.write("mine", drawing).name)
        self.assertIn("tiles 1,2,3,4,5,6,7", self.run_tool("pdbgen", "info", "mine"))

    def test_a_damaged_record_spoils_nothing_else(self):
        self.run_tool("pdbgen", *SMALL)
        (self.tables / "junk.3x3.8.partition").write_text("")
        self.assertIn("small", self.run_tool("pdbgen", "list", says="can be deleted"))

    def test_a_reused_name_loses_nothing(self):
        self.run_tool("pdbgen", *SMALL)
        self.run_tool("pdbgen", "--size", "3x3", "1,2,3", "--name", "small", says="now kept as 4-4-")
        self.assertEqual(len(self.run_tool("pdbgen", "list").split("\n\n")[0].splitlines()), 3)

    def test_a_bad_file_is_refused_with_a_command_that_mends_it(self):
        other = lambda path: [each for each in self.files("*" + path.suffix) if each != path][0]
        damages = [
            (lambda path: path.write_bytes(path.read_bytes()[:-9]), "truncated"),
            (lambda path: path.write_bytes(b""), "truncated"),
            (lambda path: flip(path, -20), "damaged"),
            (lambda path: path.write_text("some other program's file" * 999), "is "),
            (lambda path: shutil.copy(other(path), path), "another board, goal or group"),
        ]
        newer = (lambda path: flip(path, 9), "newer")
        for form, cases in (("none", damages + [newer]), ("1", damages)):
            for damage, cause in cases:
                shutil.rmtree(self.tables, ignore_errors=True)
                self.run_tool("pdbgen", "--size", "3x3", "1-3/4-8", "--name", "small", "--compress", form, "--goal", "spiral")
                self.files("*.pdb*")[0].chmod(0o644)
                damage(self.files("*.pdb*")[0])
                self.run_tool("pdbgen", "verify", "small", code=4, says=cause)
                self.assertEqual(self.run_tool("ida", "5 6 7/4 0 8/3 2 1", "--goal", "spiral", "-H", "small", code=4, says=cause), "")
                self.run_tool(*shlex.split(self.stderr.split("rebuild it with: ")[1]))
                self.assertEqual(lengths(self.solve("5 6 7/4 0 8/3 2 1", "--goal", "spiral", "-H", "small")), [30])

    def test_a_missing_table_is_not_built_when_told(self):
        self.run_tool("ida", EASY, "-H", "3x3", "--no-build", code=4, says="build it with: pdbgen 3x3")
        self.run_tool("pdbgen", "verify", "3x3", code=4, says="is missing")

    def test_tables_of_format_1_open(self):
        shutil.copytree(FIXTURES / "tables-v1", self.tables)
        self.assertEqual({path.suffix for path in self.files()}, {".pdb", ".zst", ".partition"})
        self.run_tool("pdbgen", "verify", "fixture", "--deep")
        self.assertEqual(lengths(self.solve(EASY, "-H", "fixture", "--no-build")), [31])

    def test_an_export_has_the_documented_index(self):
        self.run_tool("pdbgen", "export", "--size", "3x2", "--goal", "3 0 5/1 4 2", "5,1,2/4", "-o", "out")
        data = (self.folder / "out" / "1-2-5.npy").read_bytes()
        self.assertEqual(data[:10], b"\x93NUMPY\x01\x00\x76\x00")
        self.assertEqual(ast.literal_eval(data[10:128].decode()), {"descr": "|u1", "fortran_order": False, "shape": (120,)})
        distance = {(1, 3, 5, 2): 0}  # the cells of the blank and of tiles 1, 2 and 5
        queue = list(distance)
        for state in queue:
            for cell in range(6):
                if abs(cell % 3 - state[0] % 3) + abs(cell // 3 - state[0] // 3) == 1:
                    after = (cell,) + tuple(state[0] if at == cell else at for at in state[1:])
                    if distance[state] + (cell in state) < distance.get(after, 255):
                        distance[after] = distance[state] + (cell in state)
                        queue.append(after)
        placements = itertools.permutations(range(6), 3)
        self.assertEqual(list(data[128:]), [min(distance.get((blank,) + cells, 255) for blank in range(6)) for cells in placements])
        self.assertTrue((self.folder / "out" / "4.npy").exists())


main()
