// `lanesim battle` prints one battle of two decks and what would flip it, or
// gives their odds.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/deck_argument.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/rules_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/battle_report.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/pages/page.h"
#include "sim/base/status_macros.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"
#include "sim/meta/what_if/flips.h"
#include "sim/odds/both_leaders.h"
#include "sim/odds/budget.h"
#include "sim/odds/odds_job.h"
#include "sim/odds/seed_range.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kMaxOddsBattles = 1'000'000'000;
// A single battle comes with its odds only if they take at most this much work,
// which is about half a second on one thread.
constexpr int64_t kMaxWorkOfUnaskedOdds = 30'000'000;
// Those odds are not even begun if the battle and its twin under the other
// leader take more than this, since a sample of such battles would not fit.
constexpr int64_t kMaxWorkOfBothLeaders = 5000;

struct BattleOptions {
  bool wants_odds() const { return odds || precision > 0; }
  bool single() const { return count == 0 && !wants_odds(); }

  std::string deck_a;
  std::string deck_b;
  uint64_t seed = 0;
  bool odds = false;
  // Each of these two is 0 if its flag was not given.
  double precision = 0;
  int64_t count = 0;
  std::string html;
  std::string out;
  bool force = false;
  bool json = false;
  LanguageOptions language;
  RulesOptions rules;
  ThreadOptions threads;
  CatalogOptions catalog;
};

Flag PrecisionFlag(double& target) {
  return {.name = "--precision",
          .value_name = "SHARE",
          .help =
              "How close sampled odds must be, as in 0.005 or 0.5%. It "
              "implies --odds (default 1%)",
          .store = [&target](const std::string& value) {
            const bool parsed =
                absl::SimpleAtod(absl::StripSuffix(value, "%"), &target);
            if (value.ends_with('%')) target /= 100;
            if (parsed && target > 0 && target <= odds::kCoarsestPrecision)
              return absl::OkStatus();
            return BadFlagValue(
                "a share above 0 and at most 0.5, such as 0.01 or 1%", value);
          }};
}

absl::Status CheckBattleFlags(const BattleOptions& options) {
  if (options.count > 0 && options.wants_odds()) {
    return absl::InvalidArgumentError(
        "--odds and --precision choose how many battles to play, so they do "
        "not go with --count");
  }
  if (options.single() || (options.html.empty() && options.out.empty()))
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--html and --out record one battle, so they do not go with --count or "
      "--odds; pass a seed that the odds give to --seed");
}

absl::Status FillRequest(const BattleOptions& options,
                         const catalog::Catalog& catalog,
                         v1::BatchSimulateRequest& request) {
  ASSIGN_OR_RETURN(*request.add_decks(),
                   ReadDeck(options.deck_a, "deck A", catalog));
  ASSIGN_OR_RETURN(*request.add_decks(),
                   ReadDeck(options.deck_b, "deck B", catalog));
  ASSIGN_OR_RETURN(*request.mutable_rules(), options.rules.Load(catalog));
  request.set_detail(v1::DETAIL_BATTLES);
  v1::Matchup& matchup = *request.add_matchups();
  matchup.set_deck_b(1);
  matchup.set_seed(options.seed);
  matchup.set_count(static_cast<uint32_t>(options.count));
  return absl::OkStatus();
}

absl::Status PlaySeedRange(const std::shared_ptr<const batch::Plan>& plan,
                           int threads, odds::SeedRange& range) {
  ProgressBar progress(plan->battle_count());
  return batch::RunJob(
      *batch::MakeTbbExecutor(threads), plan, range,
      [&](const batch::Totals& slice) { progress.Advance(slice.battles()); });
}

// Returns nothing if the odds were not asked for and take too much work.
absl::StatusOr<std::optional<v1::OddsResponse>> FindOverallOdds(
    const BattleOptions& options,
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::BatchSimulateRequest& battle) {
  v1::OddsRequest request;
  *request.mutable_deck_a() = battle.decks(0);
  *request.mutable_deck_b() = battle.decks(1);
  *request.mutable_rules() = battle.rules();
  request.set_precision(options.precision);
  // Every single battle of two decks comes with the same odds.
  if (!options.single()) request.set_seed(options.seed);
  const auto job =
      odds::OddsJob::Create(std::move(catalog), request, kMaxOddsBattles);
  RETURN_IF_ERROR(AsBadInput("--", job.status()));
  if (options.single()) (*job)->LimitWork(kMaxWorkOfUnaskedOdds);
  ProgressBar progress((*job)->most_battles());
  const absl::Status status = (*job)->Run(
      *batch::MakeTbbExecutor(options.threads.count()),
      [&](const batch::Totals& slice) { progress.Advance(slice.battles()); });
  if (options.single() && absl::IsResourceExhausted(status))
    return std::nullopt;
  RETURN_IF_ERROR(status);
  return (*job)->response();
}

