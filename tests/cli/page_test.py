"""The page that --report writes."""

import math
from html.parser import HTMLParser

from harness import CommandTest


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements = []
        self.feed(path.read_text(errors="replace"))

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, "text": "", **dict(attrs)})

    def handle_data(self, data):
        if self.elements:
            self.elements[-1]["text"] += data

    def all(self, tag):
        return [element for element in self.elements if element["tag"] == tag]

    def texts(self, tag):
        return [element["text"].strip() for element in self.all(tag)]


class Report(CommandTest):
    def solve(self, *arguments, **keywords):
        path = self.folder / "page.html"
        return self.report("solve", *arguments, "--backend", "host", "--report", path, **keywords), Page(path)

    def test_page_agrees_with_the_json(self):
        for ranks in (1, 3):
            report, page = self.solve("lap7:16", "--set", "restart=7", ranks=ranks)
            self.assertEqual(page.texts("h2"), ["Advice", "Convergence", "Levels", "Time", "Memory", "Settings"])
            cells = "|".join(page.texts("td"))
            for index, level in enumerate(report["levels"]):
                self.assertIn(f"{index}|{level['rows']:,}|{level['nonzeros']:,}|", cells)
            for setting in ("restart|7|given", "krylov|cg|chosen", "timers|off"):
                self.assertIn(setting, cells)
            self.assertIn("ms by level", page.texts("th"))
            self.assertEqual("neighbours" in page.texts("th"), ranks > 1)
            self.assertIn(f"Setup {report['setup_ms']:.2f} ms", "".join(page.texts("p")))

    def test_curve_ends_at_the_last_iteration_and_residual(self):
        report, page = self.solve("lap7:16")
        x, y = map(float, page.all("polyline")[0]["points"].split()[-1].split(","))
        ticks = {label["text"].strip(): label for label in page.all("text")}
        pixels_an_iteration = (float(ticks["2"]["x"]) - float(ticks["0"]["x"])) / 2
        pixels_a_decade = (float(ticks["1e0"]["y"]) - float(ticks["1e-2"]["y"])) / 2
        self.assertAlmostEqual((x - float(ticks["0"]["x"])) / pixels_an_iteration, report["iterations"], delta=0.05)
        self.assertAlmostEqual((y - float(ticks["1e0"]["y"])) / pixels_a_decade, math.log10(report["residual"]), 1)

    def test_advice_follows_the_outcome(self):
        report, page = self.solve("lap7:12", "--set", "max_iterations=2", status=1)
        self.assertIn(report["message"], page.texts("li")[0])
        _, page = self.solve("aniso:60", "--set", "preconditioner=jacobi")
        self.assertIn("Try preconditioner=amg", page.texts("li")[0])

    def test_file_name_stays_text_and_nothing_is_fetched(self):
        path = self.write_tridiagonal(5).rename(self.folder / "<script>&amp;'\"é.mtx")
        _, page = self.solve(path, "--rhs", self.write_array("b.mtx", [0] * 5))
        self.assertEqual(page.texts("h1"), [str(path)])
        self.assertEqual([e for e in page.elements if e["tag"] == "script" or e.keys() & {"src", "href"}], [])

    def test_bad_place_is_refused(self):
        matrix, x = self.write_tridiagonal(5), self.folder / "x"
        for cause, arguments in {
            "--report would overwrite the input": [matrix],
            "cannot write": [self.folder / "absent/page.html"],
            "it is a folder": [self.folder],
            "both name": [x, "--output", self.folder / "." / "x"],
        }.items():
            self.assertIn(cause, self.report("solve", matrix, "--report", *arguments, status=2)["message"])
