"""Find the spans that are checked as prose but that no automatic fix may touch.

They are quotations, data, and text that something refers to. A heading is among them, except in
LaTeX and Typst, because links depend on its anchor. Link text is a label, a name or a title.
"""

import re
from collections.abc import Callable, Iterator

from foreword.formats import latex_commands
from foreword.formats.html import INLINE_ELEMENTS
from foreword.text.lines import line_starts

Span = tuple[int, int]

# Up to a blank line.
_BLOCK_REST = r"(?:.|\n(?![ \t]*\n))*"
_INDENTED_BODY = r".*(?:\n++(?P=indent)[ \t].*|\n[ \t]+$)*+"
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}?"

_ALL_FORMATS = (
    r"\[(?:[^\[\]\n]|\n(?![ \t]*\n)|\[[^\[\]]*+\])*+\]",
    # An underlined title, and a table whose columns are set by its borders.
    r"^.*+\n[ \t#/*;%]*?(?P<rule>[-=~^+*#])(?P=rule){2,}+[ \t]*$",
    r"^[ \t#/*]*+=++(?: ++=++)++ *$(?s:.*?)(?:= *\n[ \t#/*]*$|\Z)",
    rf"^.*+\n[ \t#/*]*+--++(?: ++--++)++ *${_BLOCK_REST}",
    r"^[ \t#/*]*+>.*",
)
_BACKTICKS = (r"(?<!`)`++(?:[^`\n]|\n(?![ \t]*\n))++`++",)
_ELEMENTS = (
    r"<[a-zA-Z](?:[^<>\"]|\"[^\"]*+\")*+>",
    r"(?is:<(?P<element>blockquote|h[1-6]|textarea|select|datalist|output)\b"
    r".*?(?:</(?P=element)|\Z))",
    rf"(?i:<(?P<inline>a|q|quote|cite|dfn|dt|del|s|link(?= (?:linkend|xl))|ulink|xref)[\s>]"
    rf"{_BLOCK_REST}?(?:</(?P=inline)\b|\n[ \t]*\n|\Z))",
    r"(?s:<(?P<verbatim>\w++)[^<>]*?\stranslate=\"?no.*?(?:</(?P=verbatim)>|\Z))",
)
_PROSE_DIRECTIVES = (
    r"note|tip|hint|important|warning|caution|attention|danger|error|admonition|seealso|todo"
    r"|version\w+|deprecated|only|container|figure|list-table|topic|sidebar"
    r"|(?:\w+:)?(?:auto)?(?:function|class|method|attribute|data|exception|option|module|member"
    r"|type|macro|envvar)"
)
_RST = (
    rf"^(?P<indent>[ \t]*+)\.\. +(?!(?:{_PROSE_DIRECTIVES})::)[\w:.-]+::{_INDENTED_BODY}",
    r"^[ \t]*+\.\. +(?:topic|sidebar|list-table|admonition)::.*",
)
_PROSE_ENVIRONMENTS = (
    "document|abstract|itemize|enumerate|description|figure|table|tabular|center|minipage|frame"
    "|letter|proof|theorem|lemma|corollary|proposition|definition|remark|example|otherlanguage"
)
_MARKDOWN = (
    r"(?s:\A(?P<fence>---|\+\+\+) *\n.*?\n(?P=fence))",
    # One of MyST's directives, and the term of a definition.
    rf"(?s:^ *+:::++\{{(?!(?:{_PROSE_DIRECTIVES})\}}).*?(?:^ *+:::|\Z))",
    r"^.++(?=\n\n?: )",
    *_BACKTICKS,
    *_ELEMENTS,
)
_PATTERNS = {
    "markdown": _MARKDOWN,
    "mdx": _MARKDOWN,
    "restructuredtext": (
        *_BACKTICKS,
        *_RST,
        r"^.*+\n(?P<rule>[^\w\s])(?P=rule)++ *$",
        # The term of a definition.
        r"^(?P<indent>[ \t]*+)(?!\w+[.)] )\w.*+(?=\n(?P=indent)[ \t]++\S)",
        r"^(?P<indent>[ \t]*+)[-*+] \S.*+(?=\n(?P=indent) {3,}+\S)",
    ),
    "python": (*_BACKTICKS, *_RST),
    "html": _ELEMENTS,
    "svelte": _ELEMENTS,
    "xml": _ELEMENTS,
    "latex": (
        rf"(?s:\\begin\{{(?!(?:{_PROSE_ENVIRONMENTS})\*?\}})(?P<name>[^{{}}]++)\}}"
        r".*?(?:\\end\{(?P=name)\}|\Z))",
        rf"\\(?:\w*quote|epigraph|say|href|hyperref|hyperlink)\*?(?:\s*+{_BRACED})+",
    ),
    "typst": (r"\"[^\"\n]*+\"", r"(?s:#quote\b[^\[]*+\[[^\]]*+)"),
    "asciidoc": (
        r"^[=#]++ .*|<<[^<>]*+>>|^.*::(?: |$)",
        rf"^\[(?:quote|verse){_BLOCK_REST}|\"`{_BLOCK_REST}",
        r"(?s:^(?P<delimiter>____+|[,:]===+)$.*?(?:^(?P=delimiter)$|\Z))",
    ),
    "org": (r"^\*++ .*", r"(?is:^[ \t]*+#\+begin_.*?(?:^[ \t]*+#\+end_|\Z))"),
    # A message that was sent is a record, and may be signed or encoded.
    "mail": (r"(?is:^(?:received|content-transfer-encoding|dkim-signature):.*)",),
    "plaintext": (
        r"(?s:\A#!.*)",
        # What is indented after a colon, or is an indented line but no sentence, is quoted.
        r"(?<=:)$(?:\n++[ \t].*+)++",
        r"(?<!.\n)^(?: {4}|\t).*+(?<![.!?,;])(?!\n.)",
        *_BACKTICKS,
    ),
    # An example's expected output, and the C code before `import "C"`.
    "go": (r"(?i:// *(?:unordered )?output:.*(?:\n[ \t]*//.*)*)", r"(?s:^/\*\s*#.*?\*/)"),
}
_XML_PROSE_ELEMENTS = frozenset(
    "p para simpara li dd shortdesc abstract description summary remarks documentation".split()
)


