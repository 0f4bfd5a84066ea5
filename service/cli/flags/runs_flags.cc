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
#include "service/cli/io/streams.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {

absl::StatusOr<v1::SimulateRunsRequest> BotRunOptions::Load(
    const catalog::Catalog& catalog, uint64_t seed) const {
  RETURN_IF_ERROR(AsBadInput("--bot: ", run::CheckBotNames(bots)));
  ASSIGN_OR_RETURN(v1::Ladder ladder, ReadLadders(ghosts, catalog));
  const int days = catalog.proto().economy().days();
  const int64_t unusable =
      std::ranges::count_if(ladder.decks(), [days](const v1::Deck& deck) {
        return days > 0 && (deck.day() < 1 || deck.day() > days);
      });
  if (unusable > 0 && unusable == ladder.decks_size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--ghosts-in ", text::Escape(absl::StrJoin(ghosts, ", ")),
                     ": no deck has a `day` from 1 to ", days));
  }
  if (unusable > 0) {
    Log(absl::StrCat("no run can meet ", text::FormatCount(unusable, "deck"),
                     " of --ghosts-in, for lack of a `day` from 1 to ", days));
  }
  v1::SimulateRunsRequest request;
  request.set_count(static_cast<int32_t>(count));
  request.set_seed(seed);
  request.set_ghosts_per_day(static_cast<int32_t>(ghosts_per_day));
  request.mutable_ghosts()->Swap(ladder.mutable_decks());
  for (const std::string& name : bots) request.add_bots(name);
  return request;
}

FlagList BotRunFlags(BotRunOptions& target) {
  return {ListFlag("--bot", "NAME",
                   absl::StrCat("A bot to play the runs, out of ",
                                absl::StrJoin(run::kBotNames, ", "),
                                " (default: all of them in turn)"),
                   target.bots),
          ListFlag("--ghosts-in", "FILE",
                   "A ladder whose decks have days and wins, to meet in place "
                   "of the runs' own ghosts",
                   target.ghosts),
          NumberFlag(
              "--ghosts-per-day",
              "The most ghosts to keep for each day, up to 3000 (default 512)",
              1, run::kMaxGhostsPerDay, target.ghosts_per_day)};
}

}  // namespace lanesim::cli
