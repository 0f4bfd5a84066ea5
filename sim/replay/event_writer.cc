#include "sim/replay/event_writer.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "lanesim/v1/replay.pb.h"
#include "sim/base/wire/writer.h"
#include "sim/catalog/enums.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

using engine::Happening;
using engine::TraitModifiers;
using Did = Happening::Kind;

constexpr v1::OrderVerdict VerdictToProto(engine::OrderNews::Verdict value) {
  switch (value) {
    case engine::OrderNews::Verdict::kGiven:
      return v1::ORDER_VERDICT_GIVEN;
    case engine::OrderNews::Verdict::kRefused:
      return v1::ORDER_VERDICT_REFUSED;
    case engine::OrderNews::Verdict::kKeptUp:
      return v1::ORDER_VERDICT_KEPT_UP;
    case engine::OrderNews::Verdict::kCancelled:
      return v1::ORDER_VERDICT_CANCELLED;
    case engine::OrderNews::Verdict::kDone:
      return v1::ORDER_VERDICT_DONE;
  }
  __builtin_unreachable();
}

constexpr v1::OrderReason ReasonToProto(engine::OrderNews::Reason value) {
  switch (value) {
    case engine::OrderNews::Reason::kTimeCame:
      return v1::ORDER_REASON_TIME_CAME;
    case engine::OrderNews::Reason::kConditionMet:
      return v1::ORDER_REASON_CONDITION_MET;
    case engine::OrderNews::Reason::kTooEarly:
      return v1::ORDER_REASON_TOO_EARLY;
    case engine::OrderNews::Reason::kRepeated:
      return v1::ORDER_REASON_REPEATED;
    case engine::OrderNews::Reason::kNobody:
      return v1::ORDER_REASON_NOBODY;
    case engine::OrderNews::Reason::kNoSupply:
      return v1::ORDER_REASON_NO_SUPPLY;
  }
  __builtin_unreachable();
}

}  // namespace

// Writes the event for each kind of happening. The engine does not say what
// caused one, so this class keeps track of the act that is under way.
class EventWriter::Translator {
 public:
  Translator(const catalog::Catalog& catalog, const CauseIndex& causes,
             const engine::Battle& battle, Participants& participants,
             wire::Writer& out)
      : catalog_(catalog),
        causes_(causes),
        battle_(battle),
        participants_(participants),
        out_(out) {}

  // Adds at most one event to the replay.
  void Write(int32_t time_ms, const Happening& happening) {
    time_ms_ = time_ms;
    switch (happening.kind) {
      case Did::kBegin:
        Begin();
        break;
      case Did::kEvent:
        break;
      case Did::kTaunted:
        taunted_ = true;
        break;
      case Did::kDodge:
        Dodge(happening);
        break;
      case Did::kExecute:
        executing_ = true;
        break;
      case Did::kEnergyOverTime:
        OwnEnergy(happening, v1::ENERGY_REASON_TIME);
        break;
      case Did::kEnergyFromAttack:
        OwnEnergy(happening, v1::ENERGY_REASON_ATTACK);
        break;
      case Did::kEnergyFromHit:
        OwnEnergy(happening, v1::ENERGY_REASON_HIT);
        break;
      case Did::kEnergyFromEffect:
        Energy(acting_, happening, v1::ENERGY_REASON_EFFECT);
        break;
      case Did::kEnergyPaid:
        Energy(acting_, happening, v1::ENERGY_REASON_PAID);
        break;
      case Did::kFreeCastUsed:
        Energy(acting_, happening, v1::ENERGY_REASON_FREE_CAST_USED);
        break;
      case Did::kFreeCastsGained:
        Energy(acting_, happening, v1::ENERGY_REASON_FREE_CASTS_GAINED);
        break;
      case Did::kAuraBegan:
      case Did::kAuraEnded:
        Aura(happening);
        break;
      case Did::kResume:
        acting_ = UserOfAbility(happening);
        break;
      case Did::kDispel:
        dispelling_ = true;
        break;
      case Did::kShieldsStripped:
        StripShields(happening);
        break;
      case Did::kWardsGained:
      case Did::kBlocked:
        Ward(happening);
        break;
      case Did::kOrder:
        Order(happening);
        break;
      case Did::kExtraAttack:
        extra_swing_ = true;
        break;
      case Did::kSwing:
        Swing(happening);
        break;
      case Did::kAbility:
        Skill(happening);
        break;
      case Did::kDamage:
        Damage(happening);
        break;
      case Did::kHeal:
        Heal(happening);
        break;
      case Did::kLastingShield:
      case Did::kTimedShield:
        Shield(happening);
        break;
      case Did::kShieldExpiry:
        ExpireShield(happening.target);
        break;
      case Did::kStatusGained:
      case Did::kTick:
      case Did::kStatusEnded:
        Status(happening);
        break;
      case Did::kStats:
        StatChange(happening);
        break;
      case Did::kSummon:
      case Did::kSummonRefused:
        Summon(happening);
        break;
      case Did::kPull:
        Pull(happening);
        break;
      case Did::kFreeze:
      case Did::kStopTime:
      case Did::kDelaySkills:
        Freeze(happening);
        break;
      case Did::kMimic:
        Mimic(happening);
        break;
      case Did::kRevive:
        Revive(happening);
        break;
      case Did::kDeath:
        Add(histories_[happening.target].last_damage, happening.target,
            v1::Event::kDeathFieldNumber, [] {});
        break;
    }
  }

