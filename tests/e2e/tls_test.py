"""TLS and mutual TLS, with certificates that change under a running server."""

import shutil
import signal
import ssl
import subprocess
import time

import grpc

from tests.e2e import harness, health
from tests.e2e.harness import FREE_PORT

EXPIRY = "lanesim_tls_certificate_expiry_timestamp_seconds"
CURVE = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256")
CA_SETTINGS = """
[ca]
default_ca = own
[own]
certificate = ca1.crt
private_key = ca1.key
database = index
new_certs_dir = .
rand_serial = yes
default_md = sha256
policy = names
x509_extensions = extensions
[names]
commonName = supplied
[extensions]
subjectAltName = IP:127.0.0.1
"""


class TlsTest(harness.RpcTest):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.issue("ca1")
        self.issue("ca2")
        self.issue("one", "-CA", "ca1.crt", "-CAkey", "ca1.key", "-days", "1")
        self.issue("two", "-CA", "ca2.crt", "-CAkey", "ca2.key", "-days", "2")
        self.install("one.crt", "tls.crt")
        self.install("one.key", "tls.key")

    def openssl(self, *args):
        return subprocess.run(
            ["openssl", *args], cwd=self.folder, check=True, capture_output=True, text=True
        ).stdout

    def issue(self, name, *args, key=CURVE):
        names = ("-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1")
        files = ("-keyout", f"{name}.key", "-out", f"{name}.crt")
        self.openssl("req", "-x509", "-noenc", *key, *names, *files, *args)

    def issue_between(self, name, first, last):
        """Signs the key of `one` for a time that is given in seconds from now."""
        (self.folder / "index").write_text("")
        (self.folder / "ca.cnf").write_text(CA_SETTINGS)
        start, end = (
            time.strftime("%Y%m%d%H%M%SZ", time.gmtime(time.time() + s)) for s in (first, last)
        )
        self.openssl("x509", "-x509toreq", "-in", "one.crt", "-key", "one.key", "-out", "one.csr")
        self.openssl(
            *("ca", "-batch", "-config", "ca.cnf", "-in", "one.csr", "-out", f"{name}.crt"),
            *("-startdate", start, "-enddate", end),
        )

    def install(self, source, name):
        shutil.copy(self.folder / source, self.folder / ".new")
        (self.folder / ".new").rename(self.folder / name)

    def flags(self, cert="tls.crt", key="tls.key", ca=None):
        files = {"--tls-cert": cert, "--tls-key": key, "--tls-client-ca": ca}
        return [f"{flag}={self.folder / name}" for flag, name in files.items() if name]

    def credentials(self, ca, client=None):
        files = [f"{ca}.crt", *([f"{client}.key", f"{client}.crt"] if client else [])]
        return grpc.ssl_channel_credentials(*((self.folder / f).read_bytes() for f in files))

    def connects(self, server, credentials):
        try:
            channel = harness.connect(self, server.address, credentials)
            return health.check(channel) == health.SERVING
        except grpc.RpcError as error:
            self.assertEqual(error.code(), grpc.StatusCode.UNAVAILABLE)
            return False

    def test_a_certificate_is_replaced_only_by_a_good_pair(self):
        server = harness.Server(self, *self.flags(), credentials=self.credentials("ca1"))
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        self.assertFalse(self.connects(server, None))
        self.assertFalse(self.connects(server, self.credentials("ca2")))
        self.assertGreater(server.metrics()[EXPIRY], time.time())

        self.install("two.crt", "tls.crt")
        self.assertIn("tls.key: is not the key", server.next_event("tls_reload_failed")["error"])
        self.assertTrue(self.connects(server, self.credentials("ca1")))
        metrics = server.metrics()
        self.assertEqual(metrics["lanesim_tls_load_ok"], 0)
        self.assertEqual(metrics['lanesim_tls_reloads_total{result="failed"}'], 1)

        self.install("two.key", "tls.key")
        server.next_event("tls_reloaded")
        self.assertTrue(self.connects(server, self.credentials("ca2")))
        self.assertFalse(self.connects(server, self.credentials("ca1")))
        # A connection from before goes on.
        self.assertEqual(len(server.simulate(matchups=[{}]).results), 1)
        end = self.openssl("x509", "-in", "two.crt", "-noout", "-enddate").strip().split("=")[1]
        metrics = server.metrics()
        self.assertEqual(metrics[EXPIRY], ssl.cert_time_to_seconds(end))
        self.assertEqual(metrics["lanesim_tls_load_ok"], 1)
        self.assertEqual(server.stop()[0], 0)
        self.assertRegex(server.events("connection_dropped")[0]["error"], "^TLS: .")

    def test_mutual_tls_follows_its_authority(self):
        self.install("ca1.crt", "clients.crt")
        server = harness.Server(self, *self.flags(ca="clients.crt"))

        def admitted():
            clients = None, "one", "two"
            return [c for c in clients if self.connects(server, self.credentials("ca1", c))]

        self.assertEqual(admitted(), ["one"])
        self.install("one.key", "clients.crt")
        server.next_event("tls_reload_failed")
        self.assertEqual(admitted(), ["one"])
        self.install("ca2.crt", "clients.crt")
        server.next_event("tls_reloaded")
        self.assertEqual(admitted(), ["two"])

    def test_an_expired_certificate_does_not_replace_a_good_one(self):
        self.install("ca1.crt", "clients.crt")
        server = harness.Server(self, *self.flags(ca="clients.crt"))
        self.issue_between("expired", -7200, -3600)
        chain = b"".join((self.folder / name).read_bytes() for name in ("one.crt", "expired.crt"))
        (self.folder / "chain.crt").write_bytes(chain)
        for source, name, message in [
            ("expired.crt", "tls.crt", "tls.crt: certificate 1 expired at "),
            ("chain.crt", "tls.crt", "tls.crt: certificate 2 expired at "),
            ("expired.crt", "clients.crt", "clients.crt: certificate 1 expired at "),
        ]:
            self.install(source, name)
            self.assertIn(message, server.next_event("tls_reload_failed")["error"])
            self.assertTrue(self.connects(server, self.credentials("ca1", "one")))
            self.assertEqual(server.metrics()["lanesim_tls_load_ok"], 0)

    def test_a_certificate_is_taken_once_it_has_become_valid(self):
        server = harness.Server(self, *self.flags())
        self.issue_between("early", 4, 3600)
        self.install("early.crt", "tls.crt")
        server.process.send_signal(signal.SIGHUP)
        self.assertIn("is not valid before", server.next_event("tls_reload_failed")["error"])
        self.assertLess(server.next_event("tls_reloaded")["expiry"], time.time() + 3601)
        self.assertTrue(self.connects(server, self.credentials("ca1")))
        self.assertEqual(len(server.events("tls_reload_failed")), 1)

    def test_removing_an_authority_ends_its_clients_calls_and_no_others(self):
        both = b"".join((self.folder / name).read_bytes() for name in ("ca1.crt", "ca2.crt"))
        (self.folder / "clients.crt").write_bytes(both)
        server = harness.Server(self, *self.flags(ca="clients.crt"))
        removed, kept = (
            harness.connect(self, server.address, self.credentials("ca1", client))
            for client in ("one", "two")
        )
        removed_watch, kept_watch = health.watch(removed), health.watch(kept)
        self.assertEqual(
            [next(removed_watch).status, next(kept_watch).status], [health.SERVING] * 2
        )

        # A bad certificate of the server's own must not hold the removal up.
        self.install("two.crt", "tls.crt")
        self.install("ca2.crt", "clients.crt")
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            next(removed_watch)
        with self.refused(grpc.StatusCode.UNAVAILABLE):
            health.check(removed)
        self.assertIn("no longer trusted", server.next_event("connection_dropped")["error"])
        self.assertEqual(health.check(kept), health.SERVING)
        self.assertTrue(kept_watch.cancel())

    def test_large_messages_pass_both_ways_and_an_oversize_one_is_refused(self):
        server = harness.Server(self, *self.flags(), credentials=self.credentials("ca1"))
        with self.refused(harness.EXHAUSTED, "larger than max"):
            server.send_bytes(bytes(64 * harness.MIB))
        batch = harness.request(detail="DETAIL_UNITS", max_response_bytes=64 * harness.MIB)
        encoded = batch.SerializeToString() + harness.field(2, b"\x10\x01") * 200_000
        self.assertEqual(server.send_bytes(encoded), harness.Server(self).send_bytes(encoded))

    def test_the_health_port_is_plaintext_and_has_nothing_else(self):
        server = harness.Server(self, *self.flags(ca="ca1.crt"), "--health-listen", FREE_PORT)
        channel = harness.connect(self, server.health_address)
        for service in "", health.SERVICE:
            self.assertEqual(health.check(channel, service), health.SERVING)
        for method in (
            f"/{health.SERVICE}/GetCatalog",
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
        ):
            with self.refused(grpc.StatusCode.UNIMPLEMENTED, "^$"):
                channel.unary_unary(method)(b"")

    def test_files_may_be_saved_on_windows(self):
        for name, encoding in ("tls.crt", "utf-8-sig"), ("tls.key", "utf-16"):
            file = self.folder / name
            file.write_text(file.read_text(), encoding, newline="\r\n")
        self.assertTrue(self.connects(harness.Server(self, *self.flags()), self.credentials("ca1")))

    def test_bad_files_at_the_start_are_a_clear_error(self):
        self.openssl("pkey", "-in", "one.key", "-aes128", "-passout", "pass:1234", "-out", "locked")
        self.issue("weak", key=("-newkey", "rsa:512"))
        self.issue_between("expired", -7200, -3600)
        whole = (self.folder / "one.crt").read_text()
        (self.folder / "cut.crt").write_text(whole + whole[:200])
        for files, message in [
            ({"key": "two.key"}, "two.key: is not the key of the first certificate"),
            ({"key": "none"}, "none: cannot be read: No such file"),
            ({"key": "one.crt"}, "one.crt: holds no whole PEM private key"),
            ({"key": "locked"}, "locked: the key must not have a password"),
            ({"cert": "one.key"}, "one.key: holds no PEM certificate"),
            ({"cert": "cut.crt"}, "cut.crt: certificate 2 cannot be read"),
            ({"cert": "weak.crt", "key": "weak.key"}, "weak.crt: cannot be used: ee key too small"),
            ({"cert": "expired.crt"}, "expired.crt: certificate 1 expired at"),
            ({"ca": "ca1.key"}, "ca1.key: holds no PEM certificate"),
            ({"key": None}, "needs both --tls-cert and --tls-key"),
            ({"cert": None, "key": None, "ca": "ca1.crt"}, "needs both"),
        ]:
            result = harness.run("serve", *self.flags(**files))
            self.assertEqual(result.returncode, 2, result.stderr)
            self.assertIn(message, result.stderr)
