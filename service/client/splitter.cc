#include "service/client/splitter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "sim/engine/limits.h"

namespace lanesim::client {
namespace {

constexpr int64_t kBytesPerMatchup = 16;

int64_t BytesPerBattle(v1::Detail detail) {
  constexpr int64_t kBattle = 32;
  constexpr int64_t kUnit = 16;
  constexpr int64_t kReplay = 32 << 10;
  switch (detail) {
    case v1::DETAIL_TOTALS:
      return 0;
    case v1::DETAIL_UNSPECIFIED:
    case v1::DETAIL_BATTLES:
      return kBattle;
    case v1::DETAIL_REPLAY:
      return kReplay;
    default:
      return kBattle + kUnit * 2 * engine::kMaxPlacements;
  }
}

}  // namespace

int64_t EstimateResponseBytes(const v1::BatchSimulateRequest& request) {
  // Far past any limit, and far from overflow.
  constexpr int64_t kHuge = std::numeric_limits<int64_t>::max() / 2;
  const int64_t per_battle = BytesPerBattle(request.detail());
  int64_t bytes = 0;
  for (const v1::Matchup& matchup : request.matchups()) {
    bytes = std::min(
        kHuge, bytes + kBytesPerMatchup + BattleCount(matchup) * per_battle);
  }
  return bytes;
}

void Splitter::NextCall(int64_t bytes, Matchups& matchups) {
  const int64_t per_battle = BytesPerBattle(request_.detail());
  matchups.Clear();
  first_ = next_;
  int64_t skipped = played_.battles();
  for (int i = next_; i < request_.matchups_size(); ++i) {
    const v1::Matchup& whole = request_.matchups(i);
    int64_t count = BattleCount(whole) - skipped;
    bytes -= kBytesPerMatchup;
    const bool last = count * per_battle >= bytes;
    if (last && per_battle > 0) {
      count = std::max<int64_t>(1, bytes / per_battle);
    }
    v1::Matchup& part = *matchups.Add() = whole;
    part.set_seed(whole.seed() + skipped);
    part.set_count(static_cast<uint32_t>(count));
    if (last) return;
    bytes -= count * per_battle;
    skipped = 0;
  }
}

absl::Status Splitter::Renumber(const absl::Status& error) const {
  absl::string_view rest = error.message();
  if (!absl::ConsumePrefix(&rest, "matchups[")) return error;
  const size_t end = rest.find(']');
  int in_call = 0;
  if (end == absl::string_view::npos ||
      !absl::SimpleAtoi(rest.substr(0, end), &in_call)) {
    return error;
  }
  return {error.code(), absl::StrCat("matchups[", int64_t{first_} + in_call,
                                     rest.substr(end))};
}

void Splitter::OnMatchup(const batch::Totals& totals) {
  played_ += totals;
  if (played_.battles() < BattleCount(request_.matchups(next_))) return;
  sink_.OnMatchup(std::exchange(played_, {}));
  ++next_;
}

void Splitter::OnError(const absl::Status& error) {
  sink_.OnError(Renumber(error));
  played_ = {};
  ++next_;
}

}  // namespace lanesim::client
