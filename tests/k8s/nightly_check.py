"""Runs the nightly Job's pods as processes, and serves what they publish with nginx."""

import json
import os
import re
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
WEB = manifests.pod_template(manifests.NIGHTLY)
(NGINX,) = WEB["spec"]["containers"]
PROBE = NGINX["readinessProbe"]["httpGet"]
(SCRAPE,) = manifests.find(manifests.NIGHTLY, "PodMonitor")["spec"]["podMetricsEndpoints"]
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
        # Only the tests of the search pay for it.
        self.exploits_flags = re.sub(r"--budget=\d+", "--budget=20000", self.env["EXPLOITS_FLAGS"])
        self.env["EXPLOITS_FLAGS"] = ""
        self.ghosts = self.path(self.env["GHOSTS"])
        decks = json.loads(Path("examples/decks/early.json").read_text())["decks"]
        self.ghosts.write_text("".join(json.dumps(deck) + "\n" for deck in decks))
        self.programs = Path(harness.LANESIM).parent
        self.user = None
        self.site = self.path("/reports/site")
        self.args = [BUDGET if arg.startswith("--budget") else arg for arg in CONTAINER["args"]]

    def path(self, in_pod):
        return self.root / in_pod.lstrip("/")

    def here(self, word):
        return str(self.path(word)) if word.startswith("/") else word

    def start_pod(self, job, index, stderr=None):
        env = {**self.env, "JOB_UID": job, "JOB_COMPLETION_INDEX": str(index)}
        pod = subprocess.Popen(
            [*map(self.here, CONTAINER["command"]), *self.args],
            env={
                **{name: self.here(value) for name, value in env.items()},
                "PATH": f"{self.programs}:/usr/bin",
            },
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            user=self.user,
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
            self.assertEqual(pod.wait(3 * harness.TIMEOUT_SECONDS), 0)

    def run_night(self, job):
        self.finish(*[self.start_pod(job, index) for index in range(JOB["completions"])])

    def latest(self):
        return json.loads((self.site / "latest/report.json").read_text())

    def age_the_latest(self, name):
        (self.site / "latest").resolve().rename(self.site / name)
        (self.site / "latest").unlink()
        (self.site / "latest").symlink_to(name)

    def test_the_job_has_a_pod_for_each_shard(self):
        self.assertEqual(JOB["completionMode"], "Indexed")
        self.assertEqual(JOB["completions"], int(self.env["SHARDS"]))

    def test_a_night_survives_a_killed_pod_a_doubled_one_and_new_ghosts(self):
        ghosts = shutil.copy(self.ghosts, self.root)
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
        whole = self.root / "whole"
        flags = ["--history", str(self.root / "none"), "--date", self.latest()["date"], *self.args]
        done = harness.run("meta", "--decks", ghosts, "--out", str(whole), *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(
            (self.site / "latest/report.json").read_bytes(), (whole / "report.json").read_bytes()
        )

    def test_a_job_that_follows_another_at_once_publishes_its_own_ghosts(self):
        self.args = ["--budget=10000"]
        for job, decks in (("first", 2), ("second", 3)):
            self.ghosts.write_text("boss\n" * decks)
            self.run_night(job)
            self.assertEqual(len(self.latest()["decks"]), decks)

    def test_the_kept_reports_are_the_history_and_a_damaged_one_fails_no_night(self):
        self.args = ["--budget=10000"]
        nights = []
        for job in ("first", "second", "third"):
            if job == "third":
                (self.site / "latest/report.json").write_text('{"format_version": 1, "sta')
            self.run_night(job)
            nights.append((self.site / "latest").resolve().name)
        history = self.latest()["history"]["reports"]
        self.assertEqual([each["folder"] for each in history], [nights[0], ""])
        self.assertEqual(self.latest()["movement"]["previous_date"], history[0]["date"])

    def test_the_date_is_that_of_the_jobs_start(self):
        self.args = ["--budget=10000"]
        self.finish(self.start_pod("night", 0))
        self.path("/reports/work/night/inputs/started").write_text("1577923199")
        self.run_night("night")
        self.assertEqual((self.site / "latest").resolve().name, "2020-01-01T2359Z")
        self.assertEqual(self.latest()["date"], "2020-01-01")

    def test_a_log_of_matches_is_used_and_a_bad_one_fails_no_night(self):
        self.args = ["--budget=10000"]
        deck = {"front": [{"unit": "boss"}]}
        match = {"deck_a": deck, "deck_b": deck, "seed": 1, "outcome": "OUTCOME_DRAW"}
        for job, log, count in (("good", json.dumps(match), "1"), ("bad", "{", None)):
            self.path(self.env["MATCHES"]).write_text(log)
            self.run_night(job)
            self.assertEqual(self.latest().get("matches", {}).get("matches"), count)

    def test_exploits_are_compared_and_a_failed_search_fails_no_night(self):
        self.args = ["--budget=10000"]
        self.env["EXPLOITS_FLAGS"] = self.exploits_flags
        self.run_night("first")
        self.run_night("second")
        exploits = self.latest()["exploits"]
        self.assertTrue(exploits["compared"])
        self.assertEqual({each["is_new"] for each in exploits["decks"]}, {False})
        self.assertTrue((self.site / "latest" / exploits["decks"][0]["replay"]["file"]).exists())

        unit = 'units { id: "boss" hp: 300 attack: 100 interval_ms: 800 }'
        self.path("/no_economy.txtpb").write_text(unit)
        self.env["CATALOG"] = "/no_economy.txtpb"
        self.ghosts.write_text("boss\nboss, boss\n")
        self.run_night("third")
        self.assertEqual(len(self.latest()["decks"]), 2)
        self.assertNotIn("exploits", self.latest())

    def test_the_search_gets_the_jobs_game_and_a_refused_one_fails_no_night(self):
        self.args = ["--budget=10000", "--set", "units.one_sin.hp=510", "--time-limit-ms=9000"]
        self.env["EXPLOITS_FLAGS"] = self.exploits_flags
        self.run_night("same")
        self.assertEqual(self.latest()["exploits"]["stamp"]["rules"]["time_limit_ms"], 9000)
        self.env["EXPLOITS_FLAGS"] += " --disable-synergies"
        self.path(self.env["MATCHES"]).write_text("{")
        self.run_night("other")
        self.assertNotIn("exploits", self.latest())

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as the pod's user")
    def test_volumes_that_fs_group_left_alone_fail_the_job_until_they_are_mended(self):
        self.args = ["--budget=10000"]
        self.user = JOB["template"]["spec"]["securityContext"]["runAsUser"]
        self.programs = self.root
        shutil.copy(harness.LANESIM, self.root)
        (rule,) = JOB["podFailurePolicy"]["rules"]

        def refusal():
            pod = self.start_pod("night", 0, stderr=subprocess.PIPE)
            _, message = pod.communicate(timeout=harness.TIMEOUT_SECONDS)
            self.assertEqual([pod.returncode], rule["onExitCodes"]["values"])
            return message.decode()

        self.ghosts.chmod(0o600)
        self.assertIn("the user 65532 may not write to", refusal())
        (chown,) = manifests.chown_job()["spec"]["template"]["spec"]["containers"]
        programs.run(*map(self.here, chown["command"]))
        self.assertIn("the user 65532 may not read", refusal())
        self.ghosts.chmod(0o644)
        self.run_night("night")
        self.assertTrue((self.site / "latest/report.json").exists())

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

        ports = self.serve()
        for host in programs.loopback_hosts():
            with self.subTest(host):
                self.check_pages(f"{host}:{ports['http']}")
                self.check_metrics(host, ports)

    def check_pages(self, address):
        status, headers, _ = programs.http_get(address, "/")
        self.assertEqual((status, headers["Location"]), (302, "/latest/"))
        self.assertIn("MetaReport", programs.http_get(address, "/latest/")[2])
        self.assertIn("movement", json.loads(programs.http_get(address, "/latest/report.json")[2]))
        self.assertIn("2020-01-02T1800Z/", programs.http_get(address, "/all/")[2])
        self.assertEqual(programs.http_get(address, PROBE["path"])[0], 204)

    def check_metrics(self, host, ports):
        address = f"{host}:{ports[SCRAPE['port']]}"
        _, headers, metrics = programs.http_get(address, SCRAPE["path"])
        self.assertEqual(headers["Content-Type"], "text/plain")
        programs.run("promtool", "check", "metrics", stdin=metrics)
        self.assertRegex(metrics, r"\nlanesim_nightly_last_success_timestamp_seconds \d{10}\n")
        self.assertRegex(metrics, r"\nlanesim_nightly_duration_seconds \d+\n")
        self.assertEqual(programs.http_get(address, "/latest/report.json")[0], 404)

    def test_nginx_opens_no_ipv6_socket_where_the_kernel_has_none(self):
        port = self.serve(kernel_has_ipv6=False)[PROBE["port"]]
        self.assertEqual(programs.http_get(f"127.0.0.1:{port}", PROBE["path"])[0], 204)
        with self.assertRaises(OSError):
            programs.http_get(f"[::1]:{port}", PROBE["path"])

    def serve(self, kernel_has_ipv6=True):
        """Runs the web pod's command on loopback. Returns the real number of each named port."""
        site = FILES["nginx.conf"].replace(" /reports", f" {self.root}/reports")
        ports = {}
        for port, free in zip(NGINX["ports"], programs.free_ports(2), strict=True):
            ports[port["name"]] = free
            site = site.replace(f" {port['containerPort']};", f" 127.0.0.1:{free};")
            site = site.replace(f" [::]:{port['containerPort']};", f" [::1]:{free};")
        for mount in NGINX["volumeMounts"]:
            self.path(mount["mountPath"]).mkdir(parents=True, exist_ok=True)
        self.path("/scripts/nginx.conf").write_text(site)
        if kernel_has_ipv6 and "[::1]" in programs.loopback_hosts():
            self.path("/proc/net").mkdir(parents=True)
            self.path("/proc/net/if_inet6").touch()

        # In place of the image's own main file.
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {self.root}/tmp/{kind};" for kind in kinds)
        config, pid = self.path("/etc/nginx/nginx.conf"), self.path("/tmp/nginx.pid")
        config.write_text(
            f"master_process off; pid {pid}; events {{}}\n"
            f"http {{ access_log off; default_type application/octet-stream; {temporary}\n"
            "include conf.d/*.conf; }"
        )
        script = re.sub(r"(?<=[ >])/(?=\w)", f"{self.root}/", FILES["web.sh"])
        script = script.replace("exec nginx", f"exec /usr/sbin/nginx -e stderr -c {config}")
        self.path("/scripts/web.sh").write_text(script)
        command = [*map(self.here, NGINX["command"])]
        self.enterContext(programs.daemon(command, self.root / "nginx.log", pid.exists))
        return ports

    def test_only_labelled_pods_get_the_reports_and_prometheus_only_its_port(self):
        policy = manifests.find(manifests.NIGHTLY, "NetworkPolicy")["spec"]
        selector = policy["podSelector"]["matchLabels"].items()
        self.assertLessEqual(selector, WEB["metadata"]["labels"].items())
        self.assertFalse(selector <= JOB["template"]["metadata"]["labels"].items())
        self.assertIn("Ingress", policy["policyTypes"])
        admitted = {
            port["port"]: [each["matchLabels"] for peer in rule["from"] for each in peer.values()]
            for rule in policy["ingress"]
            for port in rule["ports"]
        }
        (served,) = manifests.find(manifests.NIGHTLY, "Service")["spec"]["ports"]
        self.assertEqual(
            admitted,
            {
                served["targetPort"]: [{"lanesim-reports-client": "true"}] * 2,
                SCRAPE["port"]: [{"kubernetes.io/metadata.name": "monitoring"}],
            },
        )

    def test_the_alert_passes_its_unit_tests(self):
        rules = manifests.find(manifests.NIGHTLY, "PrometheusRule")["spec"]
        (self.root / "nightly.rules.yaml").write_text(yaml.safe_dump(rules))
        tests = shutil.copy(Path(__file__).with_name("nightly_alerts_test.yaml"), self.root)
        self.assertIn("SUCCESS", programs.run("promtool", "test", "rules", tests, cwd=self.root))
