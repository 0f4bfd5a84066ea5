#include "service/cli/experiment_command.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/flags/runs_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/output.h"
#include "service/cli/io/outputs.h"
#include "service/cli/print/experiment_text.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "sim/batch/executor.h"
#include "sim/meta/arms.h"
#include "sim/meta/experiment.h"
#include "sim/meta/run_experiment.h"
#include "sim/run/simulation.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kExperimentBudget = 4'000'000;
constexpr char kExperimentJsonName[] = "experiment.json";

struct ExperimentOptions {
  StudyChoice study;
  std::string changed;
  std::vector<std::string> rules;
  std::vector<std::string> orders;
  RunsChoice runs;
  std::string criteria;
  std::string out;
  bool force = false;
  LanguageChoice language;
  bool json = false;
};

using CatalogPair = std::array<std::shared_ptr<const catalog::Catalog>, 2>;

absl::StatusOr<std::vector<meta::Criterion>> LoadCriteria(
    const std::string& path, std::span<const meta::Metric> metrics) {
  if (path.empty()) return std::vector<meta::Criterion>();
  constexpr int64_t kMaxBytes = 1 << 20;
  const absl::StatusOr<Input> input = ReadInput(path, kMaxBytes);
  if (!input.ok()) return input.status();
  return meta::ReadCriteria(input->text, input->name, metrics);
}

// Applies one `--rule`, through the flag of that name.
absl::Status ChangeRule(const std::string& setting, RulesChoice& rules) {
  const std::pair<std::string, std::string> halves =
      absl::StrSplit(setting, absl::MaxSplits('=', 1));
  const std::string name = absl::StrReplaceAll(halves.first, {{"_", "-"}});
  const std::vector<Flag> flags = WithRulesFlags(rules, {});
  std::vector<std::string_view> known;
  for (const Flag& flag : flags) {
    if (known.emplace_back(std::string_view(flag.name).substr(2)) != name)
      continue;
    const bool is_switch = flag.value_name.empty();
    absl::Status stored =
        is_switch && !halves.second.empty() && halves.second != "true"
            ? absl::InvalidArgumentError("takes no value")
            : flag.store(halves.second);
    if (stored.ok()) return stored;
    return absl::InvalidArgumentError(
        absl::StrCat("--rule ", name, " ", stored.message()));
  }
  return absl::InvalidArgumentError("--rule: unknown rule " +
                                    text::Quote(halves.first) +
                                    text::DidYouMeanOrChoices(name, known));
}

// Today's job, and the changed one.
absl::StatusOr<std::array<v1::MetaJob, 2>> ArmJobs(
    const ExperimentOptions& options, const CatalogPair& catalogs) {
  const absl::StatusOr<v1::Rules> todays_rules =
      options.study.rules.Load(*catalogs[0]);
  if (!todays_rules.ok()) return todays_rules.status();
  StudyChoice choice = options.study;
  for (const std::string& setting : options.rules) {
    if (absl::Status status = ChangeRule(setting, choice.rules); !status.ok())
      return status;
  }
  absl::StatusOr<Study> study = choice.Load(catalogs[1]);
  if (!study.ok()) return study.status();
  if (const absl::Status dealt =
          meta::DealOrders(options.orders, *catalogs[1], study->job);
      !dealt.ok())
    return absl::InvalidArgumentError(
        absl::StrCat("--orders ", dealt.message()));
  const int skipped = study->job.ladder().summary().skipped();
  v1::MetaJob today = meta::UnchangedArm(*catalogs[0], study->job);
  *today.mutable_rules() = *todays_rules;
  if (const int more = today.ladder().summary().skipped() - skipped; more > 0)
    Log(absl::StrCat("skipped ", more,
                     " of the decks, which hold what today's catalog lacks"));
  return std::array{std::move(today), std::move(study->job)};
}

absl::Status PlanExperimentFolder(const ExperimentOptions& options,
                                  Outputs& outputs) {
  return outputs.Plan(
      {.folder = {options.out, ReportFolderRule(kExperimentJsonName)}});
}

absl::StatusOr<v1::ExperimentReport> CompareOnBattles(
    const ExperimentOptions& options, const CatalogPair& catalogs,
    Outputs& outputs) {
  const auto criteria = LoadCriteria(options.criteria, meta::kBattleMetrics);
  if (!criteria.ok()) return criteria.status();
  const auto jobs = ArmJobs(options, catalogs);
  if (!jobs.ok()) return jobs.status();
  const auto before = meta::Population::Create(catalogs[0], (*jobs)[0]);
  if (!before.ok()) return before.status();
  const auto after = meta::Population::Create(catalogs[1], (*jobs)[1]);
  if (!after.ok()) return after.status();
  const auto schedule = meta::ExperimentSchedule(*before);
  if (!schedule.ok()) return schedule.status();
  auto venue = options.study.venue.Open(catalogs[0], before->job().rules());
  if (!venue.ok()) return venue.status();
  absl::Status planned = PlanExperimentFolder(options, outputs);
  if (!planned.ok()) return planned;

  ProgressBar progress(2 * schedule->base_battles());
  venue->on_played = std::bind_front(&ProgressBar::Advance, &progress);
  meta::Venue changed = *venue;
  changed.catalog = catalogs[1];
  changed.rules = after->job().rules();
  return meta::Experiment(*schedule, {*before, *venue}, {*after, changed},
                          *criteria);
}

