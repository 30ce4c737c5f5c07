"""libslide from C and C++, and the names that it exports."""
import re
import sys

from harness import BUILD, ROOT, Case, main

EXAMPLES = ROOT / "docs" / "examples"
HEADERS = ROOT / "common" / "include"
LIBRARIES = BUILD / "lib"


class Library(Case):
    def test_the_c_example(self):
        self.assertRegex(self.run_tool("example_c"), r"^31 moves: [UDLR]{31}\n$")
        self.run_tool("example_c", "1 1/2 0", code=1, says="appears twice")

    def test_a_board_reads_the_same_in_a_german_locale(self):
        self.run_tool("localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "comma")
        self.environment.update(LOCPATH=str(self.folder), LC_ALL="comma")
        script = (
            "import ctypes, locale, sys; locale.setlocale(locale.LC_ALL, ''); print(locale.localeconv()['decimal_point'], "
            "ctypes.CDLL(sys.argv[1]).slide_board_parse(b'1.0 2.0 3.0 0.0', 0, *[ctypes.create_string_buffer(2048) for _ in range(2)]) & 1)"
        )
        self.assertEqual(self.run_tool(sys.executable, "-c", script, LIBRARIES / "libslide.so"), ", 1\n")

    def test_the_example_is_also_cpp(self):
        self.run_tool("c++", "-x", "c++", "-Wall", "-Werror", "-pedantic", EXAMPLES / "solve.c", f"-I{HEADERS}", f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-lslide", "-o", "example")
        self.assertIn("31 moves", self.run_tool("./example"))

    def test_no_message_names_a_flag_or_a_tool(self):
        texts = self.run_tool("sh", "-c", f"objcopy -O binary -j .rodata {LIBRARIES / 'libslide.so'} texts && strings -n 12 texts")
        self.assertIn("is missing", texts)
        self.assertEqual(re.findall(r"(?m)^.*(?:(?:^| )--[a-z]{3}| -[aHj] |pdbgen |ida-mpi).*", texts), [])

    def test_only_the_public_names_are_exported(self):
        declared = {name for header in HEADERS.glob("slide/*.h") for name in re.findall(r"(?m)^SLIDE_API [^(]*?(slide_\w+)\(", header.read_text())}
        for words in (["-D", LIBRARIES / "libslide.so"], ["-g", LIBRARIES / "libslide.a"]):
            self.assertEqual(set(re.findall(r"(?m)^\w+ \w (\S+)$", self.run_tool("nm", "--defined-only", *words))), declared)


main()
