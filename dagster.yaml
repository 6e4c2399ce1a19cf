# For a plain `dagster dev`. `stepshot ui` keeps an instance for each corpus, configured from settings.toml.
telemetry:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 1
