"""The files of ida compare --summary."""

import csv
import shutil
import statistics

from harness import EASY, Case, main, parse

ROWS = ("-H", "hamming", "-H", "1-4/5-8", "--row", "-H 1-4/5-8 --no-reflect", "--node-limit", "20000")
ODD_NAME = "[a]_$&%#^~{\\}<b>|*`é字--x.txt"


class Summary(Case):
    def compare(self, *words):
        boards = self.scramble("boards.txt", "--size", "3x3", "-n", "12", "--seed", "1")
        return parse(self.run_tool("ida", "compare", boards, "--format", "jsonl", *words))

    def rows(self, name):
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def test_the_csv_has_the_means_of_the_records(self):
        records = self.compare(*ROWS, "--baseline", "3", "--summary", "means.CSV")
        rows = self.rows("means.CSV")
        self.assertEqual([row["row"] for row in rows], ["hamming", "1-4/5-8", "1-4/5-8 --no-reflect"])
        self.assertEqual(
            [(row["lower_bounds"], row["limit"]) for row in rows], [("true", "nodes"), *[("false", "")] * 2]
        )
        for row in rows:
            own = [record for record in records if record["row"] == row["row"]]
            self.assertEqual((int(row["boards"]), int(row["solved"])), (12, sum(each["optimal"] for each in own)))
            self.assertEqual((row["settings"], row["baseline"]), (own[0]["settings"], rows[2]["row"]))
            for column, field in [("mean_length", "lower_bound"), ("mean_h0", "h0"), ("mean_generated", "generated")]:
                self.assertAlmostEqual(float(row[column]), statistics.mean(each[field] for each in own), 5)
        seconds = statistics.mean(record["seconds"] for record in records[12:24])
        self.assertAlmostEqual(float(rows[1]["mean_seconds"]), seconds, 5)
        gain = float(rows[2]["mean_generated"]) / float(rows[1]["mean_generated"])
        self.assertAlmostEqual(float(rows[1]["node_gain"]), gain, 5)

    def test_markdown_has_a_cell_for_each_heading_and_keeps_names_as_text(self):
        self.write(ODD_NAME, "aaa\nabb\nbb_\n")
        self.compare(*ROWS, "-H", ODD_NAME, "--summary", "table.md", "--summary", "table.csv")
        text = (self.folder / "table.md").read_text()
        table = [line.replace("\\|", "").split("|") for line in text.splitlines() if line.startswith("|")]
        self.assertEqual((len(table), {len(line) for line in table}), (6, {16}))
        self.assertIn(f" ≥{float(self.rows('table.csv')[0]['mean_generated']):,.0f} ", table[2])
        self.assertNotIn("<b>", text)
        self.assertIn("4. ida -H 1-4/5-8 --no-reflect", text)

    def test_latex_compiles_alone_and_within_a_document(self):
        if not shutil.which("pdflatex"):
            self.skipTest("needs LaTeX")
        self.write(ODD_NAME, "aaa\nabb\nbb_\n")
        self.compare(*ROWS, "-H", ODD_NAME, "--summary", "table.tex")
        self.assertIn("$\\geq$", (self.folder / "table.tex").read_text())
        self.write("paper.tex", r"\documentclass{article}\begin{document}\input{table}\typeout{went on}\end{document}")
        self.environment["TEXMFVAR"] = str(self.folder)
        for name, said in [("table.tex", "(1 page"), ("paper.tex", "went on")]:
            self.assertIn(said, self.run_tool("pdflatex", "-interaction=nonstopmode", "-halt-on-error", name))

    def test_no_input_is_overwritten(self):
        self.write("boards.csv", EASY)
        self.run_tool("ida", "compare", "boards.csv", "--summary", "boards.csv", code=2, says="an input")
        self.write("mine.md", "aaa\nabb\nbb_\n")
        self.run_tool("ida", "compare", EASY, "--row", "-H mine.md", "--summary", "mine.md", code=2, says="a partition")
        self.assertEqual((self.folder / "mine.md").read_text(), "aaa\nabb\nbb_\n")


main()
