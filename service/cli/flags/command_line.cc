#include "service/cli/flags/command_line.h"

#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/help.h"
#include "service/cli/io/streams.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"

namespace lanesim::cli {
namespace {

void DeclareFlag(const Flag& flag, CLI::App& app) {
  if (!flag.positional() && flag.value_name.empty()) {
    app.add_flag(flag.name)->disable_flag_override();
    return;
  }
  app.add_option(flag.name)
      ->type_name(flag.value_name)
      ->required(flag.required)
      ->allow_extra_args(flag.positional() && flag.repeats)
      ->take_all();
}

void Declare(const Command& command, CLI::App& app) {
  // Unknown arguments are allowed here, since CheckNoExtraArguments gives a
  // better message.
  app.allow_extras();
  app.require_subcommand(0, 1);
  for (const Flag& flag : command.flags) DeclareFlag(flag, app);
  for (const Command& sub : command.subcommands)
    Declare(sub, *app.add_subcommand(sub.name, sub.summary));
}

absl::Status CheckNoExtraArguments(const Command& command,
                                   const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    std::vector<std::string_view> known;
    std::string cause = "unexpected argument ";
    if (word.size() > 1 && word.front() == '-') {
      cause = "unknown flag ";
      for (const Flag& flag : command.flags) {
        if (!flag.positional()) known.emplace_back(flag.name);
      }
      known.emplace_back("--help");
      if (app.get_version_ptr() != nullptr) known.emplace_back("--version");
    } else if (!command.subcommands.empty()) {
      cause = "unknown command ";
      for (const Command& sub : command.subcommands)
        known.emplace_back(sub.name);
      known.emplace_back("--help");
    }
    return absl::InvalidArgumentError(
        cause + text::Quote(word) +
        text::DidYouMean(word.substr(0, word.find('=')), known));
  }
  return absl::OkStatus();
}

absl::Status StoreFlags(const Command& command, const CLI::App& app) {
  for (const Flag& flag : command.flags) {
    const std::vector<std::string>& values =
        app.get_option(flag.name)->results();
    if (values.size() > 1 && !flag.repeats)
      return absl::InvalidArgumentError(flag.name + " is given more than once");
    for (const std::string& value : values)
      RETURN_IF_ERROR(AsBadInput(flag.name + " ", flag.store(value)));
  }
  return absl::OkStatus();
}

// Follows the parsed subcommands down from `command`, and runs the last.
// `parse_error` is the parser's own complaint, if it had one.
absl::Status Dispatch(const Command& command, const CLI::App& app,
                      const std::string& path,
                      const absl::Status& parse_error) {
  absl::Status usage = CheckNoExtraArguments(command, app);
  for (const Command& sub : command.subcommands) {
    const CLI::App& sub_app = *app.get_subcommand(sub.name);
    if (usage.ok() && sub_app.parsed()) {
      for (const Flag& flag : command.flags) {
        if (app.get_option(flag.name)->count() == 0) continue;
        return absl::InvalidArgumentError(
            absl::StrCat(flag.name, " cannot come before `", sub.name, "`"));
      }
      return Dispatch(sub, sub_app, path + " " + sub.name, parse_error);
    }
  }
  usage.Update(parse_error);
  if (usage.ok()) usage = StoreFlags(command, app);
  if (usage.ok() && !command.run) {
    usage = absl::InvalidArgumentError(
        "needs a command: " +
        absl::StrJoin(
            command.subcommands, ", ",
            [](std::string* out, const Command& sub) { *out += sub.name; }));
  }
  if (usage.ok()) return command.run();
  return absl::InvalidArgumentError(absl::StrCat(
      usage.message(), "\nsee `", path, " --help` for how to use it"));
}

// Returns the help of the last subcommand that was named.
std::string HelpOfParsed(const Command& command, const CLI::App& app,
                         const std::string& path) {
  for (const Command& sub : command.subcommands) {
    const CLI::App& sub_app = *app.get_subcommand(sub.name);
    if (sub_app.parsed())
      return HelpOfParsed(sub, sub_app, path + " " + sub.name);
  }
  return HelpOf(command, path);
}

absl::Status ParseAndRun(const Command& root, std::string (*version)(),
                         int argc, const char* const* argv) {
  CLI::App app(root.summary, root.name);
  app.set_help_flag("-h,--help");
  app.set_version_flag("--version", "");
  Declare(root, app);
  absl::Status parse_error;
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return Print(HelpOfParsed(root, app, root.name));
  } catch (const CLI::CallForVersion&) {
    return Print(version() + "\n");
  } catch (const CLI::ParseError& error) {
    parse_error = absl::InvalidArgumentError(text::Escape(error.what()));
  }
  return Dispatch(root, app, root.name, parse_error);
}

int ExitStatus(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return 0;
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kNotFound:
    case absl::StatusCode::kOutOfRange:
    case absl::StatusCode::kResourceExhausted:
      return 2;
    default:
      return 1;
  }
}

}  // namespace

int RunCommandLine(const Command& root, std::string (*version)(), int argc,
                   const char* const* argv) {
  absl::Status status;
  try {
    status = ParseAndRun(root, version, argc, argv);
  } catch (const std::exception& error) {
    // Only libraries throw, when they run out of memory or of threads.
    status = absl::InternalError(error.what());
  }
  if (absl::Status printed = FinishPrinting(); !printed.ok()) status = printed;
  if (status == NegativeVerdict()) return 3;
  if (status == InconclusiveVerdict()) return 4;
  if (!status.ok()) Log(std::string(status.message()));
  return ExitStatus(status);
}

}  // namespace lanesim::cli
