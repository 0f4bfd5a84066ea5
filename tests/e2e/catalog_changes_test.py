"""A request's `catalog_changes`, in each method that takes them."""

import json
import signal
import unittest

import grpc
from google.protobuf import json_format
from lanesim.v1 import (
    batch_pb2,
    battle_service_pb2,
    odds_pb2,
    run_service_pb2,
    run_service_pb2_grpc,
    verify_pb2,
)

from tests.e2e import harness, rich_status

CHANGES = ["units.der_freischutz.attack=7", "economy.lives=1"]
SET_FLAGS = [word for change in CHANGES for word in ("--set", change)]
MATCHUPS = [{"deck_b": 1, "count": 3}]
NOT_HELD = grpc.StatusCode.FAILED_PRECONDITION
KNIGHTS = {"decks": [{"front": [{"unit": "knight"}]}], "matchups": [{}]}


def call_each_method(server, **fields):
    """Returns, for each method, a function that calls it with `fields`."""

    def message(kind, **more):
        return json_format.ParseDict({**fields, **more}, kind())

    pair = {"deck_a": harness.DECKS[0], "deck_b": harness.DECKS[1]}
    batch = harness.request(matchups=MATCHUPS, detail="DETAIL_REPLAY", **fields)
    runs = run_service_pb2_grpc.RunServiceStub(server.channel)
    return {
        "BatchSimulate": lambda: server.stub.BatchSimulate(batch),
        "StreamBatch": lambda: list(
            server.stub.StreamBatch(batch_pb2.StreamBatchRequest(batch=batch))
        )[-1],
        "Simulate": lambda: server.stub.Simulate(
            message(battle_service_pb2.SimulateRequest, **pair)
        ),
        "Odds": lambda: server.stub.Odds(message(odds_pb2.OddsRequest, **pair)),
        "SimulateRuns": lambda: runs.SimulateRuns(
            message(run_service_pb2.SimulateRunsRequest, count=3, bots=["greedy"])
        ),
    }


def current_version(server):
    return server.simulate().catalog_version


