#include "sim/replay/replay_recorder.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/wire/wire_format.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"
#include "sim/replay/prepared_inputs.h"
#include "sim/replay/recording.h"

namespace lanesim::replay {
namespace {

// Removes whole fields from the front of `bytes` until they take `size` bytes
// or more, and returns them.
std::string_view TakeFields(std::string_view& bytes, size_t size) {
  const std::string_view all = bytes;
  uint64_t tag = 0;
  uint64_t number = 0;
  std::string_view payload;
  while (all.size() - bytes.size() < size && wire::TakeVarint(bytes, tag))
    wire::TakeValue(tag, bytes, number, payload);
  return all.substr(0, all.size() - bytes.size());
}

// Parses a piece at a time, so that a long replay can pause.
absl::StatusOr<v1::Replay> ParseRecorded(std::string_view bytes) {
  constexpr size_t kBytesBetweenPauses = 16 << 10;
  v1::Replay replay;
  while (!bytes.empty()) {
    const std::string_view piece = TakeFields(bytes, kBytesBetweenPauses);
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const uint8_t*>(piece.data()),
        static_cast<int>(piece.size()));
    if (!replay.MergeFromCodedStream(&input)) {
      return absl::InvalidArgumentError(
          "a name in the decks or the catalog is not UTF-8");
    }
    fiber::MayPause();
  }
  return replay;
}

}  // namespace

absl::StatusOr<v1::Replay> ReplayRecorder::Record(
    const v1::Deck& deck_a, const v1::Deck& deck_b, const v1::Rules& rules,
    uint64_t seed, const std::stop_token& stop, int kept_events) const {
  const catalog::Catalog& catalog = catalog_->catalog();
  absl::StatusOr<engine::Rules> resolved_rules =
      catalog::ResolveRules(catalog, rules);
  if (!resolved_rules.ok())
    return text::WithinField("rules", resolved_rules.status());
  const absl::StatusOr<engine::Deck> resolved_a =
      catalog::ResolveDeck(catalog, deck_a);
  if (!resolved_a.ok()) return text::WithinField("deck_a", resolved_a.status());
  const absl::StatusOr<engine::Deck> resolved_b =
      catalog::ResolveDeck(catalog, deck_b);
  if (!resolved_b.ok()) return text::WithinField("deck_b", resolved_b.status());

  const engine::Setting setting(catalog.content(), *std::move(resolved_rules));
  PreparedInputs inputs(catalog_, setting, rules);
  const engine::Lineup a = inputs.SetUp(0, deck_a, *resolved_a);
  const engine::Lineup b = inputs.SetUp(1, deck_b, *resolved_b);
  const fiber::ThreadCached<engine::Battle> battle;
  const std::unique_ptr<Recording> recording =
      inputs.Begin({0, a}, {1, b}, seed, *battle, kept_events);
  constexpr int64_t kWorkBetweenLooks = 50'000;
  for (int64_t work = kWorkBetweenLooks; !recording->Run(work);
       work = kWorkBetweenLooks) {
    if (stop.stop_requested()) return absl::CancelledError("stopped");
  }
  RETURN_IF_ERROR(recording->status());
  return ParseRecorded(recording->Take());
}

}  // namespace lanesim::replay
