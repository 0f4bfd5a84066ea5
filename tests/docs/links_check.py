"""Every link in the pages leads to a file of the checkout, and to a heading in it."""

import re
import unittest
from pathlib import Path


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class LinksCheck(unittest.TestCase):
    def test_each_link(self):
        for page in (*Path().glob("*.md"), *Path("docs").glob("*.md")):
            for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
                target = page.parent / name if name else page
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_each_page(self):
        listed = set(re.findall(r"(?m)^\| \[.*?\]\(docs/(.*?)\)", Path("README.md").read_text()))
        self.assertEqual(listed, {page.name for page in Path("docs").glob("*.md")})
