#include "sim/replay/prepared_inputs.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/wire/writer.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/replay/excerpt.h"
#include "sim/replay/format.h"
#include "sim/replay/participants.h"
#include "sim/replay/recording.h"

namespace lanesim::replay {

PreparedInputs::PreparedInputs(std::shared_ptr<const ReplayCatalog> catalog,
                               const engine::Setting& setting,
                               const v1::Rules& rules)
    : catalog_(std::move(catalog)),
      setting_(setting),
      rules_{rules.SerializeAsString(), catalog_->graph().NamedBy(rules)} {}

PreparedInputs::~PreparedInputs() { fiber::EraseAll(decks_); }

engine::Lineup PreparedInputs::SetUp(int32_t index, const v1::Deck& message,
                                     const engine::Deck& deck) {
  ObservedLineup observed = SetUpObserved(setting_, message, deck);
  auto prepared = std::make_unique<const PreparedDeck>(PreparedDeck{
      {message.SerializeAsString(), catalog_->graph().NamedBy(message)},
      std::move(observed.roster)});
  const auto& [input, roster] = *prepared;
  // The roster repeats the custom units' names, which are part of the message.
  deck_bytes_ += sizeof(PreparedDeck) + 2 * input.encoded.capacity() +
                 input.entries.capacity() * sizeof(int32_t) +
                 roster.placements.capacity() * sizeof(Roster::Placement) +
                 roster.passives.capacity() * sizeof(Roster::GivenPassive);
  decks_.resize(std::max<size_t>(decks_.size(), index + 1));
  decks_[index] = std::move(prepared);
  return std::move(observed.lineup);
}

int64_t PreparedInputs::bytes() const {
  return static_cast<int64_t>(deck_bytes_ + decks_.capacity() * sizeof(void*));
}

std::unique_ptr<Recording> PreparedInputs::Begin(Contender a, Contender b,
                                                 uint64_t seed,
                                                 engine::Battle& battle,
                                                 int kept_events) const {
  const PreparedDeck& deck_a = *decks_[a.index];
  const PreparedDeck& deck_b = *decks_[b.index];
  return std::make_unique<Recording>(
      *catalog_, Head(deck_a.input, deck_b.input, seed), battle,
      Recording::Inputs{.setting = setting_,
                        .roster_a = deck_a.roster,
                        .roster_b = deck_b.roster,
                        .lineup_a = a.lineup,
                        .lineup_b = b.lineup,
                        .seed = seed},
      kept_events);
}

wire::Writer PreparedInputs::Head(const Input& a, const Input& b,
                                  uint64_t seed) const {
  const catalog::Catalog& catalog = catalog_->catalog();
  const EntryGraph::Numbers excerpt =
      catalog_->graph().Reach({a.entries, b.entries, rules_.entries});
  size_t entry_bytes = 0;
  for (const int32_t number : excerpt)
    entry_bytes += catalog_->EncodedEntry(number).size();
  wire::Writer version;
  version.Number(v1::Catalog::kFormatVersionFieldNumber,
                 catalog.proto().format_version());

  // This holds the inputs up to the excerpt's first entry.
  wire::Writer inputs;
  inputs.Encoded(v1::ReplayInputs::kDeckAFieldNumber, a.encoded);
  inputs.Encoded(v1::ReplayInputs::kDeckBFieldNumber, b.encoded);
  inputs.Encoded(v1::ReplayInputs::kRulesFieldNumber, rules_.encoded);
  inputs.Number(v1::ReplayInputs::kSeedFieldNumber, static_cast<int64_t>(seed));
  inputs.Header(v1::ReplayInputs::kCatalogFieldNumber,
                version.size() + entry_bytes);
  inputs.Append(version.bytes());

  // The states and the events of most battles fit in this.
  constexpr size_t kUsualBattleBytes = 12 << 10;
  wire::Writer head;
  head.Reserve(inputs.size() + entry_bytes + kUsualBattleBytes);
  head.Number(v1::Replay::kFormatVersionFieldNumber, kFormatVersion);
  head.Number(v1::Replay::kRulesVersionFieldNumber, engine::kRulesVersion);
  head.Text(v1::Replay::kCatalogVersionFieldNumber, catalog.version());
  head.Header(v1::Replay::kInputsFieldNumber, inputs.size() + entry_bytes);
  head.Append(inputs.bytes());
  fiber::PauseCounter pause(256);
  for (const int32_t number : excerpt) {
    pause.Step();
    head.Append(catalog_->EncodedEntry(number));
  }
  return head;
}

}  // namespace lanesim::replay
