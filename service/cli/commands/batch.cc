// `lanesim batch` plays one request, in the process or on a server.

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/tls_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/progress.h"
#include "service/client/dispatch.h"
#include "service/client/remote_batch.h"
#include "service/client/step_map.h"
#include "service/client/target.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/inputs.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kMaxGiveUpMs = 604'800'000;

struct BatchOptions {
  std::string path;
  bool json = false;
  std::string server;
  ClientTlsOptions tls;
  std::chrono::milliseconds give_up_after =
      client::RemoteBatchOptions().give_up_after;
  ThreadOptions threads;
  CatalogOptions catalog;
  batch::Limits limits;
};

absl::Status PlayInProcess(const BatchOptions& options, const InputFile& input,
                           const v1::BatchSimulateRequest& request,
                           BatchPrinter& printer, ProgressBar& progress) {
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  const auto plan = batch::Plan::Create(catalog, request, options.limits);
  const absl::Status error = WithRequestPosition(input, plan.status());
  // The user chose the catalog, so a wrong `catalog_version` is bad input.
  RETURN_IF_ERROR(absl::IsFailedPrecondition(error) ? AsBadInput("", error)
                                                    : error);
  printer.Begin(catalog->version(), engine::kRulesVersion);
  return batch::RunJob(
      *batch::MakeTbbExecutor(options.threads.count()), *plan, printer,
      [&](const batch::Totals& slice) { progress.Advance(slice.battles()); });
}

absl::Status PlayOnServers(const BatchOptions& options, const InputFile& input,
                           const v1::BatchSimulateRequest& request,
                           BatchPrinter& printer, ProgressBar& progress) {
  ASSIGN_OR_RETURN(const auto tls, options.tls.Load());
  ASSIGN_OR_RETURN(const auto target, client::ParseTarget(options.server, tls));
  const absl::Status status = client::RunRemote(
      target, request, printer,
      {.give_up_after = options.give_up_after,
       .on_versions = std::bind_front(&BatchPrinter::Begin, &printer),
       .on_progress = progress.Callback()});
  return absl::IsInvalidArgument(status) ? WithRequestPosition(input, status)
                                         : status;
}

absl::Status PlayAndPrint(const BatchOptions& options, const InputFile& input,
                          const v1::BatchSimulateRequest& request) {
  // The JSON's last line is unfinished, and a bar on the same terminal would
  // overwrite it.
  ProgressBar progress(client::CountSteps(request).value_or(0),
                       /*wanted=*/!options.json || isatty(STDOUT_FILENO) == 0);
  const WriteFunction writer =
      std::bind_front(&ProgressBar::PrintAbove, &progress);
  const auto printer = options.json ? MakeJsonPrinter(writer)
                                    : MakeTablePrinter(request, writer);
  const auto play = options.server.empty() ? PlayInProcess : PlayOnServers;
  const absl::Status status = play(options, input, request, *printer, progress);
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
  if (!options.server.empty() &&
      !(options.catalog.path.empty() && options.catalog.settings.empty())) {
    return absl::InvalidArgumentError(
        "--catalog and --set cannot go with --server, which plays with its own "
        "catalog; give them to `lanesim serve`");
  }
  if (options.server.empty() && options.tls.enabled())
    return absl::InvalidArgumentError("the --tls flags need --server");
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.path, MaxRequestText(options.limits)));
  ASSIGN_OR_RETURN(v1::BatchSimulateRequest request,
                   ParseRequest(input, options.limits));
  // A table with a line for every battle can be huge, so it must be asked for.
  if (!options.json && request.detail() == v1::DETAIL_UNSPECIFIED)
    request.set_detail(v1::DETAIL_TOTALS);
  if (!options.json && request.detail() == v1::DETAIL_REPLAY) {
    Log("tables leave replays out; add --json to get them, or read one battle "
        "with `lanesim battle`");
    request.set_detail(v1::DETAIL_UNITS);
  }
  return PlayAndPrint(options, input, request);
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
      .examples = {"lanesim batch examples/request.json",
                   "lanesim batch - --json --server 127.0.0.1:50051 < "
                   "examples/request.json"},
      .flags = {Argument("FILE",
                         "A BatchSimulateRequest in JSON; - is standard input",
                         options->path),
                JsonFlag(options->json),
                TextFlag("--server", "TARGET",
                         "Play on every server that HOST:PORT resolves to, or "
                         "on those of ipv4:ADDRESS:PORT,ADDRESS:PORT,...",
                         options->server),
                MillisecondsFlag(
                    "--give-up-ms",
                    "With --server, how long to keep trying without a result",
                    1, kMaxGiveUpMs, options->give_up_after),
                ThreadsFlag(options->threads), CatalogFlags(options->catalog),
                ClientTlsFlags(options->tls), LimitFlags(options->limits)},
      .run = [options] { return RunBatch(*options); },
  };
}

}  // namespace lanesim::cli
