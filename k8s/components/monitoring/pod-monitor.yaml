apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: lanesim
spec:
  # Gives job="lanesim", which the alerts and the dashboard select.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: lanesim
      app.kubernetes.io/component: server
  podMetricsEndpoints:
    - port: metrics
      interval: 15s
