# For Prometheus Operator, and for Grafana's sidecar that loads dashboards.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - alerts.yaml
  - pod-monitor.yaml
configMapGenerator:
  - name: lanesim-dashboard
    files:
      - lanesim.json=dashboard.json
    options:
      disableNameSuffixHash: true
      labels:
        grafana_dashboard: "1"
