// `lanesim tune` finds the value of one number that brings an entry to a
// target.

#include "sim/meta/what_if/tune.h"

#include <array>
#include <cmath>
#include <cstdint>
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
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/text_table.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/meta/stats/format.h"

namespace lanesim::cli {
namespace {

struct TuneOptions {
  StudyOptions study;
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
              return BadFlagValue("a percentage from -100% to 100%", value);
            }
            target = percent / 100;
            return absl::OkStatus();
          }};
}

std::string TuneText(const v1::TuneReport& report) {
  const meta::NumberFormatter format =
      report.measure() == "win_rate" ? meta::FormatPercent : meta::FormatPoints;
  std::vector<TextTable::Row> rows;
  for (const v1::TuneTrial& trial : report.trials()) {
    rows.push_back({text::FormatInteger(trial.value()),
                    meta::FormatWithInterval(trial.estimate(), format),
                    trial.value() == report.current() ? "today" : ""});
  }
  const std::string setting =
      absl::StrCat(text::Escape(report.key()), "=", report.best().value());
  const std::string reached =
      meta::FormatWithInterval(report.best().estimate(), format);
  return absl::StrCat(
      TextTable({{"Value"},
                 {report.measure() + " of " + report.entry().id()},
                 {"", TextTable::kLeft}})
          .Format(rows),
      "\n",
      report.found()
          ? absl::StrCat("--set ", setting, " brings it to ", reached, ".\n")
          : absl::StrCat("No value reaches ", format(report.target()), ": ",
                         report.reason(), ". The nearest is ", setting, ", at ",
                         reached, ".\n"),
      report.current_fits()
          ? "Today's value is within the noise of the target already, so these "
            "decks do not show that it needs a change.\n"
          : "");
}

absl::StatusOr<v1::TuneReport> TuneWithProgress(const TuneOptions& options,
                                                const meta::TuneGoal& goal) {
  ASSIGN_OR_RETURN(const StudyInputs study, options.study.Load());
  ASSIGN_OR_RETURN(const auto population,
                   meta::Population::Create(study.catalog, study.job));
  ASSIGN_OR_RETURN(auto runner,
                   options.study.runner.Open(study.catalog, study.job.rules()));
  ProgressBar progress(study.job.budget());
  runner.on_played = runner.on_known = progress.Callback();
  return meta::Tune(population, runner, goal);
}

absl::Status RunTune(const TuneOptions& options) {
  meta::TuneGoal goal = options.goal;
  goal.measure = std::array{
      meta::Measure::kOverPar, meta::Measure::kReplacement,
      meta::Measure::kRemoval, meta::Measure::kWinRate}[options.measure - 1];
  goal.target = options.target.value_or(
      goal.measure == meta::Measure::kWinRate ? 0.5 : 0);
  ASSIGN_OR_RETURN(const v1::TuneReport report,
                   TuneWithProgress(options, goal));
  absl::Status status =
      options.json ? PrintJson(report) : Print(TuneText(report));
  if (!report.found()) status.Update(NegativeVerdict());
  return status;
}

}  // namespace

Command TuneCommand() {
  const auto options = std::make_shared<TuneOptions>();
  options->study.budget = 6'000'000;
  return {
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
      .flags = {Argument("KEY", "The number to tune, as --set names it",
                         options->goal.key),
                TextFlag("--entry", "NAME",
                         "The entry to measure (default: the one that KEY is "
                         "in). A status needs this flag",
                         options->goal.entry),
                EnumFlag("--measure", "What to bring to the target",
                         {"value_over_par", "value_over_replacement",
                          "removal_value", "win_rate"},
                         options->measure),
                TargetFlag(options->target),
                BoundFlag("--from",
                          "The lowest value to try (default 0, or eight times "
                          "today's value if that is negative)",
                          options->goal.from),
                BoundFlag("--to",
                          "The highest value to try (default eight times "
                          "today's value, or 0 if that is negative)",
                          options->goal.to),
                JsonFlag(options->json), StudyFlags(options->study),
                BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunTune(*options); },
  };
}

}  // namespace lanesim::cli
