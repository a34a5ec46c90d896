"""Programming and configuration languages, a row each. code.py says what the fields mean."""

from foreword.formats.code import Pair, Syntax
from foreword.formats.yaml import BLOCK_SCALAR

_DOUBLE = Pair('"', '"', escapes=True, multiline=False)
_SINGLE = Pair("'", "'", escapes=True, multiline=False)
_LONG_DOUBLE = Pair('"', '"', escapes=True)
_LONG_SINGLE = Pair("'", "'", escapes=True)
_RAW_SINGLE = Pair("'", "'")
_TRIPLE_DOUBLE = Pair('"""', '"""', escapes=True)
_TRIPLE_SINGLE = Pair("'''", "'''", escapes=True)
_RAW_TRIPLE = Pair('"""', '"""+')
_TEMPLATE = Pair("`", "`", escapes=True, code_brackets="{}")
_LONG_BRACKETS = Pair(r"\[(?P<closer>=*+)\[", r"\](?P<closer>=*+)(?=\])")
# In configuration files an apostrophe within a bare value opens nothing.
_VALUES = (
    Pair(r'"(?<![^\s=:,\[{(]")', '"', escapes=True, multiline=False),
    Pair(r"'(?<![^\s=:,\[{(]')", "'", multiline=False),
)
_QUOTES = (_DOUBLE, _SINGLE)
_TRIPLES = (_TRIPLE_DOUBLE, _TRIPLE_SINGLE)

_SLASHES = r"//(?<!://)[/!]*+<?"
_HASH = r"#++[':]?"
_SPACED_HASH = r"#(?<!\S#)#*+"
_STARS = (Pair(r"/\*(?:[*!](?!/))*+", r"\*(?:(?<!\*\*)\**+)?/"),)
_NESTED_STARS = (_STARS[0]._replace(nests=True),)
_PARENS = (Pair(r"\(\*(?!\))(?:\*(?!\)))*+", r"\*\)", nests=True),)
_BRACE_DASH = (Pair(r"\{-(?!#)\|?", r"-\}", nests=True),)

_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_REGEX_LITERAL = (
    r"/(?:(?<=[(\[,=:!&|?;~]/)|(?<=[(,=:!&|?;~] /)|(?<==> /)|(?<=return /))(?![/*])"
    r"(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,80}+\]){1,300}+/"
)


def _here_document(before_name: str) -> Pair:
    """Describe a here-document by what follows `<<`, which must tell it from a shift."""
    return Pair(
        rf"<<(?<![<\d]<<)(?:{before_name})(?P<closer>[A-Za-z_]\w*+(?:-\w++)*+)",
        r"\n[ \t]*+(?P<closer>[\w-]++)(?=[ \t]*[\n;,)])",
    )


def _c_like(
    names: str, files: str, *strings: Pair, nests: bool = False, skip: str = _CHARACTER
) -> Syntax:
    blocks = _NESTED_STARS if nests else _STARS
    return Syntax(names, files, "// {}", _SLASHES, blocks, (*strings, _DOUBLE), skip=skip)


def _hashed(names: str, files: str, *strings: Pair, line: str = _HASH, skip: str = "") -> Syntax:
    return Syntax(names, files, "# {}", line, strings=strings, skip=skip)


