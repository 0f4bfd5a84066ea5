#include "service/cli/common_flags.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "service/cli/command.h"
#include "service/server/container_limits.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"
#include "sim/tables/load.h"

namespace lanesim::cli {

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CatalogChoice::Load()
    const {
  return tables::Load(path, settings);
}

int ThreadChoice::count() const {
  return asked == 0 ? server::DefaultThreads() : static_cast<int>(asked);
}

Flag CatalogFlag(CatalogChoice& target) {
  return TextFlag("--catalog", "PATH",
                  "A catalog as tables, a workbook, text or JSON, in place of "
                  "the built-in one",
                  target.path);
}

Flag SetFlag(CatalogChoice& target) {
  return ListFlag("--set", "KEY=VALUE",
                  "Change one number of the catalog, as in "
                  "units.der_freischutz.attack=140",
                  target.settings);
}

Flag ThreadsFlag(ThreadChoice& target) {
  constexpr int kMaxThreads = 1024;
  return NumberFlag("--threads",
                    "The threads that play battles (default 0, one per core "
                    "of the CPU quota)",
                    0, kMaxThreads, target.asked);
}

Flag JsonFlag(bool& target) {
  return SwitchFlag("--json", "Print JSON in place of tables", target);
}

std::vector<Flag> WithLimitFlags(batch::Limits& target,
                                 std::vector<Flag> flags) {
  constexpr int64_t kMaxListed = std::numeric_limits<int32_t>::max();
  constexpr int64_t kMaxBattles = 1'000'000'000'000;
  flags.insert(
      flags.end(),
      {NumberFlag("--max-request-bytes",
                  "The limit on a request's size, encoded as protobuf", 1,
                  kMaxMessageBytes, target.max_request_bytes),
       NumberFlag("--max-decks", "The limit on a request's decks", 1,
                  kMaxListed, target.max_decks),
       NumberFlag("--max-matchups", "The limit on a request's matchups", 1,
                  kMaxListed, target.max_matchups),
       NumberFlag("--max-battles", "The limit on a request's battles", 1,
                  kMaxBattles, target.max_battles)});
  return flags;
}

}  // namespace lanesim::cli
