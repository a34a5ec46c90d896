-- Where Foreword attaches. In code it only underlines, and answers other plugins' menus.
return {
  prose = {
    'asciidoc', 'gitcommit', 'jjdescription', 'mail', 'markdown', 'markdown.mdx', 'mdx', 'org',
    'plaintex', 'quarto', 'rmd', 'rst', 'tex', 'text', 'typst',
  },
  code = {
    'ada', 'bash', 'c', 'clojure', 'cmake', 'conf', 'cpp', 'crystal', 'cs', 'css', 'cuda', 'dart',
    'dockerfile', 'dosbatch', 'dosini', 'elixir', 'elm', 'erlang', 'fish', 'fortran', 'fsharp',
    'glsl', 'go', 'graphql', 'groovy', 'haskell', 'hcl', 'html', 'htmldjango', 'java', 'javascript',
    'javascriptreact', 'jsonc', 'julia', 'just', 'kotlin', 'less', 'lisp', 'lua', 'make', 'matlab',
    'nim', 'nix', 'objc', 'ocaml', 'perl', 'php', 'proto', 'ps1', 'python', 'r', 'racket', 'ruby',
    'rust', 'scala', 'scheme', 'scss', 'sh', 'solidity', 'sql', 'svelte', 'swift', 'terraform',
    'toml', 'typescript', 'typescriptreact', 'vb', 'verilog', 'vhdl', 'vim', 'vue', 'xhtml', 'xml',
    'yaml', 'zig', 'zsh',
  },
}
