// The entry point of the lanesim program. docs/cli.md describes its commands.

#include <csignal>
#include <string>

#include "absl/strings/str_cat.h"
#include "service/cli/commands/commands.h"
#include "service/cli/commit.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/command_line.h"
#include "service/cli/io/streams.h"
#include "service/server/build_info.h"
#include "sim/catalog/builtin.h"
#include "sim/engine/inputs.h"

namespace {

std::string VersionLine() {
  return absl::StrCat("lanesim ", std::string(lanesim::server::Release()),
                      " (commit ", lanesim::cli::Commit(), ", rules version ",
                      lanesim::engine::kRulesVersion, ", catalog version ",
                      lanesim::catalog::BuiltIn()->version(), ")");
}

}  // namespace

int main(int argc, char** argv) {
  namespace cli = lanesim::cli;
  cli::ReserveStandardStreams();
  // With this signal ignored, a write past the limit on a file's size fails as
  // it would on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  cli::Command root = {
      .name = "lanesim",
      .summary = "Plays the battles of a three-lane auto-battler, in bulk.",
      .details =
          "The exit status is 0 for success, 2 for bad usage or bad input, "
          "3 for a negative verdict, 4 for an inconclusive one, and 1 for any "
          "other failure.",
      .examples = {"lanesim demo", "lanesim batch examples/request.json",
                   "lanesim serve --help"},
      .subcommands = {cli::DemoCommand(), cli::BattleCommand(),
                      cli::ExplainCommand(), cli::ServeCommand(),
                      cli::BatchCommand(), cli::BenchCommand(),
                      cli::LoadCommand(), cli::ReplayCommand(),
                      cli::CatalogCommand(), cli::MetaCommand(),
                      cli::ExperimentCommand(), cli::TuneCommand(),
                      cli::BalanceCommand(), cli::OptimizeCommand(),
                      cli::ExploitsCommand(), cli::RunsCommand()},
  };
  root.subcommands.push_back(cli::CompletionCommand(root));
  return cli::RunCommandLine(root, VersionLine, argc, argv);
}
