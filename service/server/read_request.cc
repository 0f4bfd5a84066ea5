#include "service/server/read_request.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/message_lite.h"
#include "google/protobuf/stubs/logging.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle_service.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "service/server/screen.h"
#include "sim/batch/limits.h"

namespace lanesim::server {
namespace {

// Blocks this small are reused by malloc, not mapped anew for each request.
google::protobuf::ArenaOptions SmallBlocks() {
  google::protobuf::ArenaOptions blocks;
  blocks.start_block_size = 4 << 10;
  blocks.max_block_size = 64 << 10;
  return blocks;
}

absl::Status ParseQuietly(std::string_view bytes,
                          google::protobuf::MessageLite& request) {
  // Protobuf would write a client's bad UTF-8 up in the server's log.
  const google::protobuf::LogSilencer silencer;
  if (request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "the request is malformed, or has a string that is not UTF-8");
}

int64_t ResponseLimit(uint64_t asked, int64_t cap) {
  if (asked == 0) asked = kDefaultMaxResponseBytes;
  return static_cast<int64_t>(std::min<uint64_t>(asked, cap));
}

v1::Detail DetailOfOneBattle(v1::Detail asked) {
  if (asked == v1::DETAIL_UNSPECIFIED) return v1::DETAIL_REPLAY;
  return asked == v1::DETAIL_TOTALS ? v1::DETAIL_BATTLES : asked;
}

}  // namespace

RequestArena::RequestArena() : arena_(SmallBlocks()) {}

absl::StatusOr<BatchRequest> ReadBatchRequest(
    std::string_view bytes, std::shared_ptr<const catalog::Catalog> catalog,
    const Options& options) {
  RequestArena arena;
  auto& request = arena.New<v1::BatchSimulateRequest>();
  absl::Status status = ScreenBatchRequest(bytes, options.limits);
  if (status.ok()) status = ParseQuietly(bytes, request);
  if (!status.ok()) return status;

  absl::StatusOr<std::shared_ptr<const batch::Plan>> plan =
      batch::Plan::Create(std::move(catalog), request, options.limits);
  if (!plan.ok()) return plan.status();
  return BatchRequest{
      .plan = *std::move(plan),
      .max_response_bytes = ResponseLimit(request.max_response_bytes(),
                                          options.max_response_bytes)};
}

absl::StatusOr<BatchRequest> ReadSimulateRequest(
    std::string_view bytes, std::shared_ptr<const catalog::Catalog> catalog,
    const Options& options) {
  RequestArena arena;
  auto& request = arena.New<v1::SimulateRequest>();
  absl::Status status = ScreenSimulateRequest(bytes);
  if (status.ok()) status = ParseQuietly(bytes, request);
  if (!status.ok()) return status;

  auto& as_batch = arena.New<v1::BatchSimulateRequest>();
  as_batch.add_decks()->Swap(request.mutable_deck_a());
  as_batch.add_decks()->Swap(request.mutable_deck_b());
  as_batch.mutable_rules()->Swap(request.mutable_rules());
  as_batch.set_detail(DetailOfOneBattle(request.detail()));
  v1::Matchup& matchup = *as_batch.add_matchups();
  matchup.set_deck_b(1);
  matchup.set_seed(request.seed());

  // However low the server's limits on batches, one battle may be played.
  absl::StatusOr<std::shared_ptr<const batch::Plan>> plan =
      batch::Plan::Create(std::move(catalog), as_batch, batch::Limits());
  if (!plan.ok()) return plan.status();
  status = (*plan)->Fault((*plan)->MatchupAt(0));
  if (!status.ok()) return InSimulateTerms(status);
  return BatchRequest{
      .plan = *std::move(plan),
      .max_response_bytes = ResponseLimit(request.max_response_bytes(),
                                          options.max_response_bytes)};
}

absl::Status InSimulateTerms(const absl::Status& error) {
  absl::string_view rest = error.message();
  for (const auto& [in_batch, in_simulate] :
       {std::pair<const char*, const char*>("decks[0]", "deck_a"),
        {"decks[1]", "deck_b"},
        {"matchups[0]: ", ""}}) {
    if (absl::ConsumePrefix(&rest, in_batch)) {
      return {error.code(), absl::StrCat(in_simulate, rest)};
    }
  }
  return error;
}

absl::StatusOr<const v1::Replay*> ReadVerifyRequest(std::string_view bytes,
                                                    RequestArena& arena) {
  const absl::StatusOr<ReplayVersions> versions = ScreenVerifyRequest(bytes);
  if (!versions.ok()) return versions.status();
  auto& request = arena.New<v1::VerifyReplayRequest>();
  if (versions->newer()) {
    request.mutable_replay()->set_format_version(versions->format);
    request.mutable_replay()->set_rules_version(versions->rules);
  } else if (absl::Status status = ParseQuietly(bytes, request); !status.ok()) {
    return status;
  }
  if (!request.has_replay()) {
    return absl::InvalidArgumentError("replay: the request has none");
  }
  return &request.replay();
}

}  // namespace lanesim::server
