"""No output replaces an input, a link or a device, and no result rests on a table that changed."""

import json
import os
import shlex
import shutil
import signal
import stat
import threading

from harness import EASY, HARD, MIDDLING, Case, flip, lengths, main, parse, wait_until

SAVING = ("--checkpoint", "run.ckpt")


class Outputs(Case):
    def test_no_output_replaces_an_input(self):
        boards, goal = self.write("in.txt", EASY), self.write("goal.txt", "1 2 3\n4 5 6\n7 8 0\n")
        drawing = self.write("drawn", "aaa\naaa\naa_\n")
        (self.folder / "link").symlink_to(boards)
        os.link(boards, self.folder / "twin")
        for words in (
            ["in.txt", "--svg", "in.txt"],
            ["in.txt", "--svg", "link"],
            ["link", "--svg", "twin"],
            ["compare", "in.txt", "--html", "./in.txt"],
            ["in.txt", "--checkpoint", "in.txt"],
            [EASY, "--goal", "goal.txt", "--svg", "goal.txt"],
            [EASY, "-H", "lc,drawn", "--svg", "drawn"],
            [EASY, "--checkpoint", "new", "--svg", "./new"],
        ):
            self.run_tool("ida", *words, code=2, says="would overwrite")
        with boards.open() as given:
            self.run_tool("ida", "--svg", "in.txt", stdin=given, code=2, says="the standard input")
        with boards.open("a") as appended:
            self.run_tool("ida", "in.txt", stdout=appended, code=2, says="the standard output")
        self.assertEqual([path.read_text()[:3] for path in (boards, goal, drawing)], ["8 6", "1 2", "aaa"])

    def test_an_export_spares_its_partition(self):
        drawing = self.write("1-2-3.npy", "aa\na_\n")
        self.run_tool("pdbgen", "export", drawing.name, "-o", ".", code=2, says="is an input")
        self.assertEqual(drawing.read_text(), "aa\na_\n")

    def test_links_are_followed(self):
        (self.folder / "far").mkdir()
        for option, name in (("--svg", "film"), ("--checkpoint", "saved")):
            (self.folder / name).symlink_to(f"far/{name}")
            for _ in range(2):  # first it dangles
                self.run_tool("ida", EASY, option, name)
                self.assertTrue((self.folder / name).is_symlink() and (self.folder / "far" / name).stat().st_size)

    def test_two_names_for_a_new_checkpoint_share_its_lock(self):
        (self.folder / "alias").symlink_to("run.ckpt")
        self.start("ida", "-", *SAVING)
        wait_until(lambda: list(self.folder.glob("run.ckpt*")))
        self.run_tool("ida", EASY, "--checkpoint", "alias", code=4, says="in use by another process")

    def test_a_fifo_is_written_to(self):
        fifo, got = self.folder / "fifo", []
        os.mkfifo(fifo)
        for words in ([EASY, "--svg"], ["compare", EASY, "-H", "lc", "--html"]):
            reader = threading.Thread(target=lambda: got.append(fifo.read_text()), daemon=True)
            reader.start()
            self.run_tool("ida", *words, fifo)
            self.assertTrue(fifo.is_fifo())
            reader.join()
        self.assertEqual([text[:4] for text in got], ["<svg", "<!DO"])
        self.run_tool("ida", EASY, "--checkpoint", fifo, code=4, says="not a regular file")

    def test_a_device_is_written_to(self):
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        (self.folder / "device").symlink_to(os.ttyname(terminal))
        self.run_tool("ida", "1 2/0 3", "--svg", "device")
        self.assertTrue(stat.S_ISCHR((self.folder / "device").stat().st_mode))
        self.assertEqual(os.read(screen, 4), b"<svg")

    def test_a_signal_ends_the_wait_for_a_fifo(self):
        os.mkfifo(self.folder / "fifo")
        process = self.start("ida", "1 2/0 3", "fifo", "--format", "jsonl")
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(20), 3)

    def test_a_corrected_line_keeps_the_checkpoint(self):
        self.solve(self.write("in.txt", f"{EASY}\n1 2 3/4 5 6/7 7 0\n{MIDDLING}\n"), "-H", "lc", *SAVING, code=2)
        for middle, more in (("1 2 3/4 5 6/7 0 8\n", [(1, "zero")]), ("", [])):
            shutil.copy(self.folder / "run.ckpt", self.folder / "copy")
            results = self.solve(
                self.write("in.txt", f"{EASY}\n{middle}{MIDDLING}\n"), "-H", "zero", "--checkpoint", "copy"
            )
            self.assertEqual([(each["length"], each["heuristic"]) for each in results], [(31, "lc"), *more, (45, "lc")])

    def test_an_export_is_for_the_goal_that_its_partition_is_kept_for(self):
        self.run_tool("pdbgen", "--size", "3x3", "1,2,5/3,4", "--goal", "first", "--name", "mine")
        self.run_tool("pdbgen", "export", "mine", "-o", "out")
        described = json.loads((self.folder / "out" / "mine.export.json").read_text())
        self.assertEqual((described["width"], described["height"], described["goal"]), (3, 3, list(range(9))))
        self.assertEqual([group["file"] for group in described["groups"]], ["1-2-5.npy", "3-4.npy"])
        self.run_tool("pdbgen", "export", "--size", "3x3", "3,4", "-o", "out", code=2, says="another goal")


