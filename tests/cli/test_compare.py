"""ida compare."""
import csv
import re
import shlex
import signal

from checkpoint_file import records as saved_records
from harness import EASY, HARD, Case, main, parse, wait_until


def table_of(out):
    rows = [re.split(r"  +", line.strip()) for line in out.split("\n\n")[1].splitlines()]
    return [dict(zip(rows[0], row)) for row in rows[1:]]


class Compare(Case):
    def test_the_ladder_climbs(self):
        out = self.run_tool("ida", "compare", self.scramble("boards.txt", "--size", "3x3", "-n", "10", "--seed", "1"))
        self.assertIn("one thread a board, no scout", " ".join(out.split()))
        rows = table_of(out)
        self.assertEqual([row["heuristic"] for row in rows], ["hamming", "manhattan", "lc", "default", "default,lc"])
        estimates = [float(row["estimate"]) for row in rows]
        self.assertEqual(estimates, sorted(estimates))
        self.assertEqual((rows[2]["nodes vs lc"], rows[3]["share"], rows[3]["solved"]), ("1x (10)", "100.0%", "10/10"))

    def test_every_combination_has_its_rows(self):
        words = ["ida", "compare", EASY, "1 2/0 3", "-H", "lc", "-H", "wd", "-a", "ida", "-a", "astar", "-a", "bidirectional", "--format"]
        records = parse(self.run_tool(*words, "jsonl"))
        self.assertEqual(len({(record["id"], record["heuristic"], record["algorithm"]) for record in records}), 12)
        rows = csv.DictReader(self.run_tool(*words, "csv").splitlines())
        self.assertEqual([row["generated"] for row in rows], [str(record["generated"]) for record in records])

    def test_a_limit_gives_lower_bounds_and_never_a_time(self):
        words = ["ida", "compare", EASY, "1 2 3/4 5 6/7 0 8", "-H", "zero", "-H", "lc", "--node-limit", "100000"]
        zero = table_of(self.run_tool(*words))[0]
        self.assertEqual((zero["solved"], zero["limit"]), ("1/2", "node limit"))
        self.assertRegex(f'{zero["mean nodes"]}; {zero["mean time"]}; {zero["length"]}', r"^>=5\d\.\d k; >=[\d.]+ .?s; >=[\d.]+$")
        self.assertTrue(zero["nodes vs lc"].endswith("(1)"))
        self.assertIsNone(parse(self.run_tool(*words, "--format", "jsonl"))[0]["seconds"])

    def test_a_row_has_options_of_its_own_and_says_which(self):
        boards = self.scramble("boards.txt", "--size", "3x3", "-n", "6", "--seed", "1")
        rows = ["--row", "--no-reflect -H 1-4/5-8", "--row", "--textbook", "--row=-H lc -H 'wd' -a astar --isa portable -j2"]
        records = parse(self.run_tool("ida", "compare", boards, "-H", "lc", "--no-prune", *rows, "--format", "jsonl"))
        self.assertEqual(list(dict.fromkeys(record["row"] for record in records)),
                         ["lc, ida", "1-4/5-8 --no-reflect, ida", "lc --textbook, ida", "lc,wd -j 2 --isa portable, astar"])
        for first in range(0, 24, 6):
            again = self.solve(boards, launcher=shlex.split(records[first]["settings"]))
            self.assertIn("--no-prune", records[first]["settings"])
            self.assertEqual([result["generated"] for result in again], [record["generated"] for record in records[first : first + 6]])

    def test_gains_are_over_the_baseline(self):
        words = ["ida", "compare", EASY, "-H", "manhattan", "-H", "wd", "--row", "-H wd --weight 1.5 --no-prune"]
        for baseline, heading, gains in [([], "manhattan", 0), (["--baseline", "2"], "wd", 1), (["--baseline", "3"], "row 3", 2)]:
            rows = table_of(self.run_tool(*words, *baseline))
            self.assertEqual([row[f"nodes vs {heading}"] == "1x (1)" for row in rows], [row == gains for row in range(3)])

    def test_a_bad_row_names_the_cause(self):
        for words, cause in [
            (["--row", "-H lc --no-reflec7"], "did you mean '--no-reflect'"), (["--row", "lc"], "'lc' is not an option"), (["--row", "-H lc --no-prune -a 'ida"], "quotes"),
            (["--row", "-H $(touch ran)"], "quotes"), (["--row", "--goal first"], "no option --goal"), (["-H", "lc", "-H", "wd", "--row", "--no-prune"], "several -H"),
            (["--row", "-a ida -a astar"], "one algorithm"), (["--textbook", "--row", "-H lc --scout"], "--scout cannot"), (["-H", "lc", "--baseline", "2"], "last row"),
            (["--summary", "table.txt"], ".csv, .md or .tex"), (["--summary", "a.md", "--html", "a.md"], "would overwrite"),
        ]:  # fmt: skip
            self.assertEqual(self.run_tool("ida", "compare", EASY, *words, code=2, says=cause), "")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_textbook_boards_run_side_by_side_with_the_same_counts(self):
        boards = self.scramble("boards.txt", "--size", "3x3", "-n", "20", "--seed", "1")
        counts = [[record["generated"] for record in self.solve(boards, "-H", "lc", "--textbook", threads)] for threads in ("-j1", "-j3")]
        self.assertEqual(counts[0], counts[1])
        # The second board is solved, and so saved, while the first is far from it.
        process = self.start("ida", HARD, EASY, "-H", "manhattan", "--textbook", "-j2", "--checkpoint", "run.ckpt", "--checkpoint-every", "0.02")
        saved = self.folder / "run.ckpt"
        finished = lambda data: [data[record.finished] for record in saved_records(data)]
        wait_until(lambda: saved.exists() and finished(saved.read_bytes()) == [0, 1])
        self.assertIsNone(process.poll())

    def test_an_interruption_reports_what_there_is(self):
        process = self.start("ida", "compare", EASY, HARD, "-H", "manhattan", "-H", "lc", "--format", "jsonl", "--html", "page.html")
        self.assertEqual(parse(process.stdout.readline())[0]["length"], 31)
        process.send_signal(signal.SIGINT)
        self.finish(process, 3)
        self.assertRegex((self.folder / "page.html").read_text(), r"(?s)Interrupted.*<td>1/2</td>.*interrupted.*<td>0/2</td>")

    def test_mistakes_show_before_any_search(self):
        self.assertEqual(self.run_tool("ida", "compare", HARD, "-H", "zero", "-H", "manhatten", code=2, says="manhattan"), "")
        self.run_tool("ida", "compare", HARD, "-H", "zero", "--html", "absent/page.html", code=4, says="absent/page.html")

    def test_the_page_keeps_names_as_text(self):
        self.write("<b>&.txt", "aaa\naaa\naa_\n")
        self.run_tool("ida", "compare", EASY, "-H", "<b>&.txt", "--html", "page.html")
        page = (self.folder / "page.html").read_text()
        self.assertNotIn("<b>", page)
        self.assertEqual((page.count("<svg"), re.findall(r'src=|href=(?!"data:image/svg)|url\(|<script', page)), (4, []))


main()
