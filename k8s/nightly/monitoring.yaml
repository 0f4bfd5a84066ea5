apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: lanesim-reports
spec:
  # Gives job="lanesim-reports", apart from the servers' job.
  jobLabel: app.kubernetes.io/instance
  selector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: reports
  podMetricsEndpoints:
    - port: metrics
      path: /metrics.txt
      interval: 60s
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: lanesim-nightly
spec:
  groups:
    - name: lanesim-nightly
      rules:
        # A day, and the four hours that the Job may take.
        - alert: LanesimNightMissed
          expr: |
            time() - max(lanesim_nightly_last_success_timestamp_seconds{job="lanesim-reports"}) > 28 * 3600
              or absent(lanesim_nightly_last_success_timestamp_seconds{job="lanesim-reports"})
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: There is no meta report from last night. Look at the last Job of lanesim-nightly.
