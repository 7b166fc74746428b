// Copies the Preact release pinned in package.json into app/web/vendor. Run it with `npm run vendor`.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";

const SOURCE = new URL("../../../node_modules/preact/", import.meta.url);
const DESTINATION = new URL("../vendor/preact/", import.meta.url);
const MODULES = { "preact.js": "dist/preact.mjs", "hooks.js": "hooks/dist/hooks.mjs" };

const { version } = JSON.parse(await readFile(new URL("package.json", SOURCE), "utf8"));
await mkdir(DESTINATION, { recursive: true });
await copyFile(new URL("LICENSE", SOURCE), new URL("LICENSE", DESTINATION));
for (const [filename, sourcePath] of Object.entries(MODULES)) {
  // A bare specifier would need an import map, which is an inline script that the CSP forbids.
  const code = (await readFile(new URL(sourcePath, SOURCE), "utf8"))
    .replace('from"preact"', 'from"./preact.js"')
    .replace(/^\/\/# sourceMappingURL=.*\n?/m, "");
  await writeFile(new URL(filename, DESTINATION), `/*! Preact ${version}, MIT licence: see LICENSE */\n${code}`);
}
