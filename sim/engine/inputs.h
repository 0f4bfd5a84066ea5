// A deck and the rules as plain data. Indexes point into a Content, and every
// number is within its range (docs/rules.md, "Inputs"); the engine does not
// check them again.

#ifndef LANESIM_SIM_ENGINE_INPUTS_H_
#define LANESIM_SIM_ENGINE_INPUTS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/limits.h"

namespace lanesim::engine {

// The rules version goes up whenever the same inputs would give another battle.
inline constexpr uint32_t kRulesVersion = 1;

// Stands for a custom unit or an empty slot, in place of an index.
inline constexpr int32_t kNone = -1;

struct Placement {
  Lane lane = Lane::kFront;
  int32_t unit = kNone;
  // The engine reads these stats only when `unit` is kNone.
  BaseStats custom;
  int32_t stars = 1;
  // The slots hold the weapon, the armor and the accessory, in that order.
  std::array<int32_t, kSlotCount> equipment = {kNone, kNone, kNone};
  int32_t bonus_hp = 0;
  int32_t bonus_attack = 0;

  friend bool operator==(const Placement&, const Placement&) = default;
};

// The condition that an order waits for. It tests DeckOrder::threshold.
enum class When : uint8_t {
  kAlways,
  kAllyHurt,
  kAlliesAtMost,
  kEnemiesAtLeast
};

struct DeckOrder {
  // An index into Content::orders.
  int32_t order = 0;
  Lane lane = Lane::kFront;
  When when = When::kAlways;
  int32_t at_ms = 0;
  int32_t threshold = 0;

  friend bool operator==(const DeckOrder&, const DeckOrder&) = default;
};

struct DeckPerk {
  // An index into Content::perks.
  int32_t perk = 0;
  int32_t level = 1;

  friend bool operator==(const DeckPerk&, const DeckPerk&) = default;
};

struct Deck {
  // Placements are in number order: the front lane, then mid, then back.
  std::array<Placement, kMaxPlacements> placements;
  int placement_count = 0;
  std::array<int32_t, kMaxArtifacts> artifacts = {};
  int artifact_count = 0;
  std::array<DeckOrder, kMaxOrders> orders;
  int order_count = 0;
  std::array<DeckPerk, kMaxPerks> perks;
  int perk_count = 0;
  // Bit n switches off Content::synergies[n].
  uint64_t without_synergies = 0;

  // This also compares the elements past each list's count.
  friend bool operator==(const Deck&, const Deck&) = default;
};

// Returns whether the deck's artifact at `index` is past the limit on its
// copies.
inline bool IsSurplusArtifact(const Content& content, const Deck& deck,
                              int index) {
  const int32_t artifact = deck.artifacts[index];
  const int32_t limit = content.artifacts[artifact].max_copies;
  return index >= limit &&
         std::count(deck.artifacts.begin(), deck.artifacts.begin() + index,
                    artifact) >= limit;
}

enum class TieBreak : uint8_t { kSpeed, kFifo };
enum class Chance : uint8_t { kSeeded, kCounter };
enum class OnTimeLimit : uint8_t { kDraw, kHpTotal };

struct Rules {
  int32_t time_limit_ms = 60'000;
  int32_t min_attack_interval_ms = 200;
  TieBreak tie_break = TieBreak::kSpeed;
  Chance chance = Chance::kSeeded;
  OnTimeLimit on_time_limit = OnTimeLimit::kDraw;
  // The list is as the request gave it, repeats included.
  std::vector<int32_t> terrain;
  bool disable_synergies = false;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_INPUTS_H_
