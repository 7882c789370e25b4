import js from "@eslint/js";
import globals from "globals";

const markupIsRefused = "Users' text must stay text: build elements, and set textContent.";
const isTooNew = "The tests run this code on Debian 12's Node.js 18, which lacks it.";

export default [
  { ignores: ["**/build/", "**/vendor/"] },
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: markupIsRefused })),
        ...["toSorted", "toReversed", "toSpliced", "with"].map((property) => ({ property, message: isTooNew })),
      ],
    },
  },
  // Pages are *.js. Programs for Node.js are *.mjs, and hand functions to the browser that they drive.
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
