"""Build the course, its slides and the manual as a static site that asks nothing of any other host.

python scripts/build_site.py [folder]
"""

import argparse
import posixpath
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import api_pages
import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert import TemplateExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from refresh_notebooks import choose, run

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))  # the instructor's folder is not installed with the kit

from instructor import slides, typesetting  # noqa: E402

ASSETS = Path(__file__).resolve().parent / "site"
MAX_BYTES = 25_000_000
_LENGTH = re.compile(r"^\*About (\w+ (?:minutes|hours))\..*?\*$", re.MULTILINE | re.DOTALL)
_QUESTION = re.compile(r"^\*\*(.+?)\*\*$", re.MULTILINE | re.DOTALL)


@dataclass
class Page:
    """A lesson, or a page of the manual as a notebook of one cell."""

    source: str  #: its path in the repository
    notebook: NotebookNode

    @property
    def is_lesson(self) -> bool:
        return self.source.endswith(".ipynb")

    @property
    def address(self) -> str:
        return Path(self.source.removeprefix("notebooks/")).with_suffix(".html").as_posix()

    @property
    def title(self) -> str:
        return self._first(re.compile(r"^# (.+)", re.MULTILINE)) or self.source

    @property
    def label(self) -> str:
        """For the row of links: a lesson's number, "Tour", or a project's subject."""
        if self.address.startswith("project-"):
            return f"Build {self.title.split()[-1]}"
        number, _, rest = self.title.partition(". ")
        return number if rest else "Tour"

    @property
    def question(self) -> str:
        return self._first(_QUESTION)

    @property
    def length(self) -> str:
        return self._first(_LENGTH)

    def _first(self, pattern: re.Pattern[str]) -> str:
        found = pattern.search(self.notebook.cells[0].source)
        return found[1] if found else ""


def typeset(markdown: str) -> str:
    # How to run a notebook means nothing here, so only the lesson's length is kept.
    return typesetting.typeset(_LENGTH.sub(r"*About \1.*", markdown))


def render(template: str, notebook: NotebookNode, **values: Any) -> str:
    exporter = TemplateExporter(
        template_file=template, extra_template_paths=[str(ASSETS)], filters={"typeset": typeset}
    )
    return exporter.from_notebook_node(notebook, values)[0]


def finish(html: str, page: Page, addresses: dict[str, str], files: dict[str, bytes]) -> str:
    """Point the prose's links into the site, add its images to `files`, and mark its parts."""
    soup = BeautifulSoup(html, "html.parser")
    for heading in soup.select(".prose [id]"):  # GitHub's anchors, which the links assume
        words = heading.get_text().removesuffix("#").lower()
        heading["id"] = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
        heading.select_one(".anchor-link").decompose()
    for link in soup.select(".prose a[href], .prose img"):
        _relink(link, page, addresses, files)
    for lead in soup.select(".prose p > strong:first-child"):
        if lead.get_text() == "Try it.":
            lead.parent["class"] = "try"
    for wide in soup.select("pre, .prose table"):
        wide["tabindex"] = "0"  # it may scroll
    return str(soup)


def _relink(link: Tag, page: Page, addresses: dict[str, str], files: dict[str, bytes]) -> None:
    attribute = "href" if link.name == "a" else "src"
    url = urlsplit(link[attribute])
    if url.netloc and link.name == "img":
        link.replace_with(link.get("alt", ""))
    if url.scheme or url.netloc or not url.path:
        return
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page.source), url.path))
    if link.name == "img":
        files[target] = (ROOT / target).read_bytes()
    elif target not in addresses:
        link.unwrap()  # source code, which the site does not hold
        return
    address = posixpath.relpath(addresses.get(target, target), posixpath.dirname(page.address))
    link[attribute] = address + (f"#{url.fragment}" if url.fragment else "")


def manual_pages() -> dict[str, str]:
    """The manual's Markdown by its path, with a page for each public name that api.md links to."""
    paths = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
    texts = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}
    reference = api_pages.pages()
    by_last_name = {name.rpartition(".")[2]: name for name in reference}

    def linked(code: re.Match[str]) -> str:
        name = by_last_name.get(code[1])
        return f"[{code[0]}](api/{name}.md)" if name else code[0]

    texts["docs/api.md"] = re.sub(r"`(?:\w+\.)?(\w+)[^`\n]*`", linked, texts["docs/api.md"])
    return texts | {f"docs/api/{name}.md": text for name, text in reference.items()}


def build() -> dict[str, bytes]:
    """Every file of the site, by its address."""
    lessons, manual, files = [], [], {}
    for path in choose([]):
        print(f"Running {path.name}", flush=True)
        lessons.append(Page(f"notebooks/{path.name}", run(path, "page")))
        files[path.name] = path.read_bytes()
    for source, text in manual_pages().items():
        cell = nbformat.v4.new_markdown_cell(text)
        manual.append(Page(source, nbformat.v4.new_notebook(cells=[cell])))
    addresses = {page.source: page.address for page in lessons + manual} | {
        "notebooks": "index.html"
    }
    for page in lessons + manual:
        top = "../" * page.address.count("/")
        html = render("page.html.j2", page.notebook, page=page, lessons=lessons, top=top)
        files[page.address] = finish(html, page, addresses, files).encode()
    notebooks, decks = {Path(page.source).name: page.notebook for page in lessons}, {}
    for name, meeting in slides.meetings().items():
        decks[f"slides/{name}.html"] = meeting["title"]
        files[f"slides/{name}.html"] = slides.deck(meeting, notebooks).encode()
    index = render("home.html.j2", nbformat.v4.new_notebook(), lessons=lessons, decks=decks, top="")
    colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    style = "\n".join([(ASSETS / "site.css").read_text(encoding="utf-8"), *colours])
    return files | {"index.html": index.encode(), "site.css": style.encode()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    folder = parser.parse_args().folder
    try:
        files = build()
    except ValueError as error:
        sys.exit(str(error))
    size = sum(map(len, files.values()))
    if size > MAX_BYTES:
        sys.exit(f"The site would take {size / 1e6:.1f} MB, and the limit is 25 MB.")
    for address, content in files.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (folder / address).write_bytes(content)
    print(f"Wrote {len(files)} files, {size / 1e6:.1f} MB. Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
