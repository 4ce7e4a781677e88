# Copy this to .github/workflows/rulesets.yml. For OWNER/unorules@REF, put the repository that has
# unorules, and a tag or commit of it.
name: Rulesets

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/unorules@REF
        with:
          strict: true
