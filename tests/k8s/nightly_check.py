"""Runs the nightly Job's pods as processes, and serves what they publish with nginx."""

import contextlib
import http.client
import json
import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

import yaml

from tests.e2e import harness
from tests.k8s import manifests, programs

JOB = manifests.find(manifests.NIGHTLY, "CronJob")["spec"]["jobTemplate"]["spec"]
(CONTAINER,) = JOB["template"]["spec"]["containers"]
FILES = manifests.find(manifests.NIGHTLY, "ConfigMap")["data"]
# Enough for several lots in each shard.
BUDGET = "--budget=2000000"


class NightlyCheck(unittest.TestCase):
    def setUp(self):
        self.root = harness.scratch_folder(self)
        self.root.chmod(0o755)
        for mount in CONTAINER["volumeMounts"]:
            self.path(mount["mountPath"]).mkdir()
        self.path("/scripts/shard.sh").write_text(FILES["shard.sh"])
        self.env = {each["name"]: each.get("value") for each in CONTAINER["env"]}
        self.ghosts = self.path(self.env["GHOSTS"])
        decks = json.loads(Path("examples/decks/early.json").read_text())["decks"]
        self.ghosts.write_text("".join(json.dumps(deck) + "\n" for deck in decks))
        self.site = self.path("/reports/site")
        self.args = [BUDGET if arg.startswith("--budget") else arg for arg in CONTAINER["args"]]

    def path(self, in_pod):
        return self.root / in_pod.lstrip("/")

    def start_pod(self, job, index):
        def here(word):
            return str(self.path(word)) if word.startswith("/") else word

        env = {**self.env, "JOB_NAME": job, "JOB_COMPLETION_INDEX": str(index)}
        pod = subprocess.Popen(
            [*map(here, CONTAINER["command"]), *self.args],
            env={
                **{name: here(value) for name, value in env.items()},
                "PATH": f"{Path(harness.LANESIM).parent}:/usr/bin",
            },
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.addCleanup(self.kill, pod)
        return pod

    def kill(self, pod):
        if pod.poll() is None:
            os.killpg(pod.pid, signal.SIGKILL)
        pod.wait()

    def finish(self, *pods):
        for pod in pods:
            self.assertEqual(pod.wait(3 * harness.PATIENCE_SECONDS), 0)

    def run_night(self, job):
        self.finish(*[self.start_pod(job, index) for index in range(JOB["completions"])])

    def age_the_latest(self, name):
        (self.site / "latest").resolve().rename(self.site / name)
        (self.site / "latest").unlink()
        (self.site / "latest").symlink_to(name)

    def test_the_job_has_a_pod_for_each_shard(self):
        self.assertEqual(JOB["completionMode"], "Indexed")
        self.assertEqual(JOB["completions"], int(self.env["SHARDS"]))

    def test_a_night_survives_a_killed_pod_a_doubled_one_and_new_ghosts(self):
        whole = self.root / "whole"
        done = harness.run("meta", "--decks", str(self.ghosts), "--out", str(whole), *self.args)
        self.assertEqual(done.returncode, 0, done.stderr)

        parts = self.path("/reports/work/night/parts")
        doomed = self.start_pod("night", 0)
        harness.wait_until(parts.exists)
        self.kill(doomed)
        self.assertEqual(list(parts.glob("part-*")), [])
        self.ghosts.write_text("")
        last = JOB["completions"] - 1
        mergers = [self.start_pod("night", last) for _ in range(2)]
        self.finish(*[self.start_pod("night", index) for index in range(1, last)])
        self.assertFalse((self.site / "latest").exists())

        self.finish(self.start_pod("night", 0), *mergers)
        self.assertEqual(
            (self.site / "latest/report.json").read_bytes(), (whole / "report.json").read_bytes()
        )

    def test_nights_are_compared_kept_pruned_and_served(self):
        self.args = ["--budget=100000"]
        self.env["KEEP_REPORTS"] = "2"
        self.run_night("first")
        self.age_the_latest("2020-01-02T1800Z")
        (self.site / "2020-01-01T1800Z").mkdir()
        self.run_night("second")
        tonight = (self.site / "latest").resolve().name
        self.assertCountEqual(
            os.listdir(self.site), ["2020-01-02T1800Z", tonight, "latest", "metrics.txt"]
        )

        get = self.serve()
        self.assertEqual(get("/")[:2], (302, "/latest/"))
        self.assertIn("MetaReport", get("/latest/")[2])
        self.assertIn("movement", json.loads(get("/latest/report.json")[2]))
        self.assertIn("2020-01-02T1800Z/", get("/all/")[2])
        web = manifests.find(manifests.NIGHTLY, "Deployment")["spec"]["template"]["spec"]
        self.assertEqual(get(web["containers"][0]["readinessProbe"]["httpGet"]["path"])[0], 204)
        (endpoint,) = manifests.find(manifests.NIGHTLY, "PodMonitor")["spec"]["podMetricsEndpoints"]
        metrics = get(endpoint["path"])[2]
        programs.run("promtool", "check", "metrics", stdin=metrics)
        self.assertRegex(metrics, r"\nlanesim_nightly_last_success_timestamp_seconds \d{10}\n")
        self.assertRegex(metrics, r"\nlanesim_nightly_duration_seconds \d+\n")

    def serve(self):
        (port,) = programs.free_ports(1)
        site = FILES["nginx.conf"].replace("8080", f"127.0.0.1:{port}")
        site = site.replace(" /reports", f" {self.root}/reports")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {self.root}/{kind};" for kind in kinds)
        config, log = self.root / "nginx.conf", self.root / "nginx.log"
        config.write_text(
            f"daemon off; master_process off; pid {self.root}/pid; events {{}}\n"
            f"http {{ access_log off; {temporary}\n{site} }}"
        )
        command = ["/usr/sbin/nginx", "-e", "stderr", "-c", config]
        self.enterContext(programs.daemon(command, log, (self.root / "pid").exists))

        def get(path):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            with contextlib.closing(connection):
                connection.request("GET", path)
                answer = connection.getresponse()
                return answer.status, answer.getheader("Location"), answer.read().decode()

        return get

    def test_the_alert_passes_its_unit_tests(self):
        rules = manifests.find(manifests.NIGHTLY, "PrometheusRule")["spec"]
        (self.root / "nightly.rules.yaml").write_text(yaml.safe_dump(rules))
        tests = shutil.copy(Path(__file__).with_name("nightly_alerts_test.yaml"), self.root)
        self.assertIn("SUCCESS", programs.run("promtool", "test", "rules", tests, cwd=self.root))
