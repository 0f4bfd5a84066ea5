#include "sim/describe/sources.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/catalog/catalog.h"
#include "sim/catalog/resolve.h"
#include "sim/describe/source_ledger.h"
#include "sim/engine/battle.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/percent.h"
#include "sim/engine/recorder.h"
#include "sim/engine/setting.h"
#include "sim/replay/cause_index.h"
#include "sim/replay/participants.h"

namespace lanesim::describe {
namespace {

using engine::Happening;
using engine::OwnerId;
using engine::RateOf;
using engine::TraitModifiers;

// A modifier that deals damage or restores HP, and its value of Source::via.
struct CreditedTrait {
  replay::TraitField modifier;
  std::string_view via;
};
constexpr CreditedTrait kArea = {&TraitModifiers::area, "area"};
constexpr CreditedTrait kSplash = {&TraitModifiers::splash_pct, "splash"};
constexpr CreditedTrait kCleave = {&engine::TacticalModifiers::cleave_pct,
                                   "cleave"};
constexpr CreditedTrait kPierce = {&TraitModifiers::pierce_pct, "pierce"};
constexpr CreditedTrait kMaxHpDamage = {&TraitModifiers::max_hp_damage_pct,
                                        "max_hp_damage"};
constexpr CreditedTrait kOpeningCrit = {&TraitModifiers::opening_crits, "crit"};
constexpr CreditedTrait kRolledCrit = {&TraitModifiers::crit_pct, "crit"};
constexpr CreditedTrait kExtraSwing = {&TraitModifiers::extra_attack_pct,
                                       "extra_swing"};
constexpr CreditedTrait kThorns = {&TraitModifiers::thorns_pct, "thorns"};
constexpr CreditedTrait kLifesteal = {&TraitModifiers::lifesteal_pct,
                                      "lifesteal"};
constexpr CreditedTrait kRevival = {&TraitModifiers::revive_pct, "revival"};

// The part of a blow's raw damage that a trait adds. With no trait, it is the
// part that a plain attack deals.
struct BlowPart {
  const CreditedTrait* trait;
  int64_t raw;
};

// Watches a battle, and credits each amount as it happens. The constructor's
// arguments must outlive it.
class SourceWatcher final : public engine::Recorder {
 public:
  SourceWatcher(const catalog::Catalog& catalog,
                const replay::CauseIndex& causes, const engine::Battle& battle,
                replay::Participants& participants, uint64_t seed)
      : content_(catalog.content()),
        causes_(causes),
        battle_(battle),
        participants_(participants),
        role_of_a_(seed % 2) {}

  const SourceLedger& ledger() const { return ledger_; }

  void Record(int32_t /*time_ms*/, const Happening& happening) override {
    using Did = Happening::Kind;
    UnitRecord& target = units_[happening.target];
    switch (happening.kind) {
      case Did::kExtraAttack:
        next_swing_is_extra_ = true;
        break;
      case Did::kSwing:
        swing_is_extra_ = std::exchange(next_swing_is_extra_, false);
        ++units_[happening.source].swings;
        [[fallthrough]];
      case Did::kAbility:
      case Did::kResume:
      case Did::kTick:
        act_ = happening;
        break;
      case Did::kExecute:
        next_damage_executes_ = true;
        break;
      case Did::kDamage:
        OnDamage(happening);
        break;
      case Did::kHeal:
        OnHeal(happening);
        break;
      case Did::kLastingShield:
        OnShield(happening, target.lasting_shield,
                 battle_.owner_state(happening.target).lasting_shield);
        break;
      case Did::kTimedShield:
        OnShield(happening, target.timed_shield,
                 battle_.owner_state(happening.target).timed_shield);
        break;
      case Did::kShieldsStripped:
        target.lasting_shield = {};
        [[fallthrough]];
      case Did::kShieldExpiry:
        target.timed_shield = {};
        break;
      case Did::kStatusGained:
        OnStatusGained(happening);
        break;
      case Did::kStatusEnded:
        target.stacks.erase(happening.status);
        break;
      case Did::kSummon:
        participants_.AddSummon(happening.target, happening.source,
                                content_.summons[happening.summon]);
        target.summoned_by = ActingAbility();
        break;
      case Did::kRevive:
        CreditTrait({SideOf(happening.source), kRevivedHp, happening.amount},
                    happening.target, kRevival, happening.amount);
        break;
      default:
        break;
    }
  }

