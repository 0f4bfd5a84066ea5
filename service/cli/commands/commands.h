// Declares the program's commands. Each function returns a command's flags,
// its help and the code that runs it, and is defined in the file that has the
// command's name. docs/cli.md describes them for users.

#ifndef LANESIM_SERVICE_CLI_COMMANDS_COMMANDS_H_
#define LANESIM_SERVICE_CLI_COMMANDS_COMMANDS_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command BalanceCommand();
Command BatchCommand();
Command BattleCommand();
Command BenchCommand();
Command CatalogCommand();
Command CatalogAuditCommand();
Command CatalogDiffCommand();
Command CatalogExportCommand();
Command CatalogShowCommand();
Command CompletionCommand(const Command& root);
Command DemoCommand();
Command ExperimentCommand();
Command ExplainCommand();
Command ExploitsCommand();
Command LoadCommand();
Command MetaCommand();
Command OptimizeCommand();
Command ReplayCommand();
Command RunsCommand();
Command ServeCommand();
Command TuneCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_COMMANDS_COMMANDS_H_
