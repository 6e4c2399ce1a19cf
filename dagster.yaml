# For a plain `dagster dev`. `stepshot ui` keeps an instance for each corpus, configured from settings.toml.
telemetry:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 1
run_queue:
  dequeue_interval_seconds: 1
python_logs:
  python_log_level: WARNING
run_launcher:
  module: pipelines.resident
  class: ResidentLauncher
  config:
    workers: 1