 private:
  // Some stacks of a status, or some points of a shield, and what gave them.
  struct Gift {
    v1::Side side;
    const replay::AbilityRef* ability;
    int64_t amount;
  };
  // The gifts that make up one status or shield of a unit, from the oldest.
  struct Gifts {
    void Add(const Gift& gift) {
      total += gift.amount;
      if (list.empty() || list.back().ability != gift.ability ||
          list.back().side != gift.side) {
        list.push_back(gift);
      } else {
        list.back().amount += gift.amount;
      }
    }

    // Takes from the oldest gifts until the total is at most `most`, and calls
    // `taken` with each piece.
    void ShrinkTo(int64_t most, auto taken) {
      while (total > most) {
        Gift piece = list.front();
        piece.amount = std::min(piece.amount, total - most);
        total -= piece.amount;
        list.front().amount -= piece.amount;
        if (list.front().amount == 0) list.pop_front();
        taken(piece);
      }
    }

    std::deque<Gift> list;
    int64_t total = 0;
  };
  struct UnitRecord {
    // This is null for a placement.
    const replay::AbilityRef* summoned_by = nullptr;
    int64_t swings = 0;
    Gifts lasting_shield;
    Gifts timed_shield;
    // The key is an index into Content::statuses.
    std::map<int32_t, Gifts> stacks;
  };

  v1::Side SideOf(OwnerId owner) const {
    return engine::RoleOf(owner) == role_of_a_ ? v1::SIDE_A : v1::SIDE_B;
  }
  const replay::AbilityRef* ActingAbility() const {
    return &causes_.Of(*act_.ability);
  }

  void OnDamage(const Happening& damage) {
    const engine::OwnerState state = battle_.owner_state(damage.target);
    const auto absorbed = [&](const Gift& piece) {
      ledger_.Add({piece.side, kShieldsUsed, piece.amount}, piece.ability,
                  kViaAbility);
    };
    UnitRecord& unit = units_[damage.target];
    unit.timed_shield.ShrinkTo(state.timed_shield, absorbed);
    unit.lasting_shield.ShrinkTo(state.lasting_shield, absorbed);
    if (damage.change == 0) return;

    const v1::Side side = SideOf(damage.source);
    const Credit credit(
        side, side == SideOf(damage.target) ? kFriendlyDamage : kDamage,
        damage.change);
    if (std::exchange(next_damage_executes_, false)) {
      ledger_.Add(credit, ActingAbility(), kViaExecution);
    } else if (act_.kind != Happening::Kind::kSwing) {
      CreditAbilityOrTick(credit);
    } else if (damage.source != act_.source) {
      CreditTrait(credit, damage.source, kThorns);
    } else {
      CreditBlow(credit, PartsOfBlow(damage, state));
    }
  }

  void OnHeal(const Happening& heal) {
    if (heal.change == 0) return;
    const Credit credit(SideOf(heal.source), kHealing, heal.change);
    if (act_.kind == Happening::Kind::kSwing) {
      CreditTrait(credit, heal.source, kLifesteal, heal.change);
    } else {
      CreditAbilityOrTick(credit);
    }
  }

  // The shield now holds `points`, since the rules cap it.
  void OnShield(const Happening& happening, Gifts& shield, int32_t points) {
    const v1::Side side = SideOf(happening.source);
    ledger_.Add({side, kShieldsGiven, happening.amount}, ActingAbility(),
                kViaAbility);
    shield.Add({side, ActingAbility(), points - shield.total});
  }

  // A stack that finds no room renews the status, so it replaces the oldest.
  void OnStatusGained(const Happening& happening) {
    Gifts& stacks = units_[happening.target].stacks[happening.status];
    stacks.Add({SideOf(happening.source), ActingAbility(), 1});
    stacks.ShrinkTo(content_.statuses[happening.status].max_stacks,
                    [](const Gift&) {});
  }

  // Follows the rows of step 3 in docs/rules.md, "A swing". Pierce is whatever
  // the other rows leave of the raw damage.
  std::vector<BlowPart> PartsOfBlow(const Happening& damage,
                                    const engine::OwnerState& hurt) const {
    const engine::OwnerState attacker = battle_.owner_state(act_.source);
    const TraitModifiers& totals = attacker.trait_totals;
    const int64_t power = act_.amount;
    std::vector<BlowPart> parts;
    if (damage.target == act_.target) {
      const int64_t by_crit = act_.crit ? power / 2 : 0;
      const bool opening =
          units_[act_.source].swings <= RateOf(totals.opening_crits);
      parts = {{swing_is_extra_ ? &kExtraSwing : nullptr, power - by_crit},
               {opening ? &kOpeningCrit : &kRolledCrit, by_crit},
               {&kMaxHpDamage, engine::Percent(RateOf(totals.max_hp_damage_pct),
                                               hurt.stats.max_hp)}};
    } else {
      parts = {{&kArea, totals.area > 0 ? power : 0},
               {&kSplash, engine::Percent(RateOf(totals.splash_pct), power)}};
      const int32_t cleave_pct = RateOf(attacker.tactical_totals.cleave_pct);
      if (cleave_pct > 0 && hurt.lane == battle_.owner_state(act_.target).lane)
        parts.push_back({&kCleave, engine::Percent(cleave_pct, power)});
    }
    int64_t rest = damage.amount;
    for (const BlowPart& part : parts) rest -= part.raw;
    parts.push_back({&kPierce, rest});
    return parts;
  }

