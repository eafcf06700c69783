# Add to .gitlab-ci.yml, and set CLAIMLINT_SOURCE to git+URL@COMMIT of claimlint's repository.
claimlint:
  image: python:3.13
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - pip install --quiet "$CLAIMLINT_SOURCE"
    - >-
      claimlint check --format gitlab --output gl-code-quality-report.json
      --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --config-from "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      --allow-settled --baseline claimlint-baseline.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
