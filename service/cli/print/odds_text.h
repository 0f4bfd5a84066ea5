// Formats the odds of a pairing for `lanesim battle`.

#ifndef LANESIM_SERVICE_CLI_PRINT_ODDS_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_ODDS_TEXT_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "sim/odds/seed_range.h"

namespace lanesim::cli {

// Says how the odds were found, and lists the outcomes.
std::string OutcomesText(const v1::OddsResponse& odds);

// Gives the rest of the odds of these two decks: the means, each unit's
// survival and the extreme battles.
std::string OddsDetailsText(const v1::OddsResponse& odds, const v1::Deck& a,
                            const v1::Deck& b);

// Lists the outcomes of the seeds from `first_seed`.
std::string SeedRangeText(const odds::SeedRange& range, uint64_t first_seed);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_ODDS_TEXT_H_
