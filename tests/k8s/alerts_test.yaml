# promtool's tests of k8s/components/monitoring/alerts.yaml, with a sample a minute.
# Each alert is silent at first, and then fires for the namespace "bad" alone.
rule_files: [lanesim.rules.yaml]
tests:
  # One server that is left is enough.
  - interval: 1m
    input_series:
      - series: up{job="lanesim", namespace="bad", pod="a"}
        values: 1 0x9
      - series: up{job="lanesim", namespace="good", pod="a"}
        values: 0x9
      - series: up{job="lanesim", namespace="good", pod="b"}
        values: 1x9
    alert_rule_test:
      - {alertname: LanesimDown, eval_time: 2m}
      - alertname: LanesimDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: No server answers its scrape. Look at the pods' events and logs.

  # With no pod left, there is no namespace to name.
  - interval: 1m
    input_series:
      - series: up{job="lanesim", namespace="bad"}
        values: 1 stale
    alert_rule_test:
      - {alertname: LanesimDown, eval_time: 2m}
      - alertname: LanesimDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, job: lanesim}
            exp_annotations:
              summary: No server answers its scrape. Look at the pods' events and logs.

  # One restart is not yet a pattern.
  - interval: 1m
    input_series:
      - series: process_start_time_seconds{job="lanesim", namespace="bad", pod="a"}
        values: 1 1 2 2 3 3
      - series: process_start_time_seconds{job="lanesim", namespace="good", pod="a"}
        values: 1 1 2 2 2 2
    alert_rule_test:
      - {alertname: LanesimRestarting, eval_time: 3m}
      - alertname: LanesimRestarting
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad, pod: a}
            exp_annotations:
              summary: A server keeps restarting. If it was OOMKilled, lower --max-memory-bytes.

  # Callers' mistakes do not count, nor does a rare fault.
  - interval: 1m
    input_series:
      - series: grpc_server_handled_total{job="lanesim", namespace="bad", grpc_code="OK"}
        values: 0+98x30
      - series: grpc_server_handled_total{job="lanesim", namespace="bad", grpc_code="DeadlineExceeded"}
        values: 0+2x30
      - series: grpc_server_handled_total{job="lanesim", namespace="good", grpc_code="InvalidArgument"}
        values: 0+200x30
      - series: grpc_server_handled_total{job="lanesim", namespace="good", grpc_code="DeadlineExceeded"}
        values: 0+1x30
    alert_rule_test:
      - {alertname: LanesimCallsFailing, eval_time: 9m}
      - alertname: LanesimCallsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: Over 1% of calls pass their deadline unanswered. The server's log names them.

  # A few slow calls do not count, nor does a nearly idle service.
  - interval: 1m
    input_series:
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="bad", tier="live", le="0.005"}
        values: 0+980x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="bad", tier="live", le="0.01"}
        values: 0+1000x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="bad", tier="live", le="+Inf"}
        values: 0+1000x30
      - series: lanesim_call_seconds_count{job="lanesim", namespace="bad", tier="live"}
        values: 0+1000x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="good", tier="live", le="0.005"}
        values: 0+995x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="good", tier="live", le="0.01"}
        values: 0+1000x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="good", tier="live", le="+Inf"}
        values: 0+1000x30
      - series: lanesim_call_seconds_count{job="lanesim", namespace="good", tier="live"}
        values: 0+1000x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="idle", tier="live", le="0.005"}
        values: 0+0x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="idle", tier="live", le="0.01"}
        values: 0+10x30
      - series: lanesim_call_seconds_bucket{job="lanesim", namespace="idle", tier="live", le="+Inf"}
        values: 0+10x30
      - series: lanesim_call_seconds_count{job="lanesim", namespace="idle", tier="live"}
        values: 0+10x30
    alert_rule_test:
      - {alertname: LanesimLiveCallsSlow, eval_time: 9m}
      - alertname: LanesimLiveCallsSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: Live calls have a p99 over 5 ms. Look for a CPU limit or a crowded node.

  # A burst does not count, nor do batches.
  - interval: 1m
    input_series:
      - series: lanesim_refused_calls_total{job="lanesim", namespace="bad", tier="live"}
        values: 0+1x30
      - series: lanesim_refused_calls_total{job="lanesim", namespace="good", tier="live"}
        values: 0x5 50x20
      - series: lanesim_refused_calls_total{job="lanesim", namespace="good", tier="bulk"}
        values: 0+9x30
    alert_rule_test:
      - {alertname: LanesimLiveCallsRefused, eval_time: 4m}
      - alertname: LanesimLiveCallsRefused
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: Live calls are refused for lack of room. Add servers, or spread the calls.

  # Half an hour does not count.
  - interval: 1m
    input_series:
      - series: lanesim_refused_calls_total{job="lanesim", namespace="bad", tier="bulk"}
        values: 0+1x70
      - series: lanesim_refused_calls_total{job="lanesim", namespace="good", tier="bulk"}
        values: 0+1x30 30x40
    alert_rule_test:
      - {alertname: LanesimBulkCallsRefused, eval_time: 55m}
      - alertname: LanesimBulkCallsRefused
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: Batches have been refused for an hour. Raise maxReplicas, or send fewer at once.

  - interval: 1m
    input_series:
      - series: lanesim_reserved_bytes{job="lanesim", namespace="bad", pod="a"}
        values: 85x30
      - series: lanesim_reserved_bytes_limit{job="lanesim", namespace="bad", pod="a"}
        values: 100x30
      - series: lanesim_reserved_bytes{job="lanesim", namespace="good", pod="a"}
        values: 75x30
      - series: lanesim_reserved_bytes_limit{job="lanesim", namespace="good", pod="a"}
        values: 100x30
    alert_rule_test:
      - {alertname: LanesimMemoryReserved, eval_time: 14m}
      - alertname: LanesimMemoryReserved
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad, pod: a}
            exp_annotations:
              summary: Calls hold over 80% of --max-memory-bytes. Batches are refused from 87.5%.

  # One server is enough.
  - interval: 1m
    input_series:
      - series: lanesim_catalog_load_ok{job="lanesim", namespace="bad", pod="a"}
        values: 1 0x9
      - series: lanesim_catalog_load_ok{job="lanesim", namespace="bad", pod="b"}
        values: 1x9
      - series: lanesim_catalog_load_ok{job="lanesim", namespace="good", pod="a"}
        values: 1 0 1x9
    alert_rule_test:
      - {alertname: LanesimCatalogBad, eval_time: 2m}
      - alertname: LanesimCatalogBad
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: The catalog files are bad. The last good ones serve, but no new pod can start.

  # A roll-out that ends does not count.
  - interval: 1m
    input_series:
      - series: lanesim_catalog_info{job="lanesim", namespace="bad", pod="a", catalog_version="old"}
        values: 1x30
      - series: lanesim_catalog_info{job="lanesim", namespace="bad", pod="b", catalog_version="new"}
        values: 1x30
      - series: lanesim_catalog_info{job="lanesim", namespace="good", pod="a", catalog_version="new"}
        values: 1x30
      - series: lanesim_catalog_info{job="lanesim", namespace="good", pod="b", catalog_version="old"}
        values: 1x2 stale
      - series: lanesim_catalog_info{job="lanesim", namespace="good", pod="b", catalog_version="new"}
        values: _x3 1x27
    alert_rule_test:
      - {alertname: LanesimCatalogsDiffer, eval_time: 14m}
      - alertname: LanesimCatalogsDiffer
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: Servers disagree on the current catalog, so unpinned calls do too.

  - interval: 1m
    input_series:
      - series: lanesim_tls_load_ok{job="lanesim", namespace="bad", pod="a"}
        values: 1 0x9
      - series: lanesim_tls_load_ok{job="lanesim", namespace="good", pod="a"}
        values: 1 0 1x9
    alert_rule_test:
      - {alertname: LanesimTlsFilesBad, eval_time: 2m}
      - alertname: LanesimTlsFilesBad
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: The TLS files are bad. The last good ones serve, but no new pod can start.

  - interval: 1m
    input_series:
      - series: lanesim_callers_load_ok{job="lanesim", namespace="bad", pod="a"}
        values: 1 0x9
      - series: lanesim_callers_load_ok{job="lanesim", namespace="good", pod="a"}
        values: 1 0 1x9
    alert_rule_test:
      - {alertname: LanesimCallersFileBad, eval_time: 2m}
      - alertname: LanesimCallersFileBad
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: The file of callers is bad. The last good one applies, but no new pod can start.

  # Six days are left, and eight.
  - interval: 1m
    input_series:
      - series: lanesim_tls_certificate_expiry_timestamp_seconds{job="lanesim", namespace="bad"}
        values: 518400x30
      - series: lanesim_tls_certificate_expiry_timestamp_seconds{job="lanesim", namespace="good"}
        values: 691200x30
    alert_rule_test:
      - {alertname: LanesimCertificateExpiring, eval_time: 14m}
      - alertname: LanesimCertificateExpiring
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: A server's certificate has under a week left. Renew the Secret lanesim-tls.
