"""Choose a file's format. A format's module is imported only when it is chosen."""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple

from foreword.formats.code import Syntax, code_mode
from foreword.formats.format import Format
from foreword.formats.syntaxes import SYNTAXES


class _Markup(NamedTuple):
    """A row like `Syntax`, for a format whose text is prose."""

    names: str
    files: str
    template: str
    passes: str  # Module and name.


_PLAIN = _Markup("plaintext text txt", ".txt .text", "{}", "plain.TEXT")
_MARKUPS = (
    _PLAIN,
    _Markup(
        "markdown quarto rmd pandoc",
        ".md .markdown .mdown .mkd .qmd .rmd",
        "<!-- {} -->",
        "markdown.MARKDOWN",
    ),
    _Markup("mdx markdown.mdx", ".mdx", "{/* {} */}", "markdown.MDX"),
    _Markup("restructuredtext rst", ".rst .rest", ".. {}", "rst.RST"),
    _Markup("latex tex plaintex", ".tex .ltx", "% {}", "latex.LATEX"),
    _Markup("typst", ".typ", "// {}", "typst.TYPST"),
    _Markup("asciidoc", ".adoc .asciidoc", "// {}", "asciidoc.ASCIIDOC"),
    _Markup("org", ".org", "# {}", "org.ORG"),
    _Markup(
        "html xhtml vue htmldjango erb handlebars",
        ".html .htm .xhtml .vue .erb .hbs",
        "<!-- {} -->",
        "html.HTML",
    ),
    _Markup("svelte", ".svelte", "<!-- {} -->", "html.SVELTE"),
    _Markup("xml xsl docbk", ".xml .xsl .xsd .dita .dbk .csproj", "<!-- {} -->", "html.XML"),
    _Markup(
        "git-commit gitcommit scminput jjdescription",
        "COMMIT_EDITMSG MERGE_MSG TAG_EDITMSG SQUASH_MSG .jjdescription",
        "# {}",
        "messages.COMMIT",
    ),
    _Markup("mail email", ".eml .mbox", "{}", "messages.MAIL"),
)
_ROWS: tuple[_Markup | Syntax, ...] = (*_MARKUPS, *SYNTAXES)
_BY_ID = {name: row for row in _ROWS for name in row.names.split()}
_BY_FILE = {name.lower(): row for row in _ROWS for name in row.files.split()}
# Only with a usual qualifier: `system-requirements.txt` is as likely to be prose.
_PIP_QUALIFIER = "(?:dev|tests?|docs?|build|ci|lint|prod)"
_PIP_REQUIREMENTS = re.compile(
    rf"(?:{_PIP_QUALIFIER}[-_.]requirements|requirements[-_.]{_PIP_QUALIFIER})\.txt"
)
# Tests compare the files in these byte for byte.
_DATA_DIRECTORIES = frozenset(
    "testdata test-data test_data fixtures __fixtures__ snapshots __snapshots__".split()
)


def find_format(
    path: str | None, language_id: str | None, *, strings: bool = False, identifiers: bool = False
) -> Format:
    """Return the format that the editor names, or else the file's name does, or plain text."""
    *directories, name = re.split(r"[/\\]", (path or "").lower())
    may_be_data = not _DATA_DIRECTORIES.isdisjoint(directories)
    row = _BY_ID.get(language_id or "")
    # Editors say "plaintext" for whatever they do not know.
    if row is None or row is _PLAIN:
        is_unknown_id = row is None and bool(language_id)
        row = _row_for_file(name)
        may_be_data |= row is None and (is_unknown_id or "." in name)
    return _build(row or _PLAIN, strings, identifiers, may_be_data)


def known_format(path: str) -> bool:
    return _row_for_file(path) is not None


def _row_for_file(path: str) -> _Markup | Syntax | None:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    _, dot, extension = name.rpartition(".")
    if not dot and name in ("readme", "changelog", "changes", "news", "todo", "install"):
        return _PLAIN
    if _PIP_REQUIREMENTS.fullmatch(name):
        name = "requirements.txt"
    return _BY_FILE.get(name) or _BY_FILE.get(dot + extension)


@cache
def _build(row: _Markup | Syntax, strings: bool, identifiers: bool, may_be_data: bool) -> Format:
    name = row.names.split()[0]
    if isinstance(row, Syntax):
        from foreword.formats.comments import COMMENTS

        passes = (code_mode(row, strings=strings), *COMMENTS)
        return Format(
            name,
            passes,
            row.template,
            is_code=True,
            checks_identifiers=identifiers,
            may_be_data=may_be_data,
        )
    module, _, attribute = row.passes.partition(".")
    found = getattr(import_module(f"foreword.formats.{module}"), attribute)
    return Format(
        name, found if isinstance(found, tuple) else (found,), row.template, may_be_data=may_be_data
    )
