"""The rules: pure functions over frozen values. Codes such as R6 refer to docs/rules.md."""
