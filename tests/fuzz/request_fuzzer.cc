// Feeds any bytes to any method of the server, without gRPC. The first byte
// chooses the method. docs/development.md tells how to run it.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/server/calls/method.h"
#include "tests/service/server/calls/call_harness.h"
#include "tests/support/manual_executor.h"

namespace lanesim::server {
namespace {

void Insist(bool holds) {
  if (!holds) std::abort();
}

void FuzzCall(Method method, std::string request) {
  // Enough to finish most requests, and to cancel the others at any stage.
  constexpr int kMaxTasks = 8;
  static auto* const kLive = new support::ManualExecutor(2);
  static auto* const kBulk = new support::ManualExecutor(2);
  static auto* const kHarness =
      new CallHarness({}, std::unique_ptr<batch::Executor>(kLive),
                      std::unique_ptr<batch::Executor>(kBulk));
  FakeCaller caller(*kHarness, method, std::move(request));
  for (int tasks = 0; kLive->RunOne() || kBulk->RunOne(); ++tasks) {
    if (tasks == kMaxTasks) caller.call().Cancel(absl::CancelledError(""));
  }
  Insist(caller.finished());

  const absl::StatusOr<std::string> last = caller.WaitForResult();
  Insist(!absl::IsInternal(last.status()) && !absl::IsUnknown(last.status()));
  // These two are encoded by hand.
  if (last.ok() &&
      (method == Method::kBatchSimulate || method == Method::kStreamBatch))
    Insist(v1::StreamBatchResponse().ParseFromString(*last));
}

}  // namespace
}  // namespace lanesim::server

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace server = lanesim::server;
  if (size == 0) return 0;
  server::FuzzCall(
      static_cast<server::Method>(data[0] % server::kMethodNames.size()),
      std::string(data + 1, data + size));
  return 0;
}
