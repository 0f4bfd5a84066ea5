// `lanesim battle`: tells one battle of two decks, or gives their odds.

#ifndef LANESIM_SERVICE_CLI_BATTLE_COMMAND_H_
#define LANESIM_SERVICE_CLI_BATTLE_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command BattleCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_BATTLE_COMMAND_H_