 private:
  // The owner that did something, and the catalog entry behind it.
  struct Actor {
    engine::OwnerId source = 0;
    CauseView cause;
  };
  // What later events need to know about a unit.
  struct UnitHistory {
    engine::Stats stats;
    int32_t lasting_shield = 0;
    int32_t timed_shield = 0;
    Actor last_damage;
    Actor last_timed_shield;
  };

  // Adds an event of the kind that has the field number `kind`. `write` writes
  // the fields of that kind's message.
  void Add(const Actor& actor, engine::OwnerId target, int kind, auto write) {
    out_.Message(v1::Replay::kEventsFieldNumber, [&] {
      WriteCommonFields(actor, target);
      out_.Message(kind, write);
    });
  }

  // Adds an event that the swing, ability or tick under way has caused.
  void Add(const Happening& happening, int kind, auto write) {
    Add(acting_, happening.target, kind, write);
  }

  void WriteCommonFields(const Actor& actor, engine::OwnerId target) {
    out_.Number(v1::Event::kTimeMsFieldNumber, time_ms_);
    out_.Number(v1::Event::kSourceFieldNumber,
                participants_.IdOf(actor.source));
    // The engine names a banner where there is no target.
    if (!engine::IsBanner(target))
      out_.Number(v1::Event::kTargetFieldNumber, participants_.IdOf(target));
    out_.Message(v1::Event::kCauseFieldNumber, [&] {
      out_.Number(v1::Cause::kViaFieldNumber, actor.cause.via);
      out_.Number(v1::Cause::kKindFieldNumber, actor.cause.kind);
      out_.Text(v1::Cause::kEntryFieldNumber, actor.cause.entry);
      out_.Text(v1::Cause::kAbilityFieldNumber, actor.cause.ability);
    });
  }

  Actor UserOfAbility(const Happening& happening) const {
    return {happening.source,
            CauseView::Of(causes_.Of(*happening.ability), v1::VIA_ABILITY)};
  }

  Actor GiverOfPassive(const Happening& happening) const {
    const engine::Passive& passive = *happening.passive;
    return {happening.source,
            CauseView::Of(causes_.Of(passive),
                          passive.aura ? v1::VIA_AURA : v1::VIA_PASSIVE)};
  }

  void Begin() {
    out_.Message(v1::Replay::kInitialStateFieldNumber,
                 [&] { participants_.WriteState(0, out_); });
    for (const engine::OwnerId owner : participants_.units())
      histories_[owner].stats = battle_.owner_state(owner).stats;
  }

  void Swing(const Happening& happening) {
    acting_ = {happening.source,
               participants_.CauseOfUnit(happening.source, v1::VIA_ATTACK)};
    Add(happening, v1::Event::kAttackFieldNumber, [&] {
      out_.Number(v1::Attack::kPowerFieldNumber,
                  static_cast<int32_t>(happening.amount));
      out_.Flag(v1::Attack::kCritFieldNumber, happening.crit);
      out_.Flag(v1::Attack::kExtraFieldNumber,
                std::exchange(extra_swing_, false));
      out_.Flag(v1::Attack::kTauntedFieldNumber,
                std::exchange(taunted_, false));
    });
  }

  void Dodge(const Happening& happening) {
    const CauseView cause = participants_.CauseOfTrait(
        happening.target, &engine::TacticalModifiers::dodge_pct, v1::VIA_DODGE);
    Add({happening.source, cause}, happening.target,
        v1::Event::kDodgeFieldNumber,
        [&] { out_.Number(v1::Dodge::kRawFieldNumber, happening.amount); });
  }