class CatalogChangesTest(harness.RpcTest):
    def assert_refused(self, call, code, reason, path):
        with self.refused(code) as caught:
            call()
        status = rich_status.of(caught.exception)
        self.assertEqual(status.details["ErrorInfo"]["reason"], reason)
        self.assertEqual(status.metadata["field"], path)

    def test_each_method_answers_as_a_server_started_with_set_does(self):
        server, preset = harness.Server(self), harness.Server(self, *SET_FLAGS)
        for method, call in call_each_method(server, catalog_changes=CHANGES).items():
            with self.subTest(method):
                response = call()
                if "Batch" in method:
                    self.assertEqual(response.base_catalog_version, current_version(server))
                    response.ClearField("base_catalog_version")
                self.assertEqual(response, call_each_method(preset)[method]())
                self.assertNotEqual(response, call_each_method(server)[method]())
        metrics = server.metrics()
        self.assertEqual(metrics['lanesim_changed_catalog_lookups_total{result="miss"}'], 1)
        self.assertEqual(metrics['lanesim_changed_catalog_lookups_total{result="hit"}'], 4)

    def test_each_method_names_a_bad_change(self):
        changes = [CHANGES[0], "units.boss.hp=0"]
        for call in call_each_method(harness.Server(self), catalog_changes=changes).values():
            self.assert_refused(
                call, harness.INVALID, "REASON_BAD_CATALOG_CHANGE", "catalog_changes[1]"
            )

    def test_a_flag_forbids_them_in_each_method(self):
        server = harness.Server(self, "--no-catalog-changes")
        for call in call_each_method(server, catalog_changes=CHANGES).values():
            self.assert_refused(
                call, NOT_HELD, "REASON_CATALOG_CHANGES_FORBIDDEN", "catalog_changes"
            )
        for call in call_each_method(server).values():
            call()

    def test_patterns_are_taken_up_to_a_limit_of_numbers(self):
        server = harness.Server(self)
        halved = server.simulate(catalog_changes=["all.hp*=2", "all.hp-=50%"])
        self.assertEqual(halved.catalog_version, current_version(server))
        self.assert_refused(
            lambda: server.simulate(catalog_changes=["all.hp*=1"] * 556),
            harness.EXHAUSTED,
            "REASON_REQUEST_TOO_LARGE",
            "catalog_changes[555]",
        )

    def test_too_many_are_refused(self):
        server = harness.Server(self)
        server.simulate(catalog_changes=CHANGES * 500)
        self.assert_refused(
            lambda: server.simulate(catalog_changes=CHANGES * 501),
            harness.EXHAUSTED,
            "REASON_REQUEST_TOO_LARGE",
            "catalog_changes",
        )

    def test_a_pin_names_the_catalog_before_the_changes(self):
        server = harness.Server(self)
        response = server.simulate(catalog_changes=CHANGES)
        pinned = server.simulate(
            catalog_changes=CHANGES, catalog_version=response.base_catalog_version
        )
        self.assertEqual(pinned, response)
        self.assert_refused(
            lambda: server.simulate(catalog_version=response.catalog_version),
            NOT_HELD,
            "REASON_CATALOG_NOT_HELD",
            "catalog_version",
        )

    def test_a_replay_is_valid_but_does_not_match_the_held_catalog(self):
        server = harness.Server(self)
        replay = call_each_method(server, catalog_changes=CHANGES)["Simulate"]().result.replay
        verified = server.stub.VerifyReplay(verify_pb2.VerifyReplayRequest(replay=replay))
        self.assertEqual(verified.verdict, verify_pb2.VERDICT_VALID)
        self.assertFalse(verified.catalog.same_version or verified.catalog.entries_match)

    def test_a_reload_leaves_no_stale_result(self):
        path = harness.scratch_folder(self) / "catalog.txtpb"
        knight = 'units {{ id: "knight" name: "Knight" hp: {} attack: 1 interval_ms: 1000 }}\n'
        path.write_text(knight.format(4))
        server = harness.Server(self, "--catalog", str(path))
        fields = {**KNIGHTS, "catalog_changes": ["units.knight.attack=2"]}
        self.assertEqual(server.simulate(**fields).results[0].total_duration_ms, 2000)
        path.write_text(knight.format(10))
        server.process.send_signal(signal.SIGHUP)
        server.next_event("catalog_reloaded")
        self.assertEqual(server.simulate(**fields).results[0].total_duration_ms, 5000)

    def test_the_cache_is_bounded_in_catalogs_and_in_bytes(self):
        def fill(server, count):
            for hp in range(1, count + 1):
                server.simulate(decks=[], catalog_changes=[f"units.0.hp={hp}"])
            metrics = server.metrics()
            return metrics["lanesim_changed_catalogs"], metrics["lanesim_changed_catalog_bytes"]

        self.assertEqual(fill(harness.Server(self), 40)[0], 32)
        path = harness.scratch_folder(self) / "large.txtpb"
        units = (f'units {{ id: "u{i}" name: "U{i}" hp: 1 interval_ms: 1 }}\n' for i in range(9000))
        path.write_text("".join(units))
        catalogs, size = fill(harness.Server(self, "--catalog", str(path)), 8)
        self.assertLess(catalogs, 8)
        self.assertLessEqual(size, 64 * harness.MIB)

    def test_a_request_file_gives_the_same_here_and_there(self):
        server = harness.Server(self)
        for changes, status in (CHANGES, 0), (["units.bos.hp=1"], 2), (CHANGES * 501, 2):
            fields = {"matchups": MATCHUPS * 400, "catalog_changes": changes}
            request = json.dumps({"decks": harness.DECKS, **fields})
            here = harness.run("batch", "-", "--json", stdin=request)
            there = harness.run("batch", "-", "--json", "--server", server.address, stdin=request)
            self.assertEqual((here.returncode, there.returncode), (status, status))
            self.assertEqual((there.stdout, there.stderr), (here.stdout, here.stderr))
            if status == 0:
                printed = json_format.Parse(here.stdout, batch_pb2.BatchSimulateResponse())
                self.assertEqual(printed, server.simulate(**fields))
            else:
                self.assertRegex(here.stderr, r"<stdin>:1:\d+: catalog_changes")


if __name__ == "__main__":
    unittest.main()