absl::StatusOr<v1::ExperimentReport> CompareOnRuns(
    const ExperimentOptions& options, const CatalogPair& catalogs,
    Outputs& outputs) {
  const StudyChoice& study = options.study;
  const absl::StatusOr<v1::Rules> rules = study.rules.Load(*catalogs[0]);
  const StudyChoice unset;
  const bool has_ladder =
      !study.decks.empty() || study.sample != unset.sample ||
      study.band_days != unset.band_days || study.budget != kExperimentBudget;
  if (has_ladder || !options.rules.empty() || !options.orders.empty() ||
      !study.venue.server.empty() || !rules.ok() || rules->ByteSizeLong() > 0) {
    return absl::InvalidArgumentError(
        "--runs compares two catalogs in the process, so it takes no ladder, "
        "budget, rules, orders or server");
  }
  const auto criteria = LoadCriteria(options.criteria, meta::kRunMetrics);
  if (!criteria.ok()) return criteria.status();
  const auto request = options.runs.Load(*catalogs[0], study.seed);
  if (!request.ok()) return request.status();
  absl::Status planned = PlanExperimentFolder(options, outputs);
  if (!planned.ok()) return planned;
  ProgressBar progress(2 * options.runs.count, /*wanted=*/true, "run");
  return meta::RunExperiment(
      catalogs, *request, *criteria,
      *batch::MakeTbbExecutor(study.venue.threads.count()),
      std::bind_front(&ProgressBar::Advance, &progress));
}

absl::Status TellExperiment(const ExperimentOptions& options,
                            const v1::ExperimentReport& report,
                            const Outputs& outputs) {
  std::string told =
      options.json ? MessageJson(report) + "\n" : ExperimentText(report);
  absl::Status status;
  if (!options.out.empty()) {
    const std::filesystem::path out = options.out;
    status = outputs.WriteFolder(
        ReportFiles(report, kExperimentJsonName, options.language.korean()));
    if (!options.json)
      absl::StrAppend(&told, "Wrote ",
                      text::Escape((out / kIndexName).string()), "\n");
  }
  if (status.ok()) status = Print(told);
  if (report.verdict() == "stop") status.Update(NegativeVerdict());
  if (report.verdict() == "inconclusive") status.Update(InconclusiveVerdict());
  return status;
}

absl::Status RunExperiment(const ExperimentOptions& options) {
  const RunsChoice& runs = options.runs;
  if (runs.count == 0 &&
      (!runs.bots.empty() || !runs.ghosts.empty() || runs.ghosts_per_day != 0))
    return absl::InvalidArgumentError(
        "--bot and the flags for ghosts need --runs");
  Outputs outputs(options.force);
  const CatalogChoice& given = options.study.catalog;
  const auto today = CatalogChoice{given.path, {}}.Load();
  if (!today.ok()) return today.status();
  const auto changed =
      options.changed.empty() && given.settings.empty()
          ? today
          : CatalogChoice{options.changed.empty() ? given.path
                                                  : options.changed,
                          given.settings}
                .Load();
  if (!changed.ok()) return changed.status();
  absl::StatusOr<v1::ExperimentReport> report =
      (runs.count > 0 ? CompareOnRuns : CompareOnBattles)(
          options, {*today, *changed}, outputs);
  if (!report.ok()) return report.status();
  for (const std::string& line :
       CatalogChanges((*today)->proto(), (*changed)->proto()))
    report->add_changes(line);
  for (const std::string& rule : options.rules)
    report->add_changes("--rule " + text::Escape(rule));
  for (const std::string& plan : options.orders)
    report->add_changes("--orders " + text::Escape(plan));
  return TellExperiment(options, *report, outputs);
}

}  // namespace

Command ExperimentCommand() {
  const auto options = std::make_shared<ExperimentOptions>();
  options->study.budget = kExperimentBudget;
  return {
      .name = "experiment",
      .summary = "Compare a changed catalog or rule with today's",
      .details =
          "--catalog is today's. --changed, --set, --rule and --orders apply "
          "to the changed arm alone. Both arms meet the same opponents on the "
          "same seeds. The exit status is 0 for pass, 3 for stop and 4 for "
          "inconclusive.",
      .examples = {"lanesim experiment --decks examples/decks/mid.json --set "
                   "units.der_freischutz.attack=120",
                   "lanesim experiment --changed edited.xlsx --criteria "
                   "criteria.txt --out result",
                   "lanesim experiment --rule min_attack_interval_ms=300"},
      .flags = WithStudyFlags(
          options->study,
          WithRunsFlags(
              options->runs,
              {TextFlag("--changed", "PATH",
                        "The changed catalog, in any form that --catalog takes",
                        options->changed),
               ListFlag(
                   "--rule", "NAME=VALUE",
                   "Change one of the rules below, as in time_limit_ms=30000",
                   options->rules),
               ListFlag(
                   "--orders", "PLAN",
                   "Give some decks these lane orders, as in 'harass(front "
                   "at=500)'",
                   options->orders),
               TextFlag("--criteria", "FILE", "When to pass and when to stop",
                        options->criteria),
               TextFlag("--out", "DIR",
                        "Write index.html and experiment.json there",
                        options->out),
               ForceFlag(options->force), LanguageFlag(options->language),
               JsonFlag(options->json),
               NumberFlag(
                   "--runs",
                   "Compare on this many whole runs, in place of a ladder", 1,
                   run::kMaxRuns, options->runs.count)})),
      .run = [options] { return RunExperiment(*options); },
  };
}

}  // namespace lanesim::cli
