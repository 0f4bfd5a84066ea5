#include "sim/run/bots/deck_rating.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/ability_traits.h"

namespace lanesim::run {
namespace {

// An aura keeps this share of its worth for a unit that outlasts its giver.
constexpr double kAuraAfterGiver = 0.4;
// This share of healing comes in time, and is not past max HP.
constexpr double kUsefulHealing = 0.7;
// A summon is there for this share of the battle.
constexpr double kSummonsStay = 0.5;
// An execute finds a target in its range at most this often in a battle.
constexpr double kMostExecutions = 2;
// A caster casts this often in a battle, and a cast is worth this many swings.
constexpr double kUsualCasts = 1.5;
constexpr double kSwingsInCast = 1.5;
// The enemy with the most attack deals this many times the mean damage.
constexpr double kHardestHitterPace = 2;
// An action that has no estimate of its own is worth this many swings.
constexpr double kSwingsInOtherAction = 0.25;
// A `per` that counts anything but energy is taken to count this many.
constexpr double kUsualCount = 2;

// Returns how many periods end within a battle, if `periods` fit into one of
// the mean length. Many battles are short, so a long period seldom ends.
double WholePeriods(double periods) {
  return periods <= 0 ? 0 : 1 / std::expm1(1 / periods);
}

// Abilities are rated in this order, since each kind feeds the later ones.
enum class Stage : uint8_t { kPassive, kAura, kFree, kCast, kReaction };

Stage StageOf(const v1::Ability& ability) {
  if (ability.has_passive())
    return ability.aura() ? Stage::kAura : Stage::kPassive;
  if (ability.on() == v1::TRIGGER_ALLY_CAST) return Stage::kReaction;
  return catalog::HasCost(ability) ? Stage::kCast : Stage::kFree;
}

class DeckRater {
 public:
  DeckRater(const Listings& listings, const engine::Deck& deck, uint32_t muted)
      : listings_(listings), side_(listings, deck) {
    for (int number = 0; number < deck.placement_count; ++number) {
      const engine::Placement& placed = deck.placements[number];
      if ((muted >> number & 1) == 0) Hold(listings.units[placed.unit], number);
      for (const int32_t item : placed.equipment) {
        if (item != engine::kNone) Hold(listings.equipment[item], number);
      }
    }
    for (int i = 0; i < deck.artifact_count; ++i) {
      if (!engine::IsSurplusArtifact(listings.rules.catalog().content(), deck,
                                     i))
        Hold(listings.artifacts[deck.artifacts[i]], kBannerOwner);
    }
    for (const engine::DeckPerk& held :
         std::span(deck.perks).first(deck.perk_count))
      Hold(listings.perks[held.perk], kBannerOwner);
  }

  DeckRating Rate() && {
    RateStage(Stage::kPassive);
    side_.OrderFalls();
    for (const Stage stage :
         {Stage::kAura, Stage::kFree, Stage::kCast, Stage::kReaction})
      RateStage(stage);
    // An aura or a status may have given taunt.
    side_.OrderFalls();
    return side_.Rate();
  }

 private:
  struct Held {
    const v1::Ability* ability = nullptr;
    int owner = 0;
    // The index in `held_` of the ability's previous copy, if it has one.
    int previous_copy = engine::kNone;
    // Once it is rated, a passive has a bit for each unit that it reaches, and
    // a triggered ability has them all.
    uint32_t reached = 0;
  };
  struct HeldEntry {
    const Listing* listing = nullptr;
    // Its abilities begin at this index in `held_`.
    int first_ability = 0;
  };
  // Says how often an ability is used in a battle, and what each use spends.
  struct Uses {
    double count = 0;
    double spent = 0;
  };
  struct Stacks {
    const v1::Status& status;
    double stacks;
  };

  void Hold(const Listing& listing, int owner) {
    if (listing.situational == nullptr) return;
    const auto last_copy = std::ranges::find(entries_.rbegin(), entries_.rend(),
                                             &listing, &HeldEntry::listing);
    int previous =
        last_copy == entries_.rend() ? engine::kNone : last_copy->first_ability;
    entries_.push_back({&listing, static_cast<int>(held_.size())});
    for (const v1::Ability& ability : *listing.situational) {
      held_.push_back({&ability, owner, previous});
      if (previous != engine::kNone) ++previous;
    }
  }

