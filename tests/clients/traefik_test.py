"""examples/proxies/traefik, under conda-forge's Traefik."""

from lanesim.v1.battle_service_pb2 import GetCatalogRequest

from tests.clients import proxy_cases
from tests.clients.proxy import Proxy, example, reserve_address
from tests.e2e import harness


class TraefikTest(proxy_cases.ProxyCases, harness.RpcTest):
    server_flags = ("--shutdown-delay-ms", "5000")

    def start_proxy(self, servers):
        folder, address = harness.scratch_folder(self), reserve_address(self)
        for name in "traefik.yaml", "lanesim.yaml":
            text = example(f"traefik/{name}", address, servers)
            text = text.replace("/etc/traefik", str(folder)).replace("10.0.8.0/24", "127.0.8.0/24")
            (folder / name).write_text(text)
        proxy = Proxy(self, ["traefik", f"--configFile={folder}/traefik.yaml"], address)
        # Traefik listens before it has read its routes.
        harness.wait_until(
            lambda: "grpc-status" in proxy.post("GetCatalog", GetCatalogRequest())[0]
        )
        return proxy

    def test_a_client_without_a_name_is_named_by_its_network(self):
        self.start("--log-level", "debug")
        self.assertEqual(self.caller_of("127.0.8.1"), "analysts")
        self.assertEqual(self.caller_of("127.0.8.1", "x-lanesim-caller: backend"), "backend")
        self.assertNotEqual(self.caller_of("127.0.0.2"), "analysts")
