"""What the commands do to files: nothing of a user's is lost, and outputs are whole."""

import itertools
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import unittest
import zipfile
from pathlib import Path

from tests.e2e import harness

FAULTS = str(Path("tests/service/cli/libfile_faults.so").resolve())
RELEASED = Path("tests/service/cli/reports_of_0_1.tar.xz").resolve()
MANIFEST = ".written-by-lanesim"

EXPORT = ["catalog", "export"]
PATCH = ["--set", "units.boss.hp=7"]
BATTLE = ["battle", "one_sin", "scarecrow"]
RUNS = ["runs", "--count", "1", "--threads", "1"]
STUDY = ["--sample", "12", "--budget", "1e4", "--threads", "1"]
META = ["meta", *STUDY]
EXPERIMENT = ["experiment", *STUDY]
# Each would take minutes, so a quick refusal came before the work.
LONG_META = ["meta", "--budget", "1e10", "--sample", "50000", "--threads", "1"]
LONG_RUNS = ["runs", "--count", "1e6", "--threads", "1"]


def visible(folder):
    """What a reader finds in the folder."""
    files = Path(folder).glob("[!.]*")
    return {path.name: path.read_bytes() for path in files if path.is_file()}


def everything(folder="."):
    return {
        str(path): os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()
        for path in Path(folder).rglob("*")
    }


def append(path, text):
    with open(path, "a") as file:
        file.write(text)


class OutputTest(unittest.TestCase):
    def setUp(self):
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(harness.scratch_folder(self))

    def start(self, *args, faults=None, **options):
        env = {f"FAULT_{name.upper()}": str(value) for name, value in (faults or {}).items()}
        if faults:
            env["LD_PRELOAD"] = FAULTS
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen(
            [harness.LANESIM, *args], env=os.environ | env, **(streams | options)
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process):
        stderr = process.communicate(timeout=harness.TIMEOUT_SECONDS)[1]
        return process.returncode, stderr

    def works(self, *args, **options):
        status, stderr = self.finish(self.start(*args, **options))
        self.assertEqual(status, 0, stderr)

    def fails(self, status, cause, *args, **options):
        """The command says why, and changes nothing."""
        before = everything()
        ended, stderr = self.finish(self.start(*args, **options))
        self.assertEqual(ended, status, stderr)
        self.assertRegex(stderr, cause)
        self.assertEqual(everything(), before)


class InputTest(OutputTest):
    def refused(self, *args, **options):
        self.fails(2, "is one of this command's inputs", *args, "--force", **options)

    def test_any_spelling_of_an_input_is_refused(self):
        Path("sub").mkdir()
        Path("deck").write_text("boss")
        Path("soft").symlink_to("deck")
        os.link("deck", "hard")
        for out in ["deck", "./sub/../deck", os.path.abspath("deck"), "soft", "hard"]:
            self.refused("battle", "deck", "boss", "--html", out)
        with open("deck") as deck:
            self.refused("battle", "-", "boss", "--out", "deck", stdin=deck)
        with open("deck", "a") as deck:
            self.refused("battle", "deck", "boss", "--out", "-", stdout=deck)

    def test_a_catalog_and_its_bases_are_inputs(self):
        for base in ["t", "base.xlsx", "base.txtpb"]:
            self.works(*EXPORT, "--out", base)
            Path("patch.txtpb").write_text(f'base: "{base}"')
            self.refused(*EXPORT, "--catalog", "patch.txtpb", "--out", base)
        self.refused(*BATTLE, "--catalog", "t", "--out", "t/units.csv")
        self.works(*RUNS, "--catalog", "t", "--out", "t")

    def test_a_report_adds_no_tables_to_its_catalog(self):
        self.works(*EXPORT, "--out", "t")
        self.refused(*META, "--catalog", "t", "--out", "t")
        self.fails(2, "abilities.csv: belongs to the export", *META, "--out", "t")
        Path("overlay").mkdir()
        Path("overlay/settings.csv").write_text("setting,value\nbase,builtin\n")
        self.refused(*META, "--catalog", "overlay", "--out", "overlay")

    def test_the_inputs_of_studies(self):
        Path("r").mkdir()
        Path("r/index.html").write_text(2 * '{"front": [{"unit": "boss"}], "day": 1}\n')
        for command in ["meta", "experiment"]:
            self.refused(command, "--decks", "r/index.html", "--out", "r")
        self.refused(*RUNS, "--ghosts-in", "r/index.html", "--ghosts-out", "r/index.html")
        with open("log.json", "w") as log:
            self.works(*RUNS, "--log", "1", "--json", stdout=log)
        self.refused("runs", "replay", "log.json", "--battle", "1", "--html", "log.json")

    def test_two_outputs_cannot_share_a_place(self):
        Path("link").symlink_to("a")
        for flags in [
            [*BATTLE, "--out", "a", "--html", "./a"],
            [*BATTLE, "--out", "a", "--html", "link"],
            [*BATTLE, "--out", "-", "--html", "/dev/stdout"],
            [*LONG_RUNS, "--out", "d/e", "--ghosts-out", "d"],
            [*LONG_RUNS, "--out", "d/", "--ghosts-out", "d/../d/runs.json"],
        ]:
            self.fails(2, "two outputs", *flags)
        with open("printed", "w") as printed:
            self.fails(2, "two outputs", *BATTLE, "--out", "printed", stdout=printed)
        self.works(*BATTLE, "--out", "/dev/null", "--html", "/dev/null")
        self.works(*RUNS, "--out", "d", "--ghosts-out", "d/ghosts.jsonl")
        self.assertCountEqual(visible("d"), ["index.html", "runs.json", "ghosts.jsonl"])