  void RateStage(Stage stage) {
    for (Held& held : held_) {
      const v1::Ability& ability = *held.ability;
      if (StageOf(ability) != stage) continue;
      pause_.Step();
      if (ability.has_passive()) {
        GivePassive(held);
      } else if (!IsSurplus(held, 0)) {
        held.reached = ~0U;
        const Uses uses = UsesOf(held);
        for (const v1::Effect& effect : ability.effects())
          AddEffect(held, effect, uses);
      }
    }
  }

  // Returns whether the unit counts as many copies of the ability as it may.
  // The copies of a passive to `self` are counted on the whole side.
  bool IsSurplus(const Held& held, int number) const {
    const v1::Ability& ability = *held.ability;
    if (ability.max_copies() == 0) return false;
    const uint32_t units =
        ability.to().who() == v1::WHO_SELF ? ~0U : 1U << number;
    int copies = 0;
    for (int copy = held.previous_copy; copy != engine::kNone;
         copy = held_[copy].previous_copy) {
      if ((held_[copy].reached & units) != 0) ++copies;
    }
    return copies >= ability.max_copies();
  }

  void ForEachAlly(const Receivers& receivers, const auto& visit) const {
    for (int number = 0; number < side_.size(); ++number) {
      if ((receivers.allies >> number & 1) != 0) visit(number);
    }
  }

  void GivePassive(Held& held) {
    const v1::Ability& ability = *held.ability;
    const Receivers to = side_.Select(ability, ability.to(), held.owner);
    const int givers_turn = side_[held.owner].turn;
    if (to.enemies > 0 && !IsSurplus(held, 0)) {
      held.reached = ~0U;
      side_.GiveEnemies(
          ability.passive(),
          ShareOfTime(ability) * to.enemies * (givers_turn + 1) / side_.size());
    }
    ForEachAlly(to, [&](int number) {
      if (IsSurplus(held, number)) return;
      held.reached |= 1U << number;
      const bool ends_early =
          ability.aura() && side_[number].turn > givers_turn;
      side_.Give(
          ability.passive(),
          ShareOfTime(ability) * to.share * (ends_early ? kAuraAfterGiver : 1),
          number);
    });
  }

  // Returns how often the ability's trigger comes in a battle.
  double Occasions(const Held& held) {
    const EstimatedUnit& owner = side_[held.owner];
    switch (held.ability->on()) {
      case v1::TRIGGER_TIMER:
        return WholePeriods(side_.battle_ms() / held.ability->every_ms());
      case v1::TRIGGER_ENERGY:
        return side_.battle_ms() / engine::kCastRestMs;
      case v1::TRIGGER_ATTACK:
        return side_.SwingsOf(owner);
      case v1::TRIGGER_HIT:
        return EstimatedSide::HitsOn(owner);
      case v1::TRIGGER_ALLY_CAST: {
        double casts = 0;
        for (int number = 0; number < side_.size(); ++number)
          casts += number == held.owner ? 0 : side_[number].pool.casts;
        return casts;
      }
      case v1::TRIGGER_ENEMY_CAST:
        return listings_.threats.casts * side_.size() * kUsualCasts;
      default:
        return 1;
    }
  }

  Uses UsesOf(const Held& held) {
    const v1::Ability& ability = *held.ability;
    double count = ShareOfTime(ability) * Occasions(held) /
                   std::max(ability.every_nth(), 1);
    if (ability.has_chance_pct()) count *= ability.chance_pct() / 100.0;
    if (ability.has_max_uses())
      count = std::min<double>(count, ability.max_uses());
    return catalog::HasCost(ability) ? Pay(ability, count, side_[held.owner])
                                     : Uses{count};
  }

