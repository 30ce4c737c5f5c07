"""Whatever ida writes as CSV or JSON Lines reads back as the same boards, goals and ids."""

import csv
import io
import json
import random

from harness import Case, main

PIECES = [*"#,;\"'=-@ \t[]{}\\/0xé名", "#1", "run #2", "Goal:", "start", "a|b", "+1", "id", "board", "1 2 3 0", "4x4"]
PIECES += ["867254301", "goal: first", "1.10", "null", "(define "]


def awkward(texts):
    return "".join(texts.choice(PIECES) for _ in range(texts.randint(1, 3)))


def random_record(texts):
    width, height = texts.choice([(2, 2), (3, 2), (2, 3), (3, 3), (4, 4), (8, 2), (2, 8)])
    goal = texts.sample(range(width * height), width * height)
    board = list(goal)
    if texts.random() < 0.5:  # unsolvable, since two tiles are swapped
        first, second = board.index(1), board.index(2)
        board[first], board[second] = 2, 1
    return {"id": awkward(texts).replace("\t", "?"), "size": f"{width}x{height}", "board": board, "goal": goal}


class RoundTrip(Case):
    def read(self, text):
        results = self.solve("-", "-H", "lc", given=text, code=1)
        return [{key: result[key] for key in ("id", "size", "board", "goal")} for result in results]

    def test_its_own_output(self):
        texts = random.Random(1)
        records = [random_record(texts) for _ in range(1500)]
        given = "".join(json.dumps(record) + "\n" for record in records)
        for form in ("csv", "jsonl"):
            self.assertEqual(
                self.read(self.run_tool("ida", "-", "-H", "lc", "--all", "--format", form, given=given, code=1)),
                records,
            )

    def test_another_programs_table_with_notes(self):
        texts = random.Random(2)
        for delimiter in ",;\t":
            records = [random_record(texts) for _ in range(500)]
            table = io.StringIO()
            writer = csv.writer(table, delimiter=delimiter)
            writer.writerow(["Id", "note", "Board", "size", "goal", "remark"])
            for record in records:
                record["id"] = record["id"].strip(" '") or "a"
                tiles = [" ".join(map(str, record[key])) for key in ("board", "goal")]
                writer.writerow(
                    [
                        record["id"],
                        awkward(texts) + "\n" + awkward(texts),
                        tiles[0],
                        record["size"],
                        tiles[1],
                        awkward(texts),
                    ]
                )
            self.assertEqual(self.read(table.getvalue()), records)


main()
