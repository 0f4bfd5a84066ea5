# The nightly meta report. Name your own image in an overlay, as
# ../overlays/production does.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - cron-job.yaml
  # Needs Prometheus Operator.
  - monitoring.yaml
  - network-policy.yaml
  - volumes.yaml
  - web.yaml
configMapGenerator:
  - name: lanesim-nightly
    files:
      - nginx.conf
      - shard.sh
      - web.sh
labels:
  - pairs:
      app.kubernetes.io/name: lanesim
    includeSelectors: false