  // Spends the owner's energy on at most `wanted` casts.
  Uses Pay(const v1::Ability& ability, double wanted,
           EstimatedUnit& owner) const {
    EstimatedPool& pool = owner.pool;
    if (pool.max <= 0 || wanted <= 0) return {};
    const double price =
        ability.energy_cost() == 0
            ? 0
            : std::max((1 + std::max(pool.cost_pct, -90.0) / 100) *
                           (ability.energy_cost() + pool.cost),
                       1.0);
    const double start = std::clamp(pool.start, 0.0, pool.max);
    const double energy =
        std::max(start + pool.gained +
                     pool.per_second * side_.battle_ms() / engine::kRechargeMs +
                     pool.per_attack * side_.SwingsOf(owner) +
                     pool.per_hit * EstimatedSide::HitsOn(owner),
                 0.0);
    const double free = std::min(wanted, pool.free_casts);
    double paid = price > pool.max ? 0 : wanted - free;
    if (price > 0) {
      const double at_once = std::floor(std::min(start, energy) / price);
      paid = std::min(paid, at_once + WholePeriods(energy / price - at_once));
    }
    const double spent = ability.spends_all_energy() && paid > 0
                             ? std::min(energy / paid, pool.max)
                             : price;
    pool.free_casts -= free;
    pool.gained -= paid * spent;
    pool.casts += free + paid;
    return {free + paid, spent};
  }

  void AddEffect(const Held& held, const v1::Effect& effect, const Uses& uses) {
    const double passes =
        uses.count * (effect.share_pct() > 0 ? effect.share_pct() / 100.0 : 1) *
        (effect.once_per_energy() > 0 ? uses.spent / effect.once_per_energy()
                                      : std::max(effect.times(), 1));
    const double amount =
        effect.amount() +
        effect.per().amount() * (effect.per().count() == v1::COUNT_ENERGY_SPENT
                                     ? uses.spent
                                     : kUsualCount);
    EstimatedUnit& owner = side_[held.owner];
    if (effect.action() == v1::ACTION_SUMMON) {
      AddSummons(effect, passes, owner);
      return;
    }
    const Receivers to = side_.Select(*held.ability, effect.to(), held.owner);
    if (to.enemies > 0)
      ActOnEnemies(effect, amount, passes * to.enemies, owner);
    if (to.allies != 0 && effect.action() == v1::ACTION_STATUS) {
      GiveStatus(effect, passes * to.share, to);
      return;
    }
    ForEachAlly(to, [&](int number) {
      ActOnAlly(effect, amount, passes * to.share, owner, number);
    });
  }

  void AddSummons(const v1::Effect& effect, double count,
                  EstimatedUnit& owner) {
    const v1::Unit& kind = *listings_.rules.unit(effect.unit());
    const int stars = effect.inherits_stars() ? owner.stars : 1;
    const double present =
        kSummonsStay *
        std::min<double>(count, engine::kMaxFielded - side_.size());
    side_[kBannerOwner].added_hp += present * kind.hp() * kStarHp[stars - 1];
    owner.added_damage += present * kind.attack() * kStarAttack[stars - 1] *
                          side_.battle_ms() / IntervalOf(listings_.rules, kind);
  }

  // A target is taken to lack half of its HP.
  static double SizeOf(const v1::Effect& effect, double amount,
                       const EstimatedUnit& owner, double targets_hp) {
    return amount + (effect.attack_pct() * owner.attack() +
                     effect.own_max_hp_pct() * owner.hp() +
                     (effect.max_hp_pct() + effect.missing_hp_pct() / 2.0) *
                         targets_hp) /
                        100;
  }

  // Returns the status that the effect applies, and its mean number of stacks
  // over the battle if it is applied that often.
  Stacks StacksOf(const v1::Effect& effect, double times) const {
    const v1::Status& status = listings_.rules.content().statuses(
        listings_.rules.catalog().ids().statuses.Find(effect.status()));
    const double lasts =
        status.duration_ms() == 0
            ? 1
            : std::min(status.duration_ms() / side_.battle_ms(), 1.0);
    return {status,
            std::min<double>(times * lasts, std::max(status.max_stacks(), 1))};
  }

