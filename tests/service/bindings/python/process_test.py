"""The package as a guest of its process: signals, threads, forks and exits."""

import concurrent.futures
import os

from common import DECKS, GameTest, lists, python

PRELUDE = f"""
import os, signal, threading, time
import lanesim

DECKS = {DECKS}
game = lanesim.Game()
wall = "wall(hp=10000000 attack=1 interval=200) @+keen_eye"

def endless_batch():
    game.totals([wall], count=2**32 - 1, threads=4)

def endless_odds():
    crits = "one_sin, scarecrow, big_bird, " + "rock(hp=9000 attack=50 interval=200) @+keen_eye*5"
    game.odds(crits, crits, precision=1e-5, threads=4)

def thread_count():
    return len(os.listdir("/proc/self/task"))

def wait_until(condition):
    while not condition():
        time.sleep(0.005)

idle = thread_count()
"""


def script(*lines: str) -> str:
    return python(PRELUDE + "\n".join(lines))


class ProcessTest(GameTest):
    def test_ctrl_c_stops_hours_of_work_and_all_its_threads(self):
        # The watcher can see the library's threads only if the call has released the GIL.
        printed = script(
            "signal.signal(signal.SIGINT, signal.default_int_handler)",
            "def interrupt():",
            "    wait_until(lambda: thread_count() >= idle + 5)",
            "    signal.raise_signal(signal.SIGINT)",
            "for endless in (endless_batch, endless_odds):",
            "    threading.Thread(target=interrupt).start()",
            "    try:",
            "        endless()",
            "    except KeyboardInterrupt:",
            "        wait_until(lambda: thread_count() == idle)",
            "        print(game.totals(DECKS, count=100).battles.sum())",
        )
        self.assertEqual(printed, "400\n400\n")

    def test_a_failed_batch_frees_its_arrays_without_a_garbage_collection(self):
        printed = script(
            "import gc",
            "gc.disable()",
            "signal.signal(signal.SIGINT, signal.default_int_handler)",
            "def interrupt():",
            "    wait_until(lambda: thread_count() >= idle + 5)",
            "    signal.raise_signal(signal.SIGINT)",
            "def batches():",
            "    wait_until(lambda: thread_count() == idle)",
            "    return sum(type(each) is lanesim._batch.Batch for each in gc.get_objects())",
            "try:",
            "    game.simulate(DECKS, [(0, 2)], count=1000)",
            "except lanesim.Error:",
            "    print(batches())",
            "print(batches())",
            "threading.Thread(target=interrupt).start()",
            "try:",
            "    endless_batch()",
            "except KeyboardInterrupt:",
            "    print(batches())",
            "print(batches())",
        )
        self.assertEqual(printed.split(), ["1", "0", "1", "0"])

    def test_freeing_a_handle_runs_no_python_code_that_could_swallow_ctrl_c(self):
        printed = script(
            "import sys",
            "from lanesim._library import Handle",
            "freed, events = [], []",
            "sys.unraisablehook = events.append",
            "owners = [game.compile(DECKS), lanesim.Game(), Handle.__new__(Handle)]",
            "owners.append(Handle(id, freed.append))",
            "sys.settrace(lambda *event: events.append(event))",
            "del owners",
            "sys.settrace(None)",
            "print(len(freed), events)",
        )
        self.assertEqual(printed, "1 []\n")

    def test_no_ctrl_c_is_lost_in_a_loop_of_short_calls(self):
        printed = script(
            "import sys",
            "sys.unraisablehook = lambda lost: os._exit(1)",
            "signal.signal(signal.SIGALRM, signal.default_int_handler)",
            "decks, caught = game.compile(['boss']), 0",
            "for turn in range(200):",
            "    try:",
            "        signal.setitimer(signal.ITIMER_REAL, (100 + turn) / 1e6)",
            "        while True:",
            "            game.simulate(decks, count=20)",
            "            decks.line(0)",
            "    except KeyboardInterrupt:",
            "        caught += 1",
            "print(caught)",
        )
        self.assertEqual(printed, "200\n")

    def test_rows_past_the_limit_of_the_process_are_refused(self):
        printed = script(
            "import resource",
            "used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()",
            "resource.setrlimit(resource.RLIMIT_AS, (used + (32 << 20),) * 2)",
            "try:",
            "    game.simulate(['boss'], count=10**7)",
            "except lanesim.Error as error:",
            "    print(error.reason, error.path, error.value)",
        )
        self.assertEqual(printed, "REASON_RESPONSE_TOO_LARGE matchups 10000000\n")

    def test_it_exits_while_a_daemon_thread_plays(self):
        printed = script(
            "import atexit",
            "atexit.register(lambda: print(len(game.simulate(DECKS, count=100).seed)))",
            "threading.Thread(target=endless_batch, daemon=True).start()",
            "wait_until(lambda: thread_count() >= idle + 4)",
        )
        self.assertEqual(printed, "400\n")

    def test_children_play_with_inherited_and_pickled_games(self):
        printed = script(
            "import functools, multiprocessing",
            "decks = game.compile(DECKS)",
            "def inherited(seed):",
            "    return game.totals(decks, count=5000, seed=seed, threads=2).wins_a.tolist()",
            "expected = inherited(1)",
            "with multiprocessing.get_context('fork').Pool(1) as pool:",
            "    print(pool.apply(inherited, [1]) == expected)",
            "with multiprocessing.get_context('spawn').Pool(1) as pool:",
            "    totals = pool.apply(game.totals, [decks], {'count': 5000, 'seed': 1})",
            "    print(totals.wins_a.tolist() == expected)",
        )
        self.assertEqual(printed, "True\nTrue\n")

    def test_threads_share_a_game_and_its_decks(self):
        decks = self.game.compile(DECKS)

        def work(seed):
            return (
                lists(self.game.simulate(decks, count=500, seed=seed)),
                self.game.odds(*DECKS, seed=seed, precision=0.1),
                self.game.replay(*DECKS, seed=seed),
                self.game.start_run(seed),
            )

        with concurrent.futures.ThreadPoolExecutor(6) as pool:
            self.assertEqual(list(pool.map(work, range(12))), list(map(work, range(12))))

    def test_generated_modules_in_another_lanesim_folder_are_still_found(self):
        folder = self.new_folder()
        (folder / "lanesim/v1").mkdir(parents=True)
        (folder / "lanesim/v1/batch_pb2.py").write_text("NAME = 'generated'")
        path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        printed = python(
            """
            from lanesim.v1 import batch_pb2
            from lanesim import Game
            print(batch_pb2.NAME, Game.__name__)
            """,
            env={**os.environ, "PYTHONPATH": path},
        )
        self.assertEqual(printed, "generated Game\n")
