// Run from the top of the checkout, so that it reaches the page too.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/serve/page/vendor"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-implied-eval": "error", "no-eval": "error" } },
  {
    files: ["src/serve/page/*.js"],
    languageOptions: { globals: globals.browser },
    // A designer's text must stay text.
    rules: {
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
      "no-restricted-syntax": ["error", "Property[key.name=/^(dangerouslySetInnerHTML|outerHTML)$/]"],
    },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
