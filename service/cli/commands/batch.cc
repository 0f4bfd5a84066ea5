// `lanesim batch` plays one request, in the process or on a server.

#include <unistd.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/remote_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/progress.h"
#include "service/cli/rows/batch_rows.h"
#include "service/cli/rows/row_format.h"
#include "service/client/dispatch.h"
#include "service/client/fleet.h"
#include "service/client/step_map.h"
#include "service/client/stream_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"
#include "sim/engine/inputs.h"

namespace lanesim::cli {
namespace {

struct BatchOptions {
  std::string path;
  bool json = false;
  FormatOptions format;
  RemoteOptions remote;
  ThreadOptions threads;
  CatalogOptions catalog;
  batch::Limits limits;

  bool prints_table() const { return !json && !format.rows().has_value(); }
};

using SharedCatalog = std::shared_ptr<const catalog::Catalog>;

// Adds the place in the file to an error in the request. The user chose the
// catalog, so a wrong `catalog_version` is bad input.
absl::Status AsRequestError(const InputFile& input, const absl::Status& error) {
  const absl::Status placed = WithRequestPosition(input, error);
  return absl::IsFailedPrecondition(placed) ? AsBadInput("", placed) : placed;
}

absl::Status PlayInProcess(const BatchOptions& options, const InputFile& input,
                           const v1::BatchSimulateRequest& request,
                           BatchPrinter& printer, ProgressBar& progress) {
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  const auto plan = batch::Plan::Create(catalog, request, options.limits);
  RETURN_IF_ERROR(AsRequestError(input, plan.status()));
  printer.Begin((*plan)->catalog().version(), engine::kRulesVersion,
                (*plan)->base_version());
  return batch::RunJob(
      *batch::MakeTbbExecutor(options.threads.count()), *plan, printer,
      [&](const batch::Totals& slice) { progress.Advance(slice.battles()); });
}

// Returns the catalog that `--catalog` and `--set` give. Without `--catalog`,
// the settings apply to the servers' current catalog.
absl::StatusOr<SharedCatalog> CatalogOfFlags(const CatalogOptions& flags,
                                             client::Fleet& fleet) {
  if (!flags.path.empty()) return flags.Load();
  ASSIGN_OR_RETURN(const SharedCatalog current, fleet.CurrentCatalog());
  auto changed = catalog::ApplyChanges(
      *current, {flags.settings.begin(), flags.settings.end()});
  const auto fault = text::FaultOf(changed.status());
  if (!fault.has_value()) return changed;
  return absl::InvalidArgumentError("--set: " + fault->cause);
}

// Has the servers play with the catalog of the flags, and gives the printer the
// versions that PlayInProcess would.
absl::Status PlayCatalogOfFlags(const BatchOptions& options,
                                const InputFile& input,
                                const v1::BatchSimulateRequest& request,
                                client::Fleet& fleet, BatchPrinter& printer,
                                ProgressBar& progress) {
  ASSIGN_OR_RETURN(const auto base, CatalogOfFlags(options.catalog, fleet));
  const absl::StatusOr<SharedCatalog> played = batch::CatalogOf(request, base);
  RETURN_IF_ERROR(AsRequestError(input, played.status()));
  const auto begin = [&](const client::ServerVersions& versions) {
    printer.Begin(versions.catalog, versions.rules,
                  request.catalog_changes().empty() ? "" : base->version());
  };
  const absl::Status status = fleet.PlayBatch(
      played->get(), request, printer,
      {.on_versions = begin, .on_progress = progress.Callback()});
  return absl::IsInvalidArgument(status) ? WithRequestPosition(input, status)
                                         : WithCatalogAdvice(status);
}

absl::Status PlayOnServers(const BatchOptions& options, const InputFile& input,
                           const v1::BatchSimulateRequest& request,
                           client::Fleet& fleet, BatchPrinter& printer,
                           ProgressBar& progress) {
  if (!options.catalog.path.empty() || !options.catalog.settings.empty())
    return PlayCatalogOfFlags(options, input, request, fleet, printer,
                              progress);
  RETURN_IF_ERROR(AsRequestError(
      input, catalog::CheckChangeLimits(request.catalog_changes())));
  const auto begin = [&](const client::ServerVersions& versions) {
    printer.Begin(versions.catalog, versions.rules, versions.base_catalog);
  };
  const absl::Status status = fleet.PlayBatch(
      /*catalog=*/nullptr, request, printer,
      {.on_versions = begin, .on_progress = progress.Callback()});
  const bool is_bad_input =
      absl::IsInvalidArgument(status) ||
      text::ReasonOf(status) == v1::REASON_CATALOG_CHANGES_FORBIDDEN;
  return is_bad_input ? AsRequestError(input, status) : status;
}

std::unique_ptr<BatchPrinter> ChoosePrinter(
    const BatchOptions& options, const v1::BatchSimulateRequest& request,
    const WriteFunction& writer) {
  if (const auto rows = options.format.rows())
    return MakeRowPrinter(*rows, request, writer);
  return options.json ? MakeJsonPrinter(writer)
                      : MakeTablePrinter(request, writer);
}

// `fleet` is null without `--server`.
absl::Status PlayAndPrint(const BatchOptions& options, const InputFile& input,
                          const v1::BatchSimulateRequest& request,
                          client::Fleet* fleet) {
  // The last line of --json is unfinished, and a bar on the same
  // terminal would overwrite it.
  ProgressBar progress(client::CountSteps(request).value_or(0),
                       /*wanted=*/!options.json || isatty(STDOUT_FILENO) == 0);
  const auto printer = ChoosePrinter(
      options, request, std::bind_front(&ProgressBar::PrintAbove, &progress));
  const absl::Status status =
      fleet == nullptr
          ? PlayInProcess(options, input, request, *printer, progress)
          : PlayOnServers(options, input, request, *fleet, *printer, progress);
  // OutOfRange means that a battle is too long to record.
  RETURN_IF_ERROR(
      absl::IsOutOfRange(status) ? WithRequestPosition(input, status) : status);
  RETURN_IF_ERROR(printer->End());
  const int64_t failed = printer->error_count();
  if (failed == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      WithRequestPosition(input, printer->first_error()).message(), "\n",
      text::FormatInteger(failed), " of ",
      text::FormatCount(client::StepMap(request).matchup_count(), "matchup"),
      " could not be played", failed > 1 ? "; the first cause is above" : ""));
}

absl::Status RunBatch(const BatchOptions& options) {
  RETURN_IF_ERROR(options.format.CheckAgainstJson(options.json));
  ASSIGN_OR_RETURN(const auto fleet, options.remote.Open());
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.path, MaxRequestText(options.limits)));
  ASSIGN_OR_RETURN(v1::BatchSimulateRequest request,
                   ParseRequest(input, options.limits));
  // A table with a line for every battle can be huge, so it must be asked for.
  if (options.prints_table() && request.detail() == v1::DETAIL_UNSPECIFIED)
    request.set_detail(v1::DETAIL_TOTALS);
  if (!options.json && request.detail() == v1::DETAIL_REPLAY) {
    Log(absl::StrCat(options.prints_table()
                         ? "tables leave replays out; add --json"
                         : "rows leave replays out; use --json instead",
                     " to get them, or read one battle with `lanesim battle`"));
    request.set_detail(v1::DETAIL_UNITS);
  }
  return PlayAndPrint(options, input, request, fleet.get());
}

}  // namespace

Command BatchCommand() {
  const auto options = std::make_shared<BatchOptions>();
  return {
      .name = "batch",
      .summary = "Play the matchups of one request",
      .details =
          "Results are printed as they come. Tables show each matchup's "
          "totals, unless the request's \"detail\" asks for more. If a matchup "
          "has an error, the others are still played, and the exit status is "
          "2.",
      .examples =
          {"lanesim batch examples/request.json",
           "lanesim batch examples/request.json --format csv > battles.csv",
           "lanesim batch - --json --server 127.0.0.1:50051 < "
           "examples/request.json"},
      .flags = {Argument("FILE",
                         "A BatchSimulateRequest in JSON; - is standard input",
                         options->path),
                JsonFlag(options->json),
                FormatFlag("Print tables, or a row for each matchup, battle or "
                           "unit, by the request's detail",
                           options->format),
                RemoteFlags(options->remote), ThreadsFlag(options->threads),
                CatalogFlags(options->catalog), LimitFlags(options->limits)},
      .run = [options] { return RunBatch(*options); },
  };
}

}  // namespace lanesim::cli
