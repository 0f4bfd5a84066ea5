// `lanesim optimize` finds a roster's best lanes, order and equipment.

#include "sim/meta/what_if/optimize.h"

#include <cstddef>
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
#include "service/cli/commands/commands.h"
#include "service/cli/files/deck_argument.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/text_table.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/catalog/name_index.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/inputs.h"
#include "sim/meta/exploits/allowance.h"
#include "sim/meta/stats/format.h"
#include "sim/run/rulebook.h"

namespace lanesim::cli {
namespace {

constexpr size_t kMaxSpareItems = 100;

struct OptimizeOptions {
  StudyOptions study;
  std::string roster;
  std::vector<std::string> spare;
  int64_t day = 0;
  bool json = false;
};

absl::StatusOr<meta::Arrangement> ReadRoster(const OptimizeOptions& options,
                                             const catalog::Catalog& catalog) {
  if (options.spare.size() > kMaxSpareItems)
    return absl::InvalidArgumentError(absl::StrCat(
        "--spare may be given at most ", kMaxSpareItems, " times"));
  ASSIGN_OR_RETURN(v1::Deck deck, ReadDeck(options.roster, "roster", catalog));
  meta::Arrangement roster(std::move(deck), decks::LaneLimit(catalog.proto()));
  const catalog::NameIndex names(catalog.proto());
  for (const std::string& name : options.spare) {
    const absl::StatusOr<std::string> id =
        names.FindId(v1::ENTRY_KIND_EQUIPMENT, name);
    RETURN_IF_ERROR(AsBadInput("--spare: ", id.status()));
    for (size_t slot = 0; slot < roster.spare.size(); ++slot) {
      if (catalog.ids().equipment[slot].Find(*id) != engine::kNone)
        roster.spare[slot].push_back(*id);
    }
  }
  return roster;
}

// Returns the band of decks that the roster meets. `day` is 0 if none was
// given.
absl::StatusOr<const meta::Band*> OpponentBand(
    const meta::Population& population, int64_t day) {
  const std::vector<meta::Band>& bands = population.bands();
  if (bands.size() == 1 && (day == 0 || bands[0].first_day == 0))
    return bands.data();
  std::vector<int> days;
  for (const meta::Band& band : bands) {
    if (band.ring.size() < 2) continue;
    if (day >= band.first_day && day <= band.last_day) return &band;
    days.push_back(band.first_day);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      day == 0
          ? "choose the opponents with --day"
          : absl::StrCat("day ", day,
                         " has no opponents, so choose another with --day"),
      "; the ladder has the days ", absl::StrJoin(days, ", ")));
}

// A roster without a day, or a catalog without runs, gives no warning.
void WarnIfImpossible(const std::shared_ptr<const catalog::Catalog>& catalog,
                      const v1::Deck& roster, int day) {
  if (day <= 0) return;
  const auto rules = run::Rulebook::Create(catalog);
  if (!rules.ok()) return;
  if (const auto why = meta::exploits::WhyImpossible(**rules, day, roster)) {
    Log(absl::StrCat("warning: the roster cannot exist on day ", day, ": ",
                     *why));
  } else if (const auto doubt = meta::exploits::WhyImpossible(
                 **rules, day, roster, meta::exploits::Luck::kAbsurd)) {
    Log(absl::StrCat("warning: the roster takes absurd luck on day ", day,
                     ". Short of that, ", *doubt));
  }
}

std::string OptimizeText(const v1::OptimizeReport& report) {
  const auto score = [](const v1::Estimate& estimate) {
    return meta::FormatWithInterval(estimate, meta::FormatPercent);
  };
  TextTable table({{"Against " + text::FormatCount(report.score().count(),
                                                   "unseen opponent"),
                    TextTable::kLeft},
                   {"Score (95% interval)"}});
  const std::string scores = table.Format(
      {{"This deck", score(report.score())},
       {"The roster as given", score(report.roster_score())},
       {"Gain", meta::FormatWithInterval(report.gain(), meta::FormatPoints)}});
  return absl::StrCat(
      report.line(), "\n\n", scores, "\nTried ",
      report.exhaustive() ? "all " : "",
      text::FormatCount(report.candidates(), "arrangement"), " on ",
      text::FormatCount(report.search_opponents(), "other opponent"), ", in ",
      text::FormatCount(report.battles(), "battle"), ". There it scored ",
      meta::FormatPercent(report.search_score()), ".\n");
}

absl::StatusOr<v1::OptimizeReport> OptimizeWithProgress(
    const OptimizeOptions& options) {
  ASSIGN_OR_RETURN(const StudyInputs study, options.study.Load());
  ASSIGN_OR_RETURN(const auto roster, ReadRoster(options, *study.catalog));
  ASSIGN_OR_RETURN(const auto population,
                   meta::Population::Create(study.catalog, study.job));
  const int day =
      options.day != 0 ? static_cast<int>(options.day) : roster.deck.day();
  WarnIfImpossible(study.catalog, roster.deck, day);
  ASSIGN_OR_RETURN(const auto band, OpponentBand(population, day));
  ASSIGN_OR_RETURN(auto runner,
                   options.study.runner.Open(study.catalog, study.job.rules()));
  ProgressBar progress(study.job.budget());
  runner.on_played = progress.Callback();
  return meta::Optimize(population, *band, runner, roster);
}

absl::Status RunOptimize(const OptimizeOptions& options) {
  ASSIGN_OR_RETURN(const v1::OptimizeReport report,
                   OptimizeWithProgress(options));
  return options.json ? PrintJson(report) : Print(OptimizeText(report));
}

}  // namespace

Command OptimizeCommand() {
  const auto options = std::make_shared<OptimizeOptions>();
  options->study.budget = 4'000'000;
  return {
      .name = "optimize",
      .summary = "Find a roster's best lanes, order and equipment",
      .details =
          "The roster's artifacts stay as they are. The winner is scored on a "
          "third of the ladder that the search never saw.",
      .examples = {"lanesim optimize 'one_sin, scarecrow, "
                   "der_freischutz+magic_bullet' --spare thorn_mail "
                   "--decks examples/decks/early.json"},
      .flags = {Argument("ROSTER", kDeckHelp, options->roster),
                ListFlag("--spare", "ITEM", "An item that nobody wears yet",
                         options->spare),
                NumberFlag(
                    "--day",
                    "Meet the decks of this day (default: the roster's own)", 0,
                    std::numeric_limits<int32_t>::max(), options->day),
                JsonFlag(options->json), StudyFlags(options->study),
                BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunOptimize(*options); },
  };
}

}  // namespace lanesim::cli
