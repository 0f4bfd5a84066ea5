"""examples/proxies/nginx.conf, under Debian's nginx."""

import re
import signal
import subprocess

import grpc

from tests.clients import proxy_cases
from tests.clients.fleet import Fleet, calls_begun, unread_bytes
from tests.clients.proxy import EXAMPLES, Proxy, example, reserve_address
from tests.clients.proxy_cases import logged_call, server_that_plays
from tests.e2e import harness

# This stands for /etc/nginx/nginx.conf, and keeps all files in the test's folder.
MAIN_FILE = """
daemon off;
master_process off;
pid pid;
events { worker_connections 768; }
http {
    access_log off;
    client_body_temp_path body;
    fastcgi_temp_path unused;
    proxy_temp_path unused;
    scgi_temp_path unused;
    uwsgi_temp_path unused;
    include lanesim.conf;
}
"""


def issue(folder, name, subject, *signer):
    """Writes NAME.crt and NAME.key, and returns their contents with the key first."""
    subprocess.run(
        [
            *("openssl", "req", "-x509", "-noenc", "-newkey", "ec"),
            *("-pkeyopt", "ec_paramgen_curve:P-256", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-subj", subject, "-keyout", f"{name}.key", "-out", f"{name}.crt", *signer),
        ],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    return [(folder / f"{name}.{kind}").read_bytes() for kind in ("key", "crt")]


class NginxTest(proxy_cases.ProxyCases, harness.RpcTest):
    def start_proxy(self, servers, edit=str, credentials=None):
        folder, address = harness.scratch_folder(self), reserve_address(self)
        (folder / "nginx.conf").write_text(MAIN_FILE)
        (folder / "lanesim.conf").write_text(edit(example("nginx.conf", address, servers)))
        command = ["nginx", "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
        return Proxy(self, command, address, credentials)

    def roll_quickly(self):
        """Stops each server as soon as the one before listens again, thrice around the fleet."""
        for index in [0, 1, 2] * 3:
            self.fleet.servers[index].stop()
            self.fleet.start_again(index)

    def test_no_call_fails_in_a_restart_that_does_not_wait_for_nginx(self):
        self.start()
        outcomes = self.outcomes_during(self.roll_quickly)
        self.assertEqual(list(outcomes), ["right"], f"{outcomes}\n{self.proxy.log()}")
        self.assertIn("Connection refused", self.proxy.log())

    def test_no_call_fails_when_servers_die_in_the_middle_of_calls(self):
        self.start()
        outcomes = self.outcomes_during(lambda: self.fleet.roll(signal.SIGKILL))
        self.assertEqual(list(outcomes), ["right"], f"{outcomes}\n{self.proxy.log()}")

    def test_a_call_that_outlasts_its_server_is_sent_again_once(self):
        self.start("--shutdown-grace-ms", "0")
        call = self.start_endless_call()
        for _ in range(2):
            self.fleet.servers.remove(server := server_that_plays(self.fleet))
            server.stop()
        self.assertEqual(call.exception(harness.TIMEOUT_SECONDS).code().name, "UNAVAILABLE")
        self.assertEqual(calls_begun(self.fleet.servers[0]), 0)

    def test_a_request_whose_upload_was_cut_short_is_sent_again_whole(self):
        self.start()
        batch = proxy_cases.batch_of_size(3 * harness.MIB)
        right = harness.Server(self).send_bytes(batch)
        for server in self.fleet.servers:
            server.process.send_signal(signal.SIGSTOP)
        method = self.proxy.channel.unary_unary("/lanesim.v1.BattleService/BatchSimulate")
        call = method.future(batch, timeout=harness.TIMEOUT_SECONDS)
        harness.wait_until(lambda: max(map(unread_bytes, self.fleet.servers)) > 10_000)
        max(self.fleet.servers, key=unread_bytes).process.kill()
        for server in self.fleet.servers:
            server.process.send_signal(signal.SIGCONT)
        self.assertEqual(call.result(), right)

    def test_a_server_gets_calls_at_once_after_all_have_failed(self):
        self.start()
        for server in self.fleet.servers:
            server.stop()
        with self.refused(grpc.StatusCode.UNAVAILABLE, "the proxy could not get an answer"):
            self.match()
        self.fleet.start_again(1)
        self.match()

    def test_a_connection_outlives_a_thousand_calls(self):
        self.start()
        check = self.proxy.channel.unary_unary("/grpc.health.v1.Health/Check")
        for _ in range(35):
            calls = [check.future(b"", timeout=harness.TIMEOUT_SECONDS) for _ in range(30)]
            self.assertEqual({call.result() for call in calls}, {proxy_cases.SERVING})

    def test_a_call_may_be_silent_for_a_day(self):
        # Waiting out the default would take a minute.
        text = (EXAMPLES / "nginx.conf").read_text()
        self.assertEqual(re.findall(r"(?m)^( *)grpc_read_timeout (\w+);", text), [("    ", "1d")])

    def test_a_client_without_a_name_is_named_by_its_address(self):
        self.start("--log-level", "debug")
        self.assertEqual(self.caller_of("127.0.0.2"), "127.0.0.2")
        self.assertEqual(self.caller_of("127.0.0.3"), "127.0.0.3")
        self.assertEqual(self.caller_of("127.0.0.3", "x-lanesim-caller: backend"), "backend")

    def test_under_mutual_tls_a_client_is_named_by_its_certificate(self):
        folder = harness.scratch_folder(self)
        _, own = issue(folder, "tls", "/CN=proxy")
        issue(folder, "clients", "/CN=studio")
        signer = ("-CA", "clients.crt", "-CAkey", "clients.key")
        client = issue(folder, "client", "/O=studio/CN=backend/OU=games,CN=other", *signer)

        def with_tls(text):
            text = re.sub(r"(?m)^ *listen .*", "", text).replace("/etc/lanesim", str(folder))
            return re.sub(r"#(?=listen|ssl_)", "", text)

        self.fleet = Fleet(self, "--log-level", "debug", size=3)
        credentials = grpc.ssl_channel_credentials(own, *client)
        self.proxy = self.start_proxy(self.fleet.addresses, with_tls, credentials)
        self.match(("x-request-id", "signed"), ("x-lanesim-caller", "another"))
        self.assertEqual(logged_call(self.fleet, "signed")["caller"], "backend")

        stranger = harness.connect(self, self.proxy.address, grpc.ssl_channel_credentials(own))
        with self.refused(grpc.StatusCode.INTERNAL, "status: 400"):
            stranger.unary_unary("/lanesim.v1.BattleService/GetCatalog")(b"")
