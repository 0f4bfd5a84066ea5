"""A matchup's own `rules`, in the service and in `lanesim batch`."""

import json
import unittest

from google.protobuf import json_format
from lanesim.v1 import batch_pb2, error_pb2, verify_pb2

from tests.e2e import harness
from tests.e2e.harness import TIMEOUT_SECONDS, field

SHORT = {"time_limit_ms": 500}
OWN_RULES = [
    {"terrain": ["fortified_front"]},
    {},
    {"min_attack_interval_ms": 9000, "tie_break": "TIE_BREAK_FIFO"},
    None,
    {"terrain": ["fortified_front"]},
]
PAIR = {"deck_b": 1, "seed": 5, "count": 4}
MATCHUPS = [PAIR if rules is None else {**PAIR, "rules": rules} for rules in OWN_RULES]


def batch(*flags, **fields):
    request = json.dumps({"decks": harness.DECKS, **fields})
    return harness.run("batch", "-", *flags, stdin=request)


class OwnRulesTest(harness.RpcTest):
    def test_every_way_in_gives_what_separate_calls_give(self):
        server = harness.Server(self)
        for detail in "DETAIL_TOTALS", "DETAIL_UNITS", "DETAIL_REPLAY":
            expected = [
                server.simulate(
                    matchups=[PAIR], rules=SHORT if rules is None else rules, detail=detail
                ).results[0]
                for rules in OWN_RULES
            ]
            self.assertEqual(len({result.total_duration_ms for result in expected}), 3)
            fields = {"matchups": MATCHUPS, "rules": SHORT, "detail": detail}
            self.assertEqual(list(server.simulate(**fields).results), expected)
            stream = server.stub.StreamBatch(
                batch_pb2.StreamBatchRequest(batch=harness.request(**fields))
            )
            self.assertEqual([each for message in stream for each in message.results], expected)
            for flags in [], ["--server", server.address]:
                printed = batch("--json", *flags, **fields).stdout
                response = json_format.Parse(printed, batch_pb2.BatchSimulateResponse())
                self.assertEqual(list(response.results), expected)

    def test_a_replay_records_its_matchups_rules_and_verifies(self):
        server = harness.Server(self)
        response = server.simulate(matchups=MATCHUPS, rules=SHORT, detail="DETAIL_REPLAY")
        replay = response.results[0].battles[0].replay
        self.assertEqual(json_format.MessageToDict(replay.inputs.rules), OWN_RULES[0])
        verified = server.stub.VerifyReplay(verify_pb2.VerifyReplayRequest(replay=replay))
        self.assertEqual(verified.verdict, verify_pb2.VERDICT_VALID)

    def test_bad_rules_fail_only_their_matchup(self):
        server = harness.Server(self, "--max-matchups", "2")
        matchups = [{}, {}, {}, {"rules": {"terrain": ["long_nite"]}}, {}]
        results = server.simulate(matchups=matchups[3:]).results
        self.assertEqual(results[0].error.reason, error_pb2.REASON_UNKNOWN_ID)
        self.assertEqual(results[0].error.field, "matchups[0].rules.terrain[0]")
        self.assertEqual(len(results[1].battles), 1)

        here = batch("--json", matchups=matchups)
        there = batch("--json", "--server", server.address, matchups=matchups)
        self.assertEqual(
            (there.returncode, there.stdout, there.stderr), (2, here.stdout, here.stderr)
        )
        self.assertRegex(here.stderr, r"<stdin>:1:\d+: matchups\[3\]\.rules\.terrain\[0\]: unknown")
        error = json.loads(here.stdout)["results"][3]["error"]
        self.assertEqual(
            (error["reason"], error["field"], error["value"]),
            ("REASON_UNKNOWN_ID", "matchups[3].rules.terrain[0]", "long_nite"),
        )

    def test_tables_show_the_rules(self):
        shown = '{"terrain":["fortified_front"]}'
        self.assertRegex(batch(matchups=MATCHUPS).stdout, r"Mean time +Own rules\n")
        self.assertEqual(batch(matchups=MATCHUPS).stdout.count(shown), 2)
        self.assertIn(
            f"(B), under {shown}", batch(matchups=MATCHUPS, detail="DETAIL_BATTLES").stdout
        )
        self.assertNotIn("Own rules", batch(matchups=[PAIR]).stdout)

    def test_each_of_the_most_matchups_may_have_a_terrain(self):
        # With one deck allowed, the limit on other parts is far below this count.
        count = 150_000
        server = harness.Server(self, "--max-decks", "1", "--max-matchups", str(count))
        head = harness.request(decks=[harness.custom_deck(1, 1, 200)], detail="DETAIL_TOTALS")
        matchup = field(2, field(5, field(6, b"long_night")))
        encoded = server.send_bytes(head.SerializeToString() + matchup * count)
        results = batch_pb2.BatchSimulateResponse.FromString(encoded).results
        self.assertEqual(len(results), count)
        self.assertFalse(results[-1].HasField("error"))
        with self.refused(harness.EXHAUSTED, "more than .* rules and terrains of matchups"):
            server.send_bytes(field(2, field(5, field(6) * 6 * count)))

    def test_memory_does_not_grow_with_decks_times_rules(self):
        server = harness.Server(self)
        decks = [harness.custom_deck(hp, 1, 1000, copies=12) for hp in range(1, 301)]
        request = harness.request(decks=decks, detail="DETAIL_TOTALS")
        for i in range(45_000):
            rules = request.matchups.add(deck_a=2 * i % 300, deck_b=(2 * i + 1) % 300).rules
            rules.time_limit_ms = 1 + i // 150
        before = server.peak_memory_bytes()
        results = server.stub.BatchSimulate(request, timeout=TIMEOUT_SECONDS).results
        self.assertEqual(results[-1].total_duration_ms, 300)
        # All 90,000 lineups would take over 300 MiB.
        self.assertLess(server.peak_memory_bytes() - before, 100 * harness.MIB)


if __name__ == "__main__":
    unittest.main()
