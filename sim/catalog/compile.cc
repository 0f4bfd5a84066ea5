#include "sim/catalog/compile.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/enums.h"
#include "sim/catalog/tactical.h"
#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"

namespace lanesim::catalog {
namespace {

uint8_t LaneBit(v1::Lane lane) {
  return 1 << static_cast<int>(FromProto(lane));
}

engine::Modifiers CompileModifiers(const v1::Modifiers& from) {
  return {{.hp = from.hp(),
           .attack = from.attack(),
           .interval_ms = from.interval_ms(),
           .hp_pct = from.hp_pct(),
           .attack_pct = from.attack_pct(),
           .interval_pct = from.interval_pct(),
           .defense = from.defense()},
          {.cooldown_pct = from.cooldown_pct(),
           .lifesteal_pct = from.lifesteal_pct(),
           .thorns_pct = from.thorns_pct(),
           .splash_pct = from.splash_pct(),
           .pierce_pct = from.pierce_pct(),
           .max_hp_damage_pct = from.max_hp_damage_pct(),
           .opening_crits = from.opening_crits(),
           .crit_pct = from.crit_pct(),
           .extra_attack_pct = from.extra_attack_pct(),
           .revive_pct = from.revive_pct(),
           .area = from.area(),
           .true_damage = from.true_damage(),
           .back_first = from.back_first(),
           .undying = from.undying(),
           .skill_repeats = from.skill_repeats(),
           .hit_cap_pct = from.hit_cap_pct()},
          TacticsOf(from)};
}

engine::TacticalModifiers CompilePool(const v1::EnergyPool& from) {
  return {.energy_max = from.max(),
          .energy_start = from.start(),
          .energy_per_second = from.per_second(),
          .energy_per_attack = from.per_attack(),
          .energy_per_hit = from.per_hit()};
}

// The schema writes "no limit" as 0.
int32_t LimitOf(int32_t limit) {
  return limit > 0 ? limit : engine::kUnlimited;
}

// Returns whether the effect's size has a term that a plain effect lacks.
bool HasElaborateSize(const engine::Effect& effect) {
  return effect.per.amount > 0 || effect.bonus_pct > 0 ||
         effect.max_hp_pct > 0 || effect.missing_hp_pct > 0 ||
         effect.own_max_hp_pct > 0 ||
         (effect.attack_pct > 0 && effect.action != engine::Action::kDamage);
}

bool IsElaborate(const engine::Effect& effect) {
  const engine::Filter& filter = effect.to.filter();
  return static_cast<int>(effect.action) >= engine::kPlainActionCount ||
         effect.times > 1 || effect.repeat_on_kill || effect.share_pct > 0 ||
         effect.inherits_stars || HasElaborateSize(effect) ||
         filter.status != engine::kAnyStatus || filter.hp_at_most_pct < 100 ||
         filter.in_order_lane;
}

engine::Status CompileStatus(const v1::Status& from) {
  return {.duration_ms = from.duration_ms(),
          .max_stacks = from.max_stacks(),
          .tick_every_ms = from.tick().every_ms(),
          .tick_damage = from.tick().damage(),
          .tick_damage_max_hp_pct = from.tick().damage_max_hp_pct(),
          .tick_heal = from.tick().heal(),
          .modifiers = CompileModifiers(from.modifiers())};
}

// Compiles one catalog. It numbers the tags and the summons as it meets them.
class Compiler {
 public:
  Compiler(const v1::Catalog& catalog, const Ids& ids)
      : ids_(ids), tactical_(catalog) {}

