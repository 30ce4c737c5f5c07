"""ida compare."""
import csv
import re
import signal

from harness import EASY, HARD, Case, main, parse


def table_of(out):
    rows = [re.split(r"  +", line.strip()) for line in out.split("\n\n")[1].splitlines()]
    return [dict(zip(rows[0], row)) for row in rows[1:]]


class Compare(Case):
    def test_the_ladder_climbs(self):
        out = self.run_tool("ida", "compare", self.scramble("boards.txt", "--size", "3x3", "-n", "10", "--seed", "1"))
        self.assertIn("one thread a board, no scout", out)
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

    def test_a_limit_is_a_result_and_never_a_time(self):
        words = ["ida", "compare", EASY, "1 2 3/4 5 6/7 0 8", "-H", "zero", "-H", "lc", "--node-limit", "100000"]
        zero = table_of(self.run_tool(*words))[0]
        self.assertEqual((zero["solved"], zero["time"], zero["nodes"]), ("1/2", "node limit", "node limit"))
        self.assertTrue(zero["nodes vs lc"].endswith("(1)"))
        self.assertIsNone(parse(self.run_tool(*words, "--format", "jsonl"))[0]["seconds"])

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
        self.assertEqual((page.count("<svg"), re.findall(r"src=|href=|url\(|<script", page)), (3, []))


main()
