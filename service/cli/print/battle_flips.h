// Formats the changes that would flip a battle for the terminal.

#ifndef LANESIM_SERVICE_CLI_PRINT_BATTLE_FLIPS_H_
#define LANESIM_SERVICE_CLI_PRINT_BATTLE_FLIPS_H_

#include <string>

#include "sim/meta/what_if/flips.h"

namespace lanesim::cli {

// Returns a section for each search. Each opens with a blank line.
std::string FlipsText(const meta::BattleFlips& flips);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BATTLE_FLIPS_H_
