"""Holds the manifests against a real kube-apiserver, with no node behind it."""

import copy
import json
import secrets
import tempfile
import time
import unittest
from pathlib import Path

import yaml

from tests.k8s import manifests, programs


def kubeconfig(port, certificate, token):
    cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": str(certificate)}
    context = {"cluster": "check", "user": "check", "namespace": "lanesim"}
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "check", "cluster": cluster}],
        "users": [{"name": "check", "user": {"token": token}}],
        "contexts": [{"name": "check", "context": context}],
        "current-context": "check",
    }


def pod_of(variant, template=None):
    """Pod Security refuses pods. Of a Deployment it only warns."""
    template = copy.deepcopy(template or manifests.pod_template(variant))
    template["metadata"]["name"] = "lanesim"
    return {"apiVersion": "v1", "kind": "Pod", **template}


class ApiServerCheck(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        client_port, peer_port, port = programs.free_ports(3)
        cls.start_api_server(cls.start_etcd(client_port, peer_port), port)

        cls.kubectl("apply", "-f", manifests.K8S / manifests.PRODUCTION / "namespace.yaml")
        # A cluster's controllers would make it.
        cls.kubectl("create", "serviceaccount", "default")
        crds = Path(__file__).with_name("operator_crds.yaml")
        cls.kubectl("apply", "-f", crds)
        cls.kubectl("wait", "--for=condition=Established", "-f", crds)

    @classmethod
    def start_etcd(cls, client_port, peer_port):
        url, peer = f"http://127.0.0.1:{client_port}", f"http://127.0.0.1:{peer_port}"
        log = cls.folder / "etcd.log"
        command = [
            "etcd",
            f"--data-dir={cls.folder}/etcd",
            f"--listen-client-urls={url}",
            f"--advertise-client-urls={url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        ]
        cls.enterClassContext(
            programs.daemon(command, log, lambda: "ready to serve" in log.read_text())
        )
        return url

    @classmethod
    def start_api_server(cls, etcd_url, port):
        certificate, key = programs.make_certificate(cls.folder, "api")
        token = secrets.token_hex()
        (cls.folder / "tokens").write_text(f"{token},check,check,system:masters\n")
        (cls.folder / "kubeconfig").write_text(json.dumps(kubeconfig(port, certificate, token)))
        command = [
            "kube-apiserver",
            f"--etcd-servers={etcd_url}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={port}",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.0.0.0/24",
            f"--tls-cert-file={certificate}",
            f"--tls-private-key-file={key}",
            f"--token-auth-file={cls.folder}/tokens",
            "--authorization-mode=RBAC",
            "--service-account-issuer=check",
            f"--service-account-key-file={certificate}",
            f"--service-account-signing-key-file={key}",
        ]

        def ready():
            time.sleep(0.3)  # Each try costs a start of kubectl.
            try:
                return cls.kubectl("get", "--raw=/readyz") == "ok"
            except programs.Failure:
                return False

        cls.enterClassContext(programs.daemon(command, cls.folder / "api.log", ready))

    @classmethod
    def kubectl(cls, *args, stdin=""):
        own = [f"--kubeconfig={cls.folder}/kubeconfig", f"--cache-dir={cls.folder}/cache"]
        return programs.run("kubectl", *own, *args, stdin=stdin)

    def dry_run(self, *objects, namespace="lanesim"):
        flags = ["--dry-run=server", "--validate=strict", "--warnings-as-errors", "-n", namespace]
        return self.kubectl("apply", *flags, "-f", "-", stdin=yaml.safe_dump_all(objects))

    def test_every_variant_and_its_pod_is_accepted(self):
        for variant in manifests.VARIANTS:
            with self.subTest(variant):
                objects = [*manifests.render(variant), pod_of(variant)]
                self.assertEqual(self.dry_run(*objects).count("(server dry run)"), len(objects))

    def test_the_nightly_job_and_its_pods_are_accepted(self):
        nightly = manifests.NIGHTLY
        job = manifests.find(nightly, "CronJob")["spec"]["jobTemplate"]["spec"]["template"]
        objects = [*manifests.render(nightly), pod_of(nightly), pod_of(nightly, job)]
        self.assertEqual(self.dry_run(*objects).count("(server dry run)"), len(objects))

    def test_two_jobs_of_one_name_differ_in_what_names_their_work(self):
        job = manifests.find(manifests.NIGHTLY, "CronJob")["spec"]["jobTemplate"]["spec"]
        (container,) = job["template"]["spec"]["containers"]
        (source,) = [each["valueFrom"] for each in container["env"] if each["name"] == "JOB_UID"]
        label = source["fieldRef"]["fieldPath"].split("'")[1]
        manifest = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "x"}, "spec": job}
        values = set()
        for _ in range(2):
            made = self.kubectl("create", "-o=json", "-f", "-", stdin=json.dumps(manifest))
            values.add(json.loads(made)["spec"]["template"]["metadata"]["labels"][label])
            self.kubectl("delete", "job", "x")
        self.assertEqual(len(values), 2)

    def test_the_chown_job_is_accepted_under_the_baseline_profile(self):
        self.kubectl("create", "namespace", "baseline")
        levels = [f"pod-security.kubernetes.io/{mode}=baseline" for mode in ("enforce", "warn")]
        self.kubectl("label", "namespace", "baseline", *levels)
        job = manifests.chown_job()
        self.assertIn("(server dry run)", self.dry_run(job, namespace="baseline"))

    def test_a_pod_outside_the_restricted_profile_is_refused(self):
        pod = pod_of("base")
        del pod["spec"]["containers"][0]["securityContext"]["capabilities"]
        with self.assertRaisesRegex(
            programs.Failure, 'forbidden: violates PodSecurity "restricted'
        ):
            self.dry_run(pod)

    def test_a_misspelt_field_is_refused(self):
        for kind in ("Deployment", "PodMonitor"):
            manifest = copy.deepcopy(manifests.find(manifests.PRODUCTION, kind))
            manifest["spec"]["selecter"] = {}
            with self.subTest(kind), self.assertRaisesRegex(programs.Failure, "unknown field"):
                self.dry_run(manifest)
