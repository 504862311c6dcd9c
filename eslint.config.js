import js from "@eslint/js";
import globals from "globals";

const MAKES_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  {
    ignores: [
      "**/*",
      "!farkle_pi/",
      "!farkle_pi/web/",
      "!farkle_pi/web/static/",
      "!farkle_pi/web/static/**",
    ],
  },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MAKES_MARKUP.map((property) => ({ property, message: "A name must stay text." })),
      ],
    },
  },
];
