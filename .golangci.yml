version: "2"

run:
  build-tags: [nowayland, novulkan]

linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    errorlint:
      asserts: false
  exclusions:
    rules:
      - path: example_test\.go # an example defers Close as a user would
        linters: [errcheck]
        source: 'defer \w+\.Close\(\)'
      - path: internal/ # its methods satisfy interfaces that say what they do
        linters: [revive]
        text: exported method
      - linters: [revive] # "for yield(x) {}" is how a coroutine loops
        text: empty-block

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
