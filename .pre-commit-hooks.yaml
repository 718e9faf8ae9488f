- id: trueform-check
  name: trueform check
  description: Check JSON, YAML, TOML and front matter against your schemas, or a built-in format and its rules.
  entry: trueform check --skip-unknown
  language: python
  # A catalog or a mapping may claim a file of any name.
  types: [text]
  # The command uses all cores itself.
  require_serial: true
- id: trueform-fmt
  name: trueform fmt
  description: Write the records of JSON Lines files again, through the typed model.
  entry: trueform fmt --write --skip-unknown
  language: python
  files: (?i)\.(jsonl|ndjson)$
