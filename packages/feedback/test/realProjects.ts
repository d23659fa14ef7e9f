/** The files that give a folder a real language server. */
const tsconfig = { "tsconfig.json": '{ "compilerOptions": { "types": [], "lib": ["es2020"], "skipLibCheck": true } }' }

export const typeScripts = {
  "TypeScript 7": { ...tsconfig, "node_modules/typescript": { package: "typescript" } },
  "TypeScript 5": {
    ...tsconfig,
    "node_modules/typescript": { package: "typescript-5" },
    "node_modules/typescript-language-server": { package: "typescript-language-server" },
  },
}

export const pyright = { "pyrightconfig.json": "{}", "node_modules/pyright": { package: "pyright" } }
