"""--check-lengths, and the iterations that -v lists."""

import re

from harness import EASY, HARD, Case, main

FLAT = EASY.replace("/", " ")
COLUMNS = ",".join(f"t{cell}" for cell in range(9))
FORMS = [
    EASY + " {}",
    f"first {FLAT} {{}} 12345",
    f"{EASY}  nodes: 77 length: {{}}",
    f"{EASY} -> 1 2 3/4 5 6/7 8 0 {{}}",
    f'{{{{"board": "{EASY}", "nodes": 5, "Length": {{}}}}}}',
    f'{{{{"optimal_length": {{}}.0, "board": "{EASY}"}}}}',
    f"length;board;nodes\n{{}};{EASY};5",
    "run,perm,est,nodes,length\n1,867254301,21,100,{}",
    f"id,board,moves\nx,{EASY},{{}}",
    f"{COLUMNS},nodes,length\n{FLAT.replace(' ', ',')},77,{{}}",
]


class Lengths(Case):
    def test_each_form_gives_its_length(self):
        for form in FORMS:
            with self.subTest(form):
                self.solve("-", "--check-lengths", given=form.format(31), says="1 the same, 0 different")
                self.solve("-", "--check-lengths", given=form.format(29), code=1, says="29, and the search finds 31")
                self.solve("-", given=form.format(29))

    def test_a_board_without_a_length_is_no_agreement(self):
        for text in (EASY, EASY.replace("/", "\n"), f"id,board,nodes,length\nx,{EASY},31,"):
            self.solve("-", "--check-lengths", given=text, code=2, says="has no length")
        self.run_tool("ida", "compare", EASY, "--check-lengths", code=2, says="has no length")

    def test_a_stopped_search_differs_only_by_what_it_has_proven(self):
        words = ("--check-lengths", "-H", "lc", "--node-limit", "100")
        self.solve(f"{EASY} 31", *words, code=3, says="0 different; 1 not proven")
        self.solve(f"{EASY} 9", *words, code=3, says="finds at least")
        self.solve(f"{EASY} 999", *words, code=3, says="finds at most")

    def test_a_checkpoint_keeps_the_lengths_of_the_boards_that_it_reads_ahead(self):
        for _ in range(2):
            self.solve(
                f"{EASY} 31", f"{EASY} 30", "--check-lengths", "--checkpoint", "run.ckpt", code=1, says="1 the same"
            )

    def test_compare_checks_every_row(self):
        words = ("-H", "lc", "-H", "wd", "--check-lengths")
        self.run_tool("ida", "compare", f"{EASY} 31", *words, says="2 the same")
        self.assertIn(
            "31.00", self.run_tool("ida", "compare", f"{EASY} 33", *words, code=1, says="33, and wd finds 31")
        )


def manhattan_iterations(tiles):
    """Textbook IDA* on 3x3: each bound, and the nodes generated under it."""

    def distance(tiles):
        return sum(
            abs(cell % 3 - (tile - 1) % 3) + abs(cell // 3 - (tile - 1) // 3) for cell, tile in enumerate(tiles) if tile
        )

    def search(blank, last, left):
        nonlocal nodes
        for cell in (blank - 3, blank - 1, blank + 1, blank + 3):
            if cell != last and 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
                nodes += 1
                tiles[blank], tiles[cell] = tiles[cell], 0
                found = (estimate := distance(tiles)) < left and (not estimate or search(cell, blank, left - 1))
                tiles[cell], tiles[blank] = tiles[blank], 0
                if found:
                    return True
        return False

    bound, found = distance(tiles), False
    while not found:
        nodes = 0
        found = search(tiles.index(0), None, bound)
        yield bound, nodes
        bound += 2


class Iterations(Case):
    def test_they_are_those_of_a_textbook(self):
        out = self.run_tool("ida", EASY, "-H", "manhattan", "--textbook", "-v")
        listed = [(int(bound), int(nodes)) for bound, nodes in re.findall(r"bound (\d+): (\d+) nodes", out)]
        self.assertEqual(listed, list(manhattan_iterations([int(tile) for tile in FLAT.split()])))

    def test_they_add_up_over_the_runs_of_a_checkpoint(self):
        words = (HARD, "-H", "lc", "--no-scout", "-v", "--node-limit", "100000", "--checkpoint", "run.ckpt")
        runs = [self.solve(*words, code=3)[0] for _ in range(3)]
        self.assertLess(runs[0]["generated"], runs[2]["generated"])
        for result in runs:
            bounds = [iteration["bound"] for iteration in result["iterations"]]
            self.assertEqual(bounds, list(range(result["h0"], result["lower_bound"] + 1, 2)))
            self.assertEqual(sum(iteration["nodes"] for iteration in result["iterations"]), result["generated"])


main()
