"""Does for one manifest what a kubelet would, with a folder for mounts and loopback for ports."""

import json
import re
import tempfile
from pathlib import Path

import grpc
import health_pb2
from lanesim.v1 import battle_service_pb2_grpc

from tests.e2e import harness
from tests.k8s import manifests, programs

CATALOG = Path("sim/catalog/builtin.txtpb").read_bytes()
# The flag behind each address of the `serving` event.
LISTENERS = {"grpc": "--listen", "health": "--health-listen", "metrics": "--metrics-listen"}


def project(mount, files):
    """Writes or updates a volume as the kubelet does, by one swap of a link."""
    mount.mkdir(parents=True, exist_ok=True)
    data = Path(tempfile.mkdtemp(prefix="..", dir=mount))
    for name, content in files.items():
        (data / name).write_bytes(content)
    (mount / "..data_tmp").symlink_to(data.name)
    (mount / "..data_tmp").replace(mount / "..data")
    for name in files:
        if not (mount / name).is_symlink():
            (mount / name).symlink_to(f"..data/{name}")


class Pod:
    """A variant's server, running until the test ends.

    With a `pod_ip`, it listens on the manifest's own hosts, and is called at that address.
    """

    def __init__(self, test, variant, pod_ip=None):
        self.test = test
        self.pod_ip = pod_ip
        self.spec = manifests.pod_template(variant)["spec"]
        (self.container,) = self.spec["containers"]
        self.flags = dict(arg.split("=", 1) for arg in self.container["args"][1:])
        self.folder = Path(test.enterContext(tempfile.TemporaryDirectory()))
        self.server_pair, self.client_pair = (
            [path.read_bytes() for path in programs.make_certificate(self.folder, name)]
            for name in ("server", "client")
        )
        self.mounts = self._mount()
        self.process, self.addresses = self._start()
        self.stub = self.connect()

    def _mount(self):
        """Each Secret's and ConfigMap's folder. These are what docs/kubernetes.md asks for."""
        sources = {
            "lanesim-tls": dict(zip(("tls.crt", "tls.key"), self.server_pair, strict=True)),
            "lanesim-client-ca": {"ca.crt": self.client_pair[0]},
            "lanesim-catalogs": {"current": b"v1.txtpb\n", "v1.txtpb": CATALOG},
        }
        volumes = {volume["name"]: volume for volume in self.spec.get("volumes", [])}
        mounts = {}
        for mount in self.container.get("volumeMounts", []):
            self.test.assertNotIn("subPath", mount, "the kubelet would never update it")
            volume = volumes[mount["name"]]
            name = (
                volume["secret"]["secretName"]
                if "secret" in volume
                else volume["configMap"]["name"]
            )
            mounts[name] = self.folder / mount["mountPath"].lstrip("/")
            project(mounts[name], sources[name])
        return mounts

    def _start(self):
        """The process, and the real address of each port that it was told to open."""
        ports = {}
        for name, flag in LISTENERS.items():
            host, port = self.flags[flag].split(":")
            self.test.assertEqual(host, "0.0.0.0", "nothing outside the pod could reach it")
            ports[name] = int(port)
        listen = "0.0.0.0:0" if self.pod_ip else harness.FREE_PORT
        args = [
            re.sub(r"=0\.0\.0\.0:\d+$", f"={listen}", arg).replace("=/", f"={self.folder}/")
            for arg in self.container["args"]
        ]
        log = self.folder / "log"

        def serving():
            return re.search(r'^.*"event": ?"serving".*\n', log.read_text(), re.MULTILINE)

        process = self.test.enterContext(programs.daemon([harness.LANESIM, *args], log, serving))
        event = json.loads(serving()[0])
        host = self.pod_ip or "127.0.0.1"
        return process, {
            port: f"{host}:{event[name].rpartition(':')[2]}" for name, port in ports.items()
        }

    def address(self, port_name):
        ports = {port["name"]: port["containerPort"] for port in self.container["ports"]}
        return self.addresses[ports[port_name]]

    def _channel(self, address, credentials=None):
        options = [("grpc.enable_http_proxy", 0)]
        return self.test.enterContext(
            grpc.secure_channel(address, credentials, options)
            if credentials
            else grpc.insecure_channel(address, options)
        )

    def connect(self, tls=True, client_certificate=True):
        """A stub, with as much TLS as both the server and the arguments allow."""
        credentials = None
        if tls and "--tls-cert" in self.flags:
            pair = reversed(self.client_pair) if client_certificate else ()
            credentials = grpc.ssl_channel_credentials(self.server_pair[0], *pair)
        channel = self._channel(self.address("grpc"), credentials)
        return battle_service_pb2_grpc.BattleServiceStub(channel)

    def passes(self, probe_name):
        probe = self.container[probe_name]["grpc"]
        check = self._channel(self.addresses[probe["port"]]).unary_unary(
            "/grpc.health.v1.Health/Check"
        )
        request = health_pb2.HealthCheckRequest(service=probe.get("service", ""))
        answer = check(request.SerializeToString(), timeout=harness.TIMEOUT_SECONDS)
        response = health_pb2.HealthCheckResponse.FromString(answer)
        return response.status == response.SERVING
