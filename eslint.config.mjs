import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["book/", "build/", "downloads/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tangle/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    // Each folder is joined into one script. tsc checks the names that its files share.
    files: ["tangle/theme/{workbook,worker}/*.js"],
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