class EditTest(OutputTest):
    def test_an_export_in_one_file_knows_whether_it_was_edited(self):
        for name in ["c.txtpb", "c.json", "c.xlsx"]:
            self.works(*EXPORT, "--out", f"first/{name}")
            shutil.copyfile(f"first/{name}", name)
            self.works(*EXPORT, "--out", name, *PATCH)
            if name == "c.xlsx":
                with zipfile.ZipFile(name, "a") as book:
                    book.writestr("note.xml", "<note/>")
            else:
                Path(name).write_text(Path(name).read_text().replace("Boss", "Bass"))
            self.works("catalog", "check", name)
            self.fails(2, f"{name}: was edited.*--force", *EXPORT, "--out", name)
            self.works(*EXPORT, "--out", name, "--force")
            self.assertEqual(Path(name).read_bytes(), Path("first", name).read_bytes())
            Path(name).write_text("x")
            self.fails(2, "--force", *EXPORT, "--out", name)
            Path(name).write_text("")
            self.works(*EXPORT, "--out", name)
        self.assertCountEqual(os.listdir(), ["first", "c.txtpb", "c.json", "c.xlsx"])

    def test_edited_tables_are_named_and_other_files_stay(self):
        self.works(*EXPORT, "--out", "t")
        Path("t/.git").mkdir()
        Path("t/.git/HEAD").write_text("main")
        Path("t/notes.md").write_text("mine")
        Path("t/units.csv").chmod(0o600)
        self.works(*EXPORT, "--out", "t", *PATCH)
        self.assertEqual(Path("t/units.csv").stat().st_mode & 0o777, 0o600)
        append("t/perks.csv", "# a note\n")
        os.rename("t/units.csv", "shared.csv")
        Path("t/units.csv").symlink_to("../shared.csv")
        shared = Path("shared.csv").read_bytes()
        self.fails(2, r"t/perks.csv: was edited.*\n.*t/units.csv: .*--force", *EXPORT, "--out", "t")
        self.works(*EXPORT, "--out", "t", "--force")
        self.works(*EXPORT, "--out", "clean")
        self.assertEqual(visible("t"), visible("clean") | {"notes.md": b"mine"})
        self.assertEqual(Path("t/.git/HEAD").read_text(), "main")
        self.assertEqual(Path("shared.csv").read_bytes(), shared)

    def test_every_folder_refuses_a_foreign_file(self):
        self.works(*META, "--out", "parts", "--shard", "0/1")
        for command in [META, EXPERIMENT, RUNS, ["meta", "merge", "parts"]]:
            Path("site").mkdir()
            Path("site/index.html").write_text("<!DOCTYPE html>\nmy page")
            self.fails(2, "site/index.html: .*--force", *command, "--out", "site")
            self.fails(2, "site/index.html: .*--force", "demo", "--out", "site")
            self.works(*command, "--out", "site", "--force")
            self.works(*command, "--out", "site")
            shutil.rmtree("site")
        Path("parts/part-0-of-1.bin").write_text("mine")
        self.fails(2, "--force", *META, "--out", "parts", "--shard", "0/1")

    def test_a_page_that_another_command_wrote_is_not_the_reports(self):
        self.works(*META, "--out", "r")
        self.works(*BATTLE, "--html", "r/replay-40-1.html")
        self.fails(2, "r/replay-40-1.html: .*--force", *META, "--out", "r")
        self.works(*META, "--out", "r", "--force")
        self.assertIn("replay-40-1.html", visible("r"))
        self.fails(2, "r/index.html: belongs to the meta-report", *RUNS, "--out", "r")
        for name in ["index.html", "replay-1-1.html"]:
            Path("pages").mkdir()
            self.works(*BATTLE, "--html", f"pages/{name}")
            self.fails(2, f"pages/{name}: .*--force", *META, "--out", "pages")
            shutil.rmtree("pages")

    def test_an_edit_during_the_work_is_kept(self):
        self.works(*RUNS, "--out", "r")
        process = self.start(*RUNS, "--out", "r", faults={"at": 1, "signal": int(signal.SIGSTOP)})
        os.waitpid(process.pid, os.WUNTRACED)
        Path("r/runs.json").write_text("mine")
        process.send_signal(signal.SIGCONT)
        self.assertEqual(self.finish(process)[0], 2)
        self.assertEqual(Path("r/runs.json").read_text(), "mine")

    def test_a_report_replaces_the_one_that_it_is_compared_with(self):
        self.works("meta", "--sample", "60", "--budget", "1e5", "--out", "r")
        Path("r/two").write_text("boss\nscarecrow\n")
        before = set(visible("r"))
        self.works("meta", "--decks", "r/two", "--out", "r", "--previous", "r")
        report = json.loads(Path("r/report.json").read_text())
        self.assertIn("movement", report)
        linked = {each["file"] for finding in report["findings"] for each in finding["evidence"]}
        self.assertEqual({path.name for path in Path("r").glob("replay-*")}, linked)
        self.assertLess(set(visible("r")), before)

    def test_the_reports_of_the_first_release_are_replaced_unless_edited(self):
        shutil.unpack_archive(RELEASED)
        for folder, command in {"meta": META, "runs": RUNS, "experiment": EXPERIMENT}.items():
            for path in list(Path(folder).iterdir()):
                kept = path.read_bytes()
                append(path, "a note\n")
                self.fails(2, f"{path}: was edited", *command, "--out", folder)
                path.write_bytes(kept)
        shutil.copy("meta/replay-1-1.html", "meta/replay-40-1.html")
        self.works(*META, "--out", "meta", "--previous", "meta")
        self.assertNotIn("replay-40-1.html", visible("meta"))
        self.works(*RUNS, "--out", "runs")
        self.works(*EXPERIMENT, "--out", "experiment")


