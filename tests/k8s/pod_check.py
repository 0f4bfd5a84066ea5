"""Starts the program as each manifest would, and checks that the manifests agree."""

import grpc
from lanesim.v1 import battle_service_pb2

from tests.e2e import harness
from tests.k8s import manifests, programs
from tests.k8s.pod import CATALOG, Pod, project


def get_catalog(stub):
    request = battle_service_pb2.GetCatalogRequest()
    return stub.GetCatalog(request, timeout=harness.TIMEOUT_SECONDS)


class PodCheck(harness.RpcTest):
    def test_every_variant_answers_its_probes_and_its_services(self):
        for variant in manifests.VARIANTS:
            with self.subTest(variant):
                pod = Pod(self, variant)
                self.assertTrue(pod.passes("readinessProbe"))
                self.assertTrue(pod.passes("livenessProbe"))
                self.assertTrue(get_catalog(pod.stub).catalog_version)
                for service in manifests.find_all(variant, "Service"):
                    (port,) = service["spec"]["ports"]
                    self.assertEqual(pod.address(port["targetPort"]), pod.address("grpc"))
                    # A headless Service maps no ports.
                    self.assertEqual(pod.addresses[port["port"]], pod.address("grpc"))
                rules = manifests.find(variant, "NetworkPolicy")["spec"]["ingress"]
                self.assertCountEqual(
                    [pod.address(port["port"]) for rule in rules for port in rule["ports"]],
                    [pod.address("grpc"), pod.address("metrics")],
                )

    def test_all_three_ports_answer_at_a_pod_ip_of_either_family(self):
        for pod_ip in programs.loopback_hosts():
            with self.subTest(pod_ip):
                pod = Pod(self, "base", pod_ip)
                self.assertTrue(get_catalog(pod.stub).catalog_version)
                self.assertTrue(pod.passes("readinessProbe"))
                _, headers, page = programs.http_get(pod.address("metrics"), "/metrics")
                self.assertIn("lanesim_battles_total", page)
                # Prometheus 3 refuses a page that does not give its type.
                self.assertRegex(headers["Content-Type"], "^text/plain")

    def test_tls_refuses_plaintext(self):
        pod = Pod(self, "components/tls")
        get_catalog(pod.connect(client_certificate=False))
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            get_catalog(pod.connect(tls=False))

    def test_mutual_tls_refuses_a_caller_without_a_certificate(self):
        pod = Pod(self, "components/mutual-tls")
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            get_catalog(pod.connect(client_certificate=False))

    def test_a_changed_config_map_is_served_without_a_restart(self):
        pod = Pod(self, "components/catalogs")
        old = get_catalog(pod.stub).catalog_version
        changed = CATALOG.replace(b" hp: ", b" hp: 1", 1)
        files = {"current": b"v2.txtpb\n", "v1.txtpb": CATALOG, "v2.txtpb": changed}
        project(pod.mounts["lanesim-catalogs"], files)
        harness.wait_until(lambda: get_catalog(pod.stub).held_versions[1:] == [old])

    def test_shutdown_fails_readiness_first_and_fits_the_grace_period(self):
        pod = Pod(self, manifests.PRODUCTION)
        shutdown_ms = int(pod.flags["--shutdown-delay-ms"]) + int(pod.flags["--shutdown-grace-ms"])
        self.assertLess(shutdown_ms, pod.spec["terminationGracePeriodSeconds"] * 1000)
        pod.process.terminate()
        harness.wait_until(lambda: not pod.passes("readinessProbe"))
        self.assertTrue(get_catalog(pod.stub).catalog_version)
        self.assertEqual(pod.process.wait(pod.spec["terminationGracePeriodSeconds"]), 0)

    def test_selectors_take_the_servers_and_no_other_lanesim_pod(self):
        def spec(kind):
            return manifests.find(manifests.PRODUCTION, kind)["spec"]

        selectors = [
            *(
                spec(kind)["selector"]["matchLabels"]
                for kind in ("Deployment", "PodDisruptionBudget", "PodMonitor")
            ),
            *(
                each["spec"]["selector"]
                for each in manifests.find_all(manifests.PRODUCTION, "Service")
            ),
            spec("NetworkPolicy")["podSelector"]["matchLabels"],
        ]
        server = spec("Deployment")["template"]["metadata"]["labels"]
        job = {**server, "app.kubernetes.io/component": "nightly"}
        for selector in selectors:
            self.assertLessEqual(selector.items(), server.items())
            self.assertFalse(selector.items() <= job.items(), selector)

    def test_a_full_bulk_pool_leaves_a_core_and_adds_pods(self):
        pod = Pod(self, "base")
        threads, resources = int(pod.flags["--threads"]), pod.container["resources"]
        cores = int(resources["requests"]["cpu"])
        self.assertGreater(cores, threads)
        self.assertNotIn("cpu", resources["limits"])
        (metric,) = manifests.find("base", "HorizontalPodAutoscaler")["spec"]["metrics"]
        # The autoscaler ignores what is within a tenth of its target.
        self.assertGreater(
            100 * threads / cores, 1.1 * metric["resource"]["target"]["averageUtilization"]
        )
