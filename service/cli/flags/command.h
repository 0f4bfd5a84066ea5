// Defines the types with which a command describes itself. command_line.h turns
// the description into parsing and help, so that only one file has to compile
// the parser.
//
//   Command GreetCommand() {
//     auto name = std::make_shared<std::string>();
//     return {.name = "greet",
//             .summary = "Say hello",
//             .examples = {"lanesim greet --name Angela"},
//             .flags = {TextFlag("--name", "NAME", "Whom to greet", *name)},
//             .run = [name] { return Print("Hello, " + *name + "\n"); }};
//   }

#ifndef LANESIM_SERVICE_CLI_FLAGS_COMMAND_H_
#define LANESIM_SERVICE_CLI_FLAGS_COMMAND_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"

namespace lanesim::cli {

struct Flag {
  // The name, such as "--threads", or "FILE" for a positional argument.
  std::string name;
  // The value's name in the help. It is empty for a switch or a positional.
  std::string value_name;
  std::string help;
  bool required = false;
  bool repeats = false;
  // Parses and stores each value. Its error is printed after the flag's name.
  std::function<absl::Status(const std::string& value)> store;

  bool positional() const { return !name.starts_with("-"); }
};

// A list of flags. Its braces may mix single flags and other lists, which lets
// commands share groups of flags.
class FlagList {
 public:
  FlagList() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a flag is a list of one.
  FlagList(Flag flag) { flags_.push_back(std::move(flag)); }
  FlagList(std::initializer_list<FlagList> lists);

  auto begin() const { return flags_.begin(); }
  auto end() const { return flags_.end(); }

 private:
  std::vector<Flag> flags_;
};

struct Command {
  std::string name;
  // One line for the list of commands.
  std::string summary;
  // Further text for the command's own help, if it needs any.
  std::string details;
  std::vector<std::string> examples;
  FlagList flags;
  // Runs the command once its flags are stored, unless a subcommand was named.
  std::function<absl::Status()> run;
  std::vector<Command> subcommands;
};

// These functions make a flag that stores its value in `target`, which must
// outlive the flag. The value that `target` holds beforehand is the default.
Flag Argument(std::string name, std::string help, std::string& target);
Flag SwitchFlag(std::string name, std::string help, bool& target);
Flag TextFlag(std::string name, std::string value_name, std::string help,
              std::string& target);
Flag ListFlag(std::string name, std::string value_name, std::string help,
              std::vector<std::string>& target);
Flag NumberFlag(std::string name, std::string help, int64_t min, int64_t max,
                int64_t& target);
Flag MillisecondsFlag(std::string name, std::string help, int64_t min,
                      int64_t max, std::chrono::milliseconds& target);

// Makes a flag for a number that NumberFlag cannot store, such as an unsigned
// or an optional one.
Flag WideNumberFlag(std::string name, std::string help, int64_t min,
                    uint64_t max, std::function<void(absl::int128)> store);

Flag Required(Flag flag);

// Returns the error with which a flag refuses `value`. `expected` says what the
// flag takes, such as "a whole number".
absl::Status BadFlagValue(const std::string& expected,
                          const std::string& value);

// Turns an error into bad input, with `prefix` before its message. OK stays OK.
absl::Status AsBadInput(const std::string& prefix, const absl::Status& status);

// A command returns this status after it has printed a negative verdict.
absl::Status NegativeVerdict();
// A command returns this status after it has printed an inconclusive verdict.
absl::Status InconclusiveVerdict();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_COMMAND_H_
