// `lanesim experiment` compares a changed catalog or rule with today's. The two
// versions of the game are called the experiment's arms.

#include "sim/meta/what_if/experiment.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/report_text.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/batch/executor.h"
#include "sim/decks/lane_limit.h"
#include "sim/meta/what_if/arms.h"
#include "sim/meta/what_if/asked_figures.h"
#include "sim/meta/what_if/entry_trials.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kExperimentBudget = 2'000'000;
constexpr char kExperimentJsonName[] = "experiment.json";

struct ExperimentOptions {
  StudyOptions study;
  std::string changed;
  std::vector<std::string> rules;
  std::vector<std::string> orders;
  std::vector<std::string> tried;
  bool no_try = false;
  BotRunOptions runs;
  std::string criteria;
  std::string out;
  bool force = false;
  LanguageOptions language;
  bool json = false;
};

using CatalogPair = std::array<std::shared_ptr<const catalog::Catalog>, 2>;

absl::StatusOr<std::vector<meta::Criterion>> LoadCriteria(
    const std::string& path, bool on_runs) {
  if (path.empty()) return std::vector<meta::Criterion>();
  constexpr int64_t kMaxBytes = 1 << 20;
  ASSIGN_OR_RETURN(const InputFile input, ReadInput(path, kMaxBytes));
  return meta::ReadExperimentCriteria(input.text, input.name, on_runs);
}

// Applies one `--rule`, through the flag of that name.
absl::Status ChangeRule(const std::string& setting, RulesOptions& rules) {
  const std::pair<std::string, std::string> halves =
      absl::StrSplit(setting, absl::MaxSplits('=', 1));
  const std::string name = absl::StrReplaceAll(halves.first, {{"_", "-"}});
  const FlagList flags = RulesFlags(rules);
  std::vector<std::string_view> known;
  for (const Flag& flag : flags) {
    if (known.emplace_back(std::string_view(flag.name).substr(2)) != name)
      continue;
    const bool is_switch = flag.value_name.empty();
    return AsBadInput(
        "--rule " + name + " ",
        is_switch && !halves.second.empty() && halves.second != "true"
            ? absl::InvalidArgumentError("takes no value")
            : flag.store(halves.second));
  }
  return absl::InvalidArgumentError("--rule: unknown rule " +
                                    text::Quote(halves.first) +
                                    text::DidYouMeanOrChoices(name, known));
}

// Returns the rule flags with every `--rule` applied.
absl::StatusOr<RulesOptions> ChangedRules(const ExperimentOptions& options) {
  RulesOptions rules = options.study.rules;
  for (const std::string& setting : options.rules)
    RETURN_IF_ERROR(ChangeRule(setting, rules));
  return rules;
}

// Returns the job of today's arm, and then that of the changed arm.
absl::StatusOr<std::array<v1::MetaJob, 2>> ArmJobs(
    const ExperimentOptions& options, const CatalogPair& catalogs) {
  ASSIGN_OR_RETURN(const v1::Rules todays_rules,
                   options.study.rules.Load(*catalogs[0]));
  StudyOptions changed = options.study;
  ASSIGN_OR_RETURN(changed.rules, ChangedRules(options));
  ASSIGN_OR_RETURN(const auto unlimited, decks::WithoutLaneLimit(catalogs[1]));
  ASSIGN_OR_RETURN(StudyInputs study, changed.Load(unlimited));
  *study.job.mutable_catalog() = catalogs[1]->proto();
  meta::SampleWithoutNewEntries(*catalogs[0], *unlimited, study.job);
  RETURN_IF_ERROR(
      AsBadInput("--orders ",
                 meta::AssignOrders(options.orders, *catalogs[1], study.job)));
  const int skipped = study.job.ladder().summary().skipped();
  ASSIGN_OR_RETURN(const auto unlimited_today,
                   decks::WithoutLaneLimit(catalogs[0]));
  v1::MetaJob today =
      meta::UnchangedArm(*catalogs[0], *unlimited_today, study.job);
  *today.mutable_rules() = todays_rules;
  if (const int more = today.ladder().summary().skipped() - skipped; more > 0)
    Log(absl::StrCat("skipped ", more,
                     " of the decks, which today's catalog does not allow"));
  return std::array{std::move(today), std::move(study.job)};
}