  void Skill(const Happening& happening) {
    acting_ = UserOfAbility(happening);
    Add(happening, v1::Event::kSkillFieldNumber, [&] {
      out_.Number(v1::Skill::kOnFieldNumber,
                  causes_.Of(*happening.ability).ability->on());
    });
  }

  void Damage(const Happening& happening) {
    const bool thorns = happening.source != acting_.source;
    if (thorns && happening.amount == 0) return;
    UnitHistory& history = histories_[happening.target];
    history.last_damage =
        thorns ? Actor{happening.source,
                       participants_.CauseOfTrait(happening.source,
                                                  &TraitModifiers::thorns_pct,
                                                  v1::VIA_THORNS)}
               : acting_;

    const engine::OwnerState state = battle_.owner_state(happening.target);
    const int64_t absorbed =
        int64_t{std::exchange(history.lasting_shield, state.lasting_shield) -
                state.lasting_shield} +
        (std::exchange(history.timed_shield, state.timed_shield) -
         state.timed_shield);
    const bool executed = std::exchange(executing_, false);
    const int64_t past_cap =
        executed ? happening.past_defense
                 : engine::Capped(happening.past_defense, state.trait_totals,
                                  state.stats.max_hp);
    const auto write = [&] {
      using Proto = v1::Damage;
      out_.Number(Proto::kRawFieldNumber, happening.amount);
      out_.Number(Proto::kStoppedFieldNumber,
                  happening.amount - happening.past_defense);
      out_.Number(Proto::kAbsorbedFieldNumber, absorbed);
      out_.Number(Proto::kLostFieldNumber, happening.change);
      out_.Number(Proto::kExcessFieldNumber,
                  past_cap - absorbed - happening.change);
      out_.Number(Proto::kHpFieldNumber, state.hp);
      out_.Number(Proto::kLastingShieldFieldNumber, state.lasting_shield);
      out_.Number(Proto::kTimedShieldFieldNumber, state.timed_shield);
      out_.Number(Proto::kCappedFieldNumber, happening.past_defense - past_cap);
      out_.Flag(Proto::kExecutedFieldNumber, executed);
    };
    Add(history.last_damage, happening.target, v1::Event::kDamageFieldNumber,
        write);
  }

  void Heal(const Happening& happening) {
    const bool lifesteal = acting_.cause.via == v1::VIA_ATTACK;
    if (lifesteal && happening.amount == 0) return;
    Actor actor = acting_;
    if (lifesteal) {
      actor.cause = participants_.CauseOfTrait(
          happening.source, &TraitModifiers::lifesteal_pct, v1::VIA_LIFESTEAL,
          happening.change);
    }
    Add(actor, happening.target, v1::Event::kHealFieldNumber, [&] {
      out_.Number(v1::Heal::kAmountFieldNumber, happening.amount);
      out_.Number(v1::Heal::kGainedFieldNumber, happening.change);
      out_.Number(v1::Heal::kHpFieldNumber,
                  battle_.owner_state(happening.target).hp);
    });
  }

  void Shield(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    const bool timed = happening.kind == Did::kTimedShield;
    UnitHistory& history = histories_[happening.target];
    history.lasting_shield = state.lasting_shield;
    history.timed_shield = state.timed_shield;
    if (timed) history.last_timed_shield = acting_;
    Add(happening, v1::Event::kShieldFieldNumber, [&] {
      using Proto = v1::Shield;
      out_.Number(Proto::kAmountFieldNumber,
                  static_cast<int32_t>(happening.amount));
      if (timed)
        out_.Number(Proto::kUntilMsFieldNumber, state.timed_shield_until_ms);
      out_.Number(Proto::kLastingShieldFieldNumber, state.lasting_shield);
      out_.Number(Proto::kTimedShieldFieldNumber, state.timed_shield);
    });
  }

  void ExpireShield(engine::OwnerId target) {
    UnitHistory& history = histories_[target];
    Add(history.last_timed_shield, target, v1::Event::kShieldEndedFieldNumber,
        [&] {
          out_.Number(v1::ShieldEnded::kAmountFieldNumber,
                      std::exchange(history.timed_shield, 0));
        });
  }

  void Status(const Happening& happening) {
    const engine::OwnerId target = happening.target;
    modifying_ = {happening.source,
                  participants_.CauseOfStatus(happening.status)};
    const auto write_status = [&] {
      participants_.WriteStatusOn(target, happening.status, out_);
    };
    if (happening.kind == Did::kStatusGained) {
      Add(happening, v1::Event::kStatusGainedFieldNumber, write_status);
    } else if (happening.kind == Did::kTick) {
      acting_ = modifying_;
      Add(happening, v1::Event::kStatusTickedFieldNumber, write_status);
    } else if (!battle_.owner_state(target).dead) {
      EndStatus(target, std::exchange(dispelling_, false));
    }
  }

