"""Tests `compare` and `trend` on result files that are made up from format_2.json."""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from bench.report import results
from bench.report.compare import compare
from bench.report.estimate import Estimate, estimate

FORMAT_1 = Path("tests/bench/format_1.json")
FIXTURE = Path("tests/bench/format_2.json")
REPLAY = "A call of Simulate, with its replay: mid"
SVG = "{http://www.w3.org/2000/svg}"


def made_up(seed=0, machine=1.0, noise=0.03, **fields):
    """Makes up 21 turns of a machine whose speed varies more between turns than within one."""
    dice = random.Random(seed)
    turns = [machine * dice.uniform(1, 1.6) for _ in range(21)]
    document = json.loads(FIXTURE.read_text()) | fields

    def resample(samples):
        samples[:] = [samples[0] * turn * dice.lognormvariate(0, noise) for turn in turns]

    for variants in document["workloads"].values():
        for variant in variants.values():
            resample(variant["ns"])
    for samples in document["service"]["samples"].values():
        resample(samples)
    for answer in document["answers"].values():
        resample(answer["ns"])
        resample(answer["reference_ns"])
    return document


def scale(samples, factor):
    samples[:] = [sample * factor for sample in samples]


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, name, document):
        path = self.folder / name
        path.write_bytes(document if type(document) is bytes else json.dumps(document).encode())
        return path

    def bench(self, status, *args):
        command = [sys.executable, "-B", "-m", "bench.report", *args]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertNotIn("Traceback", result.stderr)
        return result

    def compare(self, status, new, old=None):
        old_path = self.save("old.json", old or made_up())
        return self.bench(status, "compare", old_path, self.save("new.json", new))


class EstimateTest(unittest.TestCase):
    def test_the_interval_is_the_sign_tests(self):
        self.assertEqual(estimate([5, 1, 3, 2, 4]), Estimate(3, 1, 5))
        self.assertEqual(estimate(list(range(1, 22))), Estimate(11, 6, 16))
        self.assertEqual(estimate(list(range(1, 101))), Estimate(50.5, 40, 61))


class CompareTest(CommandTest):
    def test_every_format_stays_readable(self):
        for path in [FORMAT_1, FIXTURE]:
            result = self.bench(0, "compare", path, path)
            self.assertEqual(result.stderr, "")
            self.assertNotIn("not in both", result.stdout)
            self.assertEqual(REPLAY in result.stdout, path == FIXTURE)

    def test_what_only_one_run_has_is_shown_and_not_judged(self):
        older = made_up(format=1)
        del older["workloads"]["ghosts"], older["answers"]
        for old, new in [(older, made_up()), (made_up(), older)]:
            lines = self.compare(0, new, old).stdout.splitlines()
            alone = [line for line in lines if "not in both" in line]
            self.assertEqual(len(alone), 4 + len(made_up()["answers"]))
            self.assertTrue(any("ghosts: Engine, FIFO" in line for line in alone))
        scale(older["workloads"]["mid"]["engine"]["ns"], 0.5)
        self.assertIn("mid: Engine: the speed", self.compare(3, made_up(), older).stderr)

    def test_a_slower_answer_is_caught(self):
        new = made_up(seed=1, machine=0.6)
        scale(new["answers"][REPLAY]["ns"], 1.15)
        result = self.compare(3, new)
        self.assertEqual(result.stdout.count("SLOWER"), 1)
        self.assertIn(f"{REPLAY}: the time changed by +", result.stderr)
        self.assertEqual(self.compare(0, made_up(), old=new).stdout.count("faster"), 1)

    def test_noise_and_a_slower_machine_pass(self):
        self.assertEqual(self.compare(0, made_up(seed=1, machine=1.5)).stderr, "")
        old = results.parse(made_up())
        for seed in range(1, 50):
            new = results.parse(made_up(seed, machine=1 + seed / 50))
            self.assertEqual(compare(old, new).failures, [])

    def test_a_slowdown_is_caught_even_on_a_faster_machine(self):
        new = made_up(seed=1, machine=0.6)
        scale(new["workloads"]["late"]["engine"]["ns"], 1.12)
        scale(new["service"]["samples"]["deck_set_up_ns"], 1.12)
        result = self.compare(3, new)
        self.assertEqual(result.stdout.count("SLOWER"), 2)
        self.assertIn("late: Engine: the speed changed by -", result.stderr)
        self.assertIn("Setting up a deck", result.stderr)
        self.assertEqual(self.compare(0, made_up(), old=new).stdout.count("faster"), 2)

    def test_the_samples_set_the_noise(self):
        for noise, status in [(0.01, 3), (0.4, 0)]:
            new = made_up(noise=noise)
            scale(new["workloads"]["mid"]["fifo"]["ns"], 1.12)
            self.compare(status, new, old=made_up(noise=noise))

    def test_a_changed_signature_is_caught(self):
        new = made_up()
        new["workloads"]["mid"]["counter"]["signature"] = "0" * 16
        self.assertIn("mid: Engine, counter mode: the signature", self.compare(3, new).stderr)

    def test_another_cpu_or_compiler_is_a_warning_and_stays_text(self):
        result = self.compare(0, made_up(cpu="a\x1b[2J|b\ud800", compiler="x" * 9000))
        self.assertIn("warning: the CPU differs", result.stderr)
        self.assertIn("warning: the compiler differs", result.stderr)
        self.assertNotIn("\x1b", result.stdout + result.stderr)
        self.assertNotIn("x" * 100, result.stdout + result.stderr)
        self.assertIn(r"\|b", result.stdout)

    def test_another_reference_engine_is_a_warning(self):
        self.assertEqual(self.compare(0, made_up()).stderr, "")
        result = self.compare(0, made_up(reference="0" * 40))
        self.assertIn("warning: the reference engine differs", result.stderr)

    def test_files_as_editors_save_them(self):
        text = json.dumps(made_up(), indent=1).replace("\n", "\r\n")
        for encoding in ["utf-8-sig", "utf-16"]:
            self.compare(0, text.encode(encoding))

    def test_bad_files_are_named_with_their_fault(self):
        def with_engine(**fields):
            document = made_up()
            document["workloads"]["mid"]["engine"] |= fields
            return document

        def with_answer(**fields):
            document = made_up()
            document["answers"][REPLAY] |= fields
            return document

        for document, fault in [
            (b"", "not JSON"),
            (b"\xff\x00\xfe", "not JSON"),
            (b"[" * 100_000, "not JSON"),
            (b" " * (results.MAX_BYTES + 1), "at most"),
            ([], "the file must be an object"),
            ({"format": 3}, "format 3 is newer"),
            ({"format": 1}, "workloads is missing"),
            (made_up(date="yesterday"), "date must be a time"),
            (made_up(cpu=7), "cpu must be a string"),
            (with_engine(battles=0), "workloads.mid.engine.battles must be"),
            (with_engine(ns=[1]), "workloads.mid.engine.ns must be a list of 5"),
            (with_engine(ns=[1] * 6), "workloads.mid.engine.ns must have 21"),
            (with_engine(ns=[float("nan")] * 21), "workloads.mid.engine.ns[0] must be"),
            (with_answer(ns=[1] * 6), f"answers.{REPLAY}.ns must have 21"),
            (with_answer(known=1.5), f"answers.{REPLAY}.known must be a number from 0 to 1"),
            (with_answer(budget="x"), f"answers.{REPLAY}.budget must be a whole number"),
        ]:
            with self.subTest(fault):
                message = self.compare(2, document).stderr
                self.assertIn("new.json: ", message)
                self.assertIn(fault, message)
        self.assertIn("different workloads", self.compare(2, with_engine(battles=7)).stderr)
        self.assertIn("absent: No such", self.bench(2, "compare", FIXTURE, "absent").stderr)


