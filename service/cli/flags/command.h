// How a subcommand describes itself. command_line.h turns the description into
// parsing and help, so that only one file pays for compiling the parser.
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

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"

namespace lanesim::cli {

struct Flag {
  // "--threads", or "FILE" for a positional argument.
  std::string name;
  // What help calls its value. Empty for a switch or a positional argument.
  std::string value_name;
  std::string help;
  bool required = false;
  bool repeats = false;
  // Called for each time that the flag is given. An error gives the cause.
  std::function<absl::Status(const std::string& value)> store;

  bool positional() const { return !name.starts_with("-"); }
};

struct Command {
  std::string name;
  // One line, shown in the list of commands.
  std::string summary;
  // More for the command's own help. Optional.
  std::string details;
  std::vector<std::string> examples;
  std::vector<Flag> flags;
  // Called once the flags are stored, unless one of `subcommands` is named.
  std::function<absl::Status()> run;
  std::vector<Command> subcommands;
};

// These store into `target`, which must live as long as the flag. What it holds
// beforehand is the default.
Flag Argument(std::string name, std::string help, std::string& target);
Flag SwitchFlag(std::string name, std::string help, bool& target);
Flag TextFlag(std::string name, std::string value_name, std::string help,
              std::string& target);
Flag ListFlag(std::string name, std::string value_name, std::string help,
              std::vector<std::string>& target);
Flag NumberFlag(std::string name, std::string help, int64_t min, int64_t max,
                int64_t& target);

// For a number that an int64_t with a default cannot stand for.
Flag WideNumberFlag(std::string name, std::string help, int64_t min,
                    uint64_t max, std::function<void(absl::int128)> store);

Flag Required(Flag flag);

// What `run` returns when it has printed a verdict, and the verdict is no.
absl::Status NegativeVerdict();
// The same, when the data allow neither yes nor no.
absl::Status InconclusiveVerdict();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_COMMAND_H_
