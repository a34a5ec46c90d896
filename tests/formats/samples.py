"""Documents in each format. A word that starts with qq is prose; one with zz is not."""

MARKUP = {
    "a.txt": [
        "qqa https://zza.org/zzb?zzc=1#zzd. qqb www.zza.com, qqc (zza.org/zzb) qqd",
        "qqa zza@zzb.org, @zzc and #zzd qqb",
        "qqa ~/.zza/zzb /zzc/zzd/ ./zze ../zzf zzg/zzh/zzi zzj/zzk.txt zzl/ C:\\zzm\\zzn qqb",
        "qqa/qqb, qqc-qqd, qqe—qqf, qqg...qqh, qqi(s), qqj[12] (qqk) 'qql' _qqm_ *qqn*",
        "zza_zzb zzCamel ZZZError zza64 zza.zzb() zzc(zzd) zze=zzf --zzg -zzh $zzi {zzj} .zzk qqa",
        "qqa `zza zzb` qqb",
    ],
    "a.md": [
        "# qqa {#zza}\n\nqqb\n===\n\n*qqc* __qqd__ ~~qqe~~ `zzb` ``zzc ` zzd`` qqf",
        "```zza\nzzb\n\n```` zzc\n```\nqqa\n\n~~~~\n~~~\nzzd\n~~~~\nqqb",
        "qqa\n    qqb\n\n    zza\n\n\tzzb\n\nqqc\n# qqd\n    zzc",
        "- qqa\n\n    qqb\n\n      zza\n\n  1. qqc\n\n     ```\n     zzb\n     ```\n\n"
        "     qqd\n\nqqe\n\n    zzc",
        "- qqa\n\n  ```\n  zza\n\n  zzb zzc zzd\n\nqqb qqc qqd\n\n```\n\nzze zzf zzg\n```",
        "- qqa\n```\nzza\n\nzzb zzc zzd\n```\nqqb",
        "> ```\n> zza\n>\n> zzb zzc zzd\n\nqqa qqb qqc",
        "> qqa\n>\n>     zza\n>\n> ```\n> zzb\n> ```\n> [!NOTE]\n> qqb",
        "[qqa](zza) ![qqb](zzb 'zzc') [qqc][zzd] [qqd](zze_(zzf)) <zzg:zzh> qqe[^zzi]\n\n"
        "[zzd]: zzj\n[^zzi]: qqf\n\n    qqg",
        "---\nzza: zzb\ntitle: qqa qqb\ntags:\n  - zzc\n---\nqqc",
        "+++\nzza = 'zzb'\n+++\nqqa",
        "---\nqqa qqb\n\n---\nqqc",
        "$zza zzb$ qqa $5 qqb $6\n\n$$\nzzc\n\nzzd\n$$\nqqc \\(zze\\)",
        "| qqa | qqb |\n|:--|--:|\n| `zza|zzb` | qqc |",
        '<img src="zza" alt="qqa"> <kbd>zzb</kbd> qqb <!-- zzc\nzzd --> 1 < qqc > 2',
        "<pre>\nzza\n\n    </pre>\n\nqqa",
        '!!! zza "qqa"\n\n    qqb\n\n        zzb\n\n::: zzc\nqqc\n:::\n```{note}\nqqd\n```\nqqe',
        "{{< zza zzb >}} {% zzc %} :zzd: [[zze]] [[zzf|qqa]] [@zzg] {zzh}`zzi` qqb",
        "qqa `qqb\n\n[qqc](zza\n\n<a href='zzb\n\nqqd $ qqe",
        "---\ntitle: qqa\ndescription: >-\n  qqb\n\n  qqc\nzza: zzb\n---\nqqd",
        "(zza)=\n```{admonition} qqa\n==qqb qqc== zzb==zzc\n```\n\\[\nzzd\n\\]\n\\[qqd\\]",
        "qqa <script> qqb <style>, qqc <pre> zza </pre>\n\nqqd",
    ],
    "a.mdx": [
        "import Zza from 'zzb'\nexport const zzc = {\n  zzd: 1 }\n\n"
        "<Zza zze={{zzf: () => zzg}} title='qqa'>\n\n    qqb {zzh} {/* zzi */}\n\n</Zza>",
        "export function Zza() {\n  zzb\n\n  zzc\n\n}\n\nqqa",
        '<Zza {...zzb} description="qqa">qqb</Zza>',
    ],
    "a.rst": [
        "qqa\n===\n\n``zza`` `zzb` :func:`zzc` :ref:`qqb <zzd>` `qqc <zze>`_ zzf_ |zzg| [#zzh]_",
        "qqa::\n\n    zza\n\n    zzb\n\nqqb\n\n- qqc::\n\n    zzc\n\n  qqd",
        ".. figure:: zza\n   :alt: qqa\n   :align: zzb\n\n   qqb\n\n.. warning:: qqc\n   qqd",
        ".. toctree::\n\n   zza\n\n.. _zzb: zzc\n.. zzd\n   zze\n\n.. "
        "[#] qqa\n\n>>> zzf\nzzg\n\nqqb",
        ".. function:: zza(zzb, zzc)\n\n   qqa\n\n   :param zzb: qqb\n   :type zzb: zzd\n",
        ".. note::\n\n   .. math::\n\n      zza\n\n   qqa\n\n+-----+\n| qqb |\n+-----+",
        ".. code-block:: zza\n   :caption: qqa\n   :name: zzb\n\n   zzc\n\n.. epigraph::\n\n   qqb",
        ".. note:: qqa::\n\n      zza\n\n   qqb\n\n(a) qqc::\n\n      zzb\n\n    qqd",
        "|qqa  |qqb  |",
    ],
    "a.tex": [
        "\\section*[zza]{qqa}\\label{zzb} qqb\\cite[zzc]{zzd,zze}~\\emph{qqc}\\footnote{qqd} % zzf",
        "$zza$ \\(zzb\\) \\[zzc\\] $$zzd$$ \\$ qqa \\% qqb "
        "\\verb|zze| \\texttt{zzf zzg} {\\tt zzh}",
        "\\begin{verbatim}\nzza\n\n\\end{zzb}\nzzc\\end{verbatim}\nqqa",
        "\\begin{tabular}{zza}\nqqa & \\multicolumn{2}{zzb}{qqb}\\\\\n\\end{tabular}",
        "\\href{zza}{qqa} \\textcolor{zzb}{qqb} \\mine{zzc} \\mine{qqc qqd} \\item[Aa qqe] qqf",
        "\\newcommand{\\zza}[1]{zzb {zzc} zzd}\n\\def\\zze#1{zzf "
        "zzg}\n\\hypersetup{zzh,\nzzi}\nqqa",
        "\\caption{qqa \\ref{zza} qqb}\n\\begin{frame}[zzb]{qqc}\n\\title\n{qqd}",
        "$zza\n\nqqa \\emph{qqb\n\nqqc \\label{zzb\n\nqqd qqe qqf",
        "\\item[qqa] \\item[\\textbf{qqb}] \\new{qqc qqd} \\added{qqe qqf} \\newcounter{zza}",
        "\\let\\zza\\iffalse qqa \\iffalse zzb \\else qqb \\fi \\def\\zzc{\n % {\nzzd} qqc",
        "\\begin{lstlisting}[zza, caption={qqa, qqb}, zzb]\nzzc\n\\end{lstlisting}",
        "\\begin{proof}[Aa qqa~\\ref{zza}] \\caption[Aa Zzb\\'e]{qqb} \\cmidrule(lr){1-2}",
    ],
    "a.typ": [
        "#set page(zza: zzb)\n#let zzc(zzd) = {\n  zze\n  [qqa]\n}\n= qqb <zzf>\n_qqc_ @zzg `zzh`",
        '#figure(image("zza", alt: "qqa"), caption: [qqb #zzb.zzc qqc]) qqd // zzd',
        "```zza\nzzb\n\n```\n/* zzc */ qqa https://zzd.org qqb $ zze $ #link(zzf)[qqc]. qqd",
        "#if zza [qqa] else [qqb]\n#zzb(zzc\n\n= qqc",
        "/* zza /* zzb */ zzc */ qqa",
        "#if zza { zzb } else [qqa] qqb #for zzc in zzd [qqc] qqd #context zze.zzf() qqe",
        "$\n  zza\n\n  zzb\n$\nqqa $zzc\n\nqqb",
    ],
    "a.adoc": [
        "= qqa\n:zza: zzb\n\n[source,zzc]\n----\nzzd\n\n----\n\n.qqb\n....\nzze\n....\n// zzf\nqqc",
        "`zza` +zzb+ {zzc} <<zzd,qqa>> link:zze[qqb] https://zzf.org[qqc] kbd:[zzg] [.zzh]#qqd#",
        "qqa linkgit:zza[1] zzb:zzc[] footnote:[qqb] qqc",
        "image::zza[qqa,zzb]\n\n zzc zzd\n\n* qqb\n  qqc\n\nNOTE: qqd "
        "footnote:[qqe]\n\n[source]\nzze",
        "|===\n|qqa |qqb\n|===\n////\nzza\n////\n====\nqqc\n====",
        "qqa aa\n------\n\nqqb::\n\n  qqc\n+\n  zza\n\nAaa:\n----\nzzb\n----\nqqd",
        'image::zza[alt="qqa, qqb",zzb]\n\n[comment]\nzzc',
        "qqa -> qqb\n```\nzza\n\nzzb zzc zzd\n```\nqqc",
    ],
    "a.org": [
        "#+title: qqa\n* TODO qqb :zza:zzb:\n:PROPERTIES:\n:ID: "
        "zzc\n:END:\n/qqc/ *qqd* =zzd= ~zze~",
        "#+begin_src zza\nzzb\n#+end_src\n#+BEGIN_QUOTE\nqqa\n#+END_QUOTE\n: zzc\n# zzd\n- [ ] qqb",
        "[[zza][qqa]] [[zzb]] [fn:zzc] [cite:@zzd] $zze$ \\zzf {{{zzg}}} | qqb | /qqc qqd/",
        "#+begin_src\nzza\n* qqa",
        "#+begin_src org\n#+begin_quote\n#+end_quote\nzza\n#+end_src\nqqa",
    ],
    "a.html": [
        '<!DOCTYPE zza><title>qqa</title><meta name="description" '
        'content="qqb"><p zzb class=zzc>qqc',
        "<code>zza <b>zzb</b></code> qqa "
        "<pre>zzc\n\n</pre><SCRIPT>zzd < zze</SCRIPT> qqb {{ zzf }}",
        "<a title='qqa'\n\tzza=\"zzb > zzc\">qqb&nbsp;qqc</a> <?php zzd ?> <!-- zze -->",
        '<a href="zza>\n<p>qqa <b\n<p>qqb',
        '<meta content="qqa" name="description"><meta property="og:title" content="qqb">',
        '<meta content="zzb"><select><option value="zza">qqa</option></select>',
    ],
    "a.svelte": ["{#each zza as zzb}<p>qqa {zzc + zzd}</p>{:else if zze} qqb {/each}"],
    "a.xml": ["<?xml zza?><!-- qqa --><zzb zzc='zzd'>qqb qqc<id>zze</id><![CDATA[zzf]]></zzb>"],
    "COMMIT_EDITMSG": [
        "zza(zzb): qqa\n\nqqb `zzc`:\n\n    zzd zze\n\n- qqc\n  qqd\n\nAcked-by: zzf\nFixes: zzg\n"
        "# zzh\n# ------------------------ >8 ------------------------\nzzi",
        "zza-zzb: qqa\n\n" + "qqb " * 20 + "\n\nAcked-by: zzc",
        "qqa -> qqb\n```\nzza\n\nzzb zzc zzd\n```\nqqc",
    ],
    "a.eml": [
        "From: zza\nSubject: Re: qqa\nX-Zzb: zzc\n zzd\n\nzze wrote:\n> zzf\n\nqqb\n-- \nzzg",
        "Subject: qqa\n\nqqb",
        "Subject: qqa\n qqb\n\nDate: zza\nqqc",
        "qqa\n-- \nzza\n\nFrom zzb Mon Jan 1 2024\nSubject: qqb\n\nqqc",
        "qqa -> qqb\n```\nzza\n\nzzb zzc zzd\n```\nqqc",
    ],
}