  void CreditBlow(const Credit& credit, const std::vector<BlowPart>& parts) {
    const replay::AbilityRef* summon = units_[act_.source].summoned_by;
    credit.Divide(parts, &BlowPart::raw,
                  [&](const BlowPart& part, const Credit& share) {
                    if (part.trait != nullptr) {
                      CreditTrait(share, act_.source, *part.trait);
                    } else {
                      ledger_.Add(share, summon,
                                  summon == nullptr ? kViaAttack : kViaSummon);
                    }
                  });
  }

  void CreditAbilityOrTick(const Credit& credit) {
    if (act_.kind == Happening::Kind::kTick) {
      CreditStacks(credit, act_.target, act_.status, kViaTick);
    } else {
      ledger_.Add(credit, ActingAbility(), kViaAbility);
    }
  }

  // Divides the credit among all that gives the unit the trait. `healed` is the
  // HP that the trait has just restored.
  void CreditTrait(const Credit& credit, OwnerId unit,
                   const CreditedTrait& trait, int64_t healed = 0) {
    credit.Divide(participants_.GrantsOfTrait(unit, trait.modifier, healed),
                  &replay::TraitGrant::amount,
                  [&](const replay::TraitGrant& grant, const Credit& share) {
                    if (grant.passive == nullptr) {
                      CreditStacks(share, unit, grant.status, trait.via);
                    } else {
                      ledger_.Add(share, &causes_.Of(*grant.passive),
                                  trait.via);
                    }
                  });
  }

  // Divides the credit among the abilities that applied the status's stacks.
  // The rules count a whole tick for the side that applied the last stack, so
  // the other side's stacks get no part of one.
  void CreditStacks(const Credit& credit, OwnerId unit, int32_t status,
                    std::string_view via) {
    const auto weight_of = [&](const Gift& gift) {
      return via == kViaTick && gift.side != credit.side ? 0 : gift.amount;
    };
    credit.Divide(units_[unit].stacks[status].list, weight_of,
                  [&](const Gift& gift, const Credit& share) {
                    ledger_.Add(share, gift.ability, via,
                                &causes_.StatusId(status));
                  });
  }

  const engine::Content& content_;
  const replay::CauseIndex& causes_;
  const engine::Battle& battle_;
  replay::Participants& participants_;
  const OwnerId role_of_a_;

  // This swing, ability or tick is under way.
  Happening act_;
  bool swing_is_extra_ = false;
  bool next_swing_is_extra_ = false;
  bool next_damage_executes_ = false;
  std::array<UnitRecord, engine::kOwnerCount> units_;
  SourceLedger ledger_;
};

}  // namespace

std::vector<SourceTotals> SummarizeSources(const v1::Replay& replay) {
  const v1::ReplayInputs& inputs = replay.inputs();
  const auto catalog = catalog::Catalog::Create(inputs.catalog()).value();
  const engine::Setting setting(
      catalog->content(),
      catalog::ResolveRules(*catalog, inputs.rules()).value());
  const auto set_up = [&](const v1::Deck& deck) {
    return replay::SetUpObserved(setting, deck,
                                 catalog::ResolveDeck(*catalog, deck).value());
  };
  const replay::ObservedLineup a = set_up(inputs.deck_a());
  const replay::ObservedLineup b = set_up(inputs.deck_b());

  const replay::CauseIndex causes(*catalog);
  engine::Battle battle;
  replay::Participants participants(*catalog, causes, battle, inputs.seed());
  participants.AddDeck(a.roster);
  participants.AddDeck(b.roster);
  SourceWatcher watcher(*catalog, causes, battle, participants, inputs.seed());
  battle.Start(setting, a.lineup, b.lineup, inputs.seed(), &watcher);
  battle.Finish();
  return watcher.ledger().Totals();
}

}  // namespace lanesim::describe
