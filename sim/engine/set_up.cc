#include "sim/engine/set_up.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/engine/bits.h"
#include "sim/engine/conditions.h"
#include "sim/engine/content.h"
#include "sim/engine/filter.h"
#include "sim/engine/formulas.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/percent.h"
#include "sim/engine/position.h"
#include "sim/engine/setting.h"
#include "sim/engine/timer.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {
namespace {

constexpr std::array<int, kMaxStars> kHpPctByStars = {100, 180, 324};
constexpr std::array<int, kMaxStars> kAttackPctByStars = {100, 150, 225};

Phase PhaseOf(const Ability& ability) {
  if (ability.on == Trigger::kOrderStep) return Phase::kSkill;
  const bool skill =
      std::ranges::any_of(ability.effects, [](const Effect& effect) {
        return effect.action == Action::kSummon || effect.to.hostile();
      });
  return skill ? Phase::kSkill : Phase::kSupport;
}

// Builds one Lineup. A summon is built as a deck of one unit that has no banner
// abilities, no abilities with conditions, and no passives to others or with a
// limit on copies, except auras.
class LineupBuilder {
 public:
  LineupBuilder(const Setting& setting, const Deck& deck, bool summoned,
                SetUpObserver* observer)
      : content_(setting.content()),
        rules_(setting.rules()),
        deck_(deck),
        summoned_(summoned),
        observer_(observer) {}

  Lineup Build() && {
    PlaceUnits();
    // Step 1 gives the passives that read no stat. Step 2 judges everything
    // else against the stats that they left, which stay as they are until the
    // second refresh.
    GivePlainPassives();
    RefreshStats();
    for (const auto& [passive, owner] : reading_stats_)
      GiveIfDue(*passive, *owner);
    HoldAbilities();
    if (!reading_stats_.empty()) {
      ShareOut();
      RefreshStats();
    }
    LinkHurtPassives();
    MakeReady();
    image_.owners = owners_;
    image_.abilities = abilities_;
    return Lineup(image_, details_, hurt_passives_, std::move(orders_),
                  std::move(tactics_));
  }

 private:
  struct HurtGrant {
    const Passive* passive;
    uint32_t targets;
    int32_t holder;
  };

  std::span<UnitImage> units() { return owners_.subspan(1); }
  uint32_t everyone() const { return (1U << deck_.placement_count) - 1; }

  size_t IndexOf(const UnitImage& owner) const {
    return &owner - owners_.data();
  }
  UnitDetails& DetailsOf(const UnitImage& owner) {
    return details_[IndexOf(owner)];
  }

  // Calling this makes the deck's battles tactical.
  LineupTactics& Tactics() {
    if (tactics_ == nullptr) tactics_ = std::make_unique<LineupTactics>();
    return *tactics_;
  }

  void PlaceUnits() {
    image_.placement_count = deck_.placement_count;
    for (UnitImage& owner : owners_) owner.details = &DetailsOf(owner);
    for (int number = 0; UnitImage & unit : units()) {
      const Placement& placement = deck_.placements[number];
      UnitDetails& details = DetailsOf(unit);
      if (placement.unit != kNone)
        details.kind = &content_.units[placement.unit];
      const BaseStats& listed =
          details.kind != nullptr ? details.kind->listed : placement.custom;
      details.base = {
          .hp = static_cast<int32_t>(
              Percent(kHpPctByStars[placement.stars - 1], listed.hp)),
          .attack = static_cast<int32_t>(
              Percent(kAttackPctByStars[placement.stars - 1], listed.attack)),
          .interval_ms = listed.interval_ms};
      details.stars = static_cast<uint8_t>(placement.stars);
      if (details.kind != nullptr && details.kind->energy.has_value())
        Tactics().totals[number] = *details.kind->energy;
      details.hp_flat = details.base.hp + placement.bonus_hp;
      unit.attack_flat = details.base.attack + placement.bonus_attack;
      unit.interval_flat = details.base.interval_ms;
      unit.lane = placement.lane;
      unit.place = 1U << number++;
      image_.in_lane[static_cast<size_t>(unit.lane)] |= unit.place;
    }
  }

  // Visits the catalog entries whose abilities owners[index] holds, in order.
  void ForEachEntry(size_t index, auto visit) const {
    if (index > 0) {
      const Placement& placement = deck_.placements[index - 1];
      if (placement.unit != kNone) visit(content_.units[placement.unit].entry);
      for (const int32_t item : placement.equipment) {
        if (item != kNone) visit(content_.equipment[item]);
      }
    } else if (!summoned_) {
      ForEachEntryOfBanner(visit);
    }
  }

