#include "service/cli/optimize_command.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/files/deck_argument.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/output.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/table.h"
#include "sim/engine/inputs.h"
#include "sim/explain/names.h"
#include "sim/meta/figures.h"
#include "sim/meta/optimize.h"

namespace lanesim::cli {
namespace {

constexpr size_t kMaxSpareItems = 100;

struct OptimizeOptions {
  StudyChoice study;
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
  absl::StatusOr<v1::Deck> deck = ReadDeck(options.roster, "roster", catalog);
  if (!deck.ok()) return deck.status();
  meta::Arrangement roster(*std::move(deck));
  const explain::Names names(catalog.proto());
  for (const std::string& name : options.spare) {
    const absl::StatusOr<std::string> id =
        names.Find(v1::ENTRY_KIND_EQUIPMENT, name);
    if (!id.ok())
      return absl::InvalidArgumentError(
          absl::StrCat("--spare: ", id.status().message()));
    for (size_t slot = 0; slot < roster.spare.size(); ++slot) {
      if (catalog.ids().equipment[slot].Find(*id) != engine::kNone)
        roster.spare[slot].push_back(*id);
    }
  }
  return roster;
}

// `day` is 0 if none is given.
absl::StatusOr<const meta::Band*> BandToMeet(const meta::Population& population,
                                             int64_t day) {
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

std::string OptimizeText(const v1::OptimizeReport& report) {
  const std::string scores =
      Table({{absl::StrCat("Against ",
                           Counted(report.score().count(), "unseen opponent")),
              Table::Align::kLeft},
             {"Score (95% interval)"}})
          .Format(
              {{"This deck",
                meta::WithItsInterval(report.score(), meta::Percent)},
               {"The roster as given",
                meta::WithItsInterval(report.roster_score(), meta::Percent)},
               {"Gain", meta::WithItsInterval(report.gain(), meta::Points)}});
  return absl::StrCat(report.line(), "\n\n", scores, "\nTried ",
                      report.exhaustive() ? "all " : "",
                      Counted(report.candidates(), "arrangement"), " on ",
                      Counted(report.search_opponents(), "other opponent"),
                      ", in ", Counted(report.battles(), "battle"),
                      ". There it scored ",
                      meta::Percent(report.search_score()), ".\n");
}

absl::StatusOr<v1::OptimizeReport> OptimizeWithProgress(
    const OptimizeOptions& options) {
  const absl::StatusOr<Study> study = options.study.Load();
  if (!study.ok()) return study.status();
  const auto roster = ReadRoster(options, *study->catalog);
  if (!roster.ok()) return roster.status();
  const auto population = meta::Population::Create(study->catalog, study->job);
  if (!population.ok()) return population.status();
  const auto band = BandToMeet(
      *population, options.day != 0 ? options.day : roster->deck.day());
  if (!band.ok()) return band.status();
  auto venue = options.study.venue.Open(study->catalog, study->job.rules());
  if (!venue.ok()) return venue.status();
  ProgressBar progress(study->job.budget());
  venue->on_played = std::bind_front(&ProgressBar::Advance, &progress);
  return meta::Optimize(*population, **band, *venue, *roster);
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
          "third of the ladder "
          "that the search never saw.",
      .examples = {"lanesim optimize 'one_sin, scarecrow, "
                   "der_freischutz+magic_bullet' --spare thorn_mail "
                   "--decks examples/decks/early.json"},
      .flags = WithStudyFlags(
          options->study,
          {Argument("ROSTER", kDeckHelp, options->roster),
           ListFlag("--spare", "ITEM", "An item that nobody wears yet",
                    options->spare),
           NumberFlag("--day",
                      "Meet the decks of this day (default: the roster's own)",
                      0, std::numeric_limits<int32_t>::max(), options->day),
           JsonFlag(options->json)}),
      .run =
          [options] {
            const absl::StatusOr<v1::OptimizeReport> report =
                OptimizeWithProgress(*options);
            if (!report.ok()) return report.status();
            return Print(options->json ? MessageJson(*report) + "\n"
                                       : OptimizeText(*report));
          },
  };
}

}  // namespace lanesim::cli
