import js from "@eslint/js";
import globals from "globals";

const TEXT_STAYS_TEXT = "Names come from users' files: build elements, and set their text.";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", 300],
      "no-console": "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "html"].map((property) => ({
          property,
          message: TEXT_STAYS_TEXT,
        })),
      ],
    },
  },
];
