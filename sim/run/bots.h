// The bots, by name. Thread-safe.

#ifndef LANESIM_SIM_RUN_BOTS_H_
#define LANESIM_SIM_RUN_BOTS_H_

#include <array>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "sim/run/bot.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

inline constexpr std::array kBotNames = {"random", "greedy", "tank",
                                         "dealer", "speed",  "search"};

// `rules` must outlive it. InvalidArgument for an unknown name.
absl::StatusOr<std::unique_ptr<const Bot>> MakeBot(const std::string& name,
                                                   const Rulebook& rules);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_H_
