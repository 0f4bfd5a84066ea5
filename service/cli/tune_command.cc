#include "service/cli/tune_command.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/output.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/table.h"
#include "sim/meta/figures.h"
#include "sim/meta/tune.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

struct TuneOptions {
  StudyChoice study;
  meta::TuneGoal goal;
  int measure = 1;
  std::optional<double> target;
  bool json = false;
};

Flag BoundFlag(const char* name, const char* help,
               std::optional<int32_t>& target) {
  constexpr int32_t kMost = std::numeric_limits<int32_t>::max();
  return WideNumberFlag(
      name, help, -kMost, kMost,
      [&target](absl::int128 bound) { target = static_cast<int32_t>(bound); });
}

Flag TargetFlag(std::optional<double>& target) {
  return {.name = "--target",
          .value_name = "PERCENT",
          .help =
              "What the measure should be, as in 2% (default 0%, or 50% for "
              "win_rate)",
          .store = [&target](const std::string& value) {
            double percent = 0;
            if (!absl::SimpleAtod(absl::StripSuffix(value, "%"), &percent) ||
                !(std::abs(percent) <= 100) ||
                (!value.ends_with('%') && percent != 0)) {
              return absl::InvalidArgumentError(
                  "needs a percentage from -100% to 100%, not " +
                  text::Quote(value));
            }
            target = percent / 100;
            return absl::OkStatus();
          }};
}

std::string TuneText(const v1::TuneReport& report) {
  const meta::Format format =
      report.measure() == "win_rate" ? meta::Percent : meta::Points;
  std::vector<Table::Row> rows;
  for (const v1::TuneTrial& trial : report.trials()) {
    rows.push_back({Grouped(trial.value()),
                    meta::WithItsInterval(trial.estimate(), format),
                    trial.value() == report.current() ? "today" : ""});
  }
  const std::string setting =
      absl::StrCat(text::Escape(report.key()), "=", report.best().value());
  const std::string reached =
      meta::WithItsInterval(report.best().estimate(), format);
  return absl::StrCat(
      Table({{"Value"},
             {report.measure() + " of " + report.entry().id()},
             {"", Table::Align::kLeft}})
          .Format(rows),
      "\n",
      report.found()
          ? absl::StrCat("--set ", setting, " brings it to ", reached, ".\n")
          : absl::StrCat("No value reaches ", format(report.target()), ": ",
                         report.reason(), ". The nearest is ", setting, ", at ",
                         reached, ".\n"));
}

absl::StatusOr<v1::TuneReport> TuneWithProgress(const TuneOptions& options,
                                                const meta::TuneGoal& goal) {
  const absl::StatusOr<Study> study = options.study.Load();
  if (!study.ok()) return study.status();
  const auto population = meta::Population::Create(study->catalog, study->job);
  if (!population.ok()) return population.status();
  auto venue = options.study.venue.Open(study->catalog, study->job.rules());
  if (!venue.ok()) return venue.status();
  ProgressBar progress(study->job.budget());
  venue->on_played = std::bind_front(&ProgressBar::Advance, &progress);
  return meta::Tune(*population, *venue, goal);
}

absl::Status RunTune(const TuneOptions& options) {
  meta::TuneGoal goal = options.goal;
  goal.measure =
      std::array{meta::Measure::kReplacement, meta::Measure::kRemoval,
                 meta::Measure::kWinRate}[options.measure - 1];
  goal.target = options.target.value_or(
      goal.measure == meta::Measure::kWinRate ? 0.5 : 0);
  const absl::StatusOr<v1::TuneReport> report = TuneWithProgress(options, goal);
  if (!report.ok()) return report.status();
  absl::Status status =
      Print(options.json ? MessageJson(*report) + "\n" : TuneText(*report));
  if (!report->found()) status.Update(NegativeVerdict());
  return status;
}

}  // namespace

Command TuneCommand() {
  const auto options = std::make_shared<TuneOptions>();
  Command command = {
      .name = "tune",
      .summary =
          "Find the value of one number that brings an entry to a target",
      .details =
          "Every value meets the same opponents on the same seeds. If none "
          "reaches the target, the exit status is 3.",
      .examples = {"lanesim tune units.der_freischutz.attack --decks "
                   "examples/decks/mid.json",
                   "lanesim tune statuses.poison.tick.damage --entry "
                   "venom_fang --from 0 --to 200"},
      .flags = WithStudyFlags(
          options->study,
          {Argument("KEY", "The number, as --set names it", options->goal.key),
           TextFlag("--entry", "NAME",
                    "The entry to measure (default: the one that KEY is in)",
                    options->goal.entry),
           EnumFlag("--measure", "What to bring to the target",
                    {"value_over_replacement", "removal_value", "win_rate"},
                    options->measure),
           TargetFlag(options->target),
           BoundFlag("--from", "The least value to try (default 0)",
                     options->goal.from),
           BoundFlag("--to",
                     "The greatest (default: eight times today's value)",
                     options->goal.to),
           JsonFlag(options->json)}),
      .run = [options] { return RunTune(*options); },
  };
  // It makes a catalog for each value, which no server holds.
  std::erase_if(command.flags, [](const Flag& flag) {
    return flag.name == "--server" || flag.name.starts_with("--tls-");
  });
  return command;
}

}  // namespace lanesim::cli
