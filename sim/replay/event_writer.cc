#include "sim/replay/event_writer.h"

#include <cstdint>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/engine/modifiers.h"
#include "sim/replay/format.h"

namespace lanesim::replay {

using engine::Happening;
using engine::TraitModifiers;
using Did = Happening::Kind;

void EventWriter::Record(int32_t time_ms, const Happening& happening) {
  if (happening.kind == Did::kEvent || passed_limit_.has_value()) return;
  time_ms_ = time_ms;
  const int before = replay_.events_size();
  Write(happening);
  // Every event repeats some ids, so long ones must not wait for the end.
  if (replay_.events_size() > before) {
    ++events_;
    const auto size =
        static_cast<uint32_t>(replay_.events(before).ByteSizeLong());
    bytes_ += size;
    if (before >= kept_events_) {
      // Its tag, its length and itself.
      dropped_bytes_ +=
          1 + google::protobuf::io::CodedOutputStream::VarintSize32(size) +
          size;
      replay_.mutable_events()->RemoveLast();
    }
  }
  // A passive that switches without changing a stat takes time, but no room.
  constexpr int64_t kMaxHappenings = int64_t{5} * kMaxEvents;
  if (events_ >= kMaxEvents) {
    passed_limit_ = {kMaxEvents, "events"};
  } else if (bytes_ > kMaxBytes) {
    passed_limit_ = {kMaxBytes, "bytes"};
  } else if (++happenings_ > kMaxHappenings) {
    passed_limit_ = {kMaxHappenings, "changes to units"};
  }
}

void EventWriter::Write(const Happening& happening) {
  const engine::OwnerId target = happening.target;
  switch (happening.kind) {
    case Did::kBegin:
      Begin();
      break;
    case Did::kEvent:
      break;
    case Did::kResume:
      acting_ = {happening.source,
                 causes_.Of(*happening.ability).ToCause(v1::VIA_ABILITY)};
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
      Add(memory_[target].last_timed_shield, target)
          .mutable_shield_ended()
          ->set_amount(std::exchange(memory_[target].timed_shield, 0));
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
      Add({target,
           participants_.CauseOfTrait(target, &TraitModifiers::revive_pct,
                                      v1::VIA_REVIVE, happening.amount)},
          target)
          .mutable_revive()
          ->set_hp(static_cast<int32_t>(happening.amount));
      break;
    case Did::kDeath:
      Add(memory_[target].last_damage, target).mutable_death();
      break;
  }
}

v1::Event& EventWriter::Add(const Agent& agent, engine::OwnerId target) {
  v1::Event& event = *replay_.add_events();
  event.set_time_ms(time_ms_);
  event.set_source(participants_.IdOf(agent.source));
  // The engine names a banner where there is no target.
  if (!engine::IsBanner(target)) event.set_target(participants_.IdOf(target));
  *event.mutable_cause() = agent.cause;
  return event;
}

v1::Event& EventWriter::Add(const Happening& happening) {
  return Add(acting_, happening.target);
}

void EventWriter::Begin() {
  *replay_.mutable_initial_state() = participants_.State(0);
  for (const engine::OwnerId owner : participants_.units())
    memory_[owner].stats = battle_.owner_state(owner).stats;
}

void EventWriter::Swing(const Happening& happening) {
  acting_ = {happening.source, participants_.CauseOfAttack(happening.source)};
  v1::Attack& attack = *Add(happening).mutable_attack();
  attack.set_power(static_cast<int32_t>(happening.amount));
  attack.set_crit(happening.crit);
  attack.set_extra(std::exchange(extra_swing_, false));
}

void EventWriter::Skill(const Happening& happening) {
  const AbilityRef& ref = causes_.Of(*happening.ability);
  acting_ = {happening.source, ref.ToCause(v1::VIA_ABILITY)};
  Add(happening).mutable_skill()->set_on(ref.ability->on());
}

void EventWriter::Damage(const Happening& happening) {
  const bool thorns = happening.source != acting_.source;
  if (thorns && happening.amount == 0) return;
  Memory& memory = memory_[happening.target];
  memory.last_damage =
      thorns ? Agent{happening.source,
                     participants_.CauseOfTrait(happening.source,
                                                &TraitModifiers::thorns_pct,
                                                v1::VIA_THORNS)}
             : acting_;

  const engine::OwnerState state = battle_.owner_state(happening.target);
  const int64_t absorbed =
      int64_t{std::exchange(memory.lasting_shield, state.lasting_shield) -
              state.lasting_shield} +
      (std::exchange(memory.timed_shield, state.timed_shield) -
       state.timed_shield);
  v1::Damage& damage =
      *Add(memory.last_damage, happening.target).mutable_damage();
  damage.set_raw(happening.amount);
  damage.set_stopped(happening.amount - happening.past_defense);
  damage.set_absorbed(absorbed);
  damage.set_lost(static_cast<int32_t>(happening.change));
  const int64_t past_cap = engine::Capped(
      happening.past_defense, state.trait_totals, state.stats.max_hp);
  damage.set_capped(happening.past_defense - past_cap);
  damage.set_excess(past_cap - absorbed - happening.change);
  damage.set_hp(state.hp);
  damage.set_lasting_shield(state.lasting_shield);
  damage.set_timed_shield(state.timed_shield);
}

void EventWriter::Heal(const Happening& happening) {
  const bool lifesteal = acting_.cause.via() == v1::VIA_ATTACK;
  if (lifesteal && happening.amount == 0) return;
  v1::Event& event = Add(happening);
  if (lifesteal) {
    *event.mutable_cause() = participants_.CauseOfTrait(
        happening.source, &TraitModifiers::lifesteal_pct, v1::VIA_LIFESTEAL,
        happening.change);
  }
  v1::Heal& heal = *event.mutable_heal();
  heal.set_amount(happening.amount);
  heal.set_gained(static_cast<int32_t>(happening.change));
  heal.set_hp(battle_.owner_state(happening.target).hp);
}

void EventWriter::Shield(const Happening& happening) {
  const engine::OwnerState state = battle_.owner_state(happening.target);
  Memory& memory = memory_[happening.target];
  memory.lasting_shield = state.lasting_shield;
  memory.timed_shield = state.timed_shield;
  v1::Shield& shield = *Add(happening).mutable_shield();
  shield.set_amount(static_cast<int32_t>(happening.amount));
  shield.set_lasting_shield(state.lasting_shield);
  shield.set_timed_shield(state.timed_shield);
  if (happening.kind == Did::kTimedShield) {
    shield.set_until_ms(state.timed_shield_until_ms);
    memory.last_timed_shield = acting_;
  }
}

void EventWriter::Status(const Happening& happening) {
  const engine::OwnerId target = happening.target;
  modifying_ = {happening.source,
                participants_.CauseOfStatus(happening.status)};
  if (happening.kind == Did::kStatusGained) {
    *Add(happening).mutable_status_gained() =
        participants_.StatusOn(target, happening.status);
  } else if (happening.kind == Did::kTick) {
    acting_ = modifying_;
    *Add(happening).mutable_status_ticked() =
        participants_.StatusOn(target, happening.status);
  } else if (!battle_.owner_state(target).dead) {
    const bool dispelled = std::exchange(dispelling_, false);
    v1::StatusEnded& ended =
        *Add(dispelled ? acting_ : modifying_, target).mutable_status_ended();
    ended.set_status(modifying_.cause.entry());
    ended.set_dispelled(dispelled);
  }
}

void EventWriter::StatChange(const Happening& happening) {
  const engine::OwnerState state = battle_.owner_state(happening.target);
  engine::Stats& known = memory_[happening.target].stats;
  if (state.dead || state.stats == known) return;
  const Agent agent =
      happening.passive == nullptr
          ? modifying_
          : Agent{happening.source,
                  causes_.Of(*happening.passive).ToCause(v1::VIA_PASSIVE)};
  v1::StatChange& change = *Add(agent, happening.target).mutable_stat_change();
  *change.mutable_before() = ToProto(std::exchange(known, state.stats));
  *change.mutable_after() = ToProto(state.stats);
  change.set_hp(state.hp);
}

void EventWriter::Summon(const Happening& happening) {
  const engine::Summon& summon = catalog_.content().summons[happening.summon];
  if (happening.kind == Did::kSummonRefused) {
    v1::SummonRefused& refused = *Add(happening).mutable_summon_refused();
    refused.set_unit(catalog_.proto().units(summon.unit).id());
    refused.set_lane(ToProto(summon.lane));
    return;
  }
  participants_.AddSummon(happening.target, happening.source, summon);
  memory_[happening.target].stats = battle_.owner_state(happening.target).stats;
  *Add(happening).mutable_summon() = participants_.StateOf(happening.target);
}

void EventWriter::Freeze(const Happening& happening) {
  const engine::OwnerState state = battle_.owner_state(happening.target);
  v1::Freeze& freeze = *Add(happening).mutable_freeze();
  freeze.set_duration_ms(static_cast<int32_t>(happening.amount));
  freeze.set_stops_time(happening.kind == Did::kStopTime);
  freeze.set_skills_only(happening.kind == Did::kDelaySkills);
  freeze.set_attacks_held_until_ms(state.attack_hold_ms);
  freeze.set_skills_held_until_ms(state.skill_hold_ms);
}

void EventWriter::Pull(const Happening& happening) {
  const engine::OwnerState state = battle_.owner_state(happening.target);
  v1::Reposition& reposition = *Add(happening).mutable_reposition();
  reposition.set_lane(ToProto(state.lane));
  reposition.set_place(state.place);
}

void EventWriter::Mimic(const Happening& happening) {
  modifying_ = acting_;
  const engine::BaseStats base = battle_.owner_state(happening.source).base;
  v1::Mimic& mimic = *Add(happening).mutable_mimic();
  mimic.set_base_hp(base.hp);
  mimic.set_base_attack(base.attack);
  mimic.set_base_interval_ms(base.interval_ms);
}

void EventWriter::StripShields(const Happening& happening) {
  Memory& memory = memory_[happening.target];
  Add(happening).mutable_shields_stripped()->set_amount(
      std::exchange(memory.lasting_shield, 0) +
      std::exchange(memory.timed_shield, 0));
}

void EventWriter::Ward(const Happening& happening) {
  v1::Ward& ward = *Add(happening).mutable_ward();
  ward.set_wards(battle_.owner_state(happening.target).wards);
  ward.set_blocked(happening.kind == Did::kBlocked);
}

void EventWriter::Order(const Happening& happening) {
  const engine::OrderNews& from = *happening.news;
  acting_ = {happening.source, {}};
  acting_.cause.set_via(v1::VIA_ORDER);
  acting_.cause.set_kind(v1::ENTRY_KIND_ORDER);
  acting_.cause.set_entry(catalog_.proto().orders(from.order).id());
  v1::OrderNews& news = *Add(happening).mutable_order();
  news.set_index(from.number);
  news.set_lane(ToProto(from.lane));
  // The engine's enums list the schema's values in order, less UNSPECIFIED.
  static_assert(static_cast<int>(engine::OrderNews::Verdict::kDone) + 1 ==
                    v1::OrderVerdict_MAX &&
                static_cast<int>(engine::OrderNews::Reason::kNoSupply) + 1 ==
                    v1::OrderReason_MAX);
  news.set_verdict(
      static_cast<v1::OrderVerdict>(static_cast<int>(from.verdict) + 1));
  news.set_reason(
      static_cast<v1::OrderReason>(static_cast<int>(from.reason) + 1));
  news.set_supply(from.supply_left);
}

}  // namespace lanesim::replay
