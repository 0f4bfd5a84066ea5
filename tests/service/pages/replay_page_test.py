"""Tests `lanesim replay html`, and its page in a real browser."""

import copy
import functools
import json

from google.protobuf import json_format
from lanesim.v1 import replay_pb2

from tests.e2e import harness
from tests.service.pages.browser import SHIFT
from tests.service.pages.replay_cases import (
    PageTestCase,
    ViewerTestCase,
    counters_battle,
    duel,
    full_battle,
    late_battle,
    orders_battle,
    record,
    tactics_battle,
)


def hp_after(replay, count):
    """Returns each unit's HP, by id, after the first `count` events."""
    hp = {unit["id"]: unit["hp"] for unit in replay["initial_state"]["units"]}
    for event in replay["events"][:count]:
        for kind in event.keys() & {"damage", "heal", "stat_change", "summon", "revive"}:
            hp[event["target"]] = event[kind]["hp"]
    return hp


class CommandTest(PageTestCase):
    def test_json_binary_and_pipes_give_the_same_page(self):
        replay = duel()
        self.assertEqual(self.convert(replay).returncode, 0)
        binary = self.folder / "replay.bin"
        binary.write_bytes(json_format.ParseDict(replay, replay_pb2.Replay()).SerializeToString())
        for path in (str(binary), "-"):
            result = harness.run("replay", "html", path, "--out", "-", stdin=json.dumps(replay))
            self.assertEqual(result.stdout, self.page.read_text(encoding="utf-8"))

    def test_the_page_names_no_source_file(self):
        self.assertEqual(self.convert(duel()).returncode, 0)
        self.assertNotRegex(self.page.read_text(encoding="utf-8"), r"service/pages|\.(js|css)\b")

    def test_refuses_events_that_do_not_apply_and_keeps_the_old_page(self):
        replay = duel()
        edited = copy.deepcopy(replay)
        edited["events"][1]["damage"]["hp"] += 1
        self.page.write_text("old")
        for bad, cause in [
            (edited, "events[1] does not apply"),
            (replay | {"events": replay["events"][:-1]}, "stop before the end"),
            (replay | {"events": []}, "replay.json"),
        ]:
            result = self.convert(bad)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
            self.assertEqual(self.page.read_text(), "old")

    def test_refuses_a_page_that_it_cannot_or_must_not_write(self):
        replay = duel()
        for out, cause in [
            (self.folder / "missing" / "page.html", "cannot be written: No such file"),
            (self.folder, "cannot be written: Is a directory"),
            (self.file, "is one of this command's inputs"),
        ]:
            result = self.convert(replay, out)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_replaces_a_page_through_a_link_and_keeps_its_permissions(self):
        self.page.touch(mode=0o600)
        link = self.folder / "link.html"
        link.symlink_to(self.page)
        self.assertEqual(self.convert(duel(), link).returncode, 0)
        self.assertTrue(self.page.read_bytes().startswith(b"<!DOCTYPE html>"))
        self.assertEqual(self.page.stat().st_mode & 0o777, 0o600)
        self.assertCountEqual(self.folder.iterdir(), [self.file, self.page, link])


