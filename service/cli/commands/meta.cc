// `lanesim meta` writes the meta report, or one shard's part of it. `lanesim
// meta merge` turns the parts into the report.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/civil_time.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/earlier_reports.h"
#include "service/cli/files/exploit_files.h"
#include "service/cli/files/match_logs.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/meta_parts.h"
#include "service/cli/files/report_folder.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/text_table.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/engine/inputs.h"
#include "sim/meta/exploits/news.h"
#include "sim/meta/history/kept_reports.h"
#include "sim/meta/history/patch.h"
#include "sim/meta/history/report_date.h"
#include "sim/meta/matches/match_log.h"
#include "sim/meta/matches/real_matches.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/report.h"
#include "sim/meta/report/shard_part.h"

namespace lanesim::cli {
namespace {

struct MetaOptions {
  StudyOptions study;
  std::string out;
  bool force = false;
  std::string previous;
  std::string date;
  std::string history;
  std::vector<std::string> matches;
  std::string exploits;
  LanguageOptions language;
  std::optional<meta::Shard> shard;
  // The folder of parts that `meta merge` reads.
  std::string parts;
};

Flag ShardFlag(std::optional<meta::Shard>& target) {
  return {
      .name = "--shard",
      .value_name = "I/N",
      .help =
          "Play only shard I of N, from 0, and write its part for `meta merge`",
      .store = [&target](const std::string& value) {
        const std::pair<std::string, std::string> halves =
            absl::StrSplit(value, absl::MaxSplits('/', 1));
        meta::Shard& shard = target.emplace();
        if (absl::SimpleAtoi(halves.first, &shard.index) &&
            absl::SimpleAtoi(halves.second, &shard.count) && shard.index >= 0 &&
            shard.index < shard.count && shard.count <= meta::kMaxShards) {
          return absl::OkStatus();
        }
        return BadFlagValue(
            absl::StrCat("I/N, with I from 0 to N - 1 and N up to ",
                         meta::kMaxShards),
            value);
      }};
}

Flag DateFlag(std::string& target) {
  return {.name = "--date",
          .value_name = "YYYY-MM-DD",
          .help =
              "The day that the report is for (default: the day in UTC on "
              "which its battles were played)",
          .store = [&target](const std::string& value) {
            target = value;
            return meta::IsReportDate(value)
                       ? absl::OkStatus()
                       : BadFlagValue("a date such as 2027-01-05", value);
          }};
}

// Puts `--previous`, `--lang` and `--date`, where given, into `part`.
absl::Status ApplyReportFlags(const MetaOptions& options, v1::MetaPart& part) {
  if (options.language.given()) part.set_korean(options.language.korean());
  if (!options.date.empty()) part.set_date(options.date);
  if (options.previous.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(*part.mutable_previous(),
                   ReadPreviousReport(options.previous));
  return absl::OkStatus();
}

// Plays or merges one job, and writes the result. `part` holds the job, with
// the values of `--previous`, `--lang` and `--date`.
class MetaRun {
 public:
  MetaRun(const MetaOptions& options,
          std::shared_ptr<const catalog::Catalog> catalog, v1::MetaPart part,
          Outputs& outputs)
      : options_(options),
        outputs_(outputs),
        catalog_(std::move(catalog)),
        part_(std::move(part)) {}

  // Prepares the schedule, the runner and the outputs, and then calls `work`,
  // which is one of the three methods below.
  absl::Status Run(absl::Status (MetaRun::*work)(const meta::Schedule&),
                   const std::string& out) {
    ASSIGN_OR_RETURN(const auto population,
                     meta::Population::Create(catalog_, part_.job()));
    ASSIGN_OR_RETURN(const auto schedule, meta::ReportSchedule(population));
    ASSIGN_OR_RETURN(runner_,
                     options_.study.runner.Open(catalog_, part_.job().rules()));

    out_ = out;
    RETURN_IF_ERROR(ReadFurtherInputs());
    RETURN_IF_ERROR(options_.shard
                        ? PlanPart(out_, *options_.shard, outputs_)
                        : outputs_.Plan({.folder = {out_, MetaFolderSpec()}}));
    return (this->*work)(schedule);
  }

  absl::Status PlayAndReport(const meta::Schedule& schedule) {
    ASSIGN_OR_RETURN(const meta::BattleCounts counts, Play(schedule, {}));
    return WriteReport(schedule, counts, meta::BattlesIn(schedule, {}));
  }

  absl::Status PlayShard(const meta::Schedule& schedule) {
    const meta::Shard shard = options_.shard.value_or(meta::Shard());
    const std::string path = PartPath(out_, shard);
    part_.set_shard(shard.index);
    part_.set_shards(shard.count);
    if (auto old = ReadPart(out_, shard);
        old.ok() && meta::JobDifference(old->job(), part_.job()).empty()) {
      RETURN_IF_ERROR(UpdateFinishedPart(*std::move(old), path));
      return Print(text::Escape(path) + " is already finished\n");
    }
    ASSIGN_OR_RETURN(const meta::BattleCounts counts, Play(schedule, shard));
    counts.Save(part_);
    RETURN_IF_ERROR(
        outputs_.WriteFile(path, ContentOf(meta::EncodePart(part_))));
    return Print(absl::StrCat(
        "Played ",
        ThroughputText(meta::BattlesIn(schedule, shard), stopwatch_.seconds()),
        "\nWrote ", text::Escape(path), "\n"));
  }

  absl::Status MergeAndReport(const meta::Schedule& schedule) {
    meta::BattleCounts counts(schedule.population());
    std::vector<std::string> faults;
    for (int index = 0; index < part_.shards(); ++index) {
      const absl::Status added = AddPart({index, part_.shards()}, counts);
      if (!added.ok()) faults.emplace_back(added.message());
    }
    if (!faults.empty())
      return absl::InvalidArgumentError(absl::StrJoin(faults, "\n"));
    return WriteReport(schedule, counts, 0);
  }

 private:
  absl::Status ReadFurtherInputs() {
    if (!options_.exploits.empty()) {
      ASSIGN_OR_RETURN(exploits_, ReadExploits(options_.exploits, catalog_,
                                               part_.job().rules()));
    }
    if (!options_.history.empty()) {
      ASSIGN_OR_RETURN(kept_,
                       ReadKeptReports(options_.history, part_.date(), out_));
    }
    if (options_.matches.empty()) return absl::OkStatus();
    return ReadMatchLogs(options_.matches,
                         matches_.emplace(*catalog_, part_.job().rules()));
  }

  // Writes a part again if the flags for its report have changed. Without
  // `--date`, it keeps the day on which its battles were played.
  absl::Status UpdateFinishedPart(v1::MetaPart part,
                                  const std::string& path) const {
    const std::string finished = meta::EncodePart(part);
    part.clear_previous();
    if (part_.has_previous()) *part.mutable_previous() = part_.previous();
    part.set_korean(part_.korean());
    if (!options_.date.empty()) part.set_date(options_.date);
    std::string wanted = meta::EncodePart(std::move(part));
    if (wanted == finished) return absl::OkStatus();
    return outputs_.WriteFile(path, ContentOf(std::move(wanted)));
  }

  absl::StatusOr<meta::BattleCounts> Play(const meta::Schedule& schedule,
                                          meta::Shard shard) const {
    ProgressBar progress(meta::BattlesIn(schedule, shard));
    meta::BatchRunner runner = runner_;
    runner.on_played = progress.Callback();
    return meta::PlaySchedule(schedule, runner, shard);
  }

  absl::Status AddPart(meta::Shard shard, meta::BattleCounts& counts) const {
    ASSIGN_OR_RETURN(const v1::MetaPart part, ReadPart(options_.parts, shard));
    const std::string difference = meta::JobDifference(part.job(), part_.job());
    return AsBadInput(
        text::Escape(PartPath(options_.parts, shard)) + ": ",
        difference.empty()
            ? counts.Add(part)
            : absl::InvalidArgumentError(absl::StrCat(
                  "does not match ", meta::PartName({0, shard.count}),
                  " in its ", difference)));
  }

  // Returns the report to compare with, or else null.
  const v1::MetaReport* PreviousReport() const {
    if (part_.has_previous()) return &part_.previous();
    return kept_ ? kept_->newest() : nullptr;
  }

  absl::StatusOr<v1::MetaReport> MakeReport(
      const meta::Schedule& schedule, const meta::BattleCounts& counts) const {
    const v1::MetaReport* const previous = PreviousReport();
    ASSIGN_OR_RETURN(v1::MetaReport report,
                     meta::BuildReport(schedule, counts, runner_, previous));
    report.set_date(part_.date());
    report.set_catalog(catalog_->proto().SerializeAsString());
    if (previous != nullptr) {
      v1::Movement& movement = *report.mutable_movement();
      movement.set_previous_date(previous->date());
      if (auto patch = meta::PatchBetween(*previous, report))
        *movement.mutable_patch() = *std::move(patch);
    }
    if (kept_) *report.mutable_history() = kept_->HistoryUpTo(report);
    if (matches_)
      RETURN_IF_ERROR(meta::AddRealMatches(*matches_, runner_, report));
    if (exploits_) meta::exploits::AddExploits(*exploits_, previous, report);
    return report;
  }

  absl::Status WriteReport(const meta::Schedule& schedule,
                           const meta::BattleCounts& counts,
                           int64_t played) const {
    ASSIGN_OR_RETURN(const auto report, MakeReport(schedule, counts));
    RETURN_IF_ERROR(
        outputs_.WriteFolder(MetaFiles(report, catalog_, part_.korean())));
    std::string output;
    for (const v1::Finding& finding : report.findings()) {
      constexpr int kLongest = 2000;
      absl::StrAppend(
          &output, "- ",
          text::Escape(part_.korean() ? finding.text_ko() : finding.text(),
                       kLongest),
          "\n");
    }
    return Print(absl::StrCat(
        output, "\nPlayed ",
        ThroughputText(played + report.budget().follow_up_battles(),
                       stopwatch_.seconds()),
        "\nWrote ",
        text::Escape((std::filesystem::path(out_) / kIndexName).string()),
        "\n"));
  }

  const MetaOptions& options_;
  Outputs& outputs_;
  const std::shared_ptr<const catalog::Catalog> catalog_;
  v1::MetaPart part_;
  const Stopwatch stopwatch_;
  meta::BatchRunner runner_;
  std::string out_;
  std::optional<meta::KeptReports> kept_;
  std::optional<meta::MatchLog> matches_;
  std::optional<v1::ExploitsReport> exploits_;
};

absl::Status RunMeta(const MetaOptions& options) {
  if (options.out.empty())
    return absl::InvalidArgumentError(
        "--out is required: a folder for the report");
  for (const auto& [flag, given] :
       {std::pair("--matches", !options.matches.empty()),
        std::pair("--history", !options.history.empty()),
        std::pair("--exploits", !options.exploits.empty())}) {
    if (options.shard && given) {
      return absl::InvalidArgumentError(
          absl::StrCat("a shard writes no report; give ", flag,
                       " to `lanesim meta merge` instead"));
    }
  }
  v1::MetaPart part;
  part.set_date(absl::FormatCivilTime(
      absl::ToCivilDay(absl::Now(), absl::UTCTimeZone())));
  RETURN_IF_ERROR(ApplyReportFlags(options, part));
  // --previous is read before Outputs starts to note the inputs, so that a
  // report can replace the one that it is compared with.
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(StudyInputs study, options.study.Load());
  *part.mutable_job() = std::move(study.job);
  return MetaRun(options, study.catalog, std::move(part), outputs)
      .Run(options.shard ? &MetaRun::PlayShard : &MetaRun::PlayAndReport,
           options.out);
}

absl::Status RunMetaMerge(const MetaOptions& options) {
  ASSIGN_OR_RETURN(const int shards, CountShards(options.parts));
  ASSIGN_OR_RETURN(v1::MetaPart first, ReadPart(options.parts, {0, shards}));
  if (first.job().rules_version() != engine::kRulesVersion) {
    return absl::InvalidArgumentError(
        text::Escape(PartPath(options.parts, {0, shards})) +
        ": was played under other rules; run its shard again");
  }
  first.clear_sums();
  first.clear_swaps();
  RETURN_IF_ERROR(ApplyReportFlags(options, first));
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto catalog,
                   catalog::Catalog::Create(first.job().catalog()));
  return MetaRun(options, catalog, std::move(first), outputs)
      .Run(&MetaRun::MergeAndReport,
           options.out.empty() ? options.parts : options.out);
}

FlagList ReportFlags(MetaOptions& options) {
  return {ForceFlag(options.force),
          TextFlag("--previous", "PATH",
                   "An earlier report.json, or its folder, to compare with",
                   options.previous),
          TextFlag("--history", "DIR",
                   "A folder of earlier reports' folders, to chart each entry "
                   "over; the newest is the default for --previous",
                   options.history),
          DateFlag(options.date),
          ListFlag("--matches", "FILE",
                   "The backend's log of real matches, for real pick and win "
                   "rates, and to check its outcomes",
                   options.matches),
          TextFlag("--exploits", "PATH",
                   "The exploits.json of `lanesim exploits`, or its folder, to "
                   "show and to compare with the previous report's",
                   options.exploits),
          LanguageFlag(options.language)};
}

Command MetaMergeCommand() {
  const auto options = std::make_shared<MetaOptions>();
  return {
      .name = "merge",
      .summary = "Turn the shards' parts into the report",
      .details =
          "The parts hold the decks, the catalog and the flags that they were "
          "played with.",
      .examples = {"lanesim meta merge report"},
      .flags =
          {Argument("DIR", "The folder that holds the shards' parts",
                    options->parts),
           TextFlag(
               "--out", "DIR",
               "Write the report to this folder, in place of the parts' own",
               options->out),
           ReportFlags(*options), BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunMetaMerge(*options); },
  };
}

}  // namespace

Command MetaCommand() {
  const auto options = std::make_shared<MetaOptions>();
  return {
      .name = "meta",
      .summary = "Report what is too strong, what is useless and what changed",
      .details =
          "Writes index.html, report.json, CSV tables and summary.md. Without "
          "--decks it samples a ladder of its own. Broken lines are counted, "
          "listed and skipped.",
      .examples =
          {"lanesim meta --decks examples/decks/mid.json --out report",
           "lanesim meta --decks ghosts.jsonl --out today --previous yesterday "
           "--lang ko",
           "lanesim meta --decks ghosts.jsonl --out reports/today --history "
           "reports",
           "lanesim meta --decks ghosts.jsonl --out report --shard 0/4"},
      .flags = {TextFlag("--out", "DIR",
                         "The folder to write the report to (required)",
                         options->out),
                ReportFlags(*options), ShardFlag(options->shard),
                StudyFlags(options->study),
                BatchRunnerFlags(options->study.runner)},
      .run = [options] { return RunMeta(*options); },
      .subcommands = {MetaMergeCommand()},
  };
}

}  // namespace lanesim::cli
