// Creates bots by name. Both functions are thread-safe.

#ifndef LANESIM_SIM_RUN_BOTS_MAKE_BOT_H_
#define LANESIM_SIM_RUN_BOTS_MAKE_BOT_H_

#include <array>
#include <memory>
#include <string>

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

// `rules` must outlive the bot. Returns InvalidArgument for an unknown name.
absl::StatusOr<std::unique_ptr<const Bot>> MakeBot(const std::string& name,
                                                   const Rulebook& rules);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_MAKE_BOT_H_
