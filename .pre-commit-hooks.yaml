- id: foreword
  name: foreword
  description: Report misspellings.
  entry: foreword check --filter
  language: python
  types: [text]
  require_serial: true
- id: foreword-fix
  name: foreword fix
  description: Apply the spelling fixes that are nearly certain.
  entry: foreword fix --write --filter
  language: python
  types: [text]
  require_serial: true