// Puts the entries of `--try`, or else the new ones, into the decks of `job`.
absl::StatusOr<std::vector<meta::EntryTrial>> PutTriedEntries(
    const ExperimentOptions& options, const meta::Population& today,
    const catalog::Catalog& changed, v1::MetaJob& job) {
  const bool automatic = options.tried.empty() && !options.no_try;
  std::vector<std::string> wanted =
      automatic ? meta::NewEntries(today.catalog().proto(), changed.proto())
                : options.tried;
  if (automatic && wanted.size() > meta::kMaxTriedEntries) {
    Log(absl::StrCat("only the first ", meta::kMaxTriedEntries, " of the ",
                     wanted.size(),
                     " new entries are tried; name others with --try"));
    wanted.resize(meta::kMaxTriedEntries);
  }
  auto trials = meta::TryEntries(wanted, today, changed, job);
  RETURN_IF_ERROR(AsBadInput("--try: ", trials.status()));
  for (meta::EntryTrial& trial : *trials) {
    trial.tried.set_automatic(automatic);
    if (automatic || !trial.members.empty()) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "--try: no deck has a place for ", trial.tried.entry().id(),
        "; it needs one that lacks it, and holds what it is to replace"));
  }
  return trials;
}

absl::Status PlanExperimentFolder(const ExperimentOptions& options,
                                  Outputs& outputs) {
  return outputs.Plan(
      {.folder = {options.out, ReportFolderSpec(kExperimentJsonName)}});
}

absl::StatusOr<v1::ExperimentReport> CompareOnBattles(
    const ExperimentOptions& options, const CatalogPair& catalogs,
    Outputs& outputs) {
  ASSIGN_OR_RETURN(const auto criteria,
                   LoadCriteria(options.criteria, /*on_runs=*/false));
  ASSIGN_OR_RETURN(auto jobs, ArmJobs(options, catalogs));
  ASSIGN_OR_RETURN(const auto before,
                   meta::Population::Create(catalogs[0], jobs[0]));
  ASSIGN_OR_RETURN(const auto trials,
                   PutTriedEntries(options, before, *catalogs[1], jobs[1]));
  ASSIGN_OR_RETURN(const auto after,
                   meta::Population::CreateLike(before, catalogs[1], jobs[1]));
  ASSIGN_OR_RETURN(
      const auto plan,
      meta::PlanExperiment(before, catalogs[1]->proto(), criteria));
  ASSIGN_OR_RETURN(auto runner, options.study.runner.Open(
                                    catalogs[0], before.job().rules()));
  RETURN_IF_ERROR(PlanExperimentFolder(options, outputs));

  ProgressBar progress(
      plan.measures_lanes ||
              std::ranges::any_of(criteria, meta::NeedsOwnBattles)
          ? before.job().budget()
          : 2 * plan.schedule.base_battles());
  runner.on_played = runner.on_known = progress.Callback();
  meta::BatchRunner changed = runner;
  changed.catalog = catalogs[1];
  changed.rules = after.job().rules();
  return meta::ExperimentOnLadder(plan, {before, runner}, {after, changed},
                                  criteria, trials);
}

absl::StatusOr<v1::ExperimentReport> CompareOnRuns(
    const ExperimentOptions& options, const CatalogPair& catalogs,
    Outputs& outputs) {
  const StudyOptions& study = options.study;
  const StudyOptions unset;
  const bool has_ladder =
      !study.decks.empty() || study.sample != unset.sample ||
      study.band_days != unset.band_days || study.budget != kExperimentBudget;
  if (has_ladder || !options.orders.empty() ||
      !study.runner.remote.server.empty()) {
    return absl::InvalidArgumentError(
        "--runs plays whole runs in the process, so it takes no ladder, "
        "budget, orders or server");
  }
  if (!options.tried.empty()) {
    return absl::InvalidArgumentError(
        "--try needs a ladder; with --runs, the bots pick their own entries");
  }
  std::array<v1::Rules, 2> rules;
  ASSIGN_OR_RETURN(rules[0], study.rules.Load(*catalogs[0]));
  ASSIGN_OR_RETURN(const RulesOptions changed_rules, ChangedRules(options));
  ASSIGN_OR_RETURN(rules[1], changed_rules.Load(*catalogs[1]));
  ASSIGN_OR_RETURN(const auto criteria,
                   LoadCriteria(options.criteria, /*on_runs=*/true));
  // Each arm refits the ghosts to its own limit on a lane.
  ASSIGN_OR_RETURN(const auto unlimited, decks::WithoutLaneLimit(catalogs[0]));
  ASSIGN_OR_RETURN(const BotRunInputs inputs,
                   options.runs.Load(unlimited, study.seed));
  RETURN_IF_ERROR(PlanExperimentFolder(options, outputs));
  ProgressBar progress(2 * options.runs.count, /*wanted=*/true, "run");
  return meta::ExperimentOnRuns(
      catalogs, rules, inputs.request, criteria,
      *batch::MakeTbbExecutor(study.runner.threads.count()),
      progress.Callback());
}

