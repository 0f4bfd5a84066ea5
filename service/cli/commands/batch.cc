// `lanesim batch` plays one request, in the process or on a server.

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/tls_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/json_printer.h"
#include "service/cli/print/progress.h"
#include "service/cli/print/table_printer.h"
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
#include "sim/engine/result.h"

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

// Plays one request and prints its results. As a sink, it passes the results to
// the printer and counts the matchups that failed.
class BatchRun final : private batch::Sink {
 public:
  BatchRun(const BatchOptions& options, const InputFile& input,
           const v1::BatchSimulateRequest& request)
      : options_(options),
        input_(input),
        request_(request),
        // The JSON's last line is unfinished, and a bar on the same terminal
        // would overwrite it.
        progress_(client::CountSteps(request).value_or(0),
                  /*wanted=*/!options.json || isatty(STDOUT_FILENO) == 0) {
    WriteFunction writer =
        std::bind_front(&ProgressBar::PrintAbove, &progress_);
    printer_ = options.json ? MakeJsonPrinter(std::move(writer))
                            : MakeTablePrinter(request, std::move(writer));
  }

  absl::Status Run() {
    const absl::Status status =
        options_.server.empty() ? PlayInProcess() : PlayOnServers();
    // OutOfRange means that a battle is too long to record.
    if (absl::IsOutOfRange(status)) return WithRequestPosition(input_, status);
    RETURN_IF_ERROR(status);
    RETURN_IF_ERROR(printer_->End());
    if (failed_ == 0) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        WithRequestPosition(input_, first_error_).message(), "\n",
        text::FormatInteger(failed_), " of ",
        text::FormatCount(client::StepMap(request_).matchup_count(), "matchup"),
        " could not be played",
        failed_ > 1 ? "; the first cause is above" : ""));
  }

 private:
  absl::Status PlayInProcess() {
    ASSIGN_OR_RETURN(const auto catalog, options_.catalog.Load());
    const auto plan = batch::Plan::Create(catalog, request_, options_.limits);
    // In the process the user chose the catalog, so a wrong `catalog_version`
    // is bad input.
    if (absl::IsFailedPrecondition(plan.status())) {
      return WithRequestPosition(
          input_, absl::InvalidArgumentError(plan.status().message()));
    }
    if (!plan.ok()) return WithRequestPosition(input_, plan.status());
    printer_->Begin(catalog->version(), engine::kRulesVersion);
    return batch::RunJob(*batch::MakeTbbExecutor(options_.threads.count()),
                         *plan, *this, [this](const batch::Totals& slice) {
                           progress_.Advance(slice.battles());
                         });
  }

  absl::Status PlayOnServers() {
    ASSIGN_OR_RETURN(const auto tls, options_.tls.Load());
    ASSIGN_OR_RETURN(const auto target,
                     client::ParseTarget(options_.server, tls));
    const absl::Status status = client::RunRemote(
        target, request_, *this,
        {.give_up_after = options_.give_up_after,
         .on_versions = std::bind_front(&BatchPrinter::Begin, printer_.get()),
         .on_progress = progress_.Callback()});
    return absl::IsInvalidArgument(status) ? WithRequestPosition(input_, status)
                                           : status;
  }

  void OnReplay(std::string_view serialized) override {
    printer_->OnReplay(serialized);
  }

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    printer_->OnBattle(result, units);
  }

  void OnMatchup(const batch::Totals& totals) override {
    printer_->OnMatchup(totals);
  }

  void OnError(const absl::Status& error) override {
    printer_->OnError(error);
    first_error_.Update(error);
    ++failed_;
  }

  absl::Status Flush() override { return printer_->Flush(); }

  const BatchOptions& options_;
  const InputFile& input_;
  const v1::BatchSimulateRequest& request_;
  ProgressBar progress_;
  std::unique_ptr<BatchPrinter> printer_;
  absl::Status first_error_;
  int64_t failed_ = 0;
};

absl::Status RunBatch(const BatchOptions& options) {
  if (!options.server.empty() &&
      !(options.catalog.path.empty() && options.catalog.settings.empty())) {
    return absl::InvalidArgumentError(
        "--catalog and --set cannot go with --server, which plays with its own "
        "catalog; give them to `lanesim serve`");
  }
  if (options.server.empty() && options.tls.enabled()) {
    return absl::InvalidArgumentError("the --tls flags need --server");
  }
  ASSIGN_OR_RETURN(const InputFile input,
                   ReadInput(options.path, MaxRequestText(options.limits)));
  ASSIGN_OR_RETURN(v1::BatchSimulateRequest request,
                   ParseRequest(input, options.limits));
  // A table with a line for every battle can be huge, so it must be asked for.
  if (!options.json && request.detail() == v1::DETAIL_UNSPECIFIED) {
    request.set_detail(v1::DETAIL_TOTALS);
  }
  if (!options.json && request.detail() == v1::DETAIL_REPLAY) {
    Log("tables leave replays out; add --json to get them, or read one battle "
        "with `lanesim battle`");
    request.set_detail(v1::DETAIL_UNITS);
  }
  return BatchRun(options, input, request).Run();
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
