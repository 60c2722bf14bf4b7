// `make lint` runs ESLint with the packages of tests/web/package.json.
"use strict";
const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
    configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: { curly: "error", eqeqeq: "error", "prefer-const": "error", semi: "error" },
    },
    // A page's script leaves its global names for the others.
    { files: ["build_rules/web/*.js", "engine/**/*.js"], languageOptions: { sourceType: "script" },
      rules: { "no-unused-vars": ["error", { vars: "local" }] } },
    // The rest run in Node, though a test hands some of its functions to the page.
    { files: ["tests/**/*.js", "build_rules/*.js", "*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