  void EndStatus(engine::OwnerId target, bool dispelled) {
    Add(dispelled ? acting_ : modifying_, target,
        v1::Event::kStatusEndedFieldNumber, [&] {
          using Proto = v1::StatusEnded;
          out_.Text(Proto::kStatusFieldNumber, modifying_.cause.entry);
          out_.Flag(Proto::kDispelledFieldNumber, dispelled);
        });
  }

  void StatChange(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    engine::Stats& known = histories_[happening.target].stats;
    if (state.dead || state.stats == known) return;
    const Actor actor =
        happening.passive == nullptr ? modifying_ : GiverOfPassive(happening);
    Add(actor, happening.target, v1::Event::kStatChangeFieldNumber, [&] {
      WriteStats(v1::StatChange::kBeforeFieldNumber, known, out_);
      WriteStats(v1::StatChange::kAfterFieldNumber, state.stats, out_);
      out_.Number(v1::StatChange::kHpFieldNumber, state.hp);
    });
    known = state.stats;
  }

  void Summon(const Happening& happening) {
    const engine::Summon& summon = catalog_.content().summons[happening.summon];
    if (happening.kind == Did::kSummonRefused) {
      Add(happening, v1::Event::kSummonRefusedFieldNumber, [&] {
        out_.Text(v1::SummonRefused::kUnitFieldNumber,
                  catalog_.proto().units(summon.unit).id());
        out_.Number(v1::SummonRefused::kLaneFieldNumber,
                    catalog::ToProto(summon.lane));
      });
      return;
    }
    participants_.AddSummon(happening.target, happening.source, summon);
    histories_[happening.target].stats =
        battle_.owner_state(happening.target).stats;
    Add(happening, v1::Event::kSummonFieldNumber,
        [&] { participants_.WriteUnit(happening.target, out_); });
  }

  void Freeze(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    Add(happening, v1::Event::kFreezeFieldNumber, [&] {
      using Proto = v1::Freeze;
      out_.Number(Proto::kDurationMsFieldNumber,
                  static_cast<int32_t>(happening.amount));
      out_.Flag(Proto::kStopsTimeFieldNumber, happening.kind == Did::kStopTime);
      out_.Number(Proto::kAttacksHeldUntilMsFieldNumber, state.attack_hold_ms);
      out_.Number(Proto::kSkillsHeldUntilMsFieldNumber, state.skill_hold_ms);
      out_.Flag(Proto::kSkillsOnlyFieldNumber,
                happening.kind == Did::kDelaySkills);
    });
  }

  void Pull(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    Add(happening, v1::Event::kRepositionFieldNumber, [&] {
      out_.Number(v1::Reposition::kLaneFieldNumber,
                  catalog::ToProto(state.lane));
      out_.Number(v1::Reposition::kPlaceFieldNumber, state.place);
    });
  }

  void Mimic(const Happening& happening) {
    modifying_ = acting_;
    const engine::BaseStats base = battle_.owner_state(happening.source).base;
    Add(happening, v1::Event::kMimicFieldNumber, [&] {
      out_.Number(v1::Mimic::kBaseHpFieldNumber, base.hp);
      out_.Number(v1::Mimic::kBaseAttackFieldNumber, base.attack);
      out_.Number(v1::Mimic::kBaseIntervalMsFieldNumber, base.interval_ms);
    });
  }

  void Revive(const Happening& happening) {
    const engine::OwnerId unit = happening.target;
    const CauseView cause = participants_.CauseOfTrait(
        unit, &TraitModifiers::revive_pct, v1::VIA_REVIVE, happening.amount);
    Add({unit, cause}, unit, v1::Event::kReviveFieldNumber,
        [&] { out_.Number(v1::Revive::kHpFieldNumber, happening.amount); });
  }

  void StripShields(const Happening& happening) {
    UnitHistory& history = histories_[happening.target];
    Add(happening, v1::Event::kShieldsStrippedFieldNumber, [&] {
      out_.Number(v1::ShieldsStripped::kAmountFieldNumber,
                  std::exchange(history.lasting_shield, 0) +
                      std::exchange(history.timed_shield, 0));
    });
  }

