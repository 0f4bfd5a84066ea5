// The flags that set the rules of a battle.

#ifndef LANESIM_SERVICE_CLI_FLAGS_RULES_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_RULES_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "service/cli/flags/command.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

struct RulesOptions {
  // Rules that are legal in `catalog`.
  absl::StatusOr<v1::Rules> Load(const catalog::Catalog& catalog) const;

  // As in v1::Rules, 0 means the default.
  int64_t time_limit_ms = 0;
  int64_t min_attack_interval_ms = 0;
  int tie_break = 0;
  int chance = 0;
  int on_time_limit = 0;
  // Ids or names.
  std::vector<std::string> terrain;
  bool disable_synergies = false;
};

// `flags`, and after them one for each rule. `target` must live as long.
std::vector<Flag> WithRulesFlags(RulesOptions& target, std::vector<Flag> flags);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_RULES_FLAGS_H_
