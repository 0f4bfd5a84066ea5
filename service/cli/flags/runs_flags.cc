#include "service/cli/flags/runs_flags.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/flags/study_flags.h"
#include "sim/run/bots.h"
#include "sim/run/simulation.h"
#include "sim/text/quote.h"

namespace lanesim::cli {

absl::StatusOr<v1::SimulateRunsRequest> RunsChoice::Load(
    const catalog::Catalog& catalog, uint64_t seed) const {
  if (const absl::Status status = run::CheckBotNames(bots); !status.ok())
    return absl::InvalidArgumentError(
        absl::StrCat("--bot: ", status.message()));
  absl::StatusOr<v1::Ladder> ladder = ReadLadders(ghosts, catalog);
  if (!ladder.ok()) return ladder.status();
  const int days = catalog.proto().economy().days();
  const auto is_of_a_run = [days](const v1::Deck& deck) {
    return deck.day() >= 1 && deck.day() <= days;
  };
  if (!ghosts.empty() && days > 0 &&
      std::ranges::none_of(ladder->decks(), is_of_a_run)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--ghosts-in ", text::Escape(absl::StrJoin(ghosts, ", ")),
                     ": no deck has a `day` from 1 to ", days));
  }
  v1::SimulateRunsRequest request;
  request.set_count(static_cast<int32_t>(count));
  request.set_seed(seed);
  request.set_ghosts_per_day(static_cast<int32_t>(ghosts_per_day));
  request.mutable_ghosts()->Swap(ladder->mutable_decks());
  for (const std::string& name : bots) request.add_bots(name);
  return request;
}

std::vector<Flag> WithRunsFlags(RunsChoice& target, std::vector<Flag> flags) {
  flags.insert(
      flags.end(),
      {ListFlag("--bot", "NAME",
                absl::StrCat("One of ", absl::StrJoin(run::kBotNames, ", "),
                             " (default: all in turn)"),
                target.bots),
       ListFlag("--ghosts-in", "FILE",
                "A ladder to meet, in place of the runs' own ghosts",
                target.ghosts),
       NumberFlag("--ghosts-per-day",
                  "The cap on each day's pool (default 512)", 1,
                  run::kMaxGhostsPerDay, target.ghosts_per_day)});
  return flags;
}

}  // namespace lanesim::cli
