"""Find the encoding that a file declares in its own text."""

import codecs
import re
from contextlib import suppress
from pathlib import PurePath

_HEAD_BYTES = 16_000
_NAME = r"([\w.-]{1,40})"
# Each pattern is anchored where the format's parser looks: prose about encodings declares nothing.
_XML = rf"""\A\s*<\?xml\s[^>]*\bencoding\s*=\s*["']{_NAME}"""
_CSS = rf"""\A@charset ["']{_NAME}"""
_EMACS = rf"\A(?:#!.*\n)?(?>.*?-\*-)(?:.*;)?[ \t]*(?:en)?coding:[ \t]*{_NAME}(?:[ \t;]|-\*-)"
_COOKIE = rf"\A(?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*{_NAME}"
# The alternatives without a group consume comments, scripts and the document's body.
_HTML = (
    r"(?s:<!--.*?(?:-->|\Z)|<script.*?(?:</script|\Z)|<body.*)"
    r"""|<meta(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|[\w-]+))*?\s+"""
    rf"""(?:content=["']?[\w/+]+;\s*)?charset\s*=\s*["']?{_NAME}"""
)
_LATEX = (
    r"%.*|\\begin\{document\}(?s:.*)"
    rf"|\\(?:usepackage|RequirePackage)\s*\[(?:[\w ]*,)*\s*{_NAME}\s*\]\s*\{{inputen[cx]\}}"
)
_PATTERN_BY_SUFFIX = {
    **dict.fromkeys([".py", ".pyi", ".pyw", ".pyx", ".rb", ".rake", ".gemspec"], _COOKIE),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".php", ".erb", ".hbs"], _HTML),
    **dict.fromkeys([".tex", ".ltx", ".sty", ".cls"], _LATEX),
}
_LATEX_CODECS = {"ansinew": "cp1252", "applemac": "mac-roman"}


def find_declared_codec(data: bytes, file_name: str) -> str | None:
    """Return the codec of the legacy encoding that `data` declares, if any.

    An encoding that Python lacks gives "ascii", the part of it that can safely be written.
    """
    head = data[:_HEAD_BYTES].lower()
    if not any(keyword in head for keyword in (b"coding", b"charset", b"inputen")):
        return None
    text = re.sub("\r\n?", "\n", head.decode("latin-1"))
    default = _COOKIE if text.startswith("#!") else _XML
    own_pattern = _PATTERN_BY_SUFFIX.get(PurePath(file_name).suffix.lower(), default)
    for pattern in (_XML, own_pattern, _CSS, _EMACS):
        if name := next(filter(None, re.findall(pattern, text, re.IGNORECASE)), None):
            return None if "utf" in name else _get_codec(name)
    return None


def _get_codec(name: str) -> str:
    # Emacs adds the line ends to the name, and calls Latin-1 iso-latin-1.
    name = re.sub("^iso-(?=latin)|-(?:unix|dos|mac)$", "", name).replace("latin-", "latin")
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(_LATEX_CODECS.get(name, name)).name
        # Python also has codecs such as punycode, in which no file is stored.
        printable = bytes(range(32, 127))
        if printable.decode().encode(codec) == printable:
            return codec
    return "ascii"
