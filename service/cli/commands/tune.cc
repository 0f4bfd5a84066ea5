// `lanesim tune` finds the value of one number that brings an entry to a
// target, or sweeps two numbers.

#include "sim/meta/what_if/tune.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/sweep_files.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/tune_text.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/meta/what_if/sweep.h"

namespace lanesim::cli {
namespace {

struct TuneOptions {
  StudyOptions study;
  // Without a second key, only its `rows` are used.
  meta::SweepGoal sweep;
  // This is 0 unless the flag is given.
  int64_t steps = 0;
  int measure = 1;
  std::optional<double> target;
  std::string out;
  bool force = false;
  LanguageOptions language;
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

// Loads the ladder, plans the folder, and calls `study` under a progress bar.
template <typename Report>
absl::StatusOr<Report> WithProgress(
    const TuneOptions& options, Outputs& outputs,
    absl::FunctionRef<absl::StatusOr<Report>(const meta::Population&,
                                             const meta::BatchRunner&)>
        study) {
  ASSIGN_OR_RETURN(const StudyInputs inputs, options.study.Load());
  ASSIGN_OR_RETURN(const auto population,
                   meta::Population::Create(inputs.catalog, inputs.job));
  ASSIGN_OR_RETURN(auto runner, options.study.runner.Open(inputs.catalog,
                                                          inputs.job.rules()));
  RETURN_IF_ERROR(outputs.Plan({.folder = {options.out, SweepFolderSpec()}}));
  ProgressBar progress(inputs.job.budget());
  runner.on_played = runner.on_known = progress.Callback();
  return study(population, runner);
}

absl::Status TuneOneNumber(const TuneOptions& options,
                           const meta::TuneGoal& goal, Outputs& outputs) {
  if (options.sweep.from || options.sweep.to || options.steps != 0 ||
      !options.out.empty() || options.language.given()) {
    return absl::InvalidArgumentError(
        "--from2, --to2, --steps, --out and --lang are for a sweep, which "
        "needs a second key");
  }
  const auto tune = [&goal](const auto& population, const auto& runner) {
    return meta::Tune(population, runner, goal);
  };
  ASSIGN_OR_RETURN(const v1::TuneReport report,
                   WithProgress<v1::TuneReport>(options, outputs, tune));
  absl::Status status =
      options.json ? PrintJson(report) : Print(TuneText(report));
  if (!report.found()) status.Update(NegativeVerdict());
  return status;
}

absl::Status SweepTwoNumbers(const TuneOptions& options,
                             const meta::SweepGoal& goal, Outputs& outputs) {
  const auto sweep = [&goal](const auto& population, const auto& runner) {
    return meta::Sweep(population, runner, goal);
  };
  ASSIGN_OR_RETURN(const v1::SweepReport report,
                   WithProgress<v1::SweepReport>(options, outputs, sweep));
  std::string output = SweepText(report);
  if (!options.out.empty()) {
    RETURN_IF_ERROR(
        outputs.WriteFolder(SweepFiles(report, options.language.korean())));
    const std::filesystem::path out = options.out;
    absl::StrAppend(&output, "Wrote ",
                    text::Escape((out / kIndexName).string()), "\n");
  }
  return options.json ? PrintJson(report) : Print(output);
}

absl::Status RunTune(const TuneOptions& options) {
  meta::SweepGoal sweep = options.sweep;
  meta::TuneGoal& goal = sweep.rows;
  goal.measure = std::array{
      meta::Measure::kOverPar, meta::Measure::kReplacement,
      meta::Measure::kRemoval, meta::Measure::kWinRate}[options.measure - 1];
  goal.target = options.target.value_or(
      goal.measure == meta::Measure::kWinRate ? 0.5 : 0);
  if (options.steps != 0) sweep.steps = static_cast<int>(options.steps);
  Outputs outputs(options.force);
  return sweep.key.empty() ? TuneOneNumber(options, goal, outputs)
                           : SweepTwoNumbers(options, sweep, outputs);
}

}  // namespace

Command TuneCommand() {
  const auto options = std::make_shared<TuneOptions>();
  options->study.budget = 6'000'000;
  return {
      .name = "tune",
      .summary = "Bring an entry to a target by one number, or sweep two",
      .details =
          "Every value meets the same opponents on the same seeds. If none "
          "reaches the target, the exit status is 3. With KEY2, it measures "
          "the entry at each pair of values instead. The values of a pattern "
          "or a group are percentages of today's numbers.",
      .examples = {"lanesim tune units.der_freischutz.attack --decks "
                   "examples/decks/mid.json",
                   "lanesim tune statuses.poison.tick.damage --entry "
                   "venom_fang --from 0 --to 200",
                   "lanesim tune units.der_freischutz.attack "
                   "units.der_freischutz.hp --out sweep"},
      .flags =
          {Argument("KEY", "The number to tune, as --set names it",
                    options->sweep.rows.key),
           TextFlag("KEY2", "", "A second number, to sweep against the first",
                    options->sweep.key),
           TextFlag("--entry", "NAME",
                    "The entry to measure (default: the one that KEY is "
                    "in). A status needs this flag",
                    options->sweep.rows.entry),
           EnumFlag("--measure", "What to bring to the target",
                    {"value_over_par", "value_over_replacement",
                     "removal_value", "win_rate"},
                    options->measure),
           TargetFlag(options->target),
           BoundFlag(
               "--from",
               "The lowest value to try (default 0, or eight times "
               "today's value if that is negative; in a sweep, 25% of today's)",
               options->sweep.rows.from),
           BoundFlag("--to",
                     "The highest value to try (default eight times "
                     "today's value, or 0 if that is negative; in a sweep, "
                     "175% of today's)",
                     options->sweep.rows.to),
           BoundFlag("--from2", "The lowest value of KEY2",
                     options->sweep.from),
           BoundFlag("--to2", "The highest value of KEY2", options->sweep.to),
           NumberFlag(
               "--steps",
               absl::StrCat("How many values of each key to sweep, up to ",
                            meta::kMaxSweepSteps, " (default ",
                            meta::kDefaultSweepSteps, ")"),
               2, meta::kMaxSweepSteps, options->steps),
           TextFlag("--out", "DIR",
                    "Write a sweep's index.html, sweep.csv and sweep.json to "
                    "this folder",
                    options->out),
           ForceFlag(options->force), LanguageFlag(options->language),
           JsonFlag(options->json), StudyFlags(options->study),
           BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunTune(*options); },
  };
}

}  // namespace lanesim::cli
