#include "sim/batch/lineup_set.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "lanesim/v1/battle.pb.h"
#include "sim/batch/pairing.h"
#include "sim/engine/lineup.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "sim/replay/prepared_inputs.h"

namespace lanesim::batch {
namespace {

// This covers the objects that own a set or a lineup, and malloc's headers.
constexpr int64_t kOwnerBytes = 256;

int64_t LineupBytes(const engine::Lineup& lineup) {
  return kOwnerBytes + static_cast<int64_t>(lineup.bytes());
}

}  // namespace

LineupSet::LineupSet(int32_t rules,
                     std::shared_ptr<const engine::Setting> setting,
                     std::unique_ptr<replay::PreparedInputs> replay_inputs)
    : rules_(rules),
      setting_(std::move(setting)),
      replay_inputs_(std::move(replay_inputs)) {}

LineupSet::~LineupSet() = default;

int64_t LineupSet::bytes() const {
  return bytes_ + (replay_inputs_ == nullptr ? 0 : replay_inputs_->bytes());
}

void LineupSet::Add(int32_t index, const KeptDeck& kept) {
  if (lineups_.contains(index)) return;
  Member member = {.replay_index = static_cast<int32_t>(size())};
  if (replay_inputs_ == nullptr) {
    member.lineup = engine::SetUp(*setting_, kept.deck);
  } else {
    v1::Deck message;
    message.ParseFromString(kept.message);
    member.lineup =
        replay_inputs_->SetUp(member.replay_index, message, kept.deck);
  }
  bytes_ += LineupBytes(member.lineup);
  lineups_.emplace(index, std::move(member));
}

std::optional<Pairing> LineupSet::Find(int32_t deck_a, int32_t deck_b) const {
  const auto a = lineups_.find(deck_a);
  const auto b = lineups_.find(deck_b);
  if (a == lineups_.end() || b == lineups_.end()) return std::nullopt;
  return Pairing{setting_.get(),
                 {&a->second.lineup, &b->second.lineup},
                 replay_inputs_.get(),
                 {a->second.replay_index, b->second.replay_index}};
}

int64_t SettingBytes(const engine::Setting& setting) {
  int64_t bytes = 4 * kOwnerBytes;
  for (int32_t i = 0; i < std::ssize(setting.content().summons); ++i)
    bytes += LineupBytes(setting.summon(i));
  return bytes;
}

}  // namespace lanesim::batch
