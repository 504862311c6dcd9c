import js from "@eslint/js";
import globals from "globals";

// The page must run on televisions with Chromium 68. Parsing it as ES2018 catches newer syntax,
// and tsconfig.json catches newer built-in methods. This list has newer methods of the DOM.
const TOO_NEW = [
  "replaceChildren",
  "ariaCurrent",
  "randomUUID",
  "requestSubmit",
  "toggleAttribute",
];
const MAKES_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
// Babel finds a mark only if its text is written out, and it is not inside another.
const MARK = "CallExpression[callee.name=/^(_|plural|meaning)$/]";
const TEXT = ":matches(Literal, BinaryExpression)";
const BAD_MARKS = {
  [`${MARK} ${MARK}`]: "Babel does not find a mark inside another.",
  [`${MARK} > :first-child.arguments:not(${TEXT})`]: "Write the text out, in quotes.",
  [`${MARK}[callee.name!="_"] > :nth-child(2).arguments:not(${TEXT})`]: "Write the text out.",
  [`${MARK}:not(:function *)`]: "This would stay in English. Put it in a function.",
};

export default [
  {
    files: ["farkle_pi/web/static/**/*.js"],
    languageOptions: { ecmaVersion: 2018, sourceType: "module", globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", "structuredClone", "queueMicrotask"],
      "no-restricted-syntax": [
        "error",
        ...Object.entries(BAD_MARKS).map(([selector, message]) => ({ selector, message })),
      ],
      "no-restricted-properties": [
        "error",
        ...TOO_NEW.map((property) => ({ property, message: "Chromium 68 does not have it." })),
        ...MAKES_MARKUP.map((property) => ({ property, message: "A name must stay text." })),
      ],
    },
  },
];
