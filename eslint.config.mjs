import js from "@eslint/js";

// TypeScript knows the globals of each place, and reports any name that is not defined.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
