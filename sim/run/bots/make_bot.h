// Creates bots by name. All functions are thread-safe.

#ifndef LANESIM_SIM_RUN_BOTS_MAKE_BOT_H_
#define LANESIM_SIM_RUN_BOTS_MAKE_BOT_H_

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "sim/run/bots/bot.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

inline constexpr std::array kBotNames = {"random", "greedy", "tank",
                                         "dealer", "speed",  "search"};

// Returns InvalidArgument for a name that is unknown or listed twice. Its fault
// has the path "[INDEX]", which its message leaves out.
absl::Status CheckBotNames(absl::Span<const std::string> names);

// Returns a bot for each name, or the error of CheckBotNames. The bots share
// their ratings of the catalog. `rules` must outlive them, and bots that were
// made during a cancel (fiber::StopRequested) must not outlast their call.
absl::StatusOr<std::vector<std::unique_ptr<const Bot>>> MakeBots(
    absl::Span<const std::string> names, const Rulebook& rules);
// Does the same for one bot.
absl::StatusOr<std::unique_ptr<const Bot>> MakeBot(const std::string& name,
                                                   const Rulebook& rules);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_MAKE_BOT_H_
