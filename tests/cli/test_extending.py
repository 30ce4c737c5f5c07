"""Follows docs/extending.md in a copy of the source, and uses the heuristic that it adds."""

import re
import shutil

from harness import BUILD, ROOT, Case, main


class Extending(Case):
    def test_the_guide_adds_a_heuristic(self):
        shutil.copytree(
            ROOT, self.folder, ignore=shutil.ignore_patterns("build", "build-*", ".git"), dirs_exist_ok=True
        )
        guide = (ROOT / "docs" / "extending.md").read_text()
        self.assertIn(re.search(r"(?s)```c\n(.*?)```", guide)[1], (ROOT / "docs" / "examples" / "lines.c").read_text())
        automata = f"-DSLIDE_AUTOMATA_SOURCE={BUILD / 'solver' / 'automata.c'}"
        self.run_tool(
            "cmake", "-B", "build", "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-O1", "-DSLIDE_WERROR=ON", automata
        )
        self.environment["SLIDE_TEST_THINNING"] = "5"
        out = self.run_tool("bash", "-ec", re.search(r"(?s)```sh\n(.*?)```", guide)[1])
        self.assertRegex(out, r"(?m)^lines +ida +1/1 +13.00 ")
        self.assertIn("[       OK ] every_named_heuristic", out)
        self.assertIn("lines (tiles", " ".join(self.run_tool("build/bin/ida", "--help").split()))
        self.run_tool("build/bin/ida", "1 2/3 0", "-H", "line", code=2, says="did you mean 'lines'")


main()
