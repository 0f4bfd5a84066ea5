"""The TLS flags of `lanesim batch --server` and `lanesim load`."""

import json
import subprocess
import unittest

from tests.e2e import harness

REQUEST = json.dumps({"decks": harness.DECKS, "matchups": [{"deck_b": 1, "count": 3000}]})
NAME = "--tls-server-name=lanesim.test"


class ClientTlsTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.issue("ca")
        self.issue("stranger")
        self.issue("server", "-CA", "ca.crt", "-CAkey", "ca.key")
        self.issue("client", "-CA", "ca.crt", "-CAkey", "ca.key")

    def issue(self, name, *signer):
        command = (
            "openssl req -x509 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256"
            f" -subj /CN={name} -addext subjectAltName=DNS:lanesim.test,IP:127.0.0.1"
            f" -keyout {name}.key -out {name}.crt"
        )
        subprocess.run(
            [*command.split(), *signer], cwd=self.folder, check=True, capture_output=True
        )

    def files(self, **names):
        return [f"--tls-{flag.replace('_', '-')}={self.folder / n}" for flag, n in names.items()]

    def server(self, **more):
        return harness.Server(self, *self.files(cert="server.crt", key="server.key", **more))

    def batch(self, target, *flags):
        return harness.run("batch", "-", "--server", target, *flags, stdin=REQUEST)

    def load(self, target, *flags):
        brief = "--warm-up-ms 0 --duration-ms 100 --rate 100 --deadline-ms 6e4"
        return harness.run("load", "--server", target, *brief.split(), *flags)

    def assert_both(self, status, message, target, *flags):
        for command in self.batch, self.load:
            result = command(target, *flags)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertRegex(result.stderr, message)

    def test_checks_the_servers_certificate(self):
        address = self.server().address
        trust = self.files(ca="ca.crt")
        self.assert_both(0, "^$", address, *trust)
        self.assert_both(0, "^$", address, *trust, NAME)
        self.assert_both(
            1, "cannot reach .*other.test", address, *trust, "--tls-server-name=other.test"
        )
        self.assert_both(1, "cannot reach .*verify failed", address, *self.files(ca="stranger.crt"))
        self.assert_both(1, "cannot reach .*verify failed", address, NAME)
        self.assert_both(1, "cannot reach .*--tls-ca", address)

    def test_says_that_a_plaintext_server_failed_the_handshake(self):
        address = harness.Server(self).address
        self.assert_both(1, "cannot reach .*[Hh]andshake", address, *self.files(ca="ca.crt"))

    def test_mutual_tls_over_a_list_of_servers(self):
        servers = [self.server(client_ca="ca.crt") for _ in range(2)]
        target = "ipv4:" + ",".join(server.address for server in servers)
        flags = self.files(ca="ca.crt", cert="client.crt", key="client.key")
        expected = harness.run("batch", "-", stdin=REQUEST).stdout
        result = self.batch(target, *flags, NAME)
        self.assertEqual((result.returncode, result.stdout), (0, expected), result.stderr)
        self.assertIn("give --tls-server-name", self.batch(target, *flags).stderr)

        address = servers[0].address
        self.assert_both(0, "^$", address, *flags)
        self.assert_both(1, "cannot reach .*--tls-cert", address, *self.files(ca="ca.crt"))
        stranger = self.files(ca="ca.crt", cert="stranger.crt", key="stranger.key")
        self.assert_both(1, "cannot reach", address, *stranger)

    def test_refuses_bad_files_before_it_connects(self):
        address = self.server().address
        for message, flags in {
            "missing.crt: cannot be read": self.files(ca="missing.crt"),
            "ca.key: holds no certificate": self.files(ca="ca.key"),
            "go together": self.files(cert="client.crt"),
            "holds no unencrypted private key": self.files(cert="client.crt", key="client.crt"),
            "ca.key: is not the key of .*client.crt": self.files(cert="client.crt", key="ca.key"),
            "without a port": [f"{NAME}:443"],
        }.items():
            self.assert_both(2, message, address, *flags)
        local = harness.run("batch", "-", NAME, stdin=REQUEST)
        self.assertEqual(local.returncode, 2)
        self.assertIn("the --tls flags need --server", local.stderr)


if __name__ == "__main__":
    unittest.main()