  void Ward(const Happening& happening) {
    Add(happening, v1::Event::kWardFieldNumber, [&] {
      out_.Number(v1::Ward::kWardsFieldNumber,
                  battle_.owner_state(happening.target).wards);
      out_.Flag(v1::Ward::kBlockedFieldNumber, happening.kind == Did::kBlocked);
    });
  }

  void Energy(const Actor& actor, const Happening& happening,
              v1::EnergyReason reason) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    Add(actor, happening.target, v1::Event::kEnergyFieldNumber, [&] {
      using Proto = v1::Energy;
      out_.Number(Proto::kReasonFieldNumber, reason);
      // For free casts, the engine's `change` is their number.
      if (happening.kind != Did::kFreeCastsGained)
        out_.Number(Proto::kChangeFieldNumber, happening.change);
      out_.Number(Proto::kEnergyFieldNumber, state.energy);
      out_.Number(Proto::kFreeCastsFieldNumber, state.free_casts);
      out_.Number(Proto::kSpentFieldNumber, happening.amount);
    });
  }

  // Adds the energy that a unit gains by itself.
  void OwnEnergy(const Happening& happening, v1::EnergyReason reason) {
    const engine::OwnerId unit = happening.target;
    Energy({unit, participants_.CauseOfUnit(unit, v1::VIA_ENERGY)}, happening,
           reason);
  }

  void Aura(const Happening& happening) {
    Add(GiverOfPassive(happening), happening.target,
        v1::Event::kAuraFieldNumber, [&] {
          out_.Flag(v1::Aura::kEndedFieldNumber,
                    happening.kind == Did::kAuraEnded);
        });
  }

  void Order(const Happening& happening) {
    const engine::OrderNews& news = *happening.news;
    acting_ = {happening.source,
               {.via = v1::VIA_ORDER,
                .kind = v1::ENTRY_KIND_ORDER,
                .entry = catalog_.proto().orders(news.order).id()}};
    Add(happening, v1::Event::kOrderFieldNumber, [&] {
      using Proto = v1::OrderNews;
      out_.Number(Proto::kIndexFieldNumber, news.number);
      out_.Number(Proto::kLaneFieldNumber, catalog::ToProto(news.lane));
      out_.Number(Proto::kVerdictFieldNumber, VerdictToProto(news.verdict));
      out_.Number(Proto::kReasonFieldNumber, ReasonToProto(news.reason));
      out_.Number(Proto::kSupplyFieldNumber, news.supply_left);
    });
  }

  const catalog::Catalog& catalog_;
  const CauseIndex& causes_;
  const engine::Battle& battle_;
  Participants& participants_;
  wire::Writer& out_;

  int32_t time_ms_ = 0;
  // This swing, ability or tick is under way.
  Actor acting_;
  // A change of stats would come from this status or mimicry.
  Actor modifying_;
  // The engine announces each of these just before the happening that it
  // describes.
  bool extra_swing_ = false;
  bool taunted_ = false;
  bool executing_ = false;
  bool dispelling_ = false;
  std::array<UnitHistory, engine::kOwnerCount> histories_;
};

EventWriter::EventWriter(const catalog::Catalog& catalog,
                         const CauseIndex& causes, const engine::Battle& battle,
                         Participants& participants, wire::Writer& replay,
                         int kept_events)
    : translator_(std::make_unique<Translator>(catalog, causes, battle,
                                               participants, replay)),
      replay_(replay),
      kept_events_(kept_events) {}

EventWriter::~EventWriter() = default;

void EventWriter::Record(int32_t time_ms, const Happening& happening) {
  if (happening.kind == Did::kEvent || passed_limit_.has_value()) return;
  const size_t before = replay_.size();
  translator_->Write(time_ms, happening);
  if (happening.kind != Did::kBegin && replay_.size() > before &&
      ++events_ > kept_events_) {
    dropped_bytes_ += replay_.size() - before;
    replay_.Truncate(before);
  }
  // A passive that switches without changing a stat takes time, but no room.
  constexpr int64_t kMaxHappenings = int64_t{5} * kMaxEvents;
  if (events_ >= kMaxEvents) {
    passed_limit_ = {kMaxEvents, "events"};
  } else if (bytes() > kMaxBytes) {
    // The size is checked as the replay grows, because every event repeats ids,
    // and those may be long.
    passed_limit_ = {kMaxBytes, "bytes"};
  } else if (++happenings_ > kMaxHappenings) {
    passed_limit_ = {kMaxHappenings, "changes to units"};
  }
}

}  // namespace lanesim::replay
