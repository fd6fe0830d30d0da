import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The phone's page is a bundle of its own, so that the pairing listener has none of the window's files to serve.
export default defineConfig({
  root: "src/phone",
  publicDir: false,
  plugins: [react(), tailwind()],
  build: {
    outDir: "../../dist/phone",
    emptyOutDir: true,
    // The content security policy forbids data: addresses.
    assetsInlineLimit: 0,
  },
});