class PathTest(OutputTest):
    def test_a_bad_path_is_refused_before_the_work(self):
        Path("file").touch()
        Path("loop").symlink_to("loop")
        Path("r/summary.md").mkdir(parents=True)
        for out in ["file", "file/r", "loop", "r", "/proc/r", "new/" + "x" * 300]:
            self.fails(2, "cannot be written", *LONG_META, "--out", out, "--force")
        self.fails(2, "cannot be written", *LONG_META, "--out", "file", "--shard", "0/2")
        for out in ["r", "new/", "missing/ghosts", "file/ghosts"]:
            self.fails(2, "cannot be written", *LONG_RUNS, "--out", "d", "--ghosts-out", out)
        self.fails(2, "cannot be written", *BATTLE, "--out", "a.json", "--html", "missing/a.html")

    def test_a_file_on_standard_output_is_all_that_is_printed(self):
        for command in [[*BATTLE, "--out"], [*BATTLE, "--html"], [*RUNS, "--ghosts-out"]]:
            self.works(*command, "file")
            with open("printed", "w") as printed:
                self.works(*command, "-", stdout=printed)
            self.assertEqual(Path("printed").read_bytes(), Path("file").read_bytes())

    def test_the_folder_itself_stays(self):
        Path("real").mkdir()
        Path("link").symlink_to("real")
        inode = Path("real").stat().st_ino
        self.works(*RUNS, "--out", ".", cwd="real")
        self.works(*RUNS, "--out", "link/", "--seed", "1")
        self.assertEqual(Path("real").stat().st_ino, inode)
        self.assertTrue(Path("link").is_symlink())
        self.assertCountEqual(os.listdir("real"), [MANIFEST, "index.html", "runs.json"])

    def test_a_descriptor_is_written_in_place(self):
        Path("log").write_text("first\n")
        with open("log", "a") as log:
            self.works(*BATTLE, "--out", "/dev/stdout", stdout=log)
        self.assertRegex(Path("log").read_text(), r'^first\n\{"format_version".*\}\n$')


