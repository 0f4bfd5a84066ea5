// The base class of the sinks that print a batch's results as they come, in
// fixed memory.

#ifndef LANESIM_SERVICE_CLI_PRINT_BATCH_PRINTER_H_
#define LANESIM_SERVICE_CLI_PRINT_BATCH_PRINTER_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/cli/io/streams.h"
#include "sim/batch/sink.h"

namespace lanesim::cli {

// Call Begin, then the methods of a sink, then End.
class BatchPrinter : public batch::Sink {
 public:
  virtual void Begin(const std::string& catalog_version,
                     uint32_t rules_version) = 0;
  // Finishes the output. Do not call it after a failure, so that the output
  // does not look complete.
  virtual absl::Status End() = 0;

  absl::Status Flush() final { return out_.Flush(); }

 protected:
  explicit BatchPrinter(WriteFunction writer) : out_(std::move(writer)) {}

  OutputBuffer& out() { return out_; }

 private:
  OutputBuffer out_;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BATCH_PRINTER_H_
