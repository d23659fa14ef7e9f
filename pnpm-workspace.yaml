packages:
  - packages/*
  - apps/*
  - examples

catalog:
  "@agentclientprotocol/sdk": 2.12.1
  # The oldest, since each version asks for an effect that is no older than itself.
  "@effect/platform-node": 4.2.0
  "@effect/vitest": 4.2.1
  "@hyzyla/pdfium": 2.1.13
  "@modelcontextprotocol/client": 2.6.0
  "@modelcontextprotocol/server": 2.6.0
  "@modelcontextprotocol/server-filesystem": 2026.8.31
  "@secretlint/core": 12.0.0
  "@secretlint/secretlint-rule-preset-recommend": 12.0.0
  "@tree-sitter-grammars/tree-sitter-kotlin": 1.1.0
  "@types/node": 22.20.8
  "@types/picomatch": 4.0.2
  "@vscode/ripgrep": 1.18.0
  "@vscode/tree-sitter-wasm": 0.3.1
  ai: 6.0.347
  diff: 10.0.1
  effect: 4.2.1
  file-type: 21.3.4
  fs-native-extensions: 1.5.1
  iconv-lite: 0.7.3
  ignore: 7.0.18
  jsonc-parser: 3.3.1
  just-bash: 3.6.0
  oxc-parser: 0.163.0
  oxfmt: 0.83.0
  oxlint: 1.99.0
  oxlint-tsgolint: 7.1.2000
  picomatch: 4.0.7
  prettier: 3.6.2
  pyright: 1.1.414
  rolldown: 1.5.1
  sharp: 0.35.6
  toml-eslint-parser: 1.0.3
  turbo: 2.11.14
  typescript: 7.1.2
  typescript-5: npm:typescript@5.9.3
  typescript-language-server: 5.3.0
  vitest: 4.1.12
  vscode-jsonrpc: 10.0.2
  web-tree-sitter: 0.27.2
  zod: 4.6.7
  yaml: 2.9.1

# Only its .wasm file is used.
allowBuilds:
  "@tree-sitter-grammars/tree-sitter-kotlin": false

overrides:
  # Native codecs of just-bash, which its example does not use.
  "just-bash>@mongodb-js/zstd": "-"
  "just-bash>node-liblzma": "-"
  # It works with vitest 4, and the reporter of vitest 5 crashes on Node 20.
  "@effect/vitest>vitest:peer": "4"