  double TicksOf(const v1::Status& status) const {
    return status.has_tick() ? side_.battle_ms() / status.tick().every_ms() : 0;
  }

  void ActOnEnemies(const v1::Effect& effect, double amount, double times,
                    EstimatedUnit& owner) {
    const Threats& threats = listings_.threats;
    const double swing = side_.MeanPace() * listings_.typical.interval_ms;
    switch (effect.action()) {
      case v1::ACTION_DAMAGE:
        owner.added_damage +=
            times * SizeOf(effect, amount, owner, side_.MeanHp());
        return;
      case v1::ACTION_EXECUTE:
        // A target in the range has half of the range's HP left.
        owner.added_damage += std::min(times, kMostExecutions) *
                              side_.MeanHp() * effect.hp_pct() / 200;
        return;
      case v1::ACTION_STEAL_ENERGY:
        owner.pool.gained += times * amount * threats.casts;
        [[fallthrough]];
      case v1::ACTION_DRAIN_ENERGY:
        side_[kBannerOwner].added_hp += times * threats.casts *
                                        std::min(amount / threats.cost, 1.0) *
                                        kSwingsInCast * swing;
        return;
      case v1::ACTION_FREEZE:
      case v1::ACTION_STOP_TIME:
        side_[kBannerOwner].added_hp +=
            std::min(times * effect.duration_ms(),
                     side_.size() * side_.battle_ms()) *
            side_.MeanPace() *
            (effect.to().who() == v1::WHO_HIGHEST_ATTACK_ENEMY
                 ? kHardestHitterPace
                 : 1);
        return;
      case v1::ACTION_STATUS: {
        const auto [status, stacks] = StacksOf(effect, times / side_.size());
        side_.GiveEnemies(status.modifiers(), stacks * side_.size());
        owner.added_damage +=
            stacks * side_.size() * TicksOf(status) *
            (status.tick().damage() +
             status.tick().damage_max_hp_pct() * side_.MeanHp() / 100);
        return;
      }
      default:
        owner.added_damage += times * kSwingsInOtherAction * swing;
    }
  }

  void GiveStatus(const v1::Effect& effect, double times, const Receivers& to) {
    const Stacks given = StacksOf(effect, times);
    const double healed = given.stacks * TicksOf(given.status) *
                          given.status.tick().heal() * kUsefulHealing;
    ForEachAlly(to, [&](int number) {
      side_.Give(given.status.modifiers(), given.stacks, number);
      side_[number].added_hp += healed;
    });
  }

  void ActOnAlly(const v1::Effect& effect, double amount, double times,
                 EstimatedUnit& owner, int number) {
    EstimatedUnit& ally = side_[number];
    const double size = SizeOf(effect, amount, owner, ally.hp());
    switch (effect.action()) {
      case v1::ACTION_HEAL:
        ally.added_hp += times * size * kUsefulHealing;
        return;
      case v1::ACTION_SHIELD:
        ally.added_hp += times * size;
        return;
      case v1::ACTION_DAMAGE:
        ally.added_hp -= times * size;
        return;
      case v1::ACTION_GIVE_ENERGY:
        ally.pool.gained += times * std::min(amount, ally.pool.max);
        return;
      case v1::ACTION_DRAIN_ENERGY:
      case v1::ACTION_STEAL_ENERGY:
        ally.pool.gained -= times * amount;
        return;
      case v1::ACTION_FREE_CAST:
        ally.pool.free_casts += times * amount;
        return;
      default:
        owner.added_damage +=
            times * kSwingsInOtherAction * listings_.typical.attack;
    }
  }

  const Listings& listings_;
  EstimatedSide side_;
  absl::InlinedVector<HeldEntry, 16> entries_;
  absl::InlinedVector<Held, 32> held_;
  fiber::PauseCounter pause_{64};
};

}  // namespace

DeckRating RateDeck(const Listings& listings, const engine::Deck& deck,
                    uint32_t muted) {
  fiber::MayPause();
  if (fiber::StopRequested()) return {};
  return DeckRater(listings, deck, muted).Rate();
}

}  // namespace lanesim::run