  void ForEachEntryOfBanner(auto visit) const {
    if (!rules_.disable_synergies) {
      for (size_t i = 0; i < content_.synergies.size(); ++i) {
        if ((deck_.without_synergies >> i & 1) == 0)
          visit(content_.synergies[i]);
      }
    }
    for (const int32_t terrain : rules_.terrain)
      visit(content_.terrain[terrain].entry);
    for (int i = 0; i < deck_.artifact_count; ++i) {
      if (!IsSurplusArtifact(content_, deck_, i))
        visit(content_.artifacts[deck_.artifacts[i]]);
    }
    for (const auto& [perk, level] :
         std::span(deck_.perks).first(deck_.perk_count))
      visit(content_.perks[perk].levels[level - 1]);
  }

  // `conditions` must not be empty.
  bool ConditionsHold(const std::vector<Condition>& conditions,
                      const UnitImage& owner) {
    if (summoned_) return false;
    bool kept = true;
    for (const Condition& condition : conditions) {
      pause_.Step();
      const int64_t found = Measure(condition, owner, units());
      const bool holds = found >= Threshold(condition);
      if (observer_ != nullptr)
        observer_->OnCondition(IndexOf(owner), condition, found, holds);
      kept = kept && holds;
    }
    return kept;
  }

  // Gives the passives that read no stat, and sets the others aside.
  void GivePlainPassives() {
    for (size_t index = 0; index < owners_.size(); ++index) {
      const UnitImage& owner = owners_[index];
      ForEachEntry(index, [&](const AbilitySet& entry) {
        for (const Passive& passive : entry.passives) {
          if (ReadsStat(passive)) {
            reading_stats_.emplace_back(&passive, &owner);
          } else {
            GiveIfDue(passive, owner);
          }
        }
      });
    }
    ShareOut();
  }

  void GiveIfDue(const Passive& passive, const UnitImage& owner) {
    if (passive.conditions.empty() || ConditionsHold(passive.conditions, owner))
      Give(passive, owner);
  }

  // Returns the placements that a passive's selector chooses.
  uint32_t Select(const Selector& to, const UnitImage& owner) {
    uint32_t targets = owner.place;
    if (to.who() == Who::kAllies) {
      targets = summoned_ ? 0 : everyone();
    } else if (to.who() != Who::kSelf) {
      targets = PlacesNear(owner, to.who(), everyone(), image_.in_lane);
    }
    if (!to.filtered()) return targets;
    for (const size_t number : Bits(targets)) {
      const UnitImage& unit = units()[number];
      if (!Matches(unit, to.filter())) targets &= ~unit.place;
    }
    return targets;
  }

  // Counts one more copy of the passive on each of `targets`, and returns those
  // that are within its limit.
  uint32_t CountCopy(const Passive& passive, uint32_t targets) {
    if (summoned_) return 0;
    std::array<uint8_t, kMaxPlacements>& copies = copies_[&passive];
    const bool side_wide = passive.to.who() == Who::kSelf;
    for (const size_t number : Bits(targets)) {
      if (++copies[side_wide ? 0 : number] > passive.max_copies)
        targets &= ~(1U << number);
    }
    return targets;
  }

  void Give(const Passive& passive, const UnitImage& owner) {
    const int32_t holder = static_cast<int32_t>(IndexOf(owner)) - 1;
    if (passive.aura) Tactics().auras.push_back({&passive, holder});
    uint32_t targets = passive.aura ? 0 : Select(passive.to, owner);
    if (passive.max_copies != kUnlimited) targets = CountCopy(passive, targets);
    if (passive.modifiers.Affects(Modifiers::kTactics) && targets != 0) {
      LineupTactics& tactics = Tactics();
      // The battle switches a hurt passive on.
      const int times = passive.while_hp_at_most_pct == 0 ? 1 : 0;
      for (const size_t number : Bits(targets))
        tactics.totals[number].Add(passive.modifiers.tactics(), times);
    }
    if (passive.while_hp_at_most_pct != 0) {
      hurt_grants_.push_back({&passive, targets, holder});
    } else if (targets == everyone()) {
      AddTotals(shared_unit_, shared_details_, passive.modifiers);
    } else {
      for (const size_t number : Bits(targets))
        AddTotals(units()[number], details_[1 + number], passive.modifiers);
    }
    if (observer_ != nullptr)
      observer_->OnPassive(IndexOf(owner), passive, targets);
  }

  static void AddTotals(UnitImage& unit, UnitDetails& details,
                        const Modifiers& modifiers) {
    AddToMaxHp(details, modifiers.stats(), 1);
    AddToAttack(unit, modifiers.stats(), 1);
    AddToInterval(unit, modifiers.stats(), 1);
    AddToDefense(unit, modifiers.stats(), 1);
    if (modifiers.Affects(Modifiers::kTraits))
      AddToTraits(details, modifiers.traits(), 1);
  }

