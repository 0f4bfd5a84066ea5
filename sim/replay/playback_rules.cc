#include "sim/replay/playback_rules.h"

#include <algorithm>
#include <cstdint>

#include "absl/status/status.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {
namespace {

// Only a custom unit's attack and its own gains of energy have no catalog entry
// behind them.
bool IsWholeCause(const v1::Cause& cause) {
  const bool has_kind = cause.kind() != v1::ENTRY_KIND_UNSPECIFIED;
  return cause.via() != v1::VIA_UNSPECIFIED &&
         has_kind != cause.entry().empty() &&
         (has_kind || cause.via() == v1::VIA_ATTACK ||
          cause.via() == v1::VIA_ENERGY);
}

v1::Outcome OutcomeByHp(int64_t hp_a, int64_t hp_b) {
  if (hp_a == hp_b) return v1::OUTCOME_DRAW;
  return hp_a > hp_b ? v1::OUTCOME_A_WINS : v1::OUTCOME_B_WINS;
}

}  // namespace

absl::Status PlaybackRules::Apply(const v1::Event& event) {
  if (event.time_ms() != state_.time_ms()) skill_user_ = swinger_ = 0;
  if (Require(!ended_, "nothing may follow the end")) Advance(event.time_ms());
  if (status_.ok()) Dispatch(event);
  skill_user_ = event.has_skill() ? event.source() : 0;
  // Between a swing's blows, only a passive for low HP can switch on.
  if (!event.has_damage() && !event.has_dodge() && !event.has_stat_change())
    swinger_ = event.has_attack() ? event.source() : 0;
  return status_;
}

void PlaybackRules::Dispatch(const v1::Event& event) {
  if (event.has_end()) {
    Require(event.source() == 0 && event.target() == 0,
            "the end has no source or target");
    End(event.end());
    return;
  }
  const v1::Side side = SideOf(event.source());
  Require(side != v1::SIDE_UNSPECIFIED, "the source is no unit or banner");
  if (!Require(IsWholeCause(event.cause()), "the cause is incomplete")) return;

  if (event.has_skill()) {
    Skill(event);
  } else if (event.has_summon()) {
    Summon(event);
  } else if (event.has_order()) {
    Order(event);
  } else if (event.has_summon_refused()) {
    RequireEqual("target", event.target(), 0);
    Require(IsLane(event.summon_refused().lane()), "there is no such lane");
    Require(CountOn(side) == kMaxUnitsOfSide, "the side is not full");
  } else if (v1::UnitState* target = Find(event.target())) {
    DispatchToUnit(event, *target);
  } else {
    Require(false, "the target is no unit");
  }
}

void PlaybackRules::DispatchToUnit(const v1::Event& event,
                                   v1::UnitState& target) {
  if (event.has_mimic()) {
    Require(Find(event.source()) != nullptr, "a banner cannot mimic");
  } else if (event.has_stat_change()) {
    ChangeStats(event.stat_change(), target);
  } else if (event.has_revive()) {
    RequireEqual("source", event.source(), target.id());
    Revive(event.revive(), target);
  } else if (event.has_death()) {
    Die(event.source(), target);
  } else if (Require(target.hp() > 0, "the target does not stand")) {
    DispatchToStanding(event, target);
  }
}

void PlaybackRules::DispatchToStanding(const v1::Event& event,
                                       v1::UnitState& target) {
  switch (event.kind_case()) {
    case v1::Event::kAttack:
      Attack(event, target);
      break;
    case v1::Event::kDamage:
      HistoryOf(target).last_hurt_by = event.source();
      if (event.damage().executed()) {
        Execute(event.damage(), target);
      } else {
        Damage(event.damage(), target);
      }
      break;
    case v1::Event::kDodge:
      Dodge(event, target);
      break;
    case v1::Event::kEnergy:
      Energy(event, target);
      break;
    case v1::Event::kAura:
      Aura(event, target);
      break;
    case v1::Event::kHeal:
      Heal(event.heal(), target);
      break;
    case v1::Event::kShield:
      Shield(event.shield(), target);
      break;
    case v1::Event::kShieldEnded:
      EndShield(event.shield_ended(), target);
      break;
    case v1::Event::kShieldsStripped:
      StripShields(event.shields_stripped(), target);
      break;
    case v1::Event::kWard:
      Ward(event, target);
      break;
    case v1::Event::kStatusGained:
      GainStatus(event.status_gained(), target);
      break;
    case v1::Event::kStatusTicked:
      TickStatus(event.status_ticked(), target);
      break;
    case v1::Event::kStatusEnded:
      EndStatus(event.status_ended(), target);
      break;
    case v1::Event::kReposition:
      Move(target, event.reposition().lane(), event.reposition().place());
      break;
    case v1::Event::kFreeze:
      Freeze(event.freeze(), target);
      break;
      // The two callers have dealt with all of these but the last.
    case v1::Event::kEnd:
    case v1::Event::kSkill:
    case v1::Event::kSummon:
    case v1::Event::kOrder:
    case v1::Event::kSummonRefused:
    case v1::Event::kMimic:
    case v1::Event::kStatChange:
    case v1::Event::kRevive:
    case v1::Event::kDeath:
    case v1::Event::KIND_NOT_SET:
      Require(false, "the event is of no known kind");
  }
}

void PlaybackRules::End(const v1::End& end) {
  ended_ = true;
  CheckSettled();
  const int64_t hp_a = TotalHp(v1::SIDE_A);
  const int64_t hp_b = TotalHp(v1::SIDE_B);
  RequireEqual("hp_a", end.hp_a(), hp_a);
  RequireEqual("hp_b", end.hp_b(), hp_b);
  const bool eliminated = hp_a == 0 || hp_b == 0;
  Require(end.end_reason() == (eliminated ? v1::END_REASON_ELIMINATION
                                          : v1::END_REASON_TIME_LIMIT),
          "the reason does not fit the totals");
  Require(end.outcome() == OutcomeByHp(hp_a, hp_b) ||
              (!eliminated && end.outcome() == v1::OUTCOME_DRAW),
          "the outcome does not fit the totals");

  const auto in_time = [&](int32_t until_ms) {
    return until_ms == 0 || until_ms >= state_.time_ms();
  };
  for (const v1::UnitState& unit : state_.units()) {
    Require(in_time(HistoryOf(unit).timed_shield_until_ms),
            "a shield has outlasted its expiry");
    Require(std::ranges::all_of(unit.statuses(), in_time,
                                &v1::CarriedStatus::until_ms),
            "a status has outlasted its expiry");
  }
}

}  // namespace lanesim::replay
