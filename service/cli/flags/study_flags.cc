#include "service/cli/flags/study_flags.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/files/input.h"
#include "service/cli/io/streams.h"
#include "service/client/fleet.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/batch/executor.h"
#include "sim/decks/ignored_columns.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/inputs.h"
#include "sim/meta/ladder.h"
#include "sim/meta/refits.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {
namespace {

// The number of batches that are sent to the servers at once.
constexpr int kRemoteBatchesAtOnce = 4;

void LogWhatIsLeftOut(const v1::LadderSummary& summary) {
  LogSkipped(summary.skipped_lines(), summary.skipped(), "broken deck");
  if (!summary.ignored_columns().empty())
    Log(decks::ColumnsNote(summary.ignored_columns()));
  if (summary.excluded() > 0) {
    Log("excluded " + text::FormatCount(summary.excluded(), "deck") +
        " whose weight is 0");
  }
}

// Reads the ladders at `paths`, and logs what it leaves out or refits.
absl::StatusOr<v1::Ladder> ReadLadders(
    const std::vector<std::string>& paths,
    const std::shared_ptr<const catalog::Catalog>& catalog) {
  v1::Ladder ladder;
  if (paths.empty()) return ladder;
  ASSIGN_OR_RETURN(const auto unlimited, decks::WithoutLaneLimit(catalog));
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(const InputFile input, ReadDeckBytes(path));
    ASSIGN_OR_RETURN(const auto warnings,
                     meta::ReadLadder(input.text, input.NameInReports(),
                                      *unlimited, ladder));
    std::ranges::for_each(warnings, Log);
  }
  meta::SettleWeights(ladder);
  LogWhatIsLeftOut(ladder.summary());
  const v1::LaneRefits refits =
      meta::RefitDecks(catalog->proto(), *ladder.mutable_decks());
  meta::NoteRefits(refits, ladder);
  if (refits.decks() > 0)
    Log((refits.shortened() > 0 ? "warning: " : "") +
        meta::RefitClause(refits));
  return ladder;
}

}  // namespace

absl::StatusOr<meta::BatchRunner> BatchRunnerOptions::Open(
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::Rules& rules) const {
  ASSIGN_OR_RETURN(const auto fleet, remote.Open());
  return OpenOn(fleet, std::move(catalog), rules);
}

meta::BatchRunner BatchRunnerOptions::OpenOn(
    const std::shared_ptr<client::Fleet>& fleet,
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::Rules& rules) const {
  if (fleet == nullptr) {
    return meta::BatchRunner::Local(std::move(catalog), rules,
                                    batch::MakeTbbExecutor(threads.count()));
  }
  meta::BatchRunner runner = {.catalog = std::move(catalog), .rules = rules};
  runner.play_batch = [fleet](const auto& wanted,
                              const v1::BatchSimulateRequest& request,
                              batch::Sink& sink) {
    return WithCatalogAdvice(fleet->PlayBatch(wanted.get(), request, sink));
  };
  runner.concurrency = kRemoteBatchesAtOnce;
  return runner;
}

absl::StatusOr<StudyInputs> StudyOptions::Load() const {
  ASSIGN_OR_RETURN(auto loaded, catalog.Load());
  return Load(std::move(loaded));
}

absl::StatusOr<StudyInputs> StudyOptions::Load(
    std::shared_ptr<const catalog::Catalog> loaded) const {
  StudyInputs study = {std::move(loaded)};
  ASSIGN_OR_RETURN(*study.job.mutable_rules(), rules.Load(*study.catalog));
  ASSIGN_OR_RETURN(*study.job.mutable_ladder(),
                   decks.empty()
                       ? meta::SampleLadder(study.catalog->proto(),
                                            static_cast<int>(sample), seed)
                       : ReadLadders(decks, study.catalog));

  study.job.set_rules_version(engine::kRulesVersion);
  *study.job.mutable_catalog() = study.catalog->proto();

  study.job.set_seed(seed);
  study.job.set_budget(budget);
  study.job.set_band_days(static_cast<int32_t>(band_days));
  return study;
}

absl::StatusOr<BotRunInputs> BotRunOptions::Load(
    const std::shared_ptr<const catalog::Catalog>& catalog,
    uint64_t seed) const {
  RETURN_IF_ERROR(AsBadInput("--bot: ", run::CheckBotNames(bots)));
  ASSIGN_OR_RETURN(v1::Ladder ladder, ReadLadders(ghosts, catalog));
  auto& listed = *ladder.mutable_decks();
  listed.erase(std::ranges::remove(listed, 0, &v1::Deck::weight).begin(),
               listed.end());
  const int days = catalog->proto().economy().days();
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
  return BotRunInputs{std::move(request), ladder.refits()};
}

absl::StatusOr<v1::SimulateRunsResponse> PlayRemoteRuns(
    client::Fleet& fleet, const catalog::Catalog& catalog,
    v1::SimulateRunsRequest request) {
  v1::SimulateRunsResponse response;
  const absl::Status played =
      fleet.PlayRuns(catalog, std::move(request), response);
  if (absl::IsResourceExhausted(played)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--server: ", played.message(),
                     "\nthe runs must fit into one call; ask for fewer runs or "
                     "ghosts, or play them without --server"));
  }
  RETURN_IF_ERROR(WithCatalogAdvice(played));
  return response;
}

FlagList BatchRunnerFlags(BatchRunnerOptions& target) {
  return {ThreadsFlag(target.threads), RemoteFlags(target.remote)};
}

Flag BudgetFlag(int64_t& target) {
  constexpr int64_t kLeastBudget = 10'000;
  constexpr int64_t kMostBudget = 1'000'000'000'000;
  return NumberFlag("--budget", "The most battles to play, at least 10000",
                    kLeastBudget, kMostBudget, target);
}

FlagList StudyFlags(StudyOptions& target) {
  return {ListFlag("--decks", "FILE", "A ladder, which is a file of decks",
                   target.decks),
          NumberFlag("--sample",
                     "Without --decks, how many decks to generate from --seed",
                     6, meta::kMaxLadderDecks, target.sample),
          BudgetFlag(target.budget),
          NumberFlag("--band-days",
                     "Decks meet only within bands of this many days", 1,
                     std::numeric_limits<int32_t>::max(), target.band_days),
          SeedFlag(target.seed),
          CatalogFlags(target.catalog),
          RulesFlags(target.rules)};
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

Flag LanguageFlag(LanguageOptions& target, const std::string& of) {
  return EnumFlag("--lang", "The language of " + of, {"en", "ko"}, target.word);
}

}  // namespace lanesim::cli