class ViewerTest(ViewerTestCase):
    def tearDown(self):
        super().tearDown()
        fetched = [url for url in self.browser.requests if url != "data:,"]
        self.assertEqual(fetched, [self.page.as_uri()])

    def scrub(self, time_ms):
        self.browser.evaluate(
            f"scrubber.value = {time_ms}; scrubber.dispatchEvent(new Event('input'))"
        )

    def test_every_kind_of_event_leads_to_the_final_state(self):
        kinds = {kind.name for kind in replay_pb2.Event.DESCRIPTOR.oneofs_by_name["kind"].fields}
        unseen = set(kinds)
        for replay in (full_battle(), counters_battle(), orders_battle(), tactics_battle()):
            present = kinds & {key for event in replay["events"] for key in event}
            self.check_playback(self.open_replay(replay), present)
            self.assertEqual(self.browser.console_messages, [])
            unseen -= present
        self.assertEqual(unseen, set())

    def check_playback(self, replay, kinds):
        for kind in kinds - {"end"}:
            index = next(i for i, event in enumerate(replay["events"]) if kind in event)
            self.browser.evaluate(f"player.stepTo({index + 1})")
            self.assertRegex(self.browser.text(".row.current bdi"), r"^(Side [AB]|[AB]\d+)", kind)
            self.assertNotRegex(self.browser.text(".row.current p"), "[{#}]", kind)
            self.assertNotRegex(self.browser.text("#viewer"), "undefined|NaN|Nobody", kind)

        self.browser.press("End")
        units = replay["final_state"]["units"]
        self.assertEqual(self.browser.evaluate("player.units.map(({auras, ...u}) => u)"), units)
        self.assertEqual(self.shown_hp(), {unit["id"]: unit["hp"] for unit in units})
        line = sorted(units, key=lambda unit: unit["place"])
        self.assertEqual(
            self.each(".lane", "lane => [...lane.querySelectorAll('.card')].map(c => c.id)"),
            [
                [f"unit-{u['id']}" for u in line if (u["side"], u["lane"]) == (side, lane)]
                for side in ("SIDE_A", "SIDE_B")
                for lane in ("LANE_FRONT", "LANE_MID", "LANE_BACK")
            ],
        )

    def test_scrubbing_and_stepping_backwards_give_the_right_hp(self):
        replay = self.open_replay(full_battle())
        events = replay["events"]
        for time_ms in range(events[-1]["time_ms"], 0, -9973):
            self.scrub(time_ms)
            count = sum(event["time_ms"] <= time_ms for event in events)
            self.assertEqual(self.shown_hp(), hp_after(replay, count), time_ms)
        # These steps cross a keyframe.
        self.browser.evaluate("player.stepTo(520)")
        for count in range(519, 504, -1):
            self.browser.press("ArrowLeft")
            self.assertEqual(self.shown_hp(), hp_after(replay, count), count)

    def after_first(self, replay, kind, wanted=lambda _: True):
        """Goes to such an event, and returns what it holds and the text of its target's card."""
        index, event = next(
            (i, e) for i, e in enumerate(replay["events"]) if kind in e and wanted(e[kind])
        )
        self.browser.evaluate(f"player.stepTo({index + 1})")
        return event[kind], self.browser.text(f"#unit-{event['target']}")

    def test_shows_shields_stacks_and_freezes(self):
        after_first = functools.partial(self.after_first, self.open_replay(full_battle()))
        shield, card = after_first("shield")
        self.assertIn(f"◆{shield['lasting_shield'] + shield['timed_shield']:,}", card)
        status, card = after_first("status_gained", lambda status: status["stacks"] == 3)
        self.assertIn(f"{status['status']}×3", card)
        self.assertIn("frozen", after_first("freeze", lambda freeze: not freeze["stops_time"])[1])

    def test_shows_the_further_mechanics(self):
        for replay, kind, wanted, row, card in [
            (counters_battle(), "ward", bool, "now has 2 wards (Warding Cloak)", "ward×2"),
            (
                counters_battle(),
                "ward",
                lambda e: e["blocked"],
                "and has 1 left (sap target)",
                "ward",
            ),
            (
                counters_battle(),
                "status_ended",
                lambda e: e["dispelled"],
                "sapped is dispelled",
                "",
            ),
            (counters_battle(), "shields_stripped", lambda e: e["amount"], "is stripped of", ""),
            (counters_battle(), "damage", lambda e: e["capped"] != "0", "(capped from 180)", ""),
            (
                orders_battle(),
                "freeze",
                lambda e: e["skills_only"],
                "skills held for 2.000 s",
                "skills held",
            ),
            (
                orders_battle(),
                "reposition",
                bool,
                "A1 Boss moves to the end of the back",
                "stopped",
            ),
        ]:
            self.assertIn(card, self.after_first(self.open_replay(replay), kind, wanted)[1])
            self.assertIn(row, self.browser.text(".row.current p"))

    def test_shows_energy_and_auras_as_they_were_at_the_time(self):
        replay = self.open_replay(tactics_battle())
        self.assertEqual(self.texts("#loadout-a .entry"), ["fog ×2 (limit 1)"])
        for time_ms, energy, auras in [
            (1250, 18, ["spikes"]),
            (800, 1, ["rally", "spikes"]),
            (700, 31, ["rally", "spikes"]),
        ]:
            self.scrub(time_ms)
            self.assertEqual(
                self.each("#unit-3 .pool", "bar => [bar.ariaLabel, bar.firstChild.style.width]"),
                [[f"energy {energy} of 50", f"{2 * energy}%"]],
            )
            self.assertEqual(self.texts("#unit-3 .aura"), auras)
        pools = self.each(".card:has(.pool:not([hidden]))", "card => card.id")
        self.assertEqual(pools, ["unit-3", "unit-5"])

        self.assertIn("free cast", self.after_first(replay, "energy")[1])
        self.browser.click("#unit-3")
        self.assertRegex(
            self.browser.text("#inspector"),
            "energy 20 of 50 · 1 free cast · .* · aura rally from A2 bearer$",
        )
        self.browser.press("Home")
        self.assertEqual(self.texts(".chip"), [])

    def test_paints_a_taunt_a_dodge_and_an_execution(self):
        replay = self.open_replay(tactics_battle())
        self.browser.evaluate(
            "CanvasRenderingContext2D.prototype.fillText = (t) => painted.push(t)"
        )
        for kind, wanted, caption in [
            ("attack", lambda e: e["taunted"], "taunt"),
            ("dodge", bool, "dodged"),
            ("damage", lambda e: e["executed"], "executed"),
        ]:
            self.browser.evaluate("window.painted = []")
            self.after_first(replay, kind, wanted)
            self.assertIn(caption, self.browser.evaluate("painted"))

    def test_shows_supply_and_orders_as_they_were_at_the_time(self):
        self.open_replay(orders_battle())

        def shown(side):
            return self.each(f"#orders-{side} p", r"p => p.textContent.replace(/\s/g, ' ')")

        self.scrub(3600)
        self.assertEqual(shown("a"), ["Supply 70 of 100", "Withdraw (front) given: condition met"])
        self.assertEqual(shown("b")[:2], ["Supply 0 of 100", "Hold (front) done"])
        self.scrub(500)
        self.assertEqual(
            self.browser.text(".row.current p"),
            "Side B's order Hold (front) is given, as its time has come; 60 supply left",
        )
        self.browser.press("n")
        self.assertIn("order 사수 (front) is given", self.browser.text(".row.current p"))
        self.assertEqual(
            shown("b"),
            [
                "Supply 60 of 100",
                "사수 (front) given: on time",
                "견제 (front) waits until 0.6 s",
                "사수 (back) waits for enemies ≥ 2, from 9 s",
            ],
        )
        self.open_replay(duel())
        self.assertTrue(self.browser.evaluate("orders.hidden"))

    def test_tells_a_duel_in_words_with_its_result_and_inputs(self):
        replay = self.open_replay(duel())
        rows = self.each(".row p", "p => p.textContent")
        self.assertEqual(
            rows[:2] + rows[-2:],
            [
                "A1 Custom unit attacks B1 Custom unit",
                "B1 Custom unit takes 30 damage, HP 70/100",
                "B1 Custom unit dies, killed by A1 Custom unit",
                "A wins by elimination, with 186 HP left",
            ],
        )
        self.assertEqual(
            self.each("#facts dd", "dd => dd.textContent"),
            [rows[-1], str(2**64 - 1), replay["catalog_version"], "1", "1"],
        )

    def test_keys(self):
        self.open_replay(duel())
        browser = self.browser
        browser.press("ArrowLeft", "ArrowRight", "ArrowRight")
        self.assertEqual((browser.text("#clock"), self.shown_hp()), ("1.00 s", {3: 200, 4: 70}))
        browser.press("ArrowRight", "ArrowRight", "ArrowLeft", modifiers=SHIFT)
        self.assertEqual((browser.text("#clock"), self.shown_hp()), ("2.00 s", {3: 193, 4: 40}))
        browser.press("Home")
        self.assertEqual(self.shown_hp(), {3: 200, 4: 100})
        browser.press("-", "-", "-", " ")
        self.assertEqual(browser.evaluate("speed.value"), "0.25×")
        self.assertEqual(browser.text("#play"), "Pause")
        browser.press(" ")
        self.assertEqual(browser.text("#play"), "Play")
        browser.press(*"++++++ ")
        harness.wait_until(lambda: browser.text("#verdict") == "A wins")
        self.assertEqual((browser.text("#play"), self.shown_hp()), ("Replay", {3: 186, 4: 0}))

    def test_pointer(self):
        self.open_replay(duel())
        browser = self.browser
        browser.click("#event-3")
        self.assertEqual(self.shown_hp(), {3: 193, 4: 70})
        browser.click("#back")
        self.assertEqual(self.each(".row.current", "row => row.id"), ["event-2"])
        browser.click("#scrubber", across=0.6)
        self.assertAlmostEqual(float(browser.text("#clock").split()[0]), 2.4, delta=0.02)
        left = browser.evaluate("parseFloat(playhead.style.left)")
        self.assertAlmostEqual(left, 60, delta=0.5)
        browser.click("#unit-4")
        self.assertIn("40 HP · max HP 100 · attack 7", browser.text("#inspector"))

    def test_paints_an_attack_only_once_it_happens(self):
        self.open_replay(duel())
        blank = self.browser.evaluate("effects.toDataURL()")
        for key, expected in [("ArrowRight", True), ("ArrowLeft", False)]:
            self.browser.press(key)
            self.assertEqual(self.browser.evaluate("effects.toDataURL()") != blank, expected)

    def test_korean_names(self):
        self.open_replay(full_battle())
        self.assertEqual(self.browser.text("#unit-3 .name"), "Big Bird")
        self.browser.press("n")
        self.assertEqual(self.browser.text("#unit-3 .name"), "큰 새")
        self.assertIn("큰 새", self.browser.text("#rows"))

    def test_a_name_stays_text(self):
        for name in [
            "</script><b id=made>",
            "<!--<script>",
            "{{script}} &amp; \"'\\\u2028",
            "{target} # $& {{sentences}}",
        ]:
            deck = harness.custom_deck(100, 50, 1000) | {"name": name}
            deck["front"][0]["custom"]["name"] = name
            self.open_replay(record(deck, deck))
            self.assertEqual(self.each(".deck, .name", "e => e.textContent"), [name] * 4)
            self.assertIn(name, self.browser.text("#event-0"))
            self.assertEqual(self.each("script, #made", "e => e.localName"), ["script"] * 3)
            self.assertEqual(self.browser.console_messages, [])

    def test_an_id_stays_text(self):
        status = "</script>\n\n{target} # 12"
        replay = json.loads(json.dumps(counters_battle()).replace('"sapped"', json.dumps(status)))
        self.after_first(self.open_replay(replay), "status_ended", lambda ended: ended["dispelled"])
        self.assertIn(f"{status} is dispelled from A", self.browser.text(".row.current p"))

    def test_the_policy_forbids_loading_anything(self):
        self.open_replay(duel())
        refusal = self.browser.evaluate("""new Promise((resolve) => {
            addEventListener('securitypolicyviolation', (e) => resolve(e.effectiveDirective));
            fetch('data:,').then(() => resolve('loaded'), () => {});
        })""")
        self.assertEqual(refusal, "connect-src")
        self.browser.open(self.page)

    def test_a_full_field_fits_a_laptop_and_a_phone(self):
        replay = full_battle()
        for width in (1280, 360):
            self.open_replay(replay, width=width)
            self.browser.press("End")
            boxes = self.each(".card", "card => card.getBoundingClientRect().toJSON()")
            self.assertGreater(len(boxes), 56)
            self.assertLessEqual(max(box["right"] for box in boxes), width)
            self.assertGreater(min(min(box["width"], box["height"]) for box in boxes), 44)
            self.assertLessEqual(self.browser.evaluate("document.body.scrollWidth"), width)

    def test_nothing_is_cut_on_a_phone(self):
        for replay, lang in [
            (late_battle(), "en"),
            (late_battle(), "ko"),
            (orders_battle(), "en"),
            (tactics_battle(), "en"),
            (tactics_battle(), "ko"),
        ]:
            self.open_replay(replay, lang, phone=True)
            self.assert_fits_a_phone()
            self.browser.press("ArrowRight", "ArrowRight", modifiers=SHIFT)
            self.assert_fits_a_phone()
            self.browser.click("#unit-3")
            self.browser.press("End")
            self.assert_fits_a_phone()

    def test_follows_the_color_scheme(self):
        colors = set()
        for dark in (False, True):
            self.open_replay(duel(), dark=dark)
            colors.add(self.browser.evaluate("getComputedStyle(document.body).backgroundColor"))
        self.assertEqual(colors, {"rgb(244, 245, 248)", "rgb(11, 14, 22)"})

    def test_shows_each_units_equipment_and_each_sides_perks(self):
        deck_a = {
            "front": [{"unit": "one_sin", "armor": "standard_armor_epic"}, {"unit": "boss"}],
            "back": [{"unit": "whitenight", "weapon": "venom_fang", "accessory": "war_drum"}],
            "artifacts": ["trinity", "first_strike", "trinity"],
            "perks": [{"perk": "whetstone", "level": 3}, {"perk": "aegis"}],
        }
        deck_b = {
            "mid": [{"unit": "boss", "armor": "standard_armor_rare"}],
            "perks": [{"perk": "keen_eye", "level": 5}],
            "without_synergies": ["choir"],
        }
        self.open_replay(record(deck_a, deck_b))
        self.assertEqual(
            self.texts("#loadout-a .entry"),
            ["Trinity ×2", "First Strike", "Whetstone Lv 3", "Aegis Lv 1"],
        )
        self.assertEqual(self.texts("#loadout-b .entry"), ["Keen Eye Lv 5", "Choir off"])
        self.assertEqual(
            self.each(".items", "p => [...p.children].map(item => item.textContent)"),
            [
                ["Standard Armor (epic)"],
                [],
                ["Venom Fang (epic)", "War Drum (epic)"],
                ["Standard Armor (rare)"],
            ],
        )
        self.assertEqual(self.each("#unit-5 .gear", "e => e.innerText"), ["Venom Fang\nWar Drum"])
        self.browser.click("#unit-6")
        self.assertIn("Standard Armor (rare)", self.browser.text("#inspector"))

    def test_names_the_killer_once_a_unit_is_dead(self):
        self.open_replay(duel())
        self.assertEqual(self.texts(".killer"), [])
        self.browser.press("End")
        self.assertEqual(self.texts("#unit-4 .killer"), ["killed by A1 Custom unit"])
        self.assertEqual(self.texts(".fate"), ["survives", "killed by A1 Custom unit at 4 s"])
        self.browser.press("ArrowLeft", "ArrowLeft")
        self.assertEqual(self.texts(".killer"), [])

        harmless = harness.custom_deck(1, 0, 1000)
        self.open_replay(record(harmless, harmless | {"perks": [{"perk": "thrown_stone"}]}))
        self.browser.press("End")
        self.assertEqual(self.texts("#unit-3 .killer"), ["killed by Thrown Stone"])
        self.assertRegex(self.texts(".fate")[0], r"^killed by Side B at .* \(Thrown Stone\)$")

    def test_a_long_battle_keeps_few_rows(self):
        deck = harness.custom_deck(10_000_000, 1, 200, copies=12)
        replay = self.open_replay(record(deck, deck, time_limit_ms=416_000))
        count = len(replay["events"])
        self.assertGreater(count, 99_000)
        self.browser.press("End", "ArrowLeft", "ArrowLeft")
        self.assertEqual(self.shown_hp(), hp_after(replay, count - 2))
        self.assertEqual(self.each(".row.current", "row => row.id"), [f"event-{count - 3}"])
        self.assertLess(len(self.each(".row", "row => row.id")), 50)
        stored = self.browser.evaluate("sentences.textContent.length")
        self.assertLess(stored, 0.07 * self.page.stat().st_size)
