// Compiles the server's JSON Schemas into the ambient namespaces `Http` and `Socket`, for `tsc`.
import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const OUTPUT_DIRECTORY = "node_modules/.cache/viva";
const OPTIONS = { additionalProperties: false, bannerComment: "", format: false, ignoreMinAndMaxItems: true };

const python = process.env.VIVA_TEST_PYTHON ?? ".venv/bin/python";
const schemas = JSON.parse(execFileSync(python, ["-m", "app.web.tools.export_schemas"], { encoding: "utf8" }));
await mkdir(OUTPUT_DIRECTORY, { recursive: true });
for (const [namespace, schema] of Object.entries(schemas)) {
  const declarations = await compile(schema, "Root", OPTIONS);
  await writeFile(`${OUTPUT_DIRECTORY}/${namespace}.d.ts`, `declare namespace ${namespace} {\n${declarations}}\n`);
}
