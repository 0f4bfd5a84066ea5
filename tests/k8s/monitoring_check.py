"""Tests the alerts with promtool, and all queries on a real Prometheus that scrapes a server."""

import json
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import urllib.parse
from pathlib import Path

import grpc
import yaml

from tests.e2e import harness
from tests.k8s import manifests, programs
from tests.k8s.pod import Pod

ALERT_TESTS = Path(__file__).with_name("alerts_test.yaml")
SELECTOR = r"\w+\{[^}]*\}"
# The operator adds these to every series.
TARGET_LABELS = {"namespace": "lanesim", "pod": "lanesim-0"}
GRAFANA_VARIABLES = {"$namespace": "lanesim", "$pod": ".*", "$__rate_interval": "1m"}


def rules():
    groups = manifests.find(manifests.PRODUCTION, "PrometheusRule")["spec"]["groups"]
    return [rule for group in groups for rule in group["rules"]]


def dashboard_queries():
    config_map = manifests.find(manifests.PRODUCTION, "ConfigMap")
    dashboard = json.loads(config_map["data"]["lanesim.json"])
    queries = [t["expr"] for panel in dashboard["panels"] for t in panel.get("targets", [])]
    for variable in dashboard["templating"]["list"]:
        if variable["type"] == "query":
            series, label = re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]).groups()
            queries.append(f'{series[:-1]}, {label}!=""}}')
    return [re.sub(r"\$\w+", lambda name: GRAFANA_VARIABLES[name[0]], each) for each in queries]


def selectors():
    """Those of all alerts and panels, with one for each alternative in a pattern."""
    found = set()
    for query in [*dashboard_queries(), *(rule["expr"] for rule in rules())]:
        for selector in re.findall(SELECTOR, query):
            found.add(selector)
            for pattern in re.findall(r'=~"([^"]*)"', selector):
                found.update(selector.replace(pattern, each) for each in pattern.split("|"))
    return sorted(found)


class AlertCheck(unittest.TestCase):
    def test_the_alerts_pass_their_unit_tests(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        alerts = manifests.K8S / "components/monitoring/alerts.yaml"
        # As that file tells the user of a plain Prometheus to.
        plain = subprocess.check_output(["sed", "1,/^spec:/d", alerts])
        (folder / "lanesim.rules.yaml").write_bytes(plain)
        shutil.copy(ALERT_TESTS, folder)
        self.assertIn(
            "SUCCESS", programs.run("promtool", "test", "rules", ALERT_TESTS.name, cwd=folder)
        )

    def test_every_alert_is_tested_firing_and_not(self):
        tests = yaml.safe_load(ALERT_TESTS.read_text())["tests"]
        self.assertEqual(
            {
                (case["alertname"], "exp_alerts" in case)
                for t in tests
                for case in t["alert_rule_test"]
            },
            {(rule["alert"], firing) for rule in rules() for firing in (False, True)},
        )


class ScrapeCheck(harness.RpcTest):
    def start_prometheus(self, pod):
        """It scrapes what the PodMonitor names."""
        monitor = manifests.find(manifests.PRODUCTION, "PodMonitor")["spec"]
        (endpoint,) = monitor["podMetricsEndpoints"]
        labels = manifests.pod_template(manifests.PRODUCTION)["metadata"]["labels"]
        job = {
            "job_name": labels[monitor["jobLabel"]],
            "scrape_interval": "500ms",
            "static_configs": [
                {"targets": [pod.address(endpoint["port"])], "labels": TARGET_LABELS}
            ],
        }
        config, log = pod.folder / "prometheus.yaml", pod.folder / "prometheus.log"
        config.write_text(yaml.safe_dump({"scrape_configs": [job]}))
        self.address = f"127.0.0.1:{programs.free_ports(1)[0]}"
        command = [
            "prometheus",
            f"--config.file={config}",
            f"--storage.tsdb.path={pod.folder}/series",
            f"--web.listen-address={self.address}",
        ]
        self.enterContext(
            programs.daemon(command, log, lambda: "Server is ready" in log.read_text())
        )

    def values(self, query):
        path = "/api/v1/query?" + urllib.parse.urlencode({"query": query})
        answer = json.loads(programs.http_get(self.address, path)[2])
        self.assertEqual(answer["status"], "success", answer)
        samples = (series["value"][1] for series in answer["data"]["result"])
        return [float(sample) for sample in samples if sample != "NaN"]

    def test_every_query_finds_data(self):
        pod = Pod(self, manifests.PRODUCTION)
        self.start_prometheus(pod)

        def traffic_shows():
            time.sleep(0.2)
            for count in (1, 2000):
                request = harness.request(matchups=[{"count": count}])
                pod.stub.BatchSimulate(request, timeout=harness.TIMEOUT_SECONDS)
            return len(self.values('rate(lanesim_call_seconds_count{tier!="moved"}[1m]) > 0')) == 2

        harness.wait_until(traffic_shows)
        self.assertEqual(self.values("lanesim_no_such_metric"), [])
        for query in dashboard_queries():
            with self.subTest(query):
                self.assertTrue(self.values(query))
        # A healthy server gives an alert's whole expression no data, so ask for its parts.
        for rule in rules():
            with self.subTest(rule["alert"]):
                rest = re.sub(rf"{SELECTOR}|by \(.*?\)|\w+ ?\(|\[\w+\]", "", rule["expr"])
                self.assertLessEqual(
                    set(re.findall(r"[a-z_]+", rest)),
                    {"and", "or", "sum", "min", "max", "count"},
                    "a metric lacks its job",
                )
        for selector in selectors():
            self.assertTrue(self.values(selector), selector)

    def test_the_codes_that_are_selected_are_ones_that_the_server_counts(self):
        """Every code has a series from the start, so finding one proves nothing."""
        pod = Pod(self, "base")
        self.start_prometheus(pod)

        def a_missed_deadline_shows():
            with self.refused(grpc.StatusCode.DEADLINE_EXCEEDED):
                pod.stub.BatchSimulate(harness.endless_request(), timeout=0.3)
            return self.values(
                'rate(grpc_server_handled_total{grpc_code="DeadlineExceeded"}[1m]) > 0'
            )

        harness.wait_until(a_missed_deadline_shows)
        with_codes = [selector for selector in selectors() if "grpc_code" in selector]
        self.assertTrue(with_codes)
        for selector in with_codes:
            self.assertTrue(self.values(f"{selector} > 0"), selector)
        (failing,) = [rule for rule in rules() if rule["alert"] == "LanesimCallsFailing"]
        self.assertTrue(self.values(failing["expr"]))
