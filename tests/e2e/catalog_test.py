"""Tests rolling catalogs out to a running server."""

import shutil
import signal

import grpc
from lanesim.v1 import batch_pb2, battle_service_pb2

from tests.e2e import harness
from tests.e2e.harness import TIMEOUT_SECONDS

KNIGHT = {"front": [{"unit": "knight"}]}
FAILED = 'lanesim_catalog_reloads_total{result="failed"}'


def catalog(seconds):
    """Returns a catalog in which a battle of two knights lasts the given time."""
    return f'units {{ id: "knight" name: "Knight" hp: {seconds} attack: 1 interval_ms: 1000 }}\n'


def play(server, pin=""):
    """Returns the catalog version that a battle ran on, and its length in seconds."""
    response = server.simulate(decks=[KNIGHT], matchups=[{}], catalog_version=pin)
    return response.catalog_version, response.results[0].total_duration_ms / 1000


class CatalogTest(harness.RpcTest):
    def setUp(self):
        self.folder = harness.scratch_folder(self)
        self.generation = 0

    def mount(self, current, **catalogs):
        """Updates the folder in the steps by which the kubelet updates a ConfigMap's."""
        self.generation += 1
        files = {f"{name}.txtpb": text for name, text in catalogs.items()}
        files["current"] = f"{current}.txtpb\n"
        data = self.folder / f"..{self.generation}"
        data.mkdir()
        for name, text in files.items():
            (data / name).write_text(text)
        (self.folder / "..data_tmp").symlink_to(data.name)
        (self.folder / "..data_tmp").rename(self.folder / "..data")
        for name in files:
            if not (self.folder / name).is_symlink():
                (self.folder / name).symlink_to(f"..data/{name}")
        shutil.rmtree(self.folder / f"..{self.generation - 1}", ignore_errors=True)

    def serve(self, *flags):
        return harness.Server(self, "--catalog-dir", str(self.folder), *flags)

    def test_a_roll_out_keeps_old_versions_for_pins_until_they_are_removed(self):
        self.mount("old", old=catalog(3))
        server = self.serve()
        old, seconds = play(server)
        self.assertEqual(seconds, 3)

        self.mount("new", old=catalog(3), new=catalog(5))
        new = server.next_event("catalog_reloaded")["catalog_version"]
        self.assertEqual(play(server), (new, 5))
        self.assertEqual(play(server, pin=old), (old, 3))
        held = server.stub.GetCatalog(battle_service_pb2.GetCatalogRequest()).held_versions
        self.assertCountEqual(held, [old, new])
        self.assertEqual(
            {k: v for k, v in server.metrics().items() if k.startswith("lanesim_catalog")},
            {
                f'lanesim_catalog_info{{catalog_version="{new}"}}': 1,
                "lanesim_catalogs_held": 2,
                "lanesim_catalog_load_ok": 1,
                'lanesim_catalog_reloads_total{result="ok"}': 1,
                FAILED: 0,
            },
        )

        self.mount("new", new=catalog(5))
        server.next_event("catalog_reloaded")
        with self.refused(grpc.StatusCode.FAILED_PRECONDITION, f"does not hold .{old}"):
            play(server, pin=old)

    def test_a_stream_runs_wholly_on_the_version_that_it_began_with(self):
        self.mount("a", a=catalog(3))
        # With gzip, the whole stream would be sent before any of it is read.
        server = self.serve("--no-compression")
        old, _ = play(server)
        count = 1_000_000
        batch = harness.request(decks=[KNIGHT], matchups=[{"count": count}], detail="DETAIL_UNITS")
        stream = server.stub.StreamBatch(
            batch_pb2.StreamBatchRequest(batch=batch), timeout=TIMEOUT_SECONDS
        )
        first = next(stream)

        self.mount("a", a=catalog(5))
        server.next_event("catalog_reloaded")
        self.assertEqual(play(server)[1], 5)
        self.assertLess(server.battles_played(), count)
        total_ms = sum(result.total_duration_ms for result in first.results)
        for message in stream:
            self.assertEqual(message.catalog_version, old)
            total_ms += sum(result.total_duration_ms for result in message.results)
        self.assertEqual(total_ms, count * 3000)

    def test_a_bad_catalog_leaves_the_last_good_set_serving(self):
        self.mount("a", a=catalog(3))
        server = self.serve()
        self.mount("a", a=catalog(5), b=catalog(0))
        failure = server.next_event("catalog_reload_failed")
        self.assertEqual(failure["level"], "error")
        self.assertIn(f"{self.folder}/b.txtpb:1:37: units.knight.hp: must be", failure["error"])
        self.assertEqual(play(server)[1], 3)
        metrics = server.metrics()
        self.assertEqual((metrics[FAILED], metrics["lanesim_catalog_load_ok"]), (1, 0))

        self.mount("a", a=catalog(5))
        server.next_event("catalog_reloaded")
        self.assertEqual(play(server)[1], 5)
        self.assertEqual(server.metrics()["lanesim_catalog_load_ok"], 1)

    def test_sighup_reloads_even_without_a_change(self):
        self.mount("a", a=catalog(3))
        server = self.serve()
        server.process.send_signal(signal.SIGHUP)
        self.assertEqual(
            play(server), (server.next_event("catalog_reloaded")["catalog_version"], 3)
        )

    def test_a_single_file_is_watched_and_keeps_its_settings(self):
        file = self.folder / "only.txtpb"
        file.write_text(catalog(4))
        server = harness.Server(self, "--catalog", str(file), "--set", "units.knight.attack=2")
        self.assertEqual(play(server)[1], 2)
        file.write_text(catalog(10))
        server.next_event("catalog_reloaded")
        self.assertEqual(play(server)[1], 5)

    def test_bad_catalogs_at_the_start_are_a_clear_error(self):
        self.mount("a", a=catalog(0))
        folder = str(self.folder)
        for flags, message in [
            (["--catalog-dir", folder], "a.txtpb:1:37: units.knight.hp"),
            (["--catalog", folder + "/a.txtpb"], "a.txtpb:1:37: units.knight.hp"),
            (["--catalog-dir", folder + "/none"], "none: cannot be read: No such file"),
            (["--catalog-dir", folder, "--catalog", "x"], "not both"),
        ]:
            result = harness.run("serve", *flags)
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)
