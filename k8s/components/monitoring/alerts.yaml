# Everything under `spec` is also a rules file for a plain Prometheus:
#   sed '1,/^spec:/d' alerts.yaml > lanesim.rules.yaml
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: lanesim
spec:
  groups:
    - name: lanesim
      rules:
        - alert: LanesimDown
          expr: max by (namespace) (up{job="lanesim"}) == 0 or absent(up{job="lanesim"})
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: No server answers its scrape. Look at the pods' events and logs.

        - alert: LanesimRestarting
          expr: max by (namespace, pod) (changes(process_start_time_seconds{job="lanesim"}[30m])) >= 2
          labels: {severity: warning}
          annotations:
            summary: A server keeps restarting. If it was OOMKilled, lower --max-memory-bytes.

        # A server that is stuck or too slow shows as DeadlineExceeded. A busy one's
        # refusals have alerts of their own, and the other codes are the caller's doing.
        - alert: LanesimCallsFailing
          expr: |
            sum by (namespace) (rate(grpc_server_handled_total{job="lanesim", grpc_code="DeadlineExceeded"}[5m]))
              / sum by (namespace) (rate(grpc_server_handled_total{job="lanesim"}[5m])) > 0.01
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: Over 1% of calls pass their deadline unanswered. The server's log names them.

        # Under a call a second, a 99th percentile is one or two calls.
        - alert: LanesimLiveCallsSlow
          expr: |
            histogram_quantile(0.99, sum by (namespace, le) (rate(lanesim_call_seconds_bucket{job="lanesim", tier="live"}[5m]))) > 0.005
              and sum by (namespace) (rate(lanesim_call_seconds_count{job="lanesim", tier="live"}[5m])) > 1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Live calls have a p99 over 5 ms. Look for a CPU limit or a crowded node.

        - alert: LanesimLiveCallsRefused
          expr: sum by (namespace) (rate(lanesim_refused_calls_total{job="lanesim", tier=~"live|moved"}[2m])) > 0
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Live calls are refused for lack of room. Add servers, or spread the calls.

        # Batches wait and retry, so only a long shortage needs a person.
        - alert: LanesimBulkCallsRefused
          expr: sum by (namespace) (rate(lanesim_refused_calls_total{job="lanesim", tier="bulk"}[5m])) > 0
          for: 1h
          labels: {severity: warning}
          annotations:
            summary: Batches have been refused for an hour. Raise maxReplicas, or send fewer at once.

        - alert: LanesimMemoryReserved
          expr: max by (namespace, pod) (lanesim_reserved_bytes{job="lanesim"} / lanesim_reserved_bytes_limit{job="lanesim"}) > 0.8
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Calls hold over 80% of --max-memory-bytes. Batches are refused from 87.5%.

        - alert: LanesimCatalogBad
          expr: min by (namespace) (lanesim_catalog_load_ok{job="lanesim"}) == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: The catalog files are bad. The last good ones serve, but no new pod can start.

        - alert: LanesimCatalogsDiffer
          expr: count by (namespace) (count by (namespace, catalog_version) (lanesim_catalog_info{job="lanesim"})) > 1 or count by (namespace) (count by (namespace, economy_version) (lanesim_economy_info{job="lanesim"})) > 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Servers disagree on the current catalog, so unpinned calls do too.

        - alert: LanesimCallersFileBad
          expr: min by (namespace) (lanesim_callers_load_ok{job="lanesim"}) == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: The file of callers is bad. The last good one applies, but no new pod can start.

        - alert: LanesimTlsFilesBad
          expr: min by (namespace) (lanesim_tls_load_ok{job="lanesim"}) == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: The TLS files are bad. The last good ones serve, but no new pod can start.

        - alert: LanesimCertificateExpiring
          expr: min by (namespace) (lanesim_tls_certificate_expiry_timestamp_seconds{job="lanesim"}) - time() < 7 * 86400
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: A server's certificate has under a week left. Renew the Secret lanesim-tls.
