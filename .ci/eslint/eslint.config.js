// Holds static/ to ES modules that Safari on iOS 16.0 can run.
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

// Arrays have methods of the same names, so these count only on what is plainly an iterator.
const iteratorHelpers = Object.keys(esX.configs["flat/no-iterator-helpers"].rules)
  .filter((rule) => rule.includes("-prototype-"))
  .map((rule) => [rule, ["error", { aggressive: false }]]);

// Later methods that neither plugin can recognise without knowing an object's type.
const TOO_NEW = [
  "canParse", "checkVisibility", "difference", "hidePopover", "intersection", "isSubsetOf",
  "setHTMLUnsafe", "showPopover", "startViewTransition", "togglePopover", "union",
];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2022"],
  esX.configs["flat/restrict-to-es2022-intl-api"],
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, htmx: "readonly" } },
    settings: { browsers: ["ios_saf 16.0"], ignoreConditionalChecks: true, "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(iteratorHelpers),
      // Where that Safari differs from ES2022.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": [
        "error",
        ...[...TOO_NEW.map((property) => ({ property })), { object: "AbortSignal", property: "any" }]
          .map((method) => ({ ...method, message: "Safari on iOS 16.0 lacks it." })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "CallExpression > :function.callee",
          message: "A module has its own scope: it needs no IIFE.",
        },
        {
          selector: "AssignmentExpression[left.object.name=/^(window|globalThis|self)$/]",
          message: "Export it: files share no global.",
        },
      ],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      strict: "error",
    },
  },
];