def find_protected_spans(source: str, format_name: str) -> Iterator[Span]:
    """Yield the protected spans of `source`, which has LF line ends. They may overlap."""
    for pattern in (*_ALL_FORMATS, *_PATTERNS.get(format_name, (*_BACKTICKS, *_ELEMENTS))):
        yield from (match.span() for match in re.finditer(pattern, source, re.MULTILINE))
    if find_spans := _PARSERS.get(format_name):
        yield from find_spans(source)


def _find_markdown_spans(source: str) -> Iterator[Span]:
    """Yield all lines but those that CommonMark reads as unquoted paragraphs and table rows."""
    from markdown_it import MarkdownIt

    line_offsets = [0, *line_starts(source), len(source)]
    offset = quote_depth = 0
    for token in MarkdownIt().enable("table").disable("inline").parse(source):
        quote_depth += token.nesting * (token.tag == "blockquote")
        if token.type in ("paragraph_open", "tr_open") and token.map and not quote_depth:
            yield offset, line_offsets[token.map[0]]
            offset = line_offsets[token.map[1]]
    yield offset, len(source)


def _find_rst_block_quotes(source: str) -> Iterator[Span]:
    """Yield the blocks that are indented past the paragraph or list item before them."""
    text_indent, quote_indent = 0, None
    for block in re.finditer(r"(?:^[ \t]*+\S.*\n?)++", source, re.MULTILINE):
        lines = block[0].expandtabs().splitlines()
        indent = len(lines[0]) - len(lines[0].lstrip())
        if quote_indent is None or indent < quote_indent:
            quote_indent = indent if indent > text_indent else None
        if quote_indent is not None:
            yield block.span()
        text_indent = len(lines[-1]) - len(
            re.sub(r"^ *(?:[-*+] +|\(?[\w#]+[.)] +)?", "", lines[-1])
        )
        # The body of a directive or a field may have any indent.
        if re.search(r"(?m)^[ \t]*+(?:\.\. |:[^:`\n]+:(?!\S))", block[0]):
            text_indent = len(source)


def _find_xml_data(source: str) -> Iterator[Span]:
    """Yield the text of all elements but those that vocabularies of documents use for prose."""
    elements = [""]
    for tag in re.finditer(
        r"(?s)(?:<!--.*?(?:-->|\Z)|<(/?)([\w.-]++:)?([^\s<>/]*+)([^<>]*+)>)([^<]*+)", source
    ):
        is_end_tag, name = tag[1], (tag[3] or "").lower()
        if name[:1].isalpha() and name not in INLINE_ELEMENTS and not tag[4].endswith("/"):
            if not is_end_tag:
                elements.append(name)
            elif len(elements) > 1:
                elements.pop()
        if elements[-1] not in _XML_PROSE_ELEMENTS:
            yield tag.span(5)


def _find_unknown_latex_arguments(source: str) -> Iterator[Span]:
    """Yield the arguments of commands that are not known to typeset them."""
    arguments, offset = re.compile(rf"(?:\[[^\[\]]*+\]|{_BRACED})*+"), 0
    for command in re.finditer(r"\\([a-zA-Z@]++)\*?", source):
        is_unknown = command.start() >= offset and latex_commands.signature(command[1])[1] == "g"
        if is_unknown and (match := arguments.match(source, command.end())):
            offset = match.end()
            yield match.span()


_PARSERS: dict[str, Callable[[str], Iterator[Span]]] = {
    "markdown": _find_markdown_spans,
    "mdx": _find_markdown_spans,
    "restructuredtext": _find_rst_block_quotes,
    "xml": _find_xml_data,
    "latex": _find_unknown_latex_arguments,
}