def zero_a_page(path):
    with path.open("r+b") as file:
        file.seek(8192)
        file.write(bytes(4096))


def copy_over(path):
    whole = path.read_bytes()
    path.write_bytes(whole)


def shrink(path):
    os.truncate(path, 4096)


def zero_and_date_back(path):
    before = path.stat()
    zero_a_page(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


class Tables(Case):
    def build(self):
        self.run_tool("pdbgen", "6-6-3", "--compress", "none", "--force")
        table = max(self.files("*.pdb"), key=lambda path: path.stat().st_size)
        self.assertEqual(table.stat().st_mode & 0o222, 0)
        table.chmod(0o644)
        return table

    def serve(self):
        process = self.start("ida", "-", "-H", "6-6-3", "--format", "jsonl", *SAVING)
        process.stdin.write(MIDDLING + "\n")
        process.stdin.flush()
        self.assertEqual(lengths(parse(process.stdout.readline())), [45])
        return process

    def test_no_result_comes_of_a_table_that_changed(self):
        board = "0 14 8 12/9 1 13 7/3 2 5 4/11 10 6 15"
        for change in (zero_a_page, copy_over, shrink, zero_and_date_back):
            with self.subTest(change.__name__):
                (self.folder / "run.ckpt").unlink(missing_ok=True)
                table = self.build()
                process = self.serve()
                change(table)
                self.assertEqual(self.finish(process, 4, "changed while it was in use", given=board), "")
                results = self.solve(MIDDLING, board, "-H", "lc", *SAVING, says="resuming")
                self.assertEqual([(each["length"], each["heuristic"]) for each in results], [(45, "6-6-3"), (48, "lc")])

    def test_a_search_under_way_stops_and_saves_only_what_came_before(self):
        for change in (shrink, lambda path: path.write_bytes(os.urandom(path.stat().st_size))):
            (self.folder / "run.ckpt").unlink(missing_ok=True)
            table = self.build()
            process = self.start(
                "ida", HARD, "-H", "6-6-3", "--no-scout", "--no-prune", *SAVING, "--checkpoint-every", "0.02"
            )
            self.assertIn("at least", process.stderr.readline())
            change(table)
            self.assertEqual(self.finish(process, 4, "changed while it was in use"), "")
            (result,) = self.solve(HARD, "-H", "lc", "--no-prune", "--node-limit", "1", *SAVING, code=3)
            self.assertTrue(64 <= result["lower_bound"] <= 80)

    def test_a_table_may_be_rebuilt_or_given_another_mode(self):
        table = self.build()
        process = self.serve()
        table.chmod(0o600)
        self.build()
        self.assertEqual(lengths(parse(self.finish(process, given=MIDDLING))), [45])

    def test_auto_does_without_a_damaged_table(self):
        self.run_tool("pdbgen", "4x3", "--compress", "none")
        for table in self.files("*.pdb"):
            flip(table, -20)
        boards = self.scramble("boards.txt", "--size", "4x3", "-n", "100", "--seed", "1")
        self.assertEqual(
            lengths(self.solve(boards, says="going on without 4x3")), lengths(self.solve(boards, "-H", "lc"))
        )

    def test_the_command_in_a_message_rebuilds_one_table_in_its_folder(self):
        self.run_tool("pdbgen", "6-6-3", "--compress", "none", "--dir", "my tables")
        damaged, *others = sorted((self.folder / "my tables").glob("*.pdb"))
        before = [path.stat().st_ino for path in others]
        flip(damaged, -20)
        self.run_tool("ida", MIDDLING, "-H", "6-6-3", "--dir", "my tables", code=4)
        self.run_tool(*shlex.split(self.stderr.split("rebuild it with: ")[1]))
        self.assertEqual([path.stat().st_ino for path in others], before)
        self.run_tool("pdbgen", "verify", "6-6-3", "--dir", "my tables")

    def test_a_table_may_be_compressed_with_a_long_window(self):
        self.run_tool("pdbgen", "3x3", "--compress", "none")
        (table,) = self.files("*.pdb")
        self.run_tool("sh", "-c", f"cat {table} | zstd --long=28 > {table}.zst && rm -f {table}")
        self.assertEqual(lengths(self.solve(EASY, "-H", "3x3", "--no-build")), [31])


main()
