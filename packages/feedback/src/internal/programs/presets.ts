/** The formatters and language servers that are known by name. */
import { existsSync } from "node:fs"
import { join } from "node:path"
import type { FormatterName, ServerEntry, ServerName } from "../options.ts"
import { type Command, readSmall } from "./locate.ts"

export interface Preset {
  readonly files: ReadonlyArray<string>
  /** The first that is installed is used. */
  readonly commands: ReadonlyArray<Command>
  /** Whether a folder shows that the project uses this program. */
  readonly isSetUp: (folder: string) => boolean
  /** It runs nothing from the workspace: no plug-in, script, build step or toolchain file. */
  readonly inert?: boolean
  /** More arguments, from the file's folder and those above it. */
  readonly argumentsFor?: (folders: ReadonlyArray<string>) => ReadonlyArray<string>
  /** It looks for its configuration from where it is started, and not from the file's name. */
  readonly startsBesideFile?: boolean
  /** The names of the files that set a project up for a server. */
  readonly configuration?: RegExp
  /** Files that a server cannot check alone, and through which a change reaches others. */
  readonly fragments?: ReadonlyArray<string>
  readonly settings?: ServerEntry["settings"]
}

const has =
  (...names: ReadonlyArray<string>) =>
  (folder: string) =>
    names.some((name) => existsSync(join(folder, name)))

const mentions = (folder: string, name: string, pattern: RegExp) => pattern.test(readSmall(join(folder, name)))

const scripts = "js,jsx,mjs,cjs,ts,tsx,mts,cts"

const hasPrettierFile = has(
  ".prettierrc",
  ..."json json5 yaml yml toml js cjs mjs ts cts mts".split(" ").map((extension) => `.prettierrc.${extension}`),
  ..."js cjs mjs ts cts mts".split(" ").map((extension) => `prettier.config.${extension}`),
)

/** Without `cargo fmt`, rustfmt assumes the edition of 2015, which has no `async`. */
const rustEdition = (folders: ReadonlyArray<string>) => {
  const manifests = folders.map((folder) => readSmall(join(folder, "Cargo.toml"))).join("\n")
  return ["--edition", /^\s*edition\s*=\s*["'](\d{4})["']/m.exec(manifests)?.[1] ?? "2021"]
}

export const formatters: Readonly<Record<FormatterName, Preset>> = {
  biome: {
    files: [`*.{${scripts},json,jsonc,css,graphql}`],
    commands: [{ command: ["biome", "format", "--stdin-file-path={file}"], npm: { name: "@biomejs/biome" } }],
    isSetUp: has("biome.json", "biome.jsonc"),
    startsBesideFile: true,
  },
  prettier: {
    files: [`*.{${scripts},json,jsonc,json5,css,scss,less,html,vue,md,mdx,yaml,yml,graphql}`],
    commands: [{ command: ["prettier", "--stdin-filepath", "{file}"], npm: { name: "prettier" } }],
    isSetUp: (folder) => hasPrettierFile(folder) || mentions(folder, "package.json", /"prettier"\s*:/),
  },
  ruff: {
    files: ["*.{py,pyi}"],
    commands: [{ command: ["ruff", "format", "--no-cache", "--force-exclude", "--stdin-filename", "{file}", "-"] }],
    isSetUp: (folder) => has("ruff.toml", ".ruff.toml")(folder) || mentions(folder, "pyproject.toml", /^\[tool\.ruff/m),
    inert: true,
  },
  gofmt: { files: ["*.go"], commands: [{ command: ["gofmt"] }], isSetUp: has("go.mod", "go.work"), inert: true },
  rustfmt: {
    files: ["*.rs"],
    commands: [{ command: ["rustfmt", "--emit", "stdout"] }],
    isSetUp: has("Cargo.toml", "rustfmt.toml", ".rustfmt.toml"),
    argumentsFor: rustEdition,
    startsBesideFile: true,
  },
}

/** TypeScript 5 and 6 have no language server of their own. */
const olderTypeScript: Command = {
  command: ["typescript-language-server", "--stdio"],
  npm: { name: "typescript-language-server" },
}

const typeScriptConfiguration = /^(?:[jt]sconfig.*|package)\.json$/

/** The first key is for TypeScript 7, and the others are for typescript-language-server. */
const typeScriptSettings = {
  // Otherwise the server downloads type packages for JavaScript projects.
  typescript: { disableAutomaticTypeAcquisition: true },
  disableAutomaticTypingAcquisition: true,
  // The syntax server answers from one file while the project loads, and tsserver's own watchers lag behind a commit.
  tsserver: { useSyntaxServer: "never", useClientFileWatcher: true },
}

export const servers: Readonly<Record<ServerName, Preset>> = {
  typescript: {
    files: [`*.{${scripts}}`],
    commands: [
      { command: ["tsgo", "--lsp", "--stdio"], npm: { name: "@typescript/native-preview" } },
      { command: ["tsc", "--lsp", "--stdio"], npm: { name: "typescript", sinceMajor: 7 } },
      olderTypeScript,
    ],
    isSetUp: has("tsconfig.json", "jsconfig.json"),
    configuration: typeScriptConfiguration,
    settings: typeScriptSettings,
  },
  "typescript-language-server": {
    files: [`*.{${scripts}}`],
    commands: [olderTypeScript],
    // "auto" reaches it through the preset above.
    isSetUp: () => false,
    configuration: typeScriptConfiguration,
    settings: typeScriptSettings,
  },
  pyright: {
    files: ["*.{py,pyi}"],
    commands: [{ command: ["pyright-langserver", "--stdio"], npm: { name: "pyright" } }],
    isSetUp: has("pyrightconfig.json", "pyproject.toml", "setup.py", "requirements.txt"),
    configuration: /^(?:pyrightconfig\.json|pyproject\.toml)$/,
  },
  gopls: {
    files: ["*.go"],
    commands: [{ command: ["gopls"] }],
    isSetUp: has("go.mod", "go.work"),
    configuration: /^go\.(?:mod|work)$/,
    // Otherwise it checks the packages that depend on a file a second later, and is silent in between.
    settings: { diagnosticsDelay: "0s", verboseWorkDoneProgress: true },
  },
  "rust-analyzer": { files: ["*.rs"], commands: [{ command: ["rust-analyzer"] }], isSetUp: has("Cargo.toml") },
  clangd: {
    files: ["*.{c,h,cc,cpp,cxx,hh,hpp}"],
    fragments: ["*.{inc,inl,ipp,tpp,tcc,def,hxx}"],
    // Indexing would write into the workspace, and errors do not need it. Headers are otherwise read from the disk,
    // so the state before a change would have its errors too.
    commands: [{ command: ["clangd", "--background-index=false", "--use-dirty-headers"] }],
    isSetUp: has("compile_commands.json", "build/compile_commands.json", "compile_flags.txt", ".clangd"),
    configuration: /^(?:compile_commands\.json|compile_flags\.txt|\.clangd)$/,
  },
}