class FullDiskTest(OutputTest):
    def test_every_output_gives_status_1(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))

        reports = [[*command, "--out", command[0]] for command in [META, EXPERIMENT, RUNS]]
        for args in reports:
            self.works(*args, "--seed", "1")
        for args in [
            *([*EXPORT, "--out", f"new/c{end}"] for end in ["", ".xlsx", ".txtpb", ".json"]),
            *reports,
            [*META, "--out", ".", "--shard", "0/2"],
            [*BATTLE, "--html", "page"],
        ]:
            self.fails(1, "cannot be written", *args, preexec_fn=limit)

    def test_standard_output_and_devices(self):
        with open("/dev/full", "w") as full:
            self.fails(1, "No space left", *BATTLE, "--json", stdout=full)
        self.fails(1, "No space left", *BATTLE, "--out", "/dev/full")

    def test_a_workbook_whose_parts_were_cut_short(self):
        self.fails(1, "temporary files", *EXPORT, "--out", "c.xlsx", faults={"temporary": 1})


class InterruptionTest(OutputTest):
    def at_each_step(self, old, faults):
        """Yields the exit status of a report that meets a fault, for each step of writing it."""
        self.works(*RUNS, "--out", "new", "--seed", "1")
        self.new = visible("new")
        for step in itertools.count(1):
            shutil.rmtree("place", ignore_errors=True)
            shutil.copytree(old, "place")
            command = [*RUNS, "--out", "place/r", "--seed", "1"]
            status, stderr = self.finish(self.start(*command, faults=faults | {"at": step}))
            if "hit" not in stderr:
                self.assertEqual((status, visible("place/r")), (0, self.new))
                self.assertGreater(step, 5)
                return
            yield status

    def starting_points(self):
        Path("none").mkdir()
        self.works(*RUNS, "--out", "some/r")
        Path("some/r/drafts").mkdir()
        Path("some/r/drafts/note").write_text("mine")
        return ["none", "some"]

    def assert_no_litter(self, old):
        self.assertLessEqual(set(os.listdir("place")), {"r"})
        if Path("place/r").exists():
            self.assertEqual(set(os.listdir("place/r")) - {"drafts"}, set(os.listdir("new")))
            self.assertFalse(any(path.is_symlink() for path in Path("place/r").iterdir()))
        if old == "some":
            self.assertEqual(Path("place/r/drafts/note").read_text(), "mine")

    def test_a_kill_leaves_one_whole_report_and_the_next_run_tidies_up(self):
        for old, system in zip(self.starting_points(), ["nfs", "local"], strict=True):
            for _ in self.at_each_step(old, {"signal": int(signal.SIGKILL), "system": system}):
                self.assertIn(visible("place/r"), [visible(f"{old}/r"), self.new])
                self.works(*RUNS, "--out", "place/r", faults={"system": system})
                self.assert_no_litter(old)

    def test_ctrl_c_leaves_one_whole_report_and_no_litter(self):
        for old, system in zip(self.starting_points(), ["nfs", "local"], strict=True):
            for status in self.at_each_step(old, {"signal": int(signal.SIGINT), "system": system}):
                self.assertEqual(status, -signal.SIGINT)
                self.assertIn(visible("place/r"), [visible(f"{old}/r"), self.new])
                self.assert_no_litter(old)

    def test_a_full_disk_leaves_the_old_report(self):
        for old, system in itertools.product(self.starting_points(), ["local", "fat"]):
            for status in self.at_each_step(old, {"system": system}):
                self.assertEqual(visible("place/r"), {0: self.new, 1: visible(f"{old}/r")}[status])
                if status == 1:
                    self.assert_no_litter(old)

    def test_without_links_a_kill_never_mixes_two_reports(self):
        old = self.starting_points()[1]
        reports = [visible(f"{old}/r")]
        for _ in self.at_each_step(old, {"signal": int(signal.SIGKILL), "system": "fat"}):
            found = visible("place/r")
            self.assertTrue(any(found.items() <= each.items() for each in [*reports, self.new]))
            self.assertEqual("runs.json" in found, len(found) == 2)

    def test_writers_at_once_leave_one_of_their_exports(self):
        patches = [
            ["--set", f"units.boss.hp={n}", "--set", f"statuses.poison.duration_ms={n}000"]
            for n in range(1, 5)
        ]
        exports = []
        for patch in patches:
            self.works(*EXPORT, "--out", "alone", *patch)
            exports.append(visible("alone"))
        for system, _ in itertools.product(["local", "nfs"], range(2)):
            out = f"{system}/t"
            faults = {"system": system}
            writers = [self.start(*EXPORT, "--out", out, *each, faults=faults) for each in patches]
            self.assertEqual([self.finish(each) for each in writers], [(0, "")] * len(patches))
            self.assertIn(visible(out), exports)
            self.assertCountEqual(os.listdir(out), os.listdir("alone"))
            self.assertEqual(os.listdir(system), ["t"])


