"""Apply automatic fixes, and reduce documents to what those must leave unchanged."""

import ast
import io
import re
import tokenize
from random import Random

import docutils.core
import docutils.nodes
from markdown_it import MarkdownIt
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, String

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def apply_autofixes(foreword, text, name=None, language_id=None):
    draft = foreword.open(text, name, language_id)
    for finding in reversed(draft.findings()):
        if fix := draft.sure_fix(finding):
            text = text[: finding.start] + fix.text + text[finding.end :]
    foreword.close(draft)
    return text


def insert_typos(text, seed):
    """Drop an inner letter from a third of the long words, alike at every occurrence of each."""

    def misspell(match):
        random, word = Random(f"{seed}{match[0].lower()}"), match[0]
        index = random.randrange(2, len(word) - 2)
        return word[:index] + word[index + 1 :] if random.random() < 1 / 3 else word

    return re.sub(r"[A-Za-z][a-z]{7,}", misspell, text)


def get_markdown_structure(text):
    """Return CommonMark's tokens, without the words of ordinary text."""
    structure, open_tags = [], []
    for block in MarkdownIt().enable("table").parse(text):
        for token in block.children or [block]:
            if token.nesting:
                open_tags = [*open_tags, token.tag] if token.nesting > 0 else open_tags[:-1]
            is_referenced = any(re.fullmatch(r"h\d|a|blockquote", tag) for tag in open_tags)
            is_prose = token.type == "text" and not is_referenced
            content = WORD.sub("word", token.content) if is_prose else token.content
            structure.append((token.type, token.attrs, token.info, token.map, content))
    return structure


def get_rst_structure(text):
    """Return docutils' nodes, its errors among them, without the words of ordinary text."""
    nodes = docutils.nodes
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
    fixed_nodes = (nodes.title, nodes.literal, nodes.FixedTextElement, nodes.reference, nodes.term)
    structure = []
    for node in docutils.core.publish_doctree(text, settings_overrides=settings).findall():
        if not isinstance(node, nodes.Text):
            structure.append((node.tagname, node.attributes))
        # The message for a directive of Sphinx's quotes the directive's body.
        elif (
            isinstance(node.parent, fixed_nodes) and node.parent.parent.tagname != "system_message"
        ):
            structure.append(str(node))
        else:
            structure.append(WORD.sub("word", node))
    return structure


def get_python_tokens(text):
    """Return the tokens outside comments and docstrings."""
    docstring_lines = {
        node.body[0].lineno
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
        and ast.get_docstring(node)
    }
    return [
        token.string
        for token in tokenize.generate_tokens(io.StringIO(text).readline)
        if token.type != tokenize.COMMENT
        and not (token.type == tokenize.STRING and token.start[0] in docstring_lines)
    ]


def get_structure(text, name):
    parsers = {"md": get_markdown_structure, "rst": get_rst_structure, "py": get_python_tokens}
    if parse := parsers.get(name.rpartition(".")[2]):
        return parse(text)
    tokens = get_lexer_for_filename(name).get_tokens(text)
    return [value for kind, value in tokens if kind not in Comment and kind not in String.Doc]