  engine::Content Run(const v1::Catalog& catalog) && {
    content_.statuses.resize(catalog.statuses_size());
    for (const v1::Status& status : catalog.statuses()) {
      content_.statuses[ids_.statuses.Find(status.id())] =
          CompileStatus(status);
      content_.elaborate_skills |= status.modifiers().skill_repeats() > 0;
    }
    for (const v1::Unit& unit : catalog.units())
      content_.units.push_back(Unit(unit));
    for (const v1::Equipment& item : catalog.equipment())
      content_.equipment.push_back(Abilities(item.abilities()));
    for (const v1::Artifact& artifact : catalog.artifacts()) {
      content_.artifacts.push_back(Abilities(artifact.abilities()));
      content_.artifacts.back().max_copies = LimitOf(artifact.max_copies());
    }
    for (const v1::Synergy& synergy : catalog.synergies())
      content_.synergies.push_back(Abilities(synergy.abilities()));
    for (const v1::Terrain& terrain : catalog.terrain()) {
      content_.terrain.push_back({.extra_time_ms = terrain.extra_time_ms(),
                                  .entry = Abilities(terrain.abilities())});
    }
    for (const v1::Order& order : catalog.orders())
      content_.orders.push_back(Order(order));
    for (const v1::Perk& perk : catalog.perks()) {
      std::vector<engine::AbilitySet> levels;
      for (int level = 1; level <= engine::kMaxPerkLevel; ++level)
        levels.push_back(Abilities(AbilitiesAtLevel(perk, level)));
      content_.perks.push_back({std::move(levels)});
    }
    const v1::OrderRules& rules = catalog.order_rules();
    content_.order_rules = {rules.supply(), rules.opens_at_ms(),
                            rules.repeat_after_ms()};
    content_.max_units_per_lane = LimitOf(catalog.lane_rules().max_units());
    return std::move(content_);
  }

 private:
  engine::Order Order(const v1::Order& from) {
    engine::Order order{.cost = from.cost(),
                        .steps = from.steps(),
                        .every_ms = from.every_ms(),
                        .upkeep = from.upkeep(),
                        .entry = Abilities(from.abilities())};
    if (from.has_needs()) order.needs = Selector(from.needs());
    return order;
  }

  int32_t StatusOrAny(const std::string& id) const {
    return id.empty() ? engine::kAnyStatus : ids_.statuses.Find(id);
  }

  engine::UnitKind Unit(const v1::Unit& from) {
    engine::UnitKind unit{
        .listed = {from.hp(), from.attack(), from.interval_ms()},
        .grade = static_cast<uint8_t>(from.grade()),
        .entry = Abilities(from.abilities())};
    for (const std::string& tag : from.tags()) unit.tags.push_back(Tag(tag));
    if (from.has_energy()) unit.energy = CompilePool(from.energy());
    return unit;
  }

  engine::AbilitySet Abilities(
      const google::protobuf::RepeatedPtrField<v1::Ability>& abilities) {
    fiber::MayPause();
    engine::AbilitySet set;
    for (const v1::Ability& from : abilities) {
      content_.elaborate_skills |= from.passive().skill_repeats() > 0 ||
                                   from.on() == v1::TRIGGER_ALLY_SKILL;
      content_.has_auras |= from.aura();
      if (from.has_passive()) {
        set.passives.push_back(
            {.conditions = Conditions(from),
             .modifiers = CompileModifiers(from.passive()),
             .to = Selector(from.to()),
             .while_hp_at_most_pct = from.while_hp_at_most_pct(),
             .max_copies = LimitOf(from.max_copies()),
             .aura = from.aura()});
      } else {
        set.abilities.push_back(Triggered(from));
      }
    }
    return set;
  }

  engine::Ability Triggered(const v1::Ability& from) {
    engine::Ability ability{.conditions = Conditions(from),
                            .on = FromProto(from.on()),
                            .every_ms = from.every_ms(),
                            .hp_pct = from.hp_pct(),
                            .every_nth = std::max(from.every_nth(), 1),
                            .status = StatusOrAny(from.status()),
                            .energy_cost = from.energy_cost(),
                            .spends_all_energy = from.spends_all_energy(),
                            .max_copies = LimitOf(from.max_copies()),
                            .tactical = tactical_.Contains(from)};
    if (from.has_chance_pct()) ability.chance_pct = from.chance_pct();
    if (from.has_max_uses()) ability.max_uses = from.max_uses();
    for (const v1::Effect& effect : from.effects())
      ability.effects.push_back(Effect(effect));
    ability.elaborate = ability.every_nth > 1 || ability.has_cost() ||
                        ability.on >= engine::Trigger::kStatusApplied ||
                        std::ranges::any_of(ability.effects, IsElaborate);
    return ability;
  }

