"""The reasons, paths and values of errors, as a client reads them and as docs/errors.md says."""

import re
from pathlib import Path

import grpc
from lanesim.v1 import battle_service_pb2 as api
from lanesim.v1 import error_pb2, odds_pb2, verify_pb2

from tests.e2e import harness, rich_status
from tests.e2e.harness import MIB, TIMEOUT_SECONDS, field

ROWS = re.findall(r"(?m)^\| `([A-Z_]+)` \| `([A-Z_]+)` \| \S", Path("docs/errors.md").read_text())
DOCUMENTED_CODES = dict(ROWS)

UNIT = {"unit": "one_sin"}
DECK = {"front": [UNIT]}
PERK = {"perk": "whetstone"}
# Decks with one fault each, and that fault's reason, path in the deck, and value.
BAD_DECKS = [
    ({}, "EMPTY_DECK", "", "0"),
    ({"mid": [UNIT] * 13}, "TOO_MANY", "", "13"),
    ({"back": [UNIT, {"unit": "한 죄\n%41"}]}, "UNKNOWN_ID", ".back[1].unit", "한 죄\n%41"),
    ({"back": [{"unit": "죄" * 5000}]}, "UNKNOWN_ID", ".back[0].unit", "죄" * 85),
    ({"mid": [{}]}, "MISSING_FIELD", ".mid[0]", ""),
    ({"mid": [{**UNIT, "custom": {}}]}, "CONFLICTING_FIELD", ".mid[0]", "one_sin"),
    ({"mid": [{**UNIT, "stars": -4}]}, "NUMBER_OUT_OF_RANGE", ".mid[0].stars", "-4"),
    ({"mid": [{**UNIT, "armor": "dagger_rare"}]}, "WRONG_SLOT", ".mid[0].armor", "dagger_rare"),
    ({**DECK, "artifacts": ["trinity"] * 8}, "TOO_MANY", ".artifacts", "8"),
    ({**DECK, "perks": [PERK, PERK]}, "DUPLICATE", ".perks[1].perk", "whetstone"),
]


def described(fault):
    """Returns the reason, the path and the value of a DeckFault or a MatchupError."""
    return error_pb2.Reason.Name(fault.reason).removeprefix("REASON_"), fault.field, fault.value


class PageTest(harness.RpcTest):
    def test_the_page_lists_each_reason_once_with_a_status_code(self):
        names = set(error_pb2.Reason.keys()) - {"REASON_UNSPECIFIED"}
        self.assertCountEqual([f"REASON_{reason}" for reason, _ in ROWS], names)
        self.assertLessEqual(set(DOCUMENTED_CODES.values()), set(grpc.StatusCode.__members__))


class ServerTest(harness.RpcTest):
    def setUp(self):
        self.server = harness.Server(self, "--max-matchups", "20", "--max-battles", "1000000")

    def fails(self, call, reason, path="", value=""):
        """Expects `call` to fail in that way, with the code that the page gives the reason."""
        with self.refused(grpc.StatusCode[DOCUMENTED_CODES[reason]]) as caught:
            call()
        trailers = dict(caught.exception.trailing_metadata())
        self.assertEqual(trailers["lanesim-reason"], f"REASON_{reason}")
        status = rich_status.of(caught.exception)
        details, metadata = status.details, status.metadata
        self.assertEqual(
            (details["ErrorInfo"]["reason"], metadata.get("field", ""), metadata.get("value", "")),
            (f"REASON_{reason}", path, value),
        )
        violations = details.get("BadRequest", {}).get("field_violations", [])
        self.assertEqual([violation["field"] for violation in violations], [path] if path else [])

    def simulating(self, **fields):
        request = api.SimulateRequest(**{"deck_a": DECK, "deck_b": DECK, **fields})
        return lambda: self.server.stub.Simulate(request, timeout=TIMEOUT_SECONDS)

    def asking_odds(self, **fields):
        request = odds_pb2.OddsRequest(**{"deck_a": DECK, "deck_b": DECK, **fields})
        return lambda: self.server.stub.Odds(request, timeout=TIMEOUT_SECONDS)

    def verifying(self, replay):
        request = verify_pb2.VerifyReplayRequest(replay=replay)
        return lambda: self.server.stub.VerifyReplay(request, timeout=TIMEOUT_SECONDS)

    def sending(self, encoded, method="BatchSimulate"):
        return lambda: self.server.send_bytes(encoded, method)

    def validate(self, decks):
        request = api.ValidateDecksRequest(decks=decks)
        return self.server.stub.ValidateDecks(request, timeout=TIMEOUT_SECONDS).faults


