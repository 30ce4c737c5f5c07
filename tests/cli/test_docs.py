"""Runs every `console` block of the README and docs/, and checks that the docs name every option.

In such a block, each line of expected output must appear, in order; "..." within a line stands for any text.
A command must succeed unless it ends with a comment "# exit N".
A page's `python` and `pycon` blocks run in their places too, the second kind as doctests.
"""
import contextlib
import doctest
import importlib.util
import os
import re
from unittest import mock

from harness import ROOT, Case, main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(Case):
    shared_tables = True

    def run_commands(self, block, names):
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            with self.subTest(command):
                code = re.search(r"# exit (\d)$", command)
                out = self.run_tool("bash", "-o", "pipefail", "-c", f"{{ {command}\n}} 2>&1", code=int(code[1]) if code else 0)
                lines = [".*".join(re.sub(r"(\\ )+", " +", re.escape(part)) for part in line.strip().split("...")) for line in shown.splitlines() if line.strip()]
                self.assertRegex(out, "(?m)" + r"(?:.*\n)*?".join(f"^ *{line} *$" for line in lines))

    def run_doctest(self, block, names):
        test = doctest.DocTestParser().get_doctest(block, names, "a block", None, 0)
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
        self.assertEqual((failed, tried > 0), (0, True))
        names.update(test.globs)

    def test_the_commands_shown_do_what_is_shown(self):
        (self.folder / "data").symlink_to(ROOT / "data")
        runners = dict(console=self.run_commands, python=exec, pycon=self.run_doctest)
        blocks = [(page, *block) for page in PAGES for block in re.findall(r"(?s)```(console|python|pycon)\n(.*?)```", page.read_text())]
        self.assertGreater(len(blocks), 20)
        names = {page: {} for page in PAGES}
        with mock.patch.dict(os.environ, self.environment), contextlib.chdir(self.folder):
            for page, kind, block in blocks:
                with self.subTest(page=page.name, kind=kind):
                    if kind != "console" and not all(map(importlib.util.find_spec, ("numpy", "slide"))):
                        self.skipTest("needs NumPy and the package")
                    runners[kind](block, names[page])

    def test_every_option_is_documented(self):
        documented = set(re.findall(r"--[a-z-]+", (ROOT / "docs" / "commands.md").read_text()))
        for tool in ("ida", "pdbgen"):
            options = set(re.findall(r"--[a-z-]+", self.run_tool(tool, "--manual").replace("\\-", "-")))
            self.assertEqual(options - documented, set())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


main()
