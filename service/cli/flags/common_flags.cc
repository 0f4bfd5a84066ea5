#include "service/cli/flags/common_flags.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/flags/command.h"
#include "service/host/cgroups.h"
#include "sim/base/text/unicode.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/tables/load.h"

namespace lanesim::cli {

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CatalogOptions::Load()
    const {
  return tables::LoadCatalog(path, settings);
}

int ThreadOptions::count() const {
  return requested == 0 ? host::DefaultThreads() : static_cast<int>(requested);
}

Flag EnumFlag(std::string name, const std::string& help,
              const std::vector<std::string>& words, int& target) {
  const std::string choices = absl::StrJoin(words, " or ");
  return {
      .name = std::move(name),
      .value_name = "WORD",
      .help = absl::StrCat(help, ": ", choices, " (default ", words[0], ")"),
      .store = [words, choices, &target](const std::string& value) {
        const auto found =
            std::ranges::find(words, text::FoldName(value), text::FoldName);
        if (found == words.end()) return BadFlagValue(choices, value);
        target = static_cast<int>(found - words.begin()) + 1;
        return absl::OkStatus();
      }};
}

FlagList CatalogFlags(CatalogOptions& target) {
  return {TextFlag("--catalog", "PATH",
                   "A catalog as tables, a workbook, text or JSON, in place of "
                   "the built-in one",
                   target.path),
          ListFlag("--set", "KEY=VALUE",
                   "Change numbers of the catalog, as in "
                   "units.der_freischutz.attack=140, units.boss.hp+=10% or "
                   "'all.hp*=2'",
                   target.settings)};
}

Flag ThreadsFlag(ThreadOptions& target) {
  return NumberFlag("--threads",
                    "The number of threads that play battles, up to 1024 "
                    "(default 0, one per core of the CPU quota)",
                    0, host::kMaxThreads, target.requested);
}

Flag JsonFlag(bool& target) {
  return SwitchFlag("--json", "Print JSON in place of tables", target);
}

Flag ForceFlag(bool& target) {
  return SwitchFlag("--force",
                    "Replace files even if they were edited, are read-only or "
                    "are not lanesim's. Inputs are never replaced",
                    target);
}

Flag SeedFlag(uint64_t& target, const std::string& help) {
  return WideNumberFlag(
      "--seed", help + " (default 0)", 0, std::numeric_limits<uint64_t>::max(),
      [&target](absl::int128 seed) { target = static_cast<uint64_t>(seed); });
}

FlagList LimitFlags(batch::Limits& target) {
  constexpr int64_t kMaxListed = std::numeric_limits<int32_t>::max();
  constexpr int64_t kMaxBattles = 1'000'000'000'000;
  return {NumberFlag("--max-request-bytes",
                     "The limit on a request's size, encoded as protobuf", 1,
                     kMaxMessageBytes, target.max_request_bytes),
          NumberFlag("--max-decks", "The limit on a request's decks", 1,
                     kMaxListed, target.max_decks),
          NumberFlag("--max-matchups", "The limit on a request's matchups", 1,
                     kMaxListed, target.max_matchups),
          NumberFlag("--max-battles", "The limit on a request's battles", 1,
                     kMaxBattles, target.max_battles)};
}

}  // namespace lanesim::cli