CODE = {
    "a.py": [
        '"""qqa\n\n>>> zza\nzzb\n\nqqb::\n\n    zzc\n\nqqc"""\nzzd = "zze # zzf"  # qqd\n',
        'zza = """\nzzb # zzc\n"""\nzzd(\n    """zze"""\n)\ndef zzf():\n    r"""qqa"""\n',
        "def zza():\n    \"Aa qqa.\"\n    return '\\'zzb # zzc'  # type: zzd\n",
        '"""qqa\n\nArgs:\n    zza (zzb): qqb\n    zzc: qqc\n\nzzd : zze\n    qqd \'zzf\'\n"""',
        "# zza = zzb + zzc\n# zzd(zze, zzf)\n# import zzg\n# qqa (qqb).  # noqa: zzh\n",
        "# Aa qqa:\n#\n#     zza zzb\n#\n# qqb\n# TODO(zzc): qqc",
        '"""\nencoding: qqa of the text\n"""\n# encoding: zza',
    ],
    "a.js": [
        "/**\n * qqa {@link zza}\n * @param {zzb} zzc - qqb\n * @returns {zzd} qqc qqd\n"
        " * @example\n * zze zzf\n */\nzzg(/[/*'\"]/, `\n// zzh`) // qqe",
        "// eslint-disable-next-line zza\n// @ts-ignore zzb\n/* qqa",
        "`${zza(() => { return `it's // zzb` })} \\${ // zzc` // qqa",
        "zza(x => /`/, [/'/]) // qqa\nzzb // qqb",
    ],
    "a.c": [
        '/* qqa */ zza(\'"\'); // qqb\n/** \\param zzb qqc qqd\n * \\c zzc */ "/* zzd */"',
        "/** @file zza.h qqa\n * \\brief qqb\n *\tqqc is what it does\n */",
    ],
    "a.cpp": ['R"x( )" // zza )x" // qqa'],
    "a.cs": [
        '/// <summary>qqa <see cref="zza"/> <c>zzb</c></summary>\n@"\\" // qqb',
        '@"" // qqa\n@"""zza"" // zzb" // qqb',
    ],
    "A.java": ["/** qqa {@code zza zzb}\n * <pre>\n * zzc\n * </pre>\n * @throws zzd qqb qqc\n */"],
    "a.rs": [
        "/// qqa\n/// ```\n/// zza\n/// ```\n/// qqb\nfn zzb<'a>(x: &'a str) {} // qqc\n"
        '/* /* qqd */ qqe */ r#"" // zzc"# // qqf',
    ],
    "a.go": ["//go:build zza\n// qqa\n//\n//\tzzb zzc\nzzd(`\n// zze`) //nolint:zzf"],
    "a.php": [
        "<?php # qqa\n/** @param zza $zzb qqb qqc */ #[zzc]\n<<<EOT\n// zzd\nEOT;\n// qqd",
        "<h1>It's zza</h1>\n<?php 1 << ZZB; // qqa\n<<<zzc\nit's\nzzc;\n/** @var zzd qqb */",
    ],
    "a.rb": [
        '=begin\nqqa\n=end\n"#{zza}" # qqb\nzzb = <<~SQL\n  # zzc\nSQL\n# qqc',
        'zza << "ZZB" << ZZC\n# qqa\n<<~zzd\n  # zze\nzzd\n# qqb',
    ],
    "a.sh": [
        "zza $# ${#zzb} 'zzc # zzd' \\' # qqa\ncat <<'EOF'\nit's # zze\nEOF\n# qqb",
        "cat <<zza-zzb 1>&2\nit's\nzza-zzb\n$((zzc << zzd)) # qqa\ncat <<< zze # qqb",
        '"zza $(zzb "it\'s" $(zzc)\n) # zzd $((zze << zzf))" # qqa',
    ],
    "a.lua": ["--[==[ qqa ]] qqb ]==] zza [=[ -- zzb[1]]=] -- qqc"],
    "a.hs": ["{-# zza #-}\n{- qqa {- qqb -} qqc -} zzb' --> zzc -- | qqd"],
    "a.sql": [
        "zza 'it''s -- zzb' -- qqa",
        "'it\\'s -- zza' 'C:\\' -- qqa",
    ],
    "a.yaml": ["zza: it's zzb#zzc # qqa\nzzd: 'zze # zzf'"],
    "a.ex": [
        '@doc """\nqqa\n"""\nzza # qqb',
        '@doc "qqa"\n@doc """\niex> zza\nzzb\n\nqqb\n"""',
    ],
    "a.el": ['(defun zza ()\n  "qqa qqb"\n  (zzb "zzc ; zzd")) ; qqc'],
    "a.css": ["a { zza: url(//zzb) } /* qqa */"],
    "a.ps1": ['"zza `" # zzb" `\' # qqa'],
    "a.cmake": ['#[=[\nqqa ]] qqb\n#]=]\nzza([[ " # zzb ]] \\") # qqc'],
    "a.vim": ['  " qqa "qqb qqc"\necho "zza" "zzb" " qqd'],
    "Makefile": ["zza:\n\t@# qqa"],
}

