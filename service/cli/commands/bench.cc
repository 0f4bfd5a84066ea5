// `lanesim bench` times the engine on every pair of some decks.

#include <cstdint>
#include <limits>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/round_robin_results.h"
#include "service/cli/print/text_table.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"

namespace lanesim::cli {
namespace {

// Together with the limit on a file's decks, this keeps the number of battles
// within 64 bits.
constexpr int64_t kMaxRounds = 1'000'000;

// The limits on a call protect a server from its callers, so they do not apply
// here.
constexpr int64_t kUnlimited = std::numeric_limits<int64_t>::max();
constexpr batch::Limits kNoLimits = {kUnlimited, kUnlimited, kUnlimited,
                                     kUnlimited};

struct BenchOptions {
  std::string decks;
  int64_t rounds = 1;
  bool json = false;
  ThreadOptions threads;
  CatalogOptions catalog;
};

// Plays `plan`, and returns the seconds that it took.
absl::StatusOr<double> TimePlan(const std::shared_ptr<const batch::Plan>& plan,
                                int threads, RoundRobinResults& results) {
  const std::unique_ptr<batch::Executor> executor =
      batch::MakeTbbExecutor(threads);
  ProgressBar progress(plan->battle_count());
  const Stopwatch stopwatch;
  RETURN_IF_ERROR(batch::RunJob(
      *executor, plan, results,
      [&](const batch::Totals& slice) { progress.Advance(slice.battles()); }));
  return stopwatch.seconds();
}

v1::BenchOutput BenchOutputOf(const RoundRobinResults& results, double seconds,
                              int threads, const std::string& catalog_version) {
  const batch::Totals total = results.total();
  v1::BenchOutput output;
  output.set_catalog_version(catalog_version);
  output.set_threads(threads);
  output.set_battles(JsonCount(total.battles()));
  output.set_seconds(seconds);
  output.set_wins_a(JsonCount(total.wins_a));
  output.set_wins_b(JsonCount(total.wins_b));
  output.set_draws(JsonCount(total.draws));
  output.set_total_duration_ms(JsonCount(total.duration_ms));
  for (const batch::Totals& deck : results.by_deck())
    output.add_wins_by_deck(JsonCount(deck.wins_a));
  return output;
}

std::string BenchSummary(const RoundRobinResults& results, double seconds,
                         int threads) {
  const batch::Totals total = results.total();
  return absl::StrFormat(
      "%s on %s.\nA won %s, B won %s, %s; the mean battle lasts %s.\n",
      ThroughputText(total.battles(), seconds),
      text::FormatCount(threads, "thread"), text::FormatInteger(total.wins_a),
      text::FormatInteger(total.wins_b), text::FormatCount(total.draws, "draw"),
      text::FormatDuration(total.mean_ms(), 3));
}

absl::Status RunBench(const BenchOptions& options) {
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  ASSIGN_OR_RETURN(const InputFile input, ReadDeckBytes(options.decks));
  ASSIGN_OR_RETURN(v1::BatchSimulateRequest decks, ParseDecks(input, *catalog));
  decks.set_detail(v1::DETAIL_TOTALS);
  decks.mutable_all_pairs()->set_rounds(options.rounds);
  ASSIGN_OR_RETURN(
      const auto plan,
      batch::Plan::Create(catalog, decks, kNoLimits, {.reuse_results = false}));

  const int threads = options.threads.count();
  RoundRobinResults results(decks.decks_size());
  ASSIGN_OR_RETURN(const double seconds, TimePlan(plan, threads, results));
  if (options.json) {
    return PrintJson(
        BenchOutputOf(results, seconds, threads, catalog->version()));
  }
  return Print(absl::StrCat(BenchSummary(results, seconds, threads), "\n",
                            results.Format(decks)));
}

}  // namespace

Command BenchCommand() {
  const auto options = std::make_shared<BenchOptions>();
  return {
      .name = "bench",
      .summary = "Time the battles of every pair of some decks",
      .details =
          "For n decks, round r plays each ordered pair (i, j), with i = j "
          "too, under the default rules and the seed (r*n + i)*n + j. The time "
          "leaves out reading the decks and setting them up.",
      .examples = {"lanesim bench --decks examples/decks/late.json --rounds 4"},
      .flags = {Required(
                    TextFlag("--decks", "FILE",
                             "A file of decks; - is standard input (required)",
                             options->decks)),
                NumberFlag("--rounds", "How often each pair plays, up to 1e6",
                           1, kMaxRounds, options->rounds),
                JsonFlag(options->json), ThreadsFlag(options->threads),
                CatalogFlags(options->catalog)},
      .run = [options] { return RunBench(*options); },
  };
}

}  // namespace lanesim::cli
