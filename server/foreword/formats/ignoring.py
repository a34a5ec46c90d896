"""Write the directive that silences a finding, where its format allows one."""

import re

from foreword.formats.document import Document
from foreword.text.lines import first_line_end
from foreword.text.tokens import normal

# Formats whose comments need a line of their own. In reStructuredText one needs a paragraph.
_OWN_LINE = ("asciidoc", "org", "git-commit")
# A comment there would become a part of the page's title or description.
_OPEN_FRONT_MATTER = re.compile(r"\ufeff?(---|\+\+\+) *[\r\n](?!(?s:.*)[\r\n]\1)")


def ignore_edit(document: Document, start: int, end: int) -> tuple[int, str]:
    """Return the offset and the text to insert so that the word at `start` is not reported."""
    format = document.format
    line = document.position(start)[0]
    line_start = document.line_start(line)
    line_text = document.line_text(line)
    line_end = line_start + len(line_text)
    newline = first_line_end(document.paragraphs[0].text)
    index = document.index_at(start)
    prose, base = document.prose(index), document.start_of(index)

    if format.name in _OWN_LINE:
        if not prose.in_code(max(line_start - base - len(newline), 0)):
            comment = format.comment("foreword:disable-next-line")
            return line_start + line_text.startswith("\ufeff"), comment + newline
    elif (
        format.name != "restructuredtext"
        and document.index_at(line_end) == index
        and not line_text.endswith((":", "\\"))  # These mean something at the end of a line.
        and (format.is_code or not _OPEN_FRONT_MATTER.match(document.slice(0, start)))
    ):
        directive = "foreword:disable-line"
        if format.is_code and prose.is_prose(line_end - base):
            return line_end, " " + directive  # Already within a comment.
        if format.is_code or prose.is_prose(line_end - base):
            return line_end, " " + format.comment(directive)

    # Where the line has no place for a comment, the word is allowed in the whole file.
    word = normal(prose.text[start - base : end - base])
    ends_line = not document.line_text(document.line_count - 1)
    comment = format.comment(f"foreword:ignore {word}")
    return len(document), newline * (1 if ends_line else 2) + comment + newline
