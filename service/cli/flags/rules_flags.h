// Defines the flags that set the rules of a battle.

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
  // Returns the rules, or an error if they are not legal in `catalog`.
  absl::StatusOr<v1::Rules> Load(const catalog::Catalog& catalog) const;

  // 0 means the default, as in v1::Rules. Each `int` holds a v1 enum's value.
  int64_t time_limit_ms = 0;
  int64_t min_attack_interval_ms = 0;
  int tie_break = 0;
  int chance = 0;
  int on_time_limit = 0;
  // Each terrain is given by its id or its name.
  std::vector<std::string> terrain;
  bool disable_synergies = false;
};

// Returns a flag for each rule. `target` must outlive the flags.
FlagList RulesFlags(RulesOptions& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_RULES_FLAGS_H_
