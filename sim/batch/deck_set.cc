#include "sim/batch/deck_set.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/set_up.h"
#include "sim/replay/prepared_inputs.h"

namespace lanesim::batch {

DeckSet::DeckSet(std::shared_ptr<const catalog::Catalog> catalog,
                 engine::Rules rules, int capacity)
    : catalog_(std::move(catalog)),
      setting_(catalog_->content(), std::move(rules)),
      bytes_(capacity *
             int64_t{sizeof(absl::StatusOr<engine::Lineup>) + sizeof(void*)}) {
  decks_.reserve(capacity);
  lineups_.reserve(capacity);
}

DeckSet::~DeckSet() { fiber::EraseAll(decks_); }

void DeckSet::Add(const v1::Deck& message,
                  replay::PreparedInputs* replay_inputs) {
  const absl::StatusOr<engine::Deck> deck =
      catalog::ResolveDeck(*catalog_, message);
  if (!deck.ok()) {
    decks_.emplace_back(
        text::WithinField(absl::StrCat("decks[", size(), "]"), deck.status()));
    lineups_.push_back(nullptr);
    // The status holds its text twice, as the message and as the fault, and
    // also the offending value.
    constexpr int64_t kFaultOverheadBytes = 384;
    bytes_ += 2 * std::ssize(deck.status().message()) + kFaultOverheadBytes;
    return;
  }
  const engine::Lineup& lineup = *decks_.emplace_back(
      replay_inputs == nullptr
          ? engine::SetUp(setting_, *deck)
          : replay_inputs->SetUp(static_cast<int32_t>(size()), message, *deck));
  lineups_.push_back(&lineup);
  bytes_ += static_cast<int64_t>(lineup.bytes());
}

int64_t DeckSet::LegalBefore(int64_t deck) const {
  return deck - std::count(lineups_.begin(), lineups_.begin() + deck, nullptr);
}

}  // namespace lanesim::batch