  engine::Effect Effect(const v1::Effect& from) {
    engine::Effect effect{.action = InfoOf(from.action()).compiled,
                          .amount = from.amount(),
                          .attack_pct = from.attack_pct(),
                          .ignores_defense = from.ignores_defense(),
                          .duration_ms = from.duration_ms(),
                          .status = StatusOrAny(from.status()),
                          .repeat_on_kill = from.repeat_on_kill(),
                          .times = std::max(from.times(), 1),
                          .share_pct = from.share_pct(),
                          .bonus_pct = from.bonus().pct(),
                          .bonus_against = Filter(from.bonus().against()),
                          .max_hp_pct = from.max_hp_pct(),
                          .missing_hp_pct = from.missing_hp_pct(),
                          .own_max_hp_pct = from.own_max_hp_pct(),
                          .hp_pct = from.hp_pct(),
                          .once_per_energy = from.once_per_energy(),
                          .inherits_stars = from.inherits_stars()};
    if (from.has_to()) effect.to = Selector(from.to());
    if (from.has_per()) {
      effect.per = {FromProto(from.per().count()),
                    StatusOrAny(from.per().status()), from.per().amount()};
    }
    if (from.lane() != v1::LANE_UNSPECIFIED)
      effect.lane = FromProto(from.lane());
    if (from.action() == v1::ACTION_SUMMON)
      effect.summon = Summon(ids_.units.Find(from.unit()), effect.lane,
                             effect.inherits_stars);
    return effect;
  }

  std::vector<engine::Condition> Conditions(const v1::Ability& ability) {
    std::vector<engine::Condition> conditions;
    for (const v1::Condition& from : ability.conditions()) {
      fiber::MayPause();
      conditions.push_back(Condition(from));
    }
    return conditions;
  }

  engine::Condition Condition(const v1::Condition& from) {
    using Kind = engine::Condition::Kind;
    if (from.has_count())
      return {Kind::kCount, Filter(from.count()), from.at_least()};
    if (from.has_total_hp())
      return {Kind::kTotalHp, Filter(from.total_hp()), from.at_least()};
    if (from.has_distinct_grades())
      return {Kind::kDistinctGrades, {}, from.distinct_grades()};
    return {Kind::kOwnLane, {.lanes = LaneBit(from.own_lane())}};
  }

  engine::Selector Selector(const v1::Selector& from) {
    return {FromProto(from.who()), Filter(from.filter())};
  }

  engine::Filter Filter(const v1::Filter& from) {
    engine::Filter filter{.grade = static_cast<uint8_t>(from.grade()),
                          .status = StatusOrAny(from.status()),
                          .in_order_lane = from.in_order_lane()};
    if (from.has_hp_at_most_pct())
      filter.hp_at_most_pct = static_cast<uint8_t>(from.hp_at_most_pct());
    if (!from.lanes().empty()) filter.lanes = 0;
    for (const int lane : from.lanes())
      filter.lanes |= LaneBit(static_cast<v1::Lane>(lane));
    if (!from.tag().empty()) filter.tag = Tag(from.tag());
    if (from.has_interval_at_most_ms()) {
      // Naming an interval makes an ability read a stat, so even the largest
      // bound must differ from kUnlimited. No interval is above kMaxTimeMs.
      filter.interval_at_most_ms =
          std::min(from.interval_at_most_ms(), engine::kMaxTimeMs);
    }
    return filter;
  }

  int32_t Tag(const std::string& tag) {
    return tags_.try_emplace(tag, static_cast<int32_t>(tags_.size()) + 1)
        .first->second;
  }

  // A summon that inherits stars is listed once for each star level.
  int32_t Summon(int32_t unit, engine::Lane lane, bool inherits_stars) {
    const int levels = inherits_stars ? engine::kMaxStars : 1;
    const auto [summon, is_new] =
        summons_.try_emplace(std::tuple(unit, lane, levels),
                             static_cast<int32_t>(content_.summons.size()));
    for (int stars = 1; is_new && stars <= levels; ++stars)
      content_.summons.push_back({unit, lane, stars});
    return summon->second;
  }

  const Ids& ids_;
  const TacticalAbilities tactical_;
  engine::Content content_;
  absl::flat_hash_map<std::string, int32_t> tags_;
  absl::flat_hash_map<std::tuple<int32_t, engine::Lane, int>, int32_t> summons_;
};

}  // namespace

engine::Content Compile(const v1::Catalog& catalog, const Ids& ids) {
  return Compiler(catalog, ids).Run(catalog);
}

}  // namespace lanesim::catalog