class TrendTest(CommandTest):
    def chart(self):
        self.bench(0, "trend", self.folder, "--out", self.folder / "trend.svg")
        return ElementTree.parse(self.folder / "trend.svg").getroot()

    def test_runs_are_drawn_by_date_with_their_changes(self):
        later = made_up(commit="later", date="2031-01-01T00:00:00Z", cpu="<script>&\x00")
        scale(later["workloads"]["early"]["engine"]["ns"], 0.5)
        later["workloads"]["early"]["engine"]["signature"] = "0" * 16
        self.save("a.json", later)
        self.save("b.json", made_up(date="2030-01-01T00:00:00Z"))
        svg = self.chart()

        first, second, *others = svg.iter(SVG + "circle")
        self.assertEqual(len(others), 6 + 2 * len(later["answers"]))
        self.assertLess(float(first.get("cx")), float(second.get("cx")))
        self.assertGreater(float(first.get("cy")), float(second.get("cy")))
        self.assertEqual([dot.get("fill") == "white" for dot in (first, second)], [False, True])
        self.assertRegex(second.findtext(SVG + "title"), "^early at later.*<script>&")
        self.assertEqual(len(svg.findall("*[@stroke-dasharray]")), 1 + len(later["answers"]))

    def test_one_run_of_format_1_makes_a_chart(self):
        self.save("a.json", FORMAT_1.read_bytes())
        self.assertEqual(len(self.chart().findall(SVG + "circle")), 3)

    def test_an_answer_is_drawn_for_the_runs_that_have_it(self):
        self.save("a.json", FORMAT_1.read_bytes())
        self.save("b.json", made_up(date="2030-01-01T00:00:00Z"))
        slower = made_up(date="2031-01-01T00:00:00Z")
        scale(slower["answers"][REPLAY]["ns"], 2)
        self.save("c.json", slower)
        svg = self.chart()
        dots = svg.findall(SVG + "circle")
        first, second = (dot for dot in dots if dot.findtext(SVG + "title").startswith(REPLAY))
        self.assertLess(float(first.get("cx")), float(second.get("cx")))
        self.assertGreater(float(first.get("cy")), float(second.get("cy")))
        self.assertLess(max(float(dot.get("cy")) for dot in dots), float(svg.get("height")))

    def test_a_failure_leaves_the_old_chart(self):
        out = self.save("trend.svg", b"old")
        self.assertIn("no .json", self.bench(2, "trend", self.folder, "--out", out).stderr)
        self.save("a.json", b"{")
        self.assertIn("a.json", self.bench(2, "trend", self.folder, "--out", out).stderr)
        self.assertEqual(out.read_text(), "old")

    def test_a_bad_output_path_is_refused_before_any_work(self):
        for out in [self.folder, self.folder / "absent" / "a.json"]:
            self.assertIn(str(out), self.bench(2, "table", "--out", out).stderr)

    def test_refuses_to_measure_what_is_not_a_program(self):
        for command in ["service", "soak"]:
            result = self.bench(2, command, "--program", self.folder)
            self.assertIn("is not a program", result.stderr)
