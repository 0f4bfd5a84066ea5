"""Prints `N passed, M failed` for a run of `bazel test`: count_tests.py BUILD_EVENT_JSON_FILE

Bazel counts test programs. This counts the GoogleTest and unittest cases in their logs.
"""

import json
import re
import sys
import urllib.parse
from pathlib import Path


def count_cases(log: str) -> tuple[int, int]:
    """The cases that passed and that failed, by one program's log."""
    if ran := re.search(r"^Ran (\d+) tests? in ", log, re.MULTILINE):
        # A case is listed once for each of its subtests that fails.
        failed = len(set(re.findall(r"^(?:FAIL|ERROR): \w+ \(([\w.]+)\)", log, re.MULTILINE)))
        skipped = re.search(r"^(?:OK|FAILED) \(.*skipped=(\d+)", log, re.MULTILINE)
        return max(int(ran[1]) - failed - (int(skipped[1]) if skipped else 0), 0), failed
    # A case that crashes or runs out of time starts, and never ends.
    passed = log.count("[       OK ] ")
    skipped_cases = len(re.findall(r"\[  SKIPPED \] .* ms\)$", log, re.MULTILINE))
    return passed, log.count("[ RUN      ] ") - passed - skipped_cases


def main(events_path: str) -> None:
    passed = failed = 0
    never_ran = set()
    for line in Path(events_path).read_text(encoding="utf-8").splitlines():
        event = json.loads(line)
        if "testSize" in event.get("configured", {}):
            never_ran.add(event["id"]["targetConfigured"]["label"])
        if result := event.get("testResult"):
            never_ran.discard(event["id"]["testResult"]["label"])
            log = "".join(
                Path(urllib.parse.unquote(output["uri"].removeprefix("file://"))).read_text(
                    encoding="utf-8", errors="replace"
                )
                for output in result.get("testActionOutput", [])
                if output["name"] == "test.log"
            )
            cases_passed, cases_failed = count_cases(log)
            passed += cases_passed
            # A program can also fail outside its cases, as with a leak.
            failed += 0 if result["status"] == "PASSED" else max(cases_failed, 1)
    print(f"{passed} passed, {failed + len(never_ran)} failed")


if __name__ == "__main__":
    main(sys.argv[1])
