"""The commands of the real program, as a person or a script meets them."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.e2e import harness
from tests.e2e.harness import DECKS, LANESIM, TIMEOUT_SECONDS, custom_deck, run

REQUEST = "examples/request.json"
EARLY = json.loads(Path("examples/decks/early.json").read_text())["decks"]
# Any of its 40 swings may crit, so few battles have a known result.
LUCKY_DECK = {**custom_deck(hp=40, attack=1, interval_ms=200), "perks": [{"perk": "keen_eye"}]}
# Ends only if something stops it.
ENDLESS = {"decks": [LUCKY_DECK], "matchups": [{"count": 4_000_000_000}] * 200}
ENDLESS_FLAGS = ["--max-battles", "1e12"]


class CommandTest(unittest.TestCase):
    def write(self, text, encoding="utf-8"):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        path = Path(folder, "input.json")
        path.write_text(text if isinstance(text, str) else json.dumps(text), encoding)
        return str(path)

    def succeeds(self, *args, stdin=""):
        done = run(*args, stdin=stdin)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def json_of(self, *args, stdin=""):
        return json.loads(self.succeeds(*args, "--json", stdin=stdin))

    def refuses(self, cause, *args, stdin=""):
        done = run(*args, stdin=stdin)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        self.assertIn(cause, done.stderr)

    def start(self, *args, **streams):
        process = self.enterContext(subprocess.Popen([LANESIM, *args], **streams))
        self.addCleanup(process.kill)
        return process


class UsageTest(CommandTest):
    def test_every_command_has_help_with_an_example(self):
        paths = [[]]
        for path in paths:
            text = self.succeeds(*path, "--help")
            self.assertIn(" ".join(["Examples:\n  lanesim", *path]), text)
            listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
            paths += [[*path, line.split()[0]] for line in listed.splitlines()]
        self.assertIn(["catalog", "check"], paths)

    def test_version(self):
        self.assertRegex(
            self.succeeds("--version"), r"^lanesim \d+\.\d+\.\d+ \(commit [\w-]+, rules version 1, "
        )
        self.assertIn(
            f"catalog version {self.succeeds('catalog', 'check').strip()})",
            self.succeeds("--version"),
        )

    def test_mistakes_get_advice(self):
        for cause, line in {
            "needs a command: demo, battle": "",
            "needs a command: check": "catalog",
            'unknown command "bacth"; did you mean "batch"?': "bacth x",
            "not both": "catalog check a --catalog b",
            'did you mean "check"?': "catalog chek",
            'unknown flag "--deck"; did you mean "--decks"?': "bench --deck x",
            'unknown flag "--output"; did you mean "--out"?': "demo --output x",
            "see `lanesim batch --help`": "batch",
            'unexpected argument "b"': "batch a b",
            'from 0 to 1024, not "two"': "demo --threads two",
            'from 0 to 1024, not "-1"': "demo --threads -1",
            "--rounds is given more than once": "bench --decks x --rounds 1 --rounds 2",
            "--log cannot go with --server": "runs --server 127.0.0.1:1 --log 1",
            "--caller needs 1 to 256 printable ASCII": "batch x --caller 분석가",
            "missing.json: cannot be read: No such file": "batch missing.json",
            "examples: cannot be read: Is a directory": "bench --decks examples",
        }.items():
            with self.subTest(line):
                self.refuses(cause, *line.split())
        self.assertNotIn("did you mean", run("explain", "boss", "--json").stderr)
        self.refuses("--catalog is empty", "batch", REQUEST, "--catalog", "")


class BatchTest(CommandTest):
    def test_plays_a_request(self):
        request = {
            "decks": [custom_deck(100, 50, 1000), custom_deck(150, 1, 700)],
            "matchups": [{"deckB": 1}],
        }
        self.assertEqual(
            self.json_of("batch", "-", stdin=json.dumps(request))["results"][0],
            {
                "wins_a": 1,
                "wins_b": 0,
                "draws": 0,
                "total_duration_ms": "3000",
                "battles": [
                    {
                        "outcome": "OUTCOME_A_WINS",
                        "end_reason": "END_REASON_ELIMINATION",
                        "duration_ms": 3000,
                        "side_a": {"hp": "96", "units": []},
                        "side_b": {"hp": "0", "units": []},
                    }
                ],
            },
        )

    def test_a_server_prints_the_same(self):
        server = harness.Server(self, "--max-battles", "50")
        path = self.write(
            {
                "decks": EARLY[:3],
                "matchups": [{"deck_b": 1, "count": 300}, {"deck_a": 9}, {"deck_a": 2}],
                "detail": "DETAIL_UNITS",
            }
        )
        for flags in (["--json"], []):
            here = run("batch", path, *flags)
            there = run("batch", path, *flags, "--server", server.address)
            self.assertEqual(there.returncode, 2)
            self.assertEqual((there.stdout, there.stderr), (here.stdout, here.stderr))

    def test_all_pairs_prints_what_the_list_of_them_prints(self):
        decks = EARLY[:3]
        pairs = {"decks": decks, "all_pairs": {"seed": 9, "count": 2, "rounds": 2}}
        matchups = [
            {"deck_a": m // 3 % 3, "deck_b": m % 3, "seed": 9 + 2 * m, "count": 2}
            for m in range(18)
        ]
        listed = {"decks": decks, "matchups": matchups}
        for detail in "DETAIL_TOTALS", "DETAIL_UNITS":
            self.assertEqual(
                self.succeeds("batch", self.write({**pairs, "detail": detail})),
                self.succeeds("batch", self.write({**listed, "detail": detail})),
            )
        self.refuses("more than 35 battles", "batch", self.write(pairs), "--max-battles", "35")
        self.refuses("all_pairs: cannot go with a list", "batch", self.write(pairs | listed))

    def test_a_pin_of_another_catalog_is_bad_input(self):
        path = self.write({"catalog_version": "old"})
        self.refuses(f'{path}:1:2: catalog_version: the request pins "old"', "batch", path)

    def test_tables_show_battles_only_on_request(self):
        request = json.loads(Path(REQUEST).read_text())
        self.assertRegex(self.succeeds("batch", REQUEST), r"\n +0  player  ghost +4 ")
        detailed = self.write({**request, "detail": "DETAIL_BATTLES"})
        self.assertRegex(self.succeeds("batch", detailed), r"\n +45  [AB] ")

    def test_a_bad_deck_fails_only_its_matchups(self):
        path = self.write(Path(REQUEST).read_text().replace("big_bird", "big_brid"))
        done = run("batch", path, "--json")
        bad, good = json.loads(done.stdout)["results"]
        self.assertEqual((done.returncode, bad["error"]["code"]), (2, 3))
        self.assertEqual(len(good["battles"]), 1)
        self.assertIn(f"{path}:9:17: {bad['error']['message']}\n", done.stderr)
        self.assertIn("1 of 2 matchups", done.stderr)

    def test_bad_rules_are_placed(self):
        text = '{\n"rules": {"timeLimitMs": -1}}'
        self.refuses("<stdin>:2:11: rules.time_limit_ms: ", "batch", "-", stdin=text)

    def test_each_limit_has_a_flag(self):
        for flag, enough in {"decks": 3, "matchups": 2, "battles": 5}.items():
            args = ["batch", REQUEST, f"--max-{flag}"]
            self.succeeds(*args, str(enough))
            self.refuses(f"raise --max-{flag}", *args, str(enough - 1))
        flag = "--max-request-bytes"
        self.refuses(f"raise {flag}", "batch", REQUEST, flag, "100")

    def test_reading_stops_at_an_absurd_deck(self):
        text = '{"decks": [{"front": [' + "{}," * 200_000
        self.refuses("deck parts", "batch", "-", "--max-decks", "1", stdin=text)

    def test_set_repeats_and_leaves_the_file_alone(self):
        first, second = "units.one_sin.hp=9999", "units.big_bird.attack=1"
        changed = self.json_of("batch", "--set", first, "--set", second, REQUEST)
        self.assertNotEqual(changed["results"], self.json_of("batch", REQUEST)["results"])
        self.assertEqual(
            self.succeeds("catalog", "check", "--set", second, "--set", first),
            changed["catalog_version"] + "\n",
        )

    def test_a_closed_pipe_ends_the_work_quietly(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        args = ["batch", self.write(ENDLESS), "--json", *ENDLESS_FLAGS]
        process = self.start(*args, **pipes)
        self.assertIn(b"OUTCOME_", process.stdout.read(1000))
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT_SECONDS), -signal.SIGPIPE)
        self.assertEqual(process.stderr.read(), b"")

    def test_a_full_or_closed_output_ends_the_work(self):
        args = [LANESIM, "batch", self.write(ENDLESS), "--json", *ENDLESS_FLAGS]
        for redirection in (">/dev/full", ">&-"):
            done = subprocess.run(
                ["sh", "-c", f'exec "$@" {redirection}', "sh", *args],
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
            self.assertEqual(done.returncode, 1)
            self.assertIn(b"cannot write to standard output", done.stderr)

    def test_a_terminal_gets_a_progress_bar(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        path = self.write(ENDLESS)
        self.start("batch", path, *ENDLESS_FLAGS, stdout=theirs, stderr=theirs, env={})
        os.close(theirs)
        os.set_blocking(ours, False)
        shown = bytearray()

        def bar_is_shown():
            with contextlib.suppress(BlockingIOError):
                shown.extend(os.read(ours, 4096))
            return b" battles, " in shown

        harness.wait_until(bar_is_shown)
        self.assertRegex(shown.decode(), r"\] +0% +[\d,]+ of 800,000,000,000 battles")


class BenchTest(CommandTest):
    def bench(self, path, *flags):
        figures = self.json_of("bench", "--decks", path, *flags)
        self.assertGreater(figures.pop("seconds"), 0)
        return figures

    def test_plays_the_stated_pairs_and_seeds(self):
        n, rounds = 12, 3
        matchups = [
            {"deck_a": seed // n % n, "deck_b": seed % n, "seed": seed}
            for seed in range(rounds * n * n)
        ]
        request = self.write({"decks": EARLY[:n], "matchups": matchups})
        results = self.json_of("batch", request)["results"]
        figures = self.bench(self.write({"decks": EARLY[:n]}), "--rounds", str(rounds))
        self.assertEqual(figures["battles"], len(matchups))
        for key in ("wins_a", "wins_b", "draws", "total_duration_ms"):
            self.assertEqual(figures[key], sum(int(r[key]) for r in results))
        wins = [0] * n
        for matchup, result in zip(matchups, results, strict=True):
            wins[matchup["deck_a"]] += result["wins_a"]
        self.assertEqual(figures["wins_by_deck"], wins)

    def test_reads_each_form_of_file(self):
        decks = [{**deck, "name": "덱", "day": 2, "weight": 0.5} for deck in EARLY[:4]]
        lines = "".join(json.dumps(deck, ensure_ascii=False) + "\r\n" for deck in decks)
        want = self.bench(self.write({"decks": decks}))
        self.assertEqual(self.bench(self.write(decks)), want)
        for encoding in ("utf-8-sig", "utf-16", "cp949"):
            path = self.write(lines, encoding)
            self.assertEqual(self.bench(path), want)
            self.assertIn("1  덱 ", self.succeeds("bench", "--decks", path))

    def test_reads_the_notation_as_it_does_json(self):
        decks = [{"front": [{"unit": "boss"}]}, {"mid": [{"unit": "scarecrow", "stars": 2}]}]
        want = self.bench(self.write(decks))
        for encoding in ("utf-8-sig", "utf-16", "cp949"):
            lines = "# 둘\r\nboss / - / -\r\n\r\n - / 지혜를 갈망하는 허수아비*2 / -"
            self.assertEqual(self.bench(self.write(lines, encoding)), want)

    def test_a_bad_file_gets_its_line(self):
        good = json.dumps(DECKS[0]) + "\n\n"
        for cause, text in {
            ':3:11: decks[1].mid[0].unit: unknown unit "scarcrow"; did': good
            + '{"mid": [{"unit": "scarcrow"}]}',
            ":3:1: decks[1]: a deck needs": good + "{}",
            ":3:10: the text ends too soon": good + '{"mid": [',
            ": holds no decks": "\n",
            ':3:1: unknown unit "scarcrow"; did': "boss\n\nscarcrow",
            ":1000001: more than 1,000,000 decks": "boss\n" * 1_000_001,
        }.items():
            self.refuses("<stdin>" + cause, "bench", "--decks", "-", stdin=text)


class CatalogTest(CommandTest):
    def test_check_prints_only_the_version(self):
        unit = {"id": "a", "hp": 1, "attack": 1, "interval_ms": 1000}
        version = self.succeeds("catalog", "check", self.write({"units": [unit]}))
        self.assertRegex(version, r"\A\S+\n\Z")
        self.assertNotEqual(version, self.succeeds("catalog", "check"))
        bad = self.write({"units": [{**unit, "hp": -1}]})
        self.refuses(f"{bad}:1:", "catalog", "check", bad)

    def test_check_warns_of_what_no_run_can_meet(self):
        perk = self.json_of("catalog", "show", "perks")["entries"][0]["id"]
        overlay = {
            "base": "builtin",
            "economy": {"days": 29, "growth": {"max_level": 6}},
            "quests": [{"id": "survivor", "count": 30}],
            "perks": [{"id": perk, "tags": ["ofense"]}],
        }
        done = run("catalog", "check", self.write(overlay))
        self.assertEqual(done.returncode, 0)
        self.assertEqual(
            done.stderr.replace("lanesim: warning: ", "").splitlines(),
            [
                "economy.legendary_days.2: no run reaches 30, since economy.days is 29",
                "economy.growth.perk_tier_levels.3: no run reaches 7,"
                " since economy.growth.max_level is 6",
                "quests.survivor.count: no run reaches 30, since economy.days is 29",
                f'perks.{perk}.tags: no other perk has the tag "ofense"; did you mean "offense"?',
            ],
        )


class DemoTest(CommandTest):
    def test_the_server_counts_the_battles_that_the_demo_reports(self):
        text = self.succeeds("demo", "--rounds", "1")
        self.assertIn("65,536 battles in ", text)
        self.assertEqual(len(re.findall(r"\n +\d+  mid-\d+ ", text)), 10)
        counted = re.findall(r"lanesim_battles_total\S* (\d+)", text)
        self.assertEqual(sum(map(int, counted)), 65_536)
        report, battle = map(Path, re.findall(r" (/.*\.html)\n", text))
        self.assertEqual(
            json.loads(report.with_name("report.json").read_text())["ladder"]["decks"], 256
        )
        self.assertIn("value_over_par", report.with_name("entries.csv").read_text())
        self.assertIn("mid-0", battle.read_text())

    def test_a_folder_that_cannot_be_made_is_refused_before_any_battle(self):
        self.refuses("/dev/null/pages", "demo", "--out", "/dev/null/pages")


class CompletionTest(CommandTest):
    def test_bash_completes_commands_and_flags(self):
        script = self.succeeds("completion")
        for typed, offered in {
            "ca": ["catalog"],
            "catalog a": ["audit"],
            "catalog audit --st": ["--strict"],
            "runs --ghosts-i": ["--ghosts-in"],
            "runs --count 5 --ghosts-o": ["--ghosts-out"],
            "--v": ["--version"],
            # Bash then offers files.
            "meta --decks m": [],
        }.items():
            with self.subTest(typed):
                ask = f"COMP_WORDS=(lanesim {typed}) COMP_CWORD={len(typed.split())};"
                ask += '_lanesim; echo "${COMPREPLY[@]}"'
                done = subprocess.run(
                    ["bash", "-c", script + ask], capture_output=True, text=True, check=True
                )
                self.assertEqual((done.stdout.split(), done.stderr), (offered, ""))


if __name__ == "__main__":
    unittest.main()
