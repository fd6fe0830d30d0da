// Bundles the test pages that are built on real widget libraries, into the folder given as the argument.
import { build } from "esbuild";

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["mui.tsx", "pickers.tsx", "editor.ts", "components.ts"],
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  jsx: "automatic",
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "error",
});