absl::Status PrintExperiment(const ExperimentOptions& options,
                             const v1::ExperimentReport& report,
                             const Outputs& outputs) {
  // The text has these among its own lines.
  if (options.json) std::ranges::for_each(RefitSentences(report), Log);
  std::string output =
      options.json ? MessageJson(report) + "\n" : ExperimentText(report);
  absl::Status status;
  if (!options.out.empty()) {
    const std::filesystem::path out = options.out;
    status = outputs.WriteFolder(
        ReportFiles(report, kExperimentJsonName, options.language.korean()));
    if (!options.json)
      absl::StrAppend(&output, "Wrote ",
                      text::Escape((out / kIndexName).string()), "\n");
  }
  if (status.ok()) status = Print(output);
  if (report.verdict() == "stop") status.Update(NegativeVerdict());
  if (report.verdict() == "inconclusive") status.Update(InconclusiveVerdict());
  return status;
}

absl::Status RunExperiment(const ExperimentOptions& options) {
  const BotRunOptions& runs = options.runs;
  if (runs.count == 0 &&
      (!runs.bots.empty() || !runs.ghosts.empty() || runs.ghosts_per_day != 0))
    return absl::InvalidArgumentError(
        "--bot and the flags for ghosts need --runs");
  if (options.no_try && !options.tried.empty())
    return absl::InvalidArgumentError("give --try or --no-try, not both");
  Outputs outputs(options.force);
  const CatalogOptions& given = options.study.catalog;
  ASSIGN_OR_RETURN(const auto today, CatalogOptions{given.path, {}}.Load());
  auto changed = today;
  if (!options.changed.empty() || !given.settings.empty()) {
    const std::string& path =
        options.changed.empty() ? given.path : options.changed;
    ASSIGN_OR_RETURN(changed, CatalogOptions{path, given.settings}.Load());
  }
  ASSIGN_OR_RETURN(v1::ExperimentReport report,
                   (runs.count > 0 ? CompareOnRuns : CompareOnBattles)(
                       options, {today, changed}, outputs));
  for (const std::string& line :
       CatalogChanges(today->proto(), changed->proto(), /*korean=*/false))
    report.add_changes(line);
  for (const std::string& line :
       CatalogChanges(today->proto(), changed->proto(), /*korean=*/true))
    report.add_changes_ko(line);
  for (const std::string& rule : options.rules)
    report.add_changes("--rule " + text::Escape(rule));
  for (const std::string& plan : options.orders)
    report.add_changes("--orders " + text::Escape(plan));
  return PrintExperiment(options, report, outputs);
}

}  // namespace

Command ExperimentCommand() {
  const auto options = std::make_shared<ExperimentOptions>();
  options->study.budget = kExperimentBudget;
  return {
      .name = "experiment",
      .summary = "Compare a changed catalog or rule with today's",
      .details =
          "--catalog is today's. --changed, --set, --rule, --orders and --try "
          "apply "
          "to the changed arm alone. Both arms meet the same opponents on the "
          "same seeds. The exit status is 0 for pass, 3 for stop and 4 for "
          "inconclusive.",
      .examples = {"lanesim experiment --decks examples/decks/mid.json --set "
                   "units.der_freischutz.attack=120",
                   "lanesim experiment --changed edited.xlsx --criteria "
                   "criteria.txt --out result",
                   "lanesim experiment --rule min_attack_interval_ms=300"},
      .flags = {TextFlag(
                    "--changed", "PATH",
                    "The changed catalog, in any form that --catalog takes",
                    options->changed),
                ListFlag("--rule", "NAME=VALUE",
                         "Change one of the battle rules, as in "
                         "min_attack_interval_ms=300",
                         options->rules),
                ListFlag("--orders", "PLAN",
                         "Give some decks these lane orders, as in "
                         "'harass(front at=500)'",
                         options->orders),
                ListFlag("--try", "ENTRY[=OLD]",
                         "Put this unit, item, artifact or perk into some "
                         "decks, in place of OLD or of a comparable entry "
                         "(default: each new entry of --changed)",
                         options->tried),
                SwitchFlag("--no-try",
                           "Do not put the new entries of --changed into decks",
                           options->no_try),
                TextFlag("--criteria", "FILE",
                         "A file that says when to pass and when to stop",
                         options->criteria),
                TextFlag("--out", "DIR",
                         "Write index.html and experiment.json to this folder",
                         options->out),
                ForceFlag(options->force), LanguageFlag(options->language),
                JsonFlag(options->json),
                NumberFlag(
                    "--runs",
                    "Compare on this many whole runs, in place of a ladder", 1,
                    run::kMaxRuns, options->runs.count),
                BotRunFlags(options->runs), StudyFlags(options->study),
                BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunExperiment(*options); },
  };
}

}  // namespace lanesim::cli