class MemoryTest(OutputTest):
    def test_a_long_replay_takes_little_more_than_its_size(self):
        crowd = ", ".join(["silent_orchestra*3+hp=10000000"] * 12)
        rules = ["--time-limit-ms", "60000", "--min-attack-interval-ms", "50"]
        outputs = ["--out", "r.json", "--html", "r.html", "--json"]
        process = self.start("battle", crowd, crowd, *rules, *outputs, stdout=subprocess.DEVNULL)
        peak = 1024 * os.wait4(process.pid, 0)[2].ru_maxrss
        process.stderr.close()
        size = Path("r.json").stat().st_size
        self.assertGreater(size, 5 * harness.MIB)
        self.assertLess(peak, 100 * harness.MIB + 4 * size)
        self.works("replay", "verify", "r.json")

    def test_running_out_of_memory_gives_status_1(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (150 * harness.MIB, 150 * harness.MIB))

        with open("large.json", "w") as file:
            file.truncate(250 * harness.MIB)
        args = [*META, "--decks", "large.json", "--out", "report"]
        status, stderr = self.finish(self.start(*args, preexec_fn=limit))
        self.assertEqual((status, stderr), (1, "lanesim: std::bad_alloc\n"))

    def test_the_c_library_allocates_through_mimalloc(self):
        traced = subprocess.run(
            [harness.LANESIM, "--version"], env={"LD_DEBUG": "bindings"}, capture_output=True
        )
        library = re.search(rb"/\S*libmimalloc\S*", traced.stderr)[0]
        if b" T malloc\n" not in subprocess.check_output(["nm", "--dynamic", library]):
            self.skipTest("this build of mimalloc does not replace malloc")
        self.assertRegex(traced.stderr, rb"libc\.so\S* .* to \S*libmimalloc\S* .* `malloc'")


if __name__ == "__main__":
    unittest.main()
