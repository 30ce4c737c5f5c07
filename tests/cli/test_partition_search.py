"""pdbgen search."""

import itertools
import re
import signal

from harness import EASY, Case, lengths, main

SCATTERED = "1,3,6,11/2,8,9,10/4,5,7"


def report_of(out):
    """For the start and the best: the mean estimate, the share of the nodes, and the groups."""
    found = re.findall(r"(?m)^(?:start|best) +([\d.]+) +([\d.]+)% +[\d.]+% \+- ?[\d.]+ +(\S+)$", out)
    return [(float(estimate), float(nodes) / 100, groups) for estimate, nodes, groups in found]


def sizes_of(groups):
    return sorted(len(group.split(",")) for group in groups.split("/"))


class Search(Case):
    def measure(self, boards, heuristic, *words):
        """The real nodes of the iterations that the sampler counts, and the mean estimate."""
        results = self.solve(boards, "-H", heuristic, "--no-scout", "-v", "--dir", "measuring", *words)
        nodes = sum(each["nodes"] for result in results for each in result["iterations"][-2:-1])
        return nodes, sum(result["h0"] for result in results) / len(results)

    def test_it_finds_the_best_of_all_and_then_ends(self):
        words = ("--size", "3x3", "--goal", "spiral")
        out = self.run_tool("pdbgen", "search", "1,3,5,7/2,4,6,8", *words, "--time-limit", "600", "--no-reflect")
        self.assertIn("no new one was found", out)
        boards = self.scramble("boards.txt", *words, "-n", "500", "--seed", "9")
        halves = [(1, *rest) for rest in itertools.combinations(range(2, 9), 3)]
        everyone = [
            "/".join(",".join(map(str, group)) for group in (half, {*range(1, 9)} - {*half})) for half in halves
        ]
        nodes = [self.measure(boards, groups, "--no-reflect")[0] for groups in everyone]
        self.assertLess(self.measure(boards, report_of(out)[1][2], "--no-reflect")[0], 1.1 * min(nodes))
        self.assertGreater(max(nodes), 1.5 * min(nodes))
        self.assertFalse(self.tables.exists())

    def test_it_stops_with_its_best_so_far_and_reports_what_ida_then_needs(self):
        process = self.start("pdbgen", "search", SCATTERED, "--size", "4x3", "--time-limit", "600", "--name", "found")
        while "needs" not in (line := process.stderr.readline()) or "after" not in line:
            self.assertTrue(line)
        process.send_signal(signal.SIGINT)
        start, best = report_of(self.finish(process, 3, says="best so far"))
        self.assertEqual((start[1:], sizes_of(best[2])), ((1, SCATTERED), [3, 4, 4]))
        listed = self.run_tool("pdbgen", "list")
        self.assertEqual((len(self.files("*.partition")), "not kept" in listed), (1, False))
        self.assertRegex(listed, r"found +4x3 +last +(\d) of \1")
        boards = self.scramble("boards.txt", "--size", "4x3", "-n", "1500", "--seed", "9")
        before, after = self.measure(boards, SCATTERED), self.measure(boards, best[2])
        self.assertLess(after[0], before[0])
        self.assertAlmostEqual(after[0] / before[0] / best[1], 1, delta=0.2)
        self.assertAlmostEqual(after[1], best[0], delta=0.5)
        self.assertEqual(self.measure(boards, "found", "--dir", self.tables, "--no-build")[0], after[0])

    def test_sizes_may_leave_tiles_out_and_suit_any_goal(self):
        goal = "4 1 2/0 5 3/7 8 6"
        out = self.run_tool("pdbgen", "search", "2-1", "--goal", goal, "--time-limit", "3", "--name", "few")
        self.assertEqual([sizes_of(groups) for _, _, groups in report_of(out)], [[1, 2]] * 2)
        words = (EASY, "--goal", goal, "-H")
        self.assertEqual(lengths(self.solve(*words, "few", "--no-build")), lengths(self.solve(*words, "lc")))

    def test_it_goes_on_from_a_kept_partition_for_its_goal(self):
        self.run_tool("pdbgen", "1-4/5-8", "--size", "3x3", "--goal", "spiral", "--name", "first")
        out = self.run_tool("pdbgen", "search", "first", "--time-limit", "2", "--name", "second")
        self.assertEqual(report_of(out)[0][2], "1,2,3,4/5,6,7,8")
        self.assertRegex(self.run_tool("pdbgen", "list"), "second +3x3 +spiral")

    def test_mistakes_show_before_the_search(self):
        for words, cause in [
            (["6-5-4"], "--size"),
            (["9-6", "--size", "4x4"], "1 to 8 tiles"),
            (["6-6-6", "--size", "4x4"], "more than the 15 tiles"),
            (["6-6", "--size", "6x6"], "32 cells"),
            (["6-6-3", "--name", "lc"], "already has a meaning"),
            (["multi-a"], "a colouring"),
            (["2-2", "--goal", "1 2 3/? ? ?"], "'?'"),
            (["6-6-3", "--compress", "none"], "--name"),
            ([], "sizes of the groups"),
        ]:
            self.assertEqual(self.run_tool("pdbgen", "search", *words, code=2, says=cause), "")
        self.run_tool("pdbgen", "search", "7-8", "--memory-limit", "10M", code=4, says="of memory")


main()