  // Moves the totals that all the units share into each unit's own.
  void ShareOut() {
    const bool has_traits = shared_details_.trait_totals != TraitModifiers();
    for (UnitImage& unit : units()) {
      UnitDetails& details = DetailsOf(unit);
      details.hp_flat += shared_details_.hp_flat;
      details.hp_pct += shared_details_.hp_pct;
      unit.attack_flat += shared_unit_.attack_flat;
      unit.attack_pct += shared_unit_.attack_pct;
      unit.interval_flat += shared_unit_.interval_flat;
      unit.interval_pct += shared_unit_.interval_pct;
      unit.defense += shared_unit_.defense;
      if (has_traits) AddToTraits(details, shared_details_.trait_totals, 1);
    }
    shared_unit_ = {};
    shared_details_ = {};
  }

  void RefreshStats() {
    for (UnitImage& unit : units()) {
      unit.hp = unit.max_hp = MaxHpOf(*unit.details);
      RefreshAttack(unit);
      RefreshInterval(unit, rules_.min_attack_interval_ms);
      RefreshDefense(unit);
    }
  }

  void HoldAbilities() {
    // Reserving room for the usual deck saves growing step by step.
    abilities_.reserve(2 * owners_.size());
    for (size_t index = 0; index < owners_.size(); ++index) {
      UnitImage& owner = owners_[index];
      DetailsOf(owner).trigger_starts.fill(
          static_cast<uint16_t>(abilities_.size()));
      if (index > 0 && tactics_ != nullptr &&
          tactics_->totals[index - 1].energy_max > 0)
        Hold(content_.recharge, owner);
      ForEachEntry(index, [&](const AbilitySet& entry) {
        for (const Ability& ability : entry.abilities) {
          if (ability.conditions.empty() ||
              ConditionsHold(ability.conditions, owner))
            Hold(ability, owner);
        }
      });
      if (index == 0) {
        CommitOrders();
        PadBannerTimers();
      }
      // Any status that the owner applies may raise a reaction.
      if (owner.Has(TraitOf(Trigger::kStatusApplied))) {
        for (HeldAbility& held :
             std::span(abilities_).subspan(DetailsOf(owner).trigger_starts[0]))
          held.lone_effect = nullptr;
      }
    }
  }

  void CommitOrders() {
    // The banner points into the list, so the list must never reallocate.
    orders_.reserve(deck_.order_count);
    for (int number = 0; number < deck_.order_count; ++number) {
      CommittedOrder& order = orders_.emplace_back();
      order.terms = deck_.orders[number];
      order.number = number;
      order.on = Trigger::kOrderStep;
      order.every_ms =
          order.terms.when == When::kAlways
              ? order.terms.at_ms
              : std::max({order.terms.at_ms, content_.order_rules.opens_at_ms,
                          kOrderLookMs});
      order.tactical = std::ranges::any_of(
          content_.orders[order.terms.order].entry.abilities,
          &Ability::tactical);
      Hold(order, owners_.front());
    }
  }

  void PadBannerTimers() {
    const std::span<HeldAbility> timers =
        AbilitiesOf(details_.front(), Trigger::kTimer, abilities_.data());
    const size_t runs = (timers.size() + kBannerRun - 1) / kBannerRun;
    const size_t end = timers.data() - abilities_.data() + runs * kBannerRun;
    if (end > abilities_.size()) abilities_.resize(end);
  }

  // Adds the ability at the end of its trigger's group.
  void Hold(const Ability& ability, UnitImage& owner) {
    if (ability.tactical) Tactics();
    const Trigger on = GroupOf(ability.on);
    const auto group = static_cast<size_t>(on);
    auto& starts = DetailsOf(owner).trigger_starts;
    // Timer and low_hp abilities are fired one at a time.
    const bool alone = starts[group] == starts[group + 1] ||
                       on == Trigger::kTimer || on == Trigger::kLowHp;
    if (!alone) abilities_[starts[group]].lone_effect = nullptr;
    abilities_.insert(
        abilities_.begin() + starts[group + 1],
        {.ability = &ability,
         .lone_effect =
             alone && !ability.elaborate && ability.effects.size() == 1
                 ? ability.effects.data()
                 : nullptr,
         .uses_left = IsSurplusCopy(ability, abilities_) ? 0 : ability.max_uses,
         .chance_pct = static_cast<uint8_t>(ability.chance_pct),
         .phase = PhaseOf(ability)});
    for (size_t later = group + 1; later <= kTriggerCount; ++later)
      ++starts[later];
    owner.traits |= TraitOf(on);
    image_.with_trigger[group] |= owner.place;
    if (ability.on == Trigger::kLowHp) {
      owner.low_hp_pct =
          std::max(owner.low_hp_pct, static_cast<uint8_t>(ability.hp_pct));
    }
  }

