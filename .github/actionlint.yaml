# dist writes this workflow, and refuses to run if it has been edited.
paths:
  .github/workflows/release.yml:
    ignore:
      - "SC2086:info:"
      - "SC2129:style:"
