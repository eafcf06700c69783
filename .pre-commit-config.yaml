# The hooks go through tox, so that they use the same tools and versions as CI.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff
        entry: tox run -q -e lint
        language: python
        additional_dependencies: [tox]
        types_or: [python, toml]
        pass_filenames: false
      - id: types
        name: mypy
        entry: tox run -q -e types
        language: python
        additional_dependencies: [tox]
        files: ^linter/
        pass_filenames: false
      - id: docs
        name: regenerate the rule reference
        entry: tox run -q -e docs
        language: python
        additional_dependencies: [tox]
        files: ^rules/
        pass_filenames: false
