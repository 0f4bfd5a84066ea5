#include "sim/batch/own_rules.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/fiber/containers.h"
#include "sim/batch/lineup_set.h"
#include "sim/batch/pairing.h"
#include "sim/batch/plan.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/setting.h"
#include "sim/replay/prepared_inputs.h"

namespace lanesim::batch {
namespace {

// Rules with more terrains than this count as oversize.
constexpr int kMostTerrainsKept = 64;
constexpr int64_t kBytesPerOversizeError = 512;
// A spare set starts afresh once it has this many lineups, or this many bytes.
constexpr int64_t kMostSpareLineups = 64;
constexpr int64_t kMostSpareBytes = 512 << 10;
// These are the costs of setting up, in the engine's work units.
constexpr int64_t kWorkPerPairing = 300;
constexpr int64_t kWorkPerSummon = 30;

}  // namespace

OwnRules::OwnRules(const catalog::Catalog& catalog,
                   std::shared_ptr<const replay::ReplayCatalog> replay_catalog)
    : catalog_(catalog), replay_catalog_(std::move(replay_catalog)) {}

OwnRules::~OwnRules() {
  fiber::EraseAll(entries_);
  fiber::EraseAll(decks_);
}

int32_t OwnRules::Add(const v1::Rules& rules) {
  const auto number = static_cast<int32_t>(entries_.size());
  if (rules.terrain_size() > kMostTerrainsKept) {
    oversize_[number] = catalog::ResolveRules(catalog_, rules).status();
    other_bytes_ += kBytesPerOversizeError;
    entries_.push_back({.end = encoded_.size()});
    return number;
  }
  const std::string encoded = rules.SerializeAsString();
  if (const auto found = prepared_numbers_.find(encoded);
      found != prepared_numbers_.end()) {
    return found->second;
  }
  if (number > 0 && encoded == Encoded(number - 1) &&
      !oversize_.contains(number - 1)) {
    return number - 1;
  }
  fiber::Append(encoded_, encoded);
  entries_.push_back({.end = encoded_.size(),
                      .is_legal = catalog::ResolveRules(catalog_, rules).ok()});
  return number;
}

void OwnRules::Prepare(const Matchup& matchup,
                       const v1::BatchSimulateRequest& request) {
  KeepDeck(matchup.deck_a, request);
  KeepDeck(matchup.deck_b, request);
  if (prepared_bytes_ >= kMaxPreparedBytes) return;
  std::unique_ptr<LineupSet>& set = entries_[matchup.rules].prepared;
  if (set == nullptr) {
    set = NewSet(matchup.rules);
    prepared_numbers_[std::string(Encoded(matchup.rules))] = matchup.rules;
    prepared_bytes_ += SettingBytes(*set->setting());
  }
  prepared_bytes_ -= set->bytes();
  set->Add(matchup.deck_a, *decks_[matchup.deck_a]);
  set->Add(matchup.deck_b, *decks_[matchup.deck_b]);
  prepared_bytes_ += set->bytes();
}

void OwnRules::KeepDeck(int32_t index,
                        const v1::BatchSimulateRequest& request) {
  decks_.resize(request.decks_size());
  if (decks_[index] != nullptr) return;
  const v1::Deck& message = request.decks(index);
  decks_[index] = std::make_unique<const KeptDeck>(
      KeptDeck{*catalog::ResolveDeck(catalog_, message),
               replay_catalog_ == nullptr ? "" : message.SerializeAsString()});
  other_bytes_ +=
      int64_t{sizeof(KeptDeck)} + std::ssize(decks_[index]->message);
}

int64_t OwnRules::bytes() const {
  return prepared_bytes_ + other_bytes_ +
         static_cast<int64_t>(encoded_.capacity() +
                              entries_.size() * sizeof(Entry) +
                              decks_.capacity() * sizeof(void*));
}

absl::Status OwnRules::Check(int32_t rules) const {
  if (IsLegal(rules)) return absl::OkStatus();
  if (const auto found = oversize_.find(rules); found != oversize_.end())
    return found->second;
  return catalog::ResolveRules(catalog_, Parsed(rules)).status();
}

Pairing OwnRules::PairingOf(const Matchup& matchup,
                            std::unique_ptr<LineupSet>& spare,
                            int64_t& work) const {
  const bool spare_fits = spare != nullptr && spare->rules() == matchup.rules;
  for (const LineupSet* set : {entries_[matchup.rules].prepared.get(),
                               spare_fits ? spare.get() : nullptr}) {
    if (set == nullptr) continue;
    if (const auto found = set->Find(matchup.deck_a, matchup.deck_b))
      return *found;
  }
  if (!spare_fits || spare->size() >= kMostSpareLineups ||
      spare->bytes() >= kMostSpareBytes) {
    spare = NewSet(matchup.rules);
    if (entries_[matchup.rules].prepared == nullptr)
      work += kWorkPerSummon * std::ssize(catalog_.content().summons);
  }
  work += kWorkPerPairing;
  spare->Add(matchup.deck_a, *decks_[matchup.deck_a]);
  spare->Add(matchup.deck_b, *decks_[matchup.deck_b]);
  return spare->Find(matchup.deck_a, matchup.deck_b).value_or(Pairing());
}

std::string_view OwnRules::Encoded(int32_t rules) const {
  const size_t start = rules == 0 ? 0 : entries_[rules - 1].end;
  return std::string_view(encoded_).substr(start, entries_[rules].end - start);
}

v1::Rules OwnRules::Parsed(int32_t rules) const {
  const std::string_view encoded = Encoded(rules);
  v1::Rules message;
  message.ParseFromArray(encoded.data(), static_cast<int>(encoded.size()));
  return message;
}

std::unique_ptr<LineupSet> OwnRules::NewSet(int32_t rules) const {
  const v1::Rules message = Parsed(rules);
  const LineupSet* const prepared = entries_[rules].prepared.get();
  std::shared_ptr<const engine::Setting> setting =
      prepared != nullptr
          ? prepared->setting()
          : std::make_shared<const engine::Setting>(
                catalog_.content(), *catalog::ResolveRules(catalog_, message));
  auto replay_inputs = replay_catalog_ == nullptr
                           ? nullptr
                           : std::make_unique<replay::PreparedInputs>(
                                 replay_catalog_, *setting, message);
  return std::make_unique<LineupSet>(rules, std::move(setting),
                                     std::move(replay_inputs));
}

}  // namespace lanesim::batch
