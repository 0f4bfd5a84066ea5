#include "sim/audit/trial_battle.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sim/audit/position.h"
#include "sim/audit/trial_deck.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/placements.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::audit {
namespace {

// The first attempts have no partners. Extreme numbers and unrelated entries
// come in only after kOrdinaryAttempts.
constexpr int kAttemptsWithoutPartners = 8;
constexpr int kOrdinaryAttempts = 64;
// A partner may bring partners of its own, down to this depth.
constexpr int kMaxPartnerDepth = 3;

constexpr std::array kExtremeHp = {5,      50,      300,       1000,      3000,
                                   10'000, 100'000, 1'000'000, 10'000'000};
constexpr std::array kExtremeAttacks = {0,   3,   10,   30,      100,
                                        100, 300, 3000, 100'000, 1'000'000};

TrialDeck::Strength DrawStrength(bool extreme, random::Random& random) {
  if (!extreme) return {.hp = 1000, .attack = random.OneIn(2) ? 100 : 20};
  return {.hp = random.Pick(kExtremeHp),
          .attack = random.Pick(kExtremeAttacks)};
}

// Returns what the ability asks of the unit that holds it.
v1::Filter HolderFilter(const v1::Ability& ability, random::Random& random) {
  const v1::Selector& to = ability.effects().empty()
                               ? ability.to()
                               : random.Pick(ability.effects()).to();
  v1::Filter filter = to.who() == v1::WHO_SELF ? to.filter() : v1::Filter();
  if (catalog::SelectsByPosition(to.who())) filter = LanesThatReach(to);
  for (const v1::Condition& condition : ability.conditions()) {
    if (!condition.has_own_lane()) continue;
    filter.clear_lanes();
    filter.add_lanes(condition.own_lane());
  }
  return filter;
}

// Returns whether the selector picks from the owner's enemies.
bool PicksEnemies(v1::Who who, v1::Trigger on, random::Random& random) {
  if (who == v1::WHO_OTHER && on == v1::TRIGGER_STATUS_APPLIED)
    return random.OneIn(2);
  return catalog::SelectsEnemies(who, on);
}

// Makes one battle. A `side` is 0 for the deck and 1 for its opponent.
class TrialBattleBuilder {
 public:
  TrialBattleBuilder(const v1::Catalog& catalog, const PartnerIndex& partners,
                     int attempt, random::Random& random)
      : catalog_(catalog),
        partners_(partners),
        random_(random),
        without_partners_(attempt < kAttemptsWithoutPartners),
        extreme_(attempt >= kOrdinaryAttempts),
        decks_{TrialDeck(catalog, DrawStrength(extreme_, random), random),
               TrialDeck(catalog, DrawStrength(extreme_, random), random)} {}

  v1::AuditBattle Run(const EntryPart& part) && {
    // Enough cooldown items would rescue any timer, and so hide a mistake in
    // its period.
    if (LateFirstUseMs(part) > 0) {
      without_partners_ = true;
      rules().set_disable_synergies(part.entry->kind != v1::ENTRY_KIND_SYNERGY);
    }
    if (part.type == EntryPart::Type::kCopyLimits) {
      AddSurplusCopies(*part.entry);
    } else {
      AddPart(part, 0, nullptr, 0);
    }
    if (extreme_ && !without_partners_ && random_.OneIn(2)) AddRandomParts();
    for (TrialDeck& trial_deck : decks_) Fill(trial_deck);
    const bool counts = extreme_ && random_.OneIn(4);
    rules().set_chance(counts ? v1::CHANCE_COUNTER : v1::CHANCE_SEEDED);
    *battle_.mutable_deck() = decks_[0].ToDeck();
    *battle_.mutable_opponent() = decks_[1].ToDeck();
    battle_.set_seed(random_.Between(0, 9999));
    return std::move(battle_);
  }

 private:
  v1::Rules& rules() { return *battle_.mutable_rules(); }

  // Adds the part to one side, with the units and partners that it needs. If
  // the part is an item's, it tries `wearer` first, which may be null. Returns
  // the unit that holds the part, if one does.
  TrialDeck::TrialUnit* AddPart(const EntryPart& part, int side,
                                TrialDeck::TrialUnit* wearer, int depth) {
    const v1::Ability& ability = part.ability != nullptr
                                     ? *part.ability
                                     : v1::Ability::default_instance();
    const auto lane =
        static_cast<v1::Lane>(random_.Between(v1::LANE_FRONT, v1::LANE_BACK));
    if (wearer == nullptr) wearer = MaybeAddCaster(part, side);
    TrialDeck::TrialUnit* holder =
        AddHolder(*part.entry, ability, side, lane, wearer);
    if (holder != nullptr) {
      AddNear(ability.to(), *holder, side);
      for (const v1::Effect& effect : ability.effects())
        AddNear(effect.to(), *holder, side);
    }
    decks_[side].MeetConditions(ability);
    AddTarget(ability.to(), ability, side, lane);
    for (const v1::Effect& effect : ability.effects())
      AddTarget(effect.to(), ability, side, lane);
    if (without_partners_ || depth == kMaxPartnerDepth) return holder;
    for (const PartnerIndex::Group group : partners_.For(part)) {
      if (random_.Between(0, 2 + depth) > 1) continue;
      const int its_side = random_.Between(0, 1);
      AddPart(random_.Pick(group), its_side,
              its_side == side && !random_.OneIn(3) ? holder : nullptr,
              depth + 1);
    }
    return holder;
  }

  // Adds one more copy of the entry than the limit on one of its abilities lets
  // count. Half of the time their holders share a lane, so that they reach the
  // same units by position.
  void AddSurplusCopies(const catalog::CatalogEntry& entry) {
    std::vector<const v1::Ability*> limited = entry.abilities;
    std::erase_if(limited, [&](const v1::Ability* ability) {
      return CopyLimitOf(entry, *ability) == 0;
    });
    const v1::Ability& ability = *random_.Pick(limited);
    const TrialDeck::TrialUnit* first =
        AddPart({&entry, EntryPart::Type::kAbility, &ability}, 0, nullptr, 0);
    v1::Filter place;
    if (first != nullptr && random_.OneIn(2)) place.add_lanes(first->lane);
    for (int n = CopyLimitOf(entry, ability); n > 0; --n) {
      if (entry.kind == v1::ENTRY_KIND_UNIT) {
        decks_[0].AddUnit(place, &entry.As<v1::Unit>());
      } else if (first != nullptr) {
        // The first wearer is one that the item is likely to work on.
        if (TrialDeck::TrialUnit* twin = decks_[0].AddUnit(place, first->unit))
          twin->placement = first->placement;
      } else {
        AddHolder(entry, ability, 0, v1::LANE_FRONT, nullptr);
      }
    }
  }

  // An item that deals in energy may need a wearer with a pool or a cost of its
  // own. This adds such a unit half of the time, and otherwise returns null.
  TrialDeck::TrialUnit* MaybeAddCaster(const EntryPart& part, int side) {
    if (part.entry->kind != v1::ENTRY_KIND_EQUIPMENT || without_partners_)
      return nullptr;
    const std::set<std::string> mechanics = MechanicsInPlay(catalog_, part);
    const bool has_cost = mechanics.contains(kAnyCost);
    if (!has_cost && !mechanics.contains(kAnyEnergyModifier) &&
        !mechanics.contains(kAnyEnergySource))
      return nullptr;
    const PartnerIndex::Group group =
        partners_.Using(has_cost ? kPoolMechanic : kAnyCost);
    if (group.empty() || random_.OneIn(2)) return nullptr;
    const catalog::CatalogEntry& entry = *random_.Pick(group).entry;
    if (entry.kind != v1::ENTRY_KIND_UNIT) return nullptr;
    return decks_[side].AddUnit(HolderFilter(*part.ability, random_),
                                &entry.As<v1::Unit>());
  }

  TrialDeck::TrialUnit* AddHolder(const catalog::CatalogEntry& entry,
                                  const v1::Ability& ability, int side,
                                  v1::Lane lane, TrialDeck::TrialUnit* wearer) {
    TrialDeck& trial_deck = decks_[side];
    const v1::Filter filter =
        trial_deck.MaybeNarrow(HolderFilter(ability, random_), ability);
    switch (entry.kind) {
      case v1::ENTRY_KIND_UNIT:
        return trial_deck.AddUnit(filter, &entry.As<v1::Unit>());
      case v1::ENTRY_KIND_EQUIPMENT:
        return Equip(entry.As<v1::Equipment>(), trial_deck, filter, wearer);
      case v1::ENTRY_KIND_ARTIFACT:
        trial_deck.AddArtifact(entry.id);
        break;
      case v1::ENTRY_KIND_PERK:
        trial_deck.AddPerk(entry.id);
        break;
      case v1::ENTRY_KIND_TERRAIN:
        if (rules().terrain_size() < engine::kMaxTerrains)
          rules().add_terrain(entry.id);
        break;
      case v1::ENTRY_KIND_ORDER:
        AddOrderTo(entry.As<v1::Order>(), side, lane);
        break;
      case v1::ENTRY_KIND_STATUS:
        if (const PartnerIndex::Group appliers = partners_.Applying(entry.id);
            !appliers.empty())
          return AddPart(random_.Pick(appliers), side, nullptr, 0);
        break;
      default:  // Every deck holds the synergies.
        break;
    }
    return nullptr;
  }

  TrialDeck::TrialUnit* Equip(const v1::Equipment& item, TrialDeck& trial_deck,
                              const v1::Filter& filter,
                              TrialDeck::TrialUnit* wearer) {
    // A unit's own abilities, such as its skills, may be what the item needs.
    if (wearer == nullptr ||
        !catalog::SlotFor(item, wearer->placement).empty()) {
      const bool any_unit =
          !without_partners_ && !catalog_.units().empty() && random_.OneIn(3);
      wearer = trial_deck.AddUnit(
          filter, any_unit ? &random_.Pick(catalog_.units()) : nullptr);
    }
    if (wearer != nullptr)
      catalog::SlotFor(item, wearer->placement) = item.id();
    return wearer;
  }

  void AddOrderTo(const v1::Order& order, int side, v1::Lane lane) {
    v1::DeckOrder terms;
    terms.set_order(order.id());
    terms.set_lane(lane);
    const int32_t wait_ms =
        random_.OneIn(2) ? 0 : 500 * random_.Between(1, extreme_ ? 40 : 6);
    terms.set_at_ms(std::clamp(catalog_.order_rules().opens_at_ms() + wait_ms,
                               engine::kOrderLookMs, engine::kMaxTimeMs));
    if (order.needs().who() == v1::WHO_ALLIES &&
        order.needs().filter().has_hp_at_most_pct()) {
      terms.set_when(v1::WHEN_ALLY_HURT);
      terms.set_threshold(order.needs().filter().hp_at_most_pct());
    }
    decks_[side].AddOrder(terms);
    AddTarget(order.needs(), v1::Ability::default_instance(), side, lane);
  }

  // Adds a target for a selector by position. Once partners may join, it
  // sometimes leaves the place to one of them.
  void AddNear(const v1::Selector& selector, const TrialDeck::TrialUnit& holder,
               int side) {
    if (!catalog::SelectsByPosition(selector.who())) return;
    const v1::Lane lane = LaneReached(selector.who(), holder.lane);
    if (lane == v1::LANE_UNSPECIFIED ||
        (!without_partners_ && random_.OneIn(2)))
      return;
    v1::Filter filter = selector.filter();
    filter.clear_lanes();
    filter.add_lanes(lane);
    decks_[side].AddUnit(filter);
  }

  void AddTarget(const v1::Selector& selector, const v1::Ability& ability,
                 int side, v1::Lane order_lane) {
    if (selector.who() == v1::WHO_SELF || !selector.has_filter() ||
        catalog::SelectsByPosition(selector.who()))
      return;
    v1::Filter filter = selector.filter();
    if (filter.in_order_lane()) {
      filter.clear_lanes();
      filter.add_lanes(order_lane);
    }
    decks_[PicksEnemies(selector.who(), ability.on(), random_) ? 1 - side
                                                               : side]
        .AddUnit(filter);
  }

  // Adds abilities at random, to find what no rule above foresees.
  void AddRandomParts() {
    for (int n = partners_.All().empty() ? 0 : random_.Between(1, 6); n > 0;
         --n) {
      const int side = random_.Between(0, 1);
      auto& units = decks_[side].units();
      TrialDeck::TrialUnit* wearer =
          units.empty() ? nullptr : &units[random_.Below(units.size())];
      AddPart(random_.Pick(partners_.All()), side, wearer, kMaxPartnerDepth);
    }
  }

  void Fill(TrialDeck& trial_deck) {
    const int most = extreme_ && random_.OneIn(3) ? engine::kMaxPlacements : 2;
    for (int n = random_.Between(trial_deck.units().empty() ? 1 : 0, most);
         n > 0; --n)
      trial_deck.AddUnit({});
    for (TrialDeck::TrialUnit& trial_unit : trial_deck.units()) {
      if (trial_unit.unit != nullptr &&
          trial_unit.interval_ms < trial_unit.unit->interval_ms())
        EquipSpeedItems(trial_unit);
    }
  }

  // Equips items that speed up a unit that is too slow for its filter.
  void EquipSpeedItems(TrialDeck::TrialUnit& trial_unit) {
    for (const char* modifier :
         {"modifier.interval_ms", "modifier.interval_pct"}) {
      const PartnerIndex::Group group = partners_.Using(modifier);
      if (group.empty()) continue;
      const catalog::CatalogEntry& entry = *random_.Pick(group).entry;
      if (entry.kind != v1::ENTRY_KIND_EQUIPMENT) continue;
      std::string& slot =
          catalog::SlotFor(entry.As<v1::Equipment>(), trial_unit.placement);
      if (slot.empty()) slot = entry.id;
    }
  }

  const v1::Catalog& catalog_;
  const PartnerIndex& partners_;
  random::Random& random_;
  bool without_partners_;
  const bool extreme_;
  std::array<TrialDeck, 2> decks_;
  v1::AuditBattle battle_;
};

}  // namespace

v1::AuditBattle MakeTrialBattle(const v1::Catalog& catalog,
                                const PartnerIndex& partners,
                                const EntryPart& part, int attempt,
                                random::Random& random) {
  return TrialBattleBuilder(catalog, partners, attempt, random).Run(part);
}

int64_t LateFirstUseMs(const EntryPart& part) {
  if (part.ability == nullptr) return 0;
  const int64_t first_ms = int64_t{part.ability->every_ms()} *
                           std::max(part.ability->every_nth(), 1);
  return first_ms > engine::Rules().time_limit_ms ? first_ms : 0;
}

}  // namespace lanesim::audit
