// Prints a batch's results as they come, in fixed memory, as tables or as JSON.

#ifndef LANESIM_SERVICE_CLI_PRINT_BATCH_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_BATCH_PRINTER_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/streams.h"
#include "sim/batch/sink.h"

namespace lanesim::cli {

// Call Begin, then the methods of a sink, then End.
class BatchPrinter : public batch::Sink {
 public:
  // `base_catalog_version` is empty unless the request has `catalog_changes`.
  virtual void Begin(const std::string& catalog_version, uint32_t rules_version,
                     const std::string& base_catalog_version) = 0;
  // Finishes the output. Do not call it after a failure, so that the output
  // does not look complete.
  virtual absl::Status End() = 0;

  void OnError(const absl::Status& error) final {
    first_error_.Update(error);
    ++error_count_;
    PrintError(error);
  }
  absl::Status Flush() final { return out_.Flush(); }

  // These two describe the matchups that could not be played.
  const absl::Status& first_error() const { return first_error_; }
  int64_t error_count() const { return error_count_; }

 protected:
  explicit BatchPrinter(WriteFunction writer) : out_(std::move(writer)) {}

  OutputBuffer& out() { return out_; }

 private:
  virtual void PrintError(const absl::Status& error) = 0;

  OutputBuffer out_;
  absl::Status first_error_;
  int64_t error_count_ = 0;
};

// Prints one v1::BatchSimulateResponse in proto3 JSON, with a matchup on each
// line. Names are in snake_case, and zeros and defaults are included.
std::unique_ptr<BatchPrinter> MakeJsonPrinter(WriteFunction writer);

// Prints a row for each matchup at DETAIL_TOTALS, and at higher levels a table
// of each matchup's battles. `request` must outlive the printer.
std::unique_ptr<BatchPrinter> MakeTablePrinter(
    const v1::BatchSimulateRequest& request, WriteFunction writer);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BATCH_PRINTER_H_
