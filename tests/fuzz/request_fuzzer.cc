// Feeds any bytes to any method of the server, without gRPC, and requires every
// error to have a reason. docs/development.md tells how to run it.
//
// An input's first byte chooses the method, its second says who calls, and the
// rest is the request.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <list>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle_service.pb.h"
#include "lanesim/v1/error.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/server/calls/call_origin.h"
#include "service/server/calls/method.h"
#include "sim/base/text/field_error.h"
#include "tests/service/server/calls/call_harness.h"
#include "tests/support/manual_executor.h"

namespace lanesim::server {
namespace {

// The bits of an input's second byte. Its upper half numbers the caller.
constexpr uint8_t kIsNamed = 1;
constexpr uint8_t kIsBackground = 2;
// Another caller sends the same request at the same time.
constexpr uint8_t kHasRival = 4;

void Insist(bool holds, std::string_view otherwise) {
  if (holds) return;
  std::cerr << otherwise << '\n';
  std::abort();
}

void InsistOnReason(v1::Reason reason, std::string_view message) {
  Insist(reason != v1::REASON_UNSPECIFIED,
         "an error has no reason: " + std::string(message));
}

// This also checks the responses that the server encodes by hand.
template <typename Response>
Response Parsed(const std::string& bytes) {
  Response response;
  Insist(response.ParseFromString(bytes), "the response is malformed");
  return response;
}

void CheckResults(const auto& response) {
  for (const v1::MatchupResult& result : response.results()) {
    if (result.has_error())
      InsistOnReason(result.error().reason(), result.error().message());
  }
}

void CheckFaults(const auto& faults) {
  for (const v1::DeckFault& fault : faults)
    InsistOnReason(fault.reason(), fault.message());
}

void CheckResponse(Method method, const std::string& bytes) {
  if (method == Method::kBatchSimulate) {
    CheckResults(Parsed<v1::BatchSimulateResponse>(bytes));
  } else if (method == Method::kStreamBatch) {
    CheckResults(Parsed<v1::StreamBatchResponse>(bytes));
  } else if (method == Method::kValidateDecks) {
    CheckFaults(Parsed<v1::ValidateDecksResponse>(bytes).faults());
  } else if (method == Method::kApplyChoice) {
    CheckFaults(
        Parsed<v1::ApplyChoiceResponse>(bytes).ghost_choice().illegal());
  }
}

void CheckEnding(Method method, FakeCaller& caller) {
  Insist(caller.finished(), "the call did not end");
  for (const std::string& message : caller.TakeMessages())
    CheckResponse(method, message);
  const absl::StatusOr<std::string> last = caller.WaitForResult();
  if (last.ok()) {
    CheckResponse(method, *last);
    return;
  }
  const absl::Status& error = last.status();
  Insist(!absl::IsInternal(error) && !absl::IsUnknown(error), error.ToString());
  InsistOnReason(text::ReasonOf(error), error.ToString());
}

void FuzzCall(Method method, uint8_t who, const std::string& request) {
  // Enough to finish most requests, and to cancel the others at any stage.
  constexpr size_t kMaxTasksPerCaller = 8;
  constexpr int kRoom = 1'000'000;
  static auto* const kLive = new support::ManualExecutor(2);
  static auto* const kBulk = new support::ManualExecutor(2);
  static auto* const kHarness =
      new CallHarness({}, std::unique_ptr<batch::Executor>(kLive),
                      std::unique_ptr<batch::Executor>(kBulk));
  std::list<FakeCaller> callers;
  callers.emplace_back(*kHarness, method, request, kRoom,
                       CallOrigin{.caller = std::to_string(who >> 4),
                                  .is_named = (who & kIsNamed) != 0,
                                  .is_background = (who & kIsBackground) != 0});
  if ((who & kHasRival) != 0) callers.emplace_back(*kHarness, method, request);

  for (size_t tasks = 0; kLive->RunOne() || kBulk->RunOne(); ++tasks) {
    if (tasks != kMaxTasksPerCaller * callers.size()) continue;
    for (FakeCaller& caller : callers) {
      caller.call().Cancel(
          text::WithReason(v1::REASON_CANCELLED, absl::CancelledError("")));
    }
  }
  for (FakeCaller& caller : callers) CheckEnding(method, caller);
}

}  // namespace
}  // namespace lanesim::server

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace server = lanesim::server;
  if (size < 2) return 0;
  server::FuzzCall(
      static_cast<server::Method>(data[0] % server::kMethodNames.size()),
      data[1], std::string(data + 2, data + size));
  return 0;
}
