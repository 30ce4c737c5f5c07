"""The comparison page and the animated picture, in headless Chromium."""
import os
import re
import shutil

from harness import EASY, Case, main

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync".split()

MEASURE = """<script>
const inside = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
const charts = [...document.querySelectorAll("svg.chart")];
const clipped = charts.flatMap(svg => [...svg.querySelectorAll("text,path")].filter(part => !inside(part.getBoundingClientRect(), svg.getBoundingClientRect())));
const light = colour => colour.match(/\\d+/g)[1] > 128;
document.title = [charts.filter(svg => svg.getBoundingClientRect().height > 200).length, clipped.length,
  light(getComputedStyle(document.body).backgroundColor), light(getComputedStyle(charts[0].querySelector("text")).fill)].join(" ");
</script>"""

SAVE = """<script>
const load = link => new Promise(done => { const image = new Image(); image.onload = image.onerror = () => done(link.download + ":" + (image.naturalWidth > 100)); image.src = link.href; });
Promise.all([...document.querySelectorAll("a[download]")].map(load)).then(all => { document.title = all.join(" "); });
</script>"""

SEEK = """<script>onload = () => {
const svg = document.querySelector("svg"), tiles = [...svg.querySelectorAll("g")];
svg.pauseAnimations();
const cells = () => tiles.map(g => Math.round((g.getCTM().f - 8) / 64 * 3 + (g.getCTM().e - 8) / 64)).join("");
const start = cells();
svg.setCurrentTime(9.5);
setTimeout(() => { document.title = start + " " + cells(); }, 500);
}</script>"""


class Browser(Case):
    def title_of(self, html, *flags):
        page = self.write("probe.html", html)
        root = ["--no-sandbox"] if os.geteuid() == 0 else []
        dom = self.run_tool(CHROMIUM, *FLAGS, *root, *flags, f"--user-data-dir={self.folder / 'profile'}", "--window-size=1200,900", "--dump-dom", page.as_uri())
        return re.search("<title>(.*?)</title>", dom)[1]

    def test_the_page_shows_three_whole_charts_in_light_and_dark(self):
        self.run_tool("ida", "compare", self.scramble("boards.txt", "--size", "3x3", "-n", "30", "--seed", "1"), "--html", "page.html")
        html = (self.folder / "page.html").read_text() + MEASURE
        self.assertEqual(self.title_of(html), "3 0 true false")
        self.assertEqual(self.title_of(html, "--blink-settings=preferredColorScheme=0"), "3 0 false true")

    def test_the_page_says_how_it_was_made_and_each_picture_stands_alone(self):
        self.run_tool("ida", "compare", EASY, "-H", "3x3", "--row", "-H 3x3 --no-reflect", "--html", "page.html")
        html = (self.folder / "page.html").read_text()
        self.assertIn(f"ida compare &#39;{EASY}&#39; -H 3x3 --row &#39;-H 3x3 --no-reflect&#39; --html page.html", html)
        self.assertRegex(html, rf"slide {self.run_tool('ida', '--version').split()[1]}</dd>\s*<dt>Processor</dt><dd>\w")
        self.assertEqual(self.title_of(html + SAVE, "--virtual-time-budget=2000"), "3x3.svg:true nodes.svg:true times.svg:true estimates.svg:true")

    def test_the_picture_plays_from_the_board_to_the_goal(self):
        self.run_tool("ida", EASY, "--svg", "film.svg")
        self.assertEqual(self.title_of("<title></title>" + (self.folder / "film.svg").read_text() + SEEK, "--virtual-time-budget=2000"), "83654120 01234567")


main(None if CHROMIUM else "Chromium")