SYNTAXES = (
    _c_like("c objective-c objc", ".c .h .m .mm")._replace(template="/* {} */"),
    _c_like(
        "cpp cuda-cpp cuda arduino",
        ".cpp .cc .cxx .hpp .hh .hxx .cu .ino",
        Pair(r'R"(?P<closer>\w{0,16})\(', r'\)(?P<closer>\w{0,16})"'),
    ),
    _c_like(
        "csharp cs c-sharp", ".cs .csx", _RAW_TRIPLE, Pair(r'@\$?"', '"(?<![^@$]"")(?:"")*+(?!")')
    ),
    _c_like("java", ".java", _TRIPLE_DOUBLE),
    _c_like("kotlin", ".kt .kts", _RAW_TRIPLE, nests=True),
    _c_like("scala", ".scala .sc .sbt", _RAW_TRIPLE, nests=True),
    _c_like("groovy", ".groovy .gradle Jenkinsfile", *_TRIPLES, _SINGLE),
    _c_like("swift", ".swift", _TRIPLE_DOUBLE, nests=True),
    _c_like("dart", ".dart", *_TRIPLES, _SINGLE, nests=True),
    _c_like("go", ".go", Pair("`", "`")),
    _c_like(
        "rust",
        ".rs",
        Pair(r'r(?<![ad-z]r)(?P<closer>#*+)"', r'"(?P<closer>#*+)'),
        _LONG_DOUBLE,
        nests=True,
    ),
    _c_like("zig", ".zig", Pair(r"\\\\", "$", multiline=False))._replace(blocks=()),
    _c_like(
        "javascript javascriptreact jsx",
        ".js .mjs .cjs .jsx",
        _TEMPLATE,
        _SINGLE,
        skip=_REGEX_LITERAL,
    ),
    _c_like(
        "typescript typescriptreact tsx",
        ".ts .mts .cts .tsx",
        _TEMPLATE,
        _SINGLE,
        skip=_REGEX_LITERAL,
    ),
    _c_like("jsonc json json5", ".jsonc .json .json5", _SINGLE),
    _c_like("proto protobuf proto3", ".proto", _SINGLE),
    _c_like("solidity", ".sol", _SINGLE),
    _c_like("glsl hlsl wgsl", ".glsl .vert .frag .hlsl .wgsl"),
    _c_like("verilog systemverilog", ".v .sv .svh"),
    _c_like("scss less", ".scss .less", _SINGLE, skip=r"url\([^()\"']*\)"),
    Syntax("css", ".css", "/* {} */", blocks=_STARS, strings=_QUOTES),
    Syntax(
        "php",
        ".php",
        "// {}",
        rf"{_SLASHES}|#(?![\[\w])",
        _STARS,
        (
            _here_document("< *[\"']?"),
            _LONG_DOUBLE,
            _LONG_SINGLE,
            # A template begins with HTML, before any closing tag.
            Pair(r"\?>|\n[ \t]*+<[!a-z]", r"<\?", may_end_file=True),
        ),
    ),
    Syntax(
        "python starlark cython",
        ".py .pyi .pyw .pyx .bzl BUILD.bazel SConstruct",
        "# {}",
        _HASH,
        strings=_QUOTES,
        docstrings=(
            *_TRIPLES,
            _DOUBLE._replace(opener=r'"(?=[A-Z][^"\n]* [^"\n]*" *\n(?![ \t]*["\')]))'),
        ),
    ),
    Syntax(
        "ruby crystal",
        ".rb .rake .gemspec .cr Gemfile Rakefile",
        "# {}",
        r"#(?!\{)#*+",
        (Pair(r"\n=begin\b", r"\n=end\b"),),
        (_here_document("[-~][\"']?|[\"']?(?=[A-Z_]{2})"), *_QUOTES),
        skip=rf"\$[\"'#]|{_REGEX_LITERAL}",
    ),
    Syntax(
        "perl",
        ".pl .pm .t",
        "# {}",
        _SPACED_HASH,
        # POD is passed over.
        strings=(
            _here_document("~?(?: *[\"']|(?=[A-Z_]{2}))"),
            *_QUOTES,
            Pair(r"\n=(?!cut)[a-z]", r"\n=cut\b", may_end_file=True),
        ),
        skip=rf"\$[\"'#]|{_REGEX_LITERAL}",
    ),
    _hashed(
        "shellscript sh bash zsh fish",
        ".sh .bash .zsh .ksh .fish .bashrc .zshrc .profile .bash_profile .envrc PKGBUILD",
        _here_document(r"-? *[\"'\\]?"),
        Pair(r"\$'", "'", escapes=True),
        _LONG_DOUBLE._replace(code_brackets="()"),
        _RAW_SINGLE,
        line=_SPACED_HASH,
        # In arithmetic, << is a shift.
        skip=r"\\.|\((?<=\(\()(?:[^()\n]|\([^()\n]*\))*+\)(?=\))",
    ),
    Syntax(
        "powershell ps1",
        ".ps1 .psm1 .psd1",
        "# {}",
        _SPACED_HASH,
        (Pair("<#", "#>"),),
        (Pair('@"', '\n"@'), Pair("@'", "\n'@"), Pair('"', '"(?<![^`]`")'), _RAW_SINGLE),
        skip="`.",
    ),
    Syntax("bat dosbatch", ".bat .cmd", "rem {}", r"(?i:@?\brem\b)|::(?= )"),
    _hashed("r", ".r", _LONG_DOUBLE, _LONG_SINGLE),
    Syntax(
        "julia",
        ".jl",
        "# {}",
        _HASH,
        (Pair("#=", "=#", nests=True),),
        (_LONG_DOUBLE,),
        (_TRIPLE_DOUBLE,),
        _CHARACTER,
    ),
    Syntax(
        "elixir",
        ".ex .exs",
        "# {}",
        r"#(?!\{)#*+",
        (
            Pair(r'@(?:module|type)?doc (?:~[sS])?"""', '"""'),
            _DOUBLE._replace(opener='@(?:module|type)?doc "'),
        ),
        (*_TRIPLES, *_QUOTES),
    ),
    Syntax("erlang", ".erl .hrl", "% {}", "%++", strings=(_LONG_DOUBLE, _SINGLE), skip=r"\$\\?."),
    Syntax("matlab octave", "", "% {}", "%++", (Pair(r"%\{", r"%\}"),), _VALUES),
    Syntax(
        "lua luau",
        ".lua .luau",
        "-- {}",
        "--++",
        (_LONG_BRACKETS._replace(opener=f"--{_LONG_BRACKETS.opener}"),),
        (_LONG_BRACKETS, *_QUOTES),
    ),
    Syntax(
        "haskell elm purescript",
        ".hs .elm .purs",
        "-- {}",
        r"--++(?![>|!#$%&*+./<=?@\\^~])(?: [|^])?",
        _BRACE_DASH,
        (_TRIPLE_DOUBLE, _DOUBLE),
        skip=_CHARACTER,
    ),
    Syntax(
        "sql plsql mysql",
        ".sql",
        "-- {}",
        "--++",
        _STARS,
        # Only MySQL has escapes, so a backslash counts as one only before more of a word.
        (Pair("'", r"'(?!(?<=\\')\w)"), _DOUBLE),
    ),
    Syntax("ada vhdl", ".adb .ads .vhd .vhdl", "-- {}", "--++", strings=(_DOUBLE,)),
    Syntax("ocaml", ".ml .mli", "(* {} *)", "", _PARENS, (_LONG_DOUBLE,), skip=_CHARACTER),
    _c_like("fsharp", ".fs .fsi .fsx", _RAW_TRIPLE)._replace(blocks=_PARENS),
    Syntax(
        "clojure lisp scheme racket elisp commonlisp",
        ".clj .cljs .cljc .edn .lisp .el .scm .rkt",
        ";; {}",
        r";++(?:###autoload)?",
        (Pair(r"#\|", r"\|#", nests=True),),
        docstrings=(_LONG_DOUBLE,),
        skip=r"\\.",
    ),
    Syntax("fortran", ".f90 .f95 .f03 .f08", "! {}", "!++[<>]?", strings=_VALUES),
    Syntax("vb vbnet", ".vb .vbs .bas", "' {}", "'++", strings=(_DOUBLE._replace(escapes=False),)),
    Syntax(
        "vim viml",
        ".vim .vimrc",
        '" {}',
        r'"(?<!\S")',
        strings=_VALUES[1:],
        # A quote opens a string only after code, and if it is closed.
        skip=r"""[^\s"'](?:[ \t]*+"(?:[^"\\\n]|\\.)*+")++""",
    ),
    Syntax("nim", ".nim", "# {}", _HASH, (Pair(r"#\[", r"\]#"),), (_RAW_TRIPLE, _DOUBLE)),
    Syntax("nix", ".nix", "# {}", _SPACED_HASH, _STARS, (Pair("''", "''(?![$'])"), _LONG_DOUBLE)),
    Syntax(
        "terraform hcl",
        ".tf .tfvars .hcl",
        "# {}",
        f"{_HASH}|{_SLASHES}",
        _STARS,
        (_here_document("-?"), _DOUBLE),
    ),
    Syntax("graphql", ".graphql .gql", "# {}", _HASH, (_TRIPLE_DOUBLE,), (_DOUBLE,)),
    _hashed("yaml dockercompose", ".yaml .yml", *_VALUES, line=_SPACED_HASH)._replace(
        rules=(BLOCK_SCALAR,)
    ),
    _hashed("toml", ".toml", _TRIPLE_DOUBLE, Pair("'''", "'''"), *_VALUES),
    _hashed("ini dosini properties", ".ini .cfg .properties", *_VALUES, line=r"[#;](?<!\S.)[#;]*+"),
    _hashed(
        "makefile make just",
        ".mk Makefile GNUmakefile justfile",
        *_VALUES,
        line=r"#(?<![^\s@]#)#*+",
    ),
    Syntax(
        "cmake",
        ".cmake CMakeLists.txt",
        "# {}",
        _HASH,
        (_LONG_BRACKETS._replace(opener=rf"#{_LONG_BRACKETS.opener}(?:\.rst:)?"),),
        (_LONG_BRACKETS, _LONG_DOUBLE),
        skip=r"\\.",
    ),
    _hashed(
        "dockerfile",
        ".dockerfile Dockerfile Containerfile",
        _here_document("-?[\"']?"),
        *_VALUES,
        line=_SPACED_HASH,
        # Only the shell reads a "#" after an instruction as a comment.
        skip=r"\n[ \t]*+(?i:env|arg|label) (?:.*\\\n(?![ \t]*#))*+.*",
    ),
    _hashed(
        "conf ignore gitignore dotenv pip-requirements",
        ".conf .env .gitignore .dockerignore .gitattributes .editorconfig requirements.txt"
        " robots.txt CMakeCache.txt",
        *_VALUES,
        line=_SPACED_HASH,
    ),
    Syntax("bibtex bib", ".bib", "% {}", r"%(?<!\S%)%*+"),
)
