baseline:
  image: "python:<<python>>"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the merge base
  script:
    # Install what the tests need here.
<<install>>
    - pytest-baseline ci gitlab
  artifacts:
    when: always
    paths:
      - .baseline/ci/verdict.md
    reports:
      junit: .baseline/ci/junit.xml
      codequality: .baseline/ci/code-quality.json