// Records the battle into `report`, and writes the files that were asked for.
absl::Status RecordBattle(const BattleOptions& options,
                          const replay::ReplayRecorder& recorder,
                          const Outputs& outputs, BattleReport& report) {
  const v1::BatchSimulateRequest& request = report.request;
  ASSIGN_OR_RETURN(report.replay,
                   recorder.Record(request.decks(0), request.decks(1),
                                   request.rules(), options.seed));
  const v1::Replay& replay = *report.replay;
  absl::Status status;
  if (!options.out.empty())
    status.Update(outputs.WriteFile(options.out, JsonLine(replay)));
  if (!options.html.empty()) {
    status.Update(outputs.WriteFile(
        options.html,
        pages::ReplayPage(replay, {.korean = options.language.korean()})));
  }
  return status;
}

absl::Status RunBattle(const BattleOptions& options) {
  RETURN_IF_ERROR(CheckBattleFlags(options));
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  BattleReport report = {.catalog_version = catalog->version(),
                         .single = options.single()};
  RETURN_IF_ERROR(FillRequest(options, *catalog, report.request));
  RETURN_IF_ERROR(outputs.Plan({.files = {{options.out}, {options.html}}}));
  ASSIGN_OR_RETURN(const auto plan,
                   batch::Plan::Create(catalog, report.request,
                                       {.max_battles = kMaxOddsBattles}));

  report.leaders = odds::PlayBothLeaders(plan->setting(), *plan->lineup(0),
                                         *plan->lineup(1), options.seed);
  absl::Status status;
  if (report.single) {
    // The result is worth printing even if this fails.
    status =
        RecordBattle(options, replay::ReplayRecorder(catalog), outputs, report);
  } else if (options.count > 0 && !report.leaders.certain) {
    RETURN_IF_ERROR(PlaySeedRange(plan, options.threads.count(),
                                  report.range.emplace(options.seed)));
  }
  if (outputs.TakesStandardOutput()) return status;
  if (options.wants_odds() || (report.single && !report.leaders.certain &&
                               report.leaders.work <= kMaxWorkOfBothLeaders)) {
    ASSIGN_OR_RETURN(report.overall_odds,
                     FindOverallOdds(options, catalog, report.request));
  }
  if (report.single) {
    report.flips = meta::FindFlips(
        *catalog, plan->setting(),
        {report.request.decks(0), report.request.decks(1)}, options.seed,
        report.leaders.results[options.seed % 2].outcome);
  }
  status.Update(options.json ? PrintBattleJson(std::move(report))
                             : Print(report.Text()));
  return status;
}

}  // namespace

Command BattleCommand() {
  auto options = std::make_shared<BattleOptions>();
  return {
      .name = "battle",
      .summary = "Tell one battle of two decks, or give their odds",
      .examples =
          {"lanesim battle 'one_sin / scarecrow / der_freischutz' "
           "'soldier / soldier / boss'",
           "lanesim battle mine.json ghost.json --odds",
           "lanesim battle mine.json ghost.json --seed 7 --html battle.html"},
      .flags =
          {Argument("DECK_A", kDeckHelp, options->deck_a),
           Argument("DECK_B", "Side B's deck, in any of those forms",
                    options->deck_b),
           SeedFlag(options->seed,
                    "The battle's seed, or the first seed of the odds. "
                    "Side A leads if it is even"),
           SwitchFlag("--odds",
                      "Give the odds over every seed in place of one battle: "
                      "exactly if possible, and otherwise from a sample",
                      options->odds),
           PrecisionFlag(options->precision),
           NumberFlag("--count",
                      "Count the outcomes of this many seeds, up to 1e9, in "
                      "place of one battle",
                      1, kMaxOddsBattles, options->count),
           TextFlag(
               "--html", "PAGE",
               "Write a page that plays the battle; not with --odds or --count",
               options->html),
           LanguageFlag(options->language),
           TextFlag(
               "--out", "REPLAY",
               "Write the battle's replay in JSON; not with --odds or --count",
               options->out),
           ForceFlag(options->force), JsonFlag(options->json),
           ThreadsFlag(options->threads), CatalogFlags(options->catalog),
           RulesFlags(options->rules)},
      .run = [options] { return RunBattle(*options); }};
}

}  // namespace lanesim::cli
