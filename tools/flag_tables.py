#!/usr/bin/env python3
"""Rewrites the flag tables of docs/cli.md from the commands' own --help.

Usage: tools/flag_tables.py [PROGRAM]. Without PROGRAM it builds lanesim through tools/run.

A table goes between the lines `<!-- flags: lanesim COMMAND -->` and `<!-- end of flags -->`.
Flags that follow COMMAND limit the table to those flags. If an earlier table has already
described a flag in the same words, a later one only links to it.
"""

import re
import subprocess
import sys
from pathlib import Path

# Each flag as it is typed, such as "--seed N", and its description.
Flags = dict[str, str]

TABLE = re.compile(r"(?ms)^(<!-- flags: (.*?) -->\n).*?^(<!-- end of flags -->)")
# An entry of --help: its name, and then its description, which may go on in indented lines.
HELP_ENTRY = re.compile(r"(?m)^  (\S+(?: \S+)?)\s\s+(.*(?:\n {3,}.*)*)")
# Descriptions are plain text. These words get backticks: a flag, and a word with an underscore.
CODE = re.compile(r"`[^`]*`|(\"[^\"]*_[^\"]*\"|--[a-z][\w-]*|[\w.]*_[\w.=]*\w)")


def help_section(help_text: str, heading: str) -> Flags:
    section = help_text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    return {name: " ".join(words.split()) for name, words in HELP_ENTRY.findall(section)}


def read_commands(program: str, command: str = "lanesim") -> dict[str, Flags]:
    """Returns the arguments and flags of `command` and of every command below it."""
    help_text = subprocess.check_output([program, *command.split()[1:], "--help"], text=True)
    flags = help_section(help_text, "Arguments") | help_section(help_text, "Options")
    del flags["-h,--help"]
    commands = {command: flags}
    for name in help_section(help_text, "Commands"):
        commands |= read_commands(program, f"{command} {name}")
    return commands


def markdown(description: str) -> str:
    return CODE.sub(lambda word: f"`{word[1]}`" if word[1] else word[0], description)


def link_to(heading: str, names: list[str], described_at: dict[tuple[str, str], str]) -> str:
    """Links to the flags `names` under `heading`, without listing them if they are all of them."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    if len(names) == list(described_at.values()).count(heading):
        return f"the flags under [{heading}](#{anchor})"
    return f"[{', '.join(names)}](#{anchor})"


def format_table(flags: Flags, heading: str, described_at: dict[tuple[str, str], str]) -> str:
    """Returns the table that goes under `heading`, and notes its rows in `described_at`."""
    rows = ""
    earlier: dict[str, list[str]] = {}
    for flag, description in flags.items():
        if (flag, description) in described_at and flag.startswith("--"):
            earlier.setdefault(described_at[flag, description], []).append(f"`{flag.split()[0]}`")
        else:
            described_at[flag, description] = heading
            rows += f"| `{flag}` | {markdown(description)} |\n"
    parts = [f"| Flag | Meaning |\n|---|---|\n{rows}"] if rows else []
    if earlier:
        links = (link_to(section, names, described_at) for section, names in earlier.items())
        parts.append(f"It also takes {'; '.join(links)}.\n")
    return "\n".join(parts)


def with_fresh_tables(page: str, program: str) -> str:
    """Returns `page` with its tables rewritten. Raises ValueError if a command has no table."""
    commands = read_commands(program)
    missing = {command for command, flags in commands.items() if flags}
    described_at: dict[tuple[str, str], str] = {}

    def rewrite(table: re.Match[str]) -> str:
        command, *names = re.split(r" (?=--)", table[2])
        flags = commands[command]
        if names:
            typed = {flag.split()[0]: flag for flag in flags}
            flags = {typed[name]: flags[typed[name]] for name in names}
        else:
            missing.discard(command)
        heading = re.findall(r"(?m)^#+ (.*)", page[: table.start()])[-1]
        return table[1] + format_table(flags, heading, described_at) + table[3]

    fresh = TABLE.sub(rewrite, page)
    if missing:
        raise ValueError(f"the page has no flag table for {', '.join(sorted(missing))}")
    return fresh


if __name__ == "__main__":
    root = Path(__file__).resolve().parent.parent
    path = root / "docs/cli.md"
    lanesim = sys.argv[1] if len(sys.argv) > 1 else str(root / "tools/run")
    path.write_text(with_fresh_tables(path.read_text(), lanesim))
