#include "service/cli/flags/help.h"

#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "service/cli/flags/command.h"

namespace lanesim::cli {
namespace {

constexpr size_t kHelpWidth = 80;
constexpr size_t kHelpIndent = 30;

std::string WrapWords(const std::string& words, size_t width) {
  std::string wrapped;
  size_t line_start = 0;
  for (const absl::string_view word : absl::StrSplit(words, ' ')) {
    if (wrapped.size() - line_start + word.size() >= width) {
      wrapped += '\n';
      line_start = wrapped.size();
    } else if (!wrapped.empty()) {
      wrapped += ' ';
    }
    absl::StrAppend(&wrapped, word);
  }
  return wrapped;
}

// A name that fills its column has its description on the next line.
std::string HelpEntry(const std::string& name, const std::string& description) {
  const std::string next_line = "\n" + std::string(kHelpIndent, ' ');
  const std::string start = "  " + name;
  return absl::StrCat(
      start,
      start.size() < kHelpIndent ? std::string(kHelpIndent - start.size(), ' ')
                                 : next_line,
      absl::StrReplaceAll(description, {{"\n", next_line}}), "\n");
}

std::string HelpSection(const char* heading, const std::string& entries) {
  return entries.empty() ? "" : absl::StrCat("\n", heading, ":\n", entries);
}

}  // namespace

std::string HelpOf(const Command& command, const std::string& path) {
  std::string usage = absl::StrCat("Usage: ", path, " [OPTIONS]");
  std::string arguments;
  std::string options = HelpEntry("-h,--help", "Print this help");
  if (path == command.name)
    options += HelpEntry("--version", "Print the version");
  for (const Flag& flag : command.flags) {
    const std::string help = WrapWords(flag.help, kHelpWidth - kHelpIndent);
    if (flag.positional()) {
      absl::StrAppend(&usage, flag.required ? " " : " [", flag.name,
                      flag.required ? "" : "]");
      arguments += HelpEntry(flag.name, help);
    } else {
      options +=
          HelpEntry(absl::StrCat(flag.name, flag.value_name.empty() ? "" : " ",
                                 flag.value_name),
                    help);
    }
  }
  std::string commands;
  for (const Command& sub : command.subcommands)
    commands += HelpEntry(sub.name, sub.summary);
  return absl::StrCat(
      command.summary, "\n", usage, commands.empty() ? "\n" : " [COMMAND]\n",
      HelpSection("Arguments", arguments), HelpSection("Options", options),
      HelpSection("Commands", commands),
      command.details.empty()
          ? ""
          : absl::StrCat("\n", WrapWords(command.details, kHelpWidth), "\n"),
      "\nExamples:\n  ", absl::StrJoin(command.examples, "\n  "), "\n");
}

}  // namespace lanesim::cli
