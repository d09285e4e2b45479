"""Adds to the site the API reference, and a copy of each source file that a page links to.

So the same links work in a checkout and on the site, and MkDocs warns of each that leads nowhere.
"""

import logging
import posixpath
import re
import sys
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

sys.path.append(str(Path(__file__).parent))
import api_reference

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
INCLUDE = ROOT / "api/include"
LINK = re.compile(r"(?<=\]\()([^)#:\s]+)(?=[#)])")


def reference_pages() -> dict[Path, str]:
    headers = [header for header in sorted(INCLUDE.rglob("*.h")) if "CAIRN_API" in header.read_text()]
    return {header: f"reference/{header.stem}.md" for header in headers}


def page_for(path: Path) -> str:
    return reference_pages().get(path, f"source/{path.relative_to(ROOT)}.md")


def source_page(path: Path) -> str:
    if path.is_dir():
        body = "\n".join(f"- [`{child.name}`]({path.name}/{child.name}.md)" for child in children(path))
    else:
        body = f"`````{path.suffix.lstrip('.') or 'text'}\n{path.read_text()}`````"
    return f"---\nsearch: {{exclude: true}}\n---\n# `{path.relative_to(ROOT)}`\n\n{body}\n"


def children(folder: Path) -> list[Path]:
    return [child for child in sorted(folder.iterdir()) if not child.name.startswith((".", "__pycache__"))]


def source_behind(page: str, link: str) -> Path | None:
    target = (DOCS / page).parent.joinpath(link).resolve()
    return target if target.exists() and ROOT in target.parents and DOCS not in (target, *target.parents) else None


def on_config(config: MkDocsConfig) -> None:
    nav = config["nav"]
    listed = str(nav)
    last_section = next(iter(nav[-1].values()))
    pages = sorted(str(page.relative_to(DOCS)) for page in DOCS.rglob("*.md"))
    last_section += [page for page in pages if repr(page) not in listed]
    last_section.append({"C API": [{header.name: page} for header, page in reference_pages().items()]})


def on_files(files: Files, config: MkDocsConfig) -> None:
    pages = files.documentation_pages()
    linked = {source_behind(page.src_uri, link) for page in pages for link in LINK.findall(page.content_string)}
    sources = [path for path in linked if path]
    for path in sources:
        if path.is_dir():
            sources += [child for child in children(path) if child not in sources]
    for path in sources:
        name = f"source/{path.relative_to(ROOT)}.md"
        files.append(File.generated(config, name, content=source_page(path), inclusion=InclusionLevel.NOT_IN_NAV))
    for header, name in reference_pages().items():
        text = api_reference.page(str(header.relative_to(INCLUDE)), header.read_text())
        files.append(File.generated(config, name, content=text))

    for link in LINK.findall((ROOT / "README.md").read_text()):
        if not (ROOT / link).exists():
            logging.getLogger("mkdocs.hooks").warning("README.md links to %s, which does not exist", link)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    here = page.file.src_uri

    def relink(link: re.Match[str]) -> str:
        source = source_behind(here, link[0])
        return posixpath.relpath(page_for(source), posixpath.dirname(here) or ".") if source else link[0]

    return markdown if here.startswith(("source/", "reference/")) else LINK.sub(relink, markdown)