  bool AbilitiesReadAttack(const UnitImage& unit) const {
    const auto& starts = unit.details->trigger_starts;
    for (size_t index = starts.front(); index < starts.back(); ++index) {
      for (const Effect& effect : abilities_[index].ability->effects) {
        if (effect.attack_pct != 0) return true;
      }
    }
    return false;
  }

  void LinkHurtPassives() {
    if (hurt_grants_.empty()) return;
    std::ranges::stable_sort(hurt_grants_, std::greater(),
                             [](const HurtGrant& grant) {
                               return grant.passive->while_hp_at_most_pct;
                             });
    // The units' details point into the list, so it must never reallocate.
    hurt_passives_.reserve(units().size() * (hurt_grants_.size() + 1));
    for (UnitImage& unit : units()) {
      DetailsOf(unit).hurt_passives =
          hurt_passives_.data() + hurt_passives_.size();
      for (const auto& [passive, targets, holder] : hurt_grants_) {
        if ((targets & unit.place) == 0) continue;
        hurt_passives_.push_back(
            {passive, passive->while_hp_at_most_pct, holder});
        unit.traits |= kHasHurtPassives;
        if (passive->modifiers.Affects(Modifiers::kTraits) ||
            (passive->modifiers.Affects(Modifiers::kAttack) &&
             AbilitiesReadAttack(unit)))
          unit.traits |= kHurtPassiveAffectsSwing;
      }
      hurt_passives_.emplace_back();
    }
  }

  // Does as much of the start at time 0 as needs no battle.
  void MakeReady() {
    for (UnitImage& unit : units()) {
      UnitDetails& details = DetailsOf(unit);
      if (details.trait_totals != TraitModifiers())
        RefreshTraits(unit, details);
      RefreshThreshold(unit);
      image_.starts_at_threshold |= unit.hp <= unit.threshold_hp;
      unit.attack_timer = Timer::At(0) + unit.attack_wait;
    }
    for (UnitImage& owner : owners_) {
      for (uint32_t index = 0;
           HeldAbility & held :
           AbilitiesOf(*owner.details, Trigger::kTimer, abilities_.data())) {
        const Wait wait = PeriodOf(*owner.details, held, index++);
        if (held.ability->on == Trigger::kEnergy) continue;
        held.timer = Timer::At(0) + wait;
        owner.other_timers = Earlier(owner.other_timers, held.timer);
      }
    }
  }

  const Content& content_;
  const Rules& rules_;
  const Deck& deck_;
  const bool summoned_;
  SetUpObserver* const observer_;

  std::array<UnitImage, 1 + kMaxPlacements> room_for_owners_;
  std::array<UnitDetails, 1 + kMaxPlacements> room_for_details_;

  // These become the Lineup. The banner is the first of the owners.
  LineupImage image_;
  const std::span<UnitImage> owners_ =
      std::span(room_for_owners_).first(1 + deck_.placement_count);
  const std::span<UnitDetails> details_ =
      std::span(room_for_details_).first(owners_.size());
  std::vector<HeldAbility> abilities_;
  std::vector<HurtPassive> hurt_passives_;
  std::vector<CommittedOrder> orders_;
  std::unique_ptr<LineupTactics> tactics_;

  // Most passives of artifacts and perks go to every unit, so they are summed
  // here once.
  UnitImage shared_unit_;
  UnitDetails shared_details_;
  std::vector<HurtGrant> hurt_grants_;
  // For each passive with a limit, the copies that each placement was given. A
  // passive to `self` has one count for the whole side, which is the first.
  std::map<const Passive*, std::array<uint8_t, kMaxPlacements>> copies_;
  // The passives that wait for step 2, each with its owner.
  std::vector<std::pair<const Passive*, const UnitImage*>> reading_stats_;
  // Steps once per condition, since an entry may have any number of them.
  fiber::PauseCounter pause_{256};
};

}  // namespace

Lineup SetUp(const Setting& setting, const Deck& deck,
             SetUpObserver* observer) {
  return LineupBuilder(setting, deck, /*summoned=*/false, observer).Build();
}

Lineup SetUpSummon(const Setting& setting, const Summon& summon) {
  const Deck deck = {.placements = {{{.lane = summon.lane,
                                      .unit = summon.unit,
                                      .stars = summon.stars}}},
                     .placement_count = 1};
  return LineupBuilder(setting, deck, /*summoned=*/true, nullptr).Build();
}

}  // namespace lanesim::engine