class DeckTest(ServerTest):
    def test_every_method_reports_a_decks_fault_alike(self):
        for deck, reason, path, value in BAD_DECKS:
            with self.subTest(reason=reason, path=path):
                self.fails(self.simulating(deck_b=deck), reason, f"deck_b{path}", value)
                self.fails(self.asking_odds(deck_a=deck), reason, f"deck_a{path}", value)
                (fault,) = self.validate([DECK, deck])
                self.assertEqual(described(fault), (reason, f"decks[1]{path}", value))
                played = self.server.simulate(decks=[DECK, deck], matchups=[{"deck_b": 1}])
                self.assertEqual(described(played.results[0].error), described(fault))

    def test_bad_rules(self):
        for rules, *fault in [
            ({"time_limit_ms": -1}, "NUMBER_OUT_OF_RANGE", "rules.time_limit_ms", "-1"),
            ({"tie_break": 9}, "UNKNOWN_ENUM_VALUE", "rules.tie_break", "9"),
            ({"terrain": ["long_night", "fog"]}, "UNKNOWN_ID", "rules.terrain[1]", "fog"),
            ({"terrain": ["long_night"] * 5}, "TOO_MANY", "rules.terrain", "5"),
        ]:
            with self.subTest(rules=rules):
                self.fails(self.simulating(rules=rules), *fault)
                self.fails(self.asking_odds(rules=rules), *fault)

    def test_validate_decks_lists_all_faults(self):
        bad = {"front": [{"unit": "one_sinn", "stars": 4}], "artifacts": ["trinity", "x"]}
        self.assertEqual(
            [(fault.deck, *described(fault)) for fault in self.validate([bad, DECK, {}])],
            [
                (0, "UNKNOWN_ID", "decks[0].front[0].unit", "one_sinn"),
                (0, "NUMBER_OUT_OF_RANGE", "decks[0].front[0].stars", "4"),
                (0, "UNKNOWN_ID", "decks[0].artifacts[1]", "x"),
                (2, "EMPTY_DECK", "decks[2]", "0"),
            ],
        )

    def test_a_huge_deck_gets_a_short_list(self):
        faults = self.validate([{"mid": [{"stars": 9, "bonus_hp": -1, "armor": "x"}] * 100_000}])
        self.assertEqual(described(faults[0]), ("TOO_MANY", "decks[0]", "100000"))
        self.assertEqual(len(faults), 256)

    def test_faults_that_do_not_fit_leave_the_first_of_each_deck_or_fail_the_call(self):
        request = api.ValidateDecksRequest(decks=[{"mid": [{}] * 12}] * 10_000)
        response = self.server.stub.ValidateDecks(request, timeout=TIMEOUT_SECONDS)
        self.assertTrue(response.only_first_faults)
        self.assertEqual(
            [fault.field for fault in response.faults],
            [f"decks[{index}].mid[0]" for index in range(10_000)],
        )
        long_id = {"mid": [{"unit": "x" * 100}]}
        self.fails(lambda: self.validate([long_id] * 30_000), "RESPONSE_TOO_LARGE")


class RequestTest(ServerTest):
    def test_unknown_fields_and_malformed_bytes(self):
        decks = field(1) + field(1, field(2) + field(2, field(15)))
        self.fails(self.sending(decks), "UNKNOWN_FIELD", "decks[1].front[1]", "15")
        self.fails(self.sending(field(15), "GetCatalog"), "UNKNOWN_FIELD", "", "15")
        self.fails(self.sending(field(15), "VerifyReplay"), "UNKNOWN_FIELD", "", "15")
        self.fails(self.sending(field(2) + field(2, b"\x80")), "MALFORMED_REQUEST", "matchups[1]")
        self.fails(self.sending(field(1, b"\x80"), "VerifyReplay"), "MALFORMED_REQUEST")
        not_utf8 = field(1, field(1, b"\xff"))
        self.fails(self.sending(not_utf8), "MALFORMED_REQUEST")

    def test_limits(self):
        self.fails(self.sending(field(2) * 21), "REQUEST_TOO_LARGE", "matchups")
        self.fails(self.simulating(max_response_bytes=10), "RESPONSE_TOO_LARGE")

    def test_the_precision_of_odds(self):
        self.fails(self.asking_odds(precision=5), "NUMBER_OUT_OF_RANGE", "precision", "5")
        self.fails(self.asking_odds(precision=0.0001), "REQUEST_TOO_LARGE", "precision", "0.0001")


class ReplayTest(ServerTest):
    def record(self, seed=0):
        """Records a battle of so many rolls that no other seed gives the same one."""
        deck = harness.custom_deck(hp=1000, attack=10, interval_ms=200)
        deck["perks"] = [{"perk": "keen_eye", "level": 5}]
        return self.simulating(deck_a=deck, deck_b=deck, seed=seed)().result.replay

    def test_a_battle_that_is_too_long_to_record(self):
        decks = {"deck_a": harness.SLOW_DECK, "deck_b": harness.SLOW_DECK}
        call = self.simulating(**decks, rules={"time_limit_ms": 600_000}, seed=3)
        self.fails(call, "REPLAY_TOO_LARGE", "", "3")

    def test_a_replay_that_can_get_no_verdict(self):
        self.fails(self.verifying(None), "MISSING_FIELD", "replay")
        replay = self.record()
        replay.inputs.catalog.units.add(tags=["tag"] * 65)
        self.fails(self.verifying(replay), "REPLAY_TOO_LARGE", "replay.inputs.catalog")
        replay.ClearField("final_state")
        self.fails(self.verifying(replay), "INCOMPLETE_REPLAY", "replay.final_state")
        replay.inputs.deck_a.name = "x" * (15 * MIB)
        self.fails(self.verifying(replay), "REPLAY_TOO_LARGE", "replay")

    def test_the_verifier_says_when_a_seed_looks_rounded(self):
        replay = self.record(seed=12345678901234567890)
        for seed, rounded in {
            int(float(replay.inputs.seed)): True,
            12345678901234567000: True,
            2**63 - 1: True,
            12345678901234567891: False,
            1000: False,
        }.items():
            replay.inputs.seed = seed
            found = self.verifying(replay)()
            self.assertEqual(found.verdict, verify_pb2.VERDICT_FALSE)
            self.assertEqual(found.seed_looks_rounded, rounded)
            self.assertEqual(f"its seed {seed} looks rounded" in found.message, rounded)

    def test_a_round_seed_is_no_fault_in_a_true_replay(self):
        found = self.verifying(self.record(seed=2**60))()
        self.assertEqual(found.verdict, verify_pb2.VERDICT_VALID)
        self.assertFalse(found.seed_looks_rounded)
