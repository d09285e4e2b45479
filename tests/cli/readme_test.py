"""The README's code is that of programs which other tests build and run."""

import re
import unittest

from harness import ROOT


def lines(text):
    return "\n".join(line.strip() for line in text.strip().splitlines())


class Readme(unittest.TestCase):
    def test_each_way_in_quotes_the_file_that_it_links(self):
        ways = (ROOT / "README.md").read_text().split("\n## Ways in\n")[1].split("\n## ")[0]
        quotes = re.findall(r"\[whole\]\((.*?)\)[^`]*```\w+\n(.*?)```", ways, re.DOTALL)
        self.assertGreater(len(quotes), 0)
        self.assertEqual(2 * len(quotes), ways.count("```"))
        for path, code in quotes:
            with self.subTest(path):
                self.assertIn(lines(code), lines((ROOT / path).read_text()))
