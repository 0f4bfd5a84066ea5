#include "sim/replay/event_writer.h"

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/replay.pb.h"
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
             v1::Replay& replay)
      : catalog_(catalog),
        causes_(causes),
        battle_(battle),
        participants_(participants),
        replay_(replay) {}

  // Adds at most one event to the replay.
  void Write(int32_t time_ms, const Happening& happening) {
    time_ms_ = time_ms;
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
        Add(histories_[target].last_timed_shield, target)
            .mutable_shield_ended()
            ->set_amount(std::exchange(histories_[target].timed_shield, 0));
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
        Add(histories_[target].last_damage, target).mutable_death();
        break;
    }
  }

 private:
  // The owner that did something, and the catalog entry behind it.
  struct Actor {
    engine::OwnerId source = 0;
    v1::Cause cause;
  };
  // What later events need to know about a unit.
  struct UnitHistory {
    engine::Stats stats;
    int32_t lasting_shield = 0;
    int32_t timed_shield = 0;
    Actor last_damage;
    Actor last_timed_shield;
  };

  v1::Event& Add(const Actor& actor, engine::OwnerId target) {
    v1::Event& event = *replay_.add_events();
    event.set_time_ms(time_ms_);
    event.set_source(participants_.IdOf(actor.source));
    // The engine names a banner where there is no target.
    if (!engine::IsBanner(target)) event.set_target(participants_.IdOf(target));
    *event.mutable_cause() = actor.cause;
    return event;
  }

  // Adds an event that the swing, ability or tick under way has caused.
  v1::Event& Add(const Happening& happening) {
    return Add(acting_, happening.target);
  }

  void Begin() {
    *replay_.mutable_initial_state() = participants_.State(0);
    for (const engine::OwnerId owner : participants_.units())
      histories_[owner].stats = battle_.owner_state(owner).stats;
  }

  void Swing(const Happening& happening) {
    acting_ = {happening.source, participants_.CauseOfAttack(happening.source)};
    v1::Attack& attack = *Add(happening).mutable_attack();
    attack.set_power(static_cast<int32_t>(happening.amount));
    attack.set_crit(happening.crit);
    attack.set_extra(std::exchange(extra_swing_, false));
  }

  void Skill(const Happening& happening) {
    const AbilityRef& ref = causes_.Of(*happening.ability);
    acting_ = {happening.source, ref.ToCause(v1::VIA_ABILITY)};
    Add(happening).mutable_skill()->set_on(ref.ability->on());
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
    v1::Damage& damage =
        *Add(history.last_damage, happening.target).mutable_damage();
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

  void Heal(const Happening& happening) {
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

  void Shield(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    UnitHistory& history = histories_[happening.target];
    history.lasting_shield = state.lasting_shield;
    history.timed_shield = state.timed_shield;
    v1::Shield& shield = *Add(happening).mutable_shield();
    shield.set_amount(static_cast<int32_t>(happening.amount));
    shield.set_lasting_shield(state.lasting_shield);
    shield.set_timed_shield(state.timed_shield);
    if (happening.kind == Did::kTimedShield) {
      shield.set_until_ms(state.timed_shield_until_ms);
      history.last_timed_shield = acting_;
    }
  }

  void Status(const Happening& happening) {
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

  void StatChange(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    engine::Stats& known = histories_[happening.target].stats;
    if (state.dead || state.stats == known) return;
    const Actor actor =
        happening.passive == nullptr
            ? modifying_
            : Actor{happening.source,
                    causes_.Of(*happening.passive).ToCause(v1::VIA_PASSIVE)};
    v1::StatChange& change =
        *Add(actor, happening.target).mutable_stat_change();
    *change.mutable_before() = ToProto(std::exchange(known, state.stats));
    *change.mutable_after() = ToProto(state.stats);
    change.set_hp(state.hp);
  }

  void Summon(const Happening& happening) {
    const engine::Summon& summon = catalog_.content().summons[happening.summon];
    if (happening.kind == Did::kSummonRefused) {
      v1::SummonRefused& refused = *Add(happening).mutable_summon_refused();
      refused.set_unit(catalog_.proto().units(summon.unit).id());
      refused.set_lane(catalog::ToProto(summon.lane));
      return;
    }
    participants_.AddSummon(happening.target, happening.source, summon);
    histories_[happening.target].stats =
        battle_.owner_state(happening.target).stats;
    *Add(happening).mutable_summon() = participants_.StateOf(happening.target);
  }

  void Freeze(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    v1::Freeze& freeze = *Add(happening).mutable_freeze();
    freeze.set_duration_ms(static_cast<int32_t>(happening.amount));
    freeze.set_stops_time(happening.kind == Did::kStopTime);
    freeze.set_skills_only(happening.kind == Did::kDelaySkills);
    freeze.set_attacks_held_until_ms(state.attack_hold_ms);
    freeze.set_skills_held_until_ms(state.skill_hold_ms);
  }

  void Pull(const Happening& happening) {
    const engine::OwnerState state = battle_.owner_state(happening.target);
    v1::Reposition& reposition = *Add(happening).mutable_reposition();
    reposition.set_lane(catalog::ToProto(state.lane));
    reposition.set_place(state.place);
  }

  void Mimic(const Happening& happening) {
    modifying_ = acting_;
    const engine::BaseStats base = battle_.owner_state(happening.source).base;
    v1::Mimic& mimic = *Add(happening).mutable_mimic();
    mimic.set_base_hp(base.hp);
    mimic.set_base_attack(base.attack);
    mimic.set_base_interval_ms(base.interval_ms);
  }

  void StripShields(const Happening& happening) {
    UnitHistory& history = histories_[happening.target];
    Add(happening).mutable_shields_stripped()->set_amount(
        std::exchange(history.lasting_shield, 0) +
        std::exchange(history.timed_shield, 0));
  }

  void Ward(const Happening& happening) {
    v1::Ward& ward = *Add(happening).mutable_ward();
    ward.set_wards(battle_.owner_state(happening.target).wards);
    ward.set_blocked(happening.kind == Did::kBlocked);
  }

  void Order(const Happening& happening) {
    const engine::OrderNews& from = *happening.news;
    acting_ = {happening.source, {}};
    acting_.cause.set_via(v1::VIA_ORDER);
    acting_.cause.set_kind(v1::ENTRY_KIND_ORDER);
    acting_.cause.set_entry(catalog_.proto().orders(from.order).id());
    v1::OrderNews& news = *Add(happening).mutable_order();
    news.set_index(from.number);
    news.set_lane(catalog::ToProto(from.lane));
    news.set_verdict(VerdictToProto(from.verdict));
    news.set_reason(ReasonToProto(from.reason));
    news.set_supply(from.supply_left);
  }

  const catalog::Catalog& catalog_;
  const CauseIndex& causes_;
  const engine::Battle& battle_;
  Participants& participants_;
  v1::Replay& replay_;

  int32_t time_ms_ = 0;
  // This swing, ability or tick is under way.
  Actor acting_;
  // A change of stats would come from this status or mimicry.
  Actor modifying_;
  bool extra_swing_ = false;
  bool dispelling_ = false;
  std::array<UnitHistory, engine::kOwnerCount> histories_;
};

EventWriter::EventWriter(const catalog::Catalog& catalog,
                         const CauseIndex& causes, const engine::Battle& battle,
                         Participants& participants, v1::Replay& replay,
                         int kept_events)
    : translator_(std::make_unique<Translator>(catalog, causes, battle,
                                               participants, replay)),
      replay_(replay),
      kept_events_(kept_events) {}

EventWriter::~EventWriter() = default;

void EventWriter::Record(int32_t time_ms, const Happening& happening) {
  if (happening.kind == Did::kEvent || passed_limit_.has_value()) return;
  const int before = replay_.events_size();
  translator_->Write(time_ms, happening);
  // The size is checked as the replay grows, because every event repeats ids,
  // and those may be long.
  if (replay_.events_size() > before) {
    ++events_;
    const auto size =
        static_cast<uint32_t>(replay_.events(before).ByteSizeLong());
    bytes_ += size;
    if (before >= kept_events_) {
      // An encoded event takes a tag, a length and its own bytes.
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

}  // namespace lanesim::replay
