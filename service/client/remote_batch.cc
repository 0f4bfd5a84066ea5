#include "service/client/remote_batch.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/client/splitter.h"
#include "sim/batch/response_reader.h"
#include "sim/text/quote.h"

namespace lanesim::client {
namespace {

// Every call sends all the decks again, so calls should be large; and each
// response is parsed whole, so not too large.
constexpr int64_t kCallBytes = 16 << 20;

// The sinks rely on one result per matchup, with all its battles or none.
absl::Status CheckAnswers(const v1::BatchSimulateRequest& request,
                          const v1::BatchSimulateResponse& response) {
  const auto answers = [](const v1::Matchup& matchup,
                          const v1::MatchupResult& result) {
    return result.has_error() ||
           int64_t{result.wins_a()} + result.wins_b() + result.draws() ==
               BattleCount(matchup);
  };
  if (std::ranges::equal(request.matchups(), response.results(), answers)) {
    return absl::OkStatus();
  }
  return absl::InternalError("the server's results do not match the request");
}

std::string VersionsOf(const v1::BatchSimulateResponse& response) {
  return absl::StrCat("catalog ", text::Quote(response.catalog_version()),
                      " and rules ", response.rules_version());
}

// How much of the estimate one call asks for. The server's cap may be lower
// than kCallBytes, errors are longer than results, and replays vary a
// thousandfold, so it follows what the calls before have met.
class CallBudget {
 public:
  int64_t bytes() const { return bytes_; }

  // After `call` had too large a response. False if no call would be smaller.
  bool Shrink(const v1::BatchSimulateRequest& call) {
    bytes_ = std::min(bytes_, EstimateResponseBytes(call)) / 2;
    if (call.matchups_size() != 1) return !call.matchups().empty();
    return call.detail() != v1::DETAIL_TOTALS &&
           BattleCount(call.matchups(0)) > 1;
  }

  // Grows again once twice the response is a size that is known to fit.
  void Received(const v1::BatchSimulateResponse& response) {
    if (bytes_ == kCallBytes) return;
    const auto size = static_cast<int64_t>(response.ByteSizeLong());
    largest_ = std::max(largest_, size);
    if (2 * size <= largest_) bytes_ = std::min(2 * bytes_ + 1, kCallBytes);
  }

 private:
  int64_t bytes_ = kCallBytes;
  int64_t largest_ = 0;
};

absl::Status RunInParts(Client& client, const v1::BatchSimulateRequest& request,
                        v1::BatchSimulateRequest& call, batch::Sink& sink,
                        const VersionsCallback& on_versions) {
  Splitter splitter(request, sink);
  std::string versions;
  CallBudget budget;
  call.set_max_response_bytes(kCallBytes);
  for (bool first = true; first || !splitter.done();) {
    splitter.NextCall(budget.bytes(), *call.mutable_matchups());
    const absl::StatusOr<v1::BatchSimulateResponse> response =
        client.BatchSimulate(call);
    if (IsResponseTooLarge(response.status()) && budget.Shrink(call)) continue;
    if (!response.ok()) return splitter.Renumber(response.status());
    budget.Received(*response);
    if (absl::Status status = CheckAnswers(call, *response); !status.ok()) {
      return status;
    }

    if (first) {
      first = false;
      versions = VersionsOf(*response);
      on_versions(response->catalog_version(), response->rules_version());
    } else if (VersionsOf(*response) != versions) {
      return absl::AbortedError(
          absl::StrCat("the server changed from ", versions, " to ",
                       VersionsOf(*response), " during the batch"));
    }
    if (absl::Status status = batch::ReadResponse(*response, splitter);
        !status.ok()) {
      return status;
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RunRemote(Client& client, const v1::BatchSimulateRequest& request,
                       batch::Sink& sink, const VersionsCallback& on_versions) {
  v1::BatchSimulateRequest call = request;
  if (EstimateResponseBytes(request) > kCallBytes) {
    // Splitting must not take a request past the server's limits. Asked for a
    // response of one byte, the server checks it whole and plays nothing.
    call.set_max_response_bytes(1);
    absl::Status status = client.BatchSimulate(call).status();
    if (!status.ok() && !IsResponseTooLarge(status)) return status;
  }
  return RunInParts(client, request, call, sink, on_versions);
}

}  // namespace lanesim::client
