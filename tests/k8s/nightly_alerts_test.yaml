rule_files: [nightly.rules.yaml]
evaluation_interval: 5m
tests:
  - interval: 5m
    input_series:
      - series: lanesim_nightly_last_success_timestamp_seconds{job="lanesim-reports"}
        values: 0x360
    alert_rule_test:
      - {alertname: LanesimNightMissed, eval_time: 27h}
      - alertname: LanesimNightMissed
        eval_time: 29h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: There is no meta report from last night. Look at the last Job of lanesim-nightly.

  - interval: 5m
    input_series: []
    alert_rule_test:
      - alertname: LanesimNightMissed
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, job: lanesim-reports}
            exp_annotations:
              summary: There is no meta report from last night. Look at the last Job of lanesim-nightly.
