"""Tests the replay page's keys, wherever the focus is, and its filter of events."""

from tests.service.pages.browser import ALT, SHIFT, serve
from tests.service.pages.replay_cases import ViewerTestCase, duel, full_battle, late_battle

# Says whether the current row lies within the list's view.
CURRENT_ROW_SHOWS = """(() => {
    const row = document.querySelector(".row.current").getBoundingClientRect();
    const view = log.getBoundingClientRect();
    return row.top >= view.top && row.bottom <= view.bottom + 1;
})()"""


class KeysTest(ViewerTestCase):
    def state(self):
        return self.browser.evaluate("[player.count, player.playing]")

    def test_shift_steps_a_second_from_a_file_and_from_a_server(self):
        self.open_replay(full_battle())
        with serve(self.folder) as address:
            for page in (self.page, address + self.page.name):
                self.browser.open(page)
                for focused in ("#scrubber", "#forward", "#unit-3"):
                    self.browser.focus(focused)
                    self.browser.press("Home")
                    self.browser.press(*["ArrowRight"] * 3, "ArrowLeft", modifiers=SHIFT)
                    self.assertEqual(self.browser.text("#clock"), "2.00 s", focused)

    def test_space_and_enter_press_the_focused_button(self):
        self.open_replay(duel())
        browser = self.browser
        browser.press("Tab", " ")
        self.assertEqual(self.each(".card[aria-pressed=true]", "card => card.id"), ["unit-3"])
        self.assertEqual(self.state(), [0, False])
        browser.focus("#forward")
        browser.press(" ", "Enter")
        self.assertEqual(self.state(), [2, False])
        browser.press("Tab", modifiers=SHIFT)
        for label in ("Pause", "Play"):
            browser.press(" ")
            self.assertEqual(browser.text("#play"), label)

    def test_a_card_keeps_the_focus_when_its_lane_changes(self):
        self.open_replay(full_battle())
        self.browser.focus("#unit-3")
        self.browser.press("End")
        self.assertEqual(self.browser.evaluate("document.activeElement.id"), "unit-3")

    def test_a_focused_menu_keeps_its_keys(self):
        self.open_replay(full_battle())
        browser = self.browser
        browser.press("ArrowRight")
        browser.focus("#speed")
        for key, speed in [("End", 16), ("Home", 0.25), ("ArrowDown", 0.5), ("4", 4)]:
            browser.press(key)
            self.assertEqual(browser.evaluate("player.speed"), speed)
            self.assertEqual(self.state(), [1, False])
        browser.press("n", " ")
        self.assertEqual(browser.text("#unit-3 .name"), "Big Bird")
        self.assertEqual(self.state(), [1, False])

    def test_the_focused_slider_steps_by_events_with_every_arrow(self):
        self.open_replay(duel())
        self.browser.focus("#scrubber")
        for key, count in [("ArrowRight", 1), ("ArrowUp", 2), ("ArrowDown", 1), ("ArrowLeft", 0)]:
            self.browser.press(key)
            self.assertEqual(self.state(), [count, False])

    def test_leaves_the_browsers_shortcuts_alone(self):
        self.open_replay(duel())
        self.browser.press("ArrowRight", "n", modifiers=ALT)
        self.assertEqual(self.state(), [0, False])
        self.assertEqual(self.each("#other-names", "button => button.ariaPressed"), ["false"])

    def test_the_names_key_works_while_the_keyboard_types_hangul(self):
        self.open_replay(late_battle())
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", key="ㅜ", code="KeyN")
        self.assertIn("숫돌", self.browser.text("#loadout-a"))


class FilterTest(ViewerTestCase):
    def listed(self):
        return [int(row.removeprefix("event-")) for row in self.each(".row", "row => row.id")]

    def test_lists_and_steps_through_one_units_events(self):
        events = self.open_replay(late_battle())["events"]
        browser = self.browser

        def assert_lists(unit):
            own = [
                i for i, event in enumerate(events) if unit in (event["source"], event["target"])
            ]
            self.assertEqual(browser.text("#position"), f"0 of {len(own):,}")
            self.assertEqual(self.listed()[:8], own[:8])
            return own

        browser.focus("#filter")
        browser.type("B2")
        assert_lists(16)
        self.assertEqual(self.each(".card[aria-pressed=true]", "card => card.id"), ["unit-16"])
        browser.press("Home", "ArrowDown")
        assert_lists(1)

        browser.click("#unit-5")
        own = assert_lists(5)
        self.assertEqual(self.texts("#filter :checked"), ["A3 Mountain of Smiling Bodies"])
        browser.press(*["ArrowRight"] * 4, "ArrowLeft")
        self.assertEqual(browser.evaluate("player.count"), own[2] + 1)
        self.assertEqual(self.each(".row.current", "row => row.id"), [f"event-{own[2]}"])
        browser.press("End", "ArrowLeft")
        self.assertEqual(browser.evaluate("player.count"), own[-1] + 1)
        browser.press("Escape")
        self.assertEqual(browser.text("#position"), f"{own[-1] + 1:,} of {len(events):,}")
        self.assertTrue(browser.evaluate(CURRENT_ROW_SHOWS))

    def test_a_summon_can_be_chosen_before_it_arrives(self):
        self.open_replay(full_battle())
        self.browser.focus("#filter")
        self.browser.type("A13")
        self.assertIn("not summoned yet", self.browser.text("#inspector"))
        self.browser.click("#forward")
        self.assertIn("summoned by A", self.browser.text("#inspector"))

    def test_the_list_follows_the_battle_and_scrolls_to_both_ends(self):
        events = self.open_replay(late_battle(), phone=True)["events"]
        for key, modifiers in [("ArrowRight", SHIFT), ("End", 0), *[("ArrowLeft", 0)] * 12]:
            self.browser.press(key, modifiers=modifiers)
            self.browser.settle()
            self.assertTrue(self.browser.evaluate(CURRENT_ROW_SHOWS), key)
        for top, row in [(0, 0), (10**9, len(events) - 1)]:
            self.browser.evaluate(f"log.scrollTop = {top}")
            self.browser.settle()
            self.browser.click(f"#event-{row}")
            self.assertEqual(self.browser.evaluate("player.count"), row + 1)