DATA_AND_CONTAINERS = [
    (
        "a.md",
        "1.  qqa\n\n    > qqb\n    >\n    >     zza\n\n- qqc\n\n    > - qqd\n    >\n    >   qqe",
    ),
    ("a.md", "> 1.  qqa\n>\n>     > qqb\n\nqqc\n\n    > zza"),
    ("a.md", "qqa \\ref{sec:zza} and \\cite[1]{zzb} qqb"),
    ("a.md", "qqa <!-- qqb\n\nqqc <!-- zza --> qqd"),
    ("a.yaml", "zza: |\n  zzb # zzc\n\n  # zzd\n# qqa\nzze:\n  - zzf: >-\n      # zzg\n    # qqb"),
    ("a.yaml", "- !zza |2\n  # zzb\n- zzc # qqa"),
    ("Dockerfile", "# qqa\nENV zza zzb # zzc\nCOPY <<EOF /a\n# zzd\nEOF\nRUN zze # qqb"),
    ("a.js", '/**/ zza("zzb") /***/ zzc /* qqa **/ zzd'),
    (
        "a.py",
        'zza(\n    "zzb. "\n    "We zzc it "\n    f"zzd"\n)\nzze = [\n    # qqa\n    """zzf""",\n]',
    ),
    ("robots.txt", "# qqa\nDisallow: zza"),
    ("requirements-dev.txt", "zza  # qqa"),
    ("system-requirements.txt", "qqa qqb"),
    ("requirements_overview.txt", "qqa qqb"),
    ("constraints.txt", "qqa qqb"),
    ("security.txt", "qqa qqb"),
    ("ads.txt", "qqa qqb"),
]

SAMPLES = [(file, text) for file, texts in (MARKUP | CODE).items() for text in texts]
SAMPLES += DATA_AND_CONTAINERS
