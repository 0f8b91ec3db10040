import { defineConfig } from "vite";

export default defineConfig({
  // The server may put the page under any prefix.
  base: "./",
  // The content security policy allows no data: URL.
  build: { assetsInlineLimit: 0, modulePreload: false },
});
