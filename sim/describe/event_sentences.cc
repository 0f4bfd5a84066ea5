#include "sim/describe/event_sentences.h"

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/text/format.h"
#include "sim/catalog/terms.h"
#include "sim/describe/event_facts.h"
#include "sim/describe/korean_sentences.h"
#include "sim/describe/orders.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

using text::FormatInteger;

std::string UntilText(int32_t time_ms) {
  return time_ms == 0 ? "" : " until " + text::FormatDuration(time_ms, 3);
}

std::string StackedStatusText(const v1::CarriedStatus& status) {
  if (status.stacks() == 1) return "{status}";
  return absl::StrCat("{status} x", status.stacks());
}

std::string WardEventText(const v1::Ward& ward) {
  if (ward.blocked()) {
    return absl::StrCat("blocks a debuff with a ward, and has ", ward.wards(),
                        " left");
  }
  return absl::StrCat("now has ", ward.wards(),
                      ward.wards() == 1 ? " ward" : " wards");
}

// Returns the words that say how a unit gained energy by itself.
const char* EnergyReasonText(v1::EnergyReason reason) {
  if (reason == v1::ENERGY_REASON_TIME) return " over time";
  if (reason == v1::ENERGY_REASON_ATTACK) return " by attacking";
  return reason == v1::ENERGY_REASON_HIT ? " by being hit" : "";
}

UnitCaps CapsOf(const v1::UnitState& unit) {
  return {unit.stats().max_hp(), unit.pool().max_energy()};
}

std::string FreezeEventText(const v1::Freeze& freeze) {
  const char* what = freeze.stops_time() ? "is stopped in time" : "is frozen";
  if (freeze.skills_only()) what = "has its skills held";
  return absl::StrCat(what, " for ",
                      text::FormatDuration(freeze.duration_ms(), 3));
}

std::string RepositionText(const v1::Reposition& to) {
  return absl::StrCat(
      IsPull(to) ? "is pulled to the head of the " : "moves to the end of the ",
      catalog::ValueName(to.lane()), " lane");
}

// Returns the string field `name` of the message that `event` holds in its
// oneof, or "" if that message has no such field.
std::string PayloadString(const v1::Event& event, const std::string& name) {
  const auto* kind =
      v1::Event::descriptor()->FindFieldByNumber(event.kind_case());
  if (kind == nullptr) return "";
  const google::protobuf::Message& payload =
      v1::Event::GetReflection()->GetMessage(event, kind);
  const auto* field = payload.GetDescriptor()->FindFieldByName(name);
  if (field == nullptr ||
      field->type() != google::protobuf::FieldDescriptor::TYPE_STRING) {
    return "";
  }
  return payload.GetReflection()->GetString(payload, field);
}

}  // namespace

EventSentences::EventSentences(const v1::BattleState& start,
                               SentenceStyle style)
    : style_(style) {
  for (const v1::UnitState& unit : start.units())
    caps_by_id_[unit.id()] = CapsOf(unit);
}

std::string EventSentences::Next(const v1::Event& event) {
  if (event.has_summon()) {
    caps_by_id_[event.target()] = CapsOf(event.summon());
  } else if (event.has_stat_change()) {
    caps_by_id_[event.target()].hp = event.stat_change().after().max_hp();
  }
  if (style_ == SentenceStyle::kKorean)
    return KoreanSentence(event, CapsOfTarget(event));
  return Sentence(event);
}

std::string EventSentences::Sentence(const v1::Event& event) const {
  const v1::Via via = event.cause().via();
  switch (event.kind_case()) {
    case v1::Event::kAttack:
      return absl::StrCat("{source} attacks {target}",
                          event.attack().extra() ? " again" : "",
                          event.attack().crit() ? " with a crit" : "",
                          event.attack().taunted() ? ", drawn by taunt" : "");
    case v1::Event::kDamage:
      return (event.damage().executed() ? "{target} is " : "{target} takes ") +
             DamageText(event) + CauseNote(event);
    case v1::Event::kSkill:
      return "{source} uses {ability}";
    case v1::Event::kHeal:
      return "{target} " + HealText(event);
    case v1::Event::kShield:
      return "{target} gains a shield of " +
             FormatInteger(event.shield().amount()) +
             UntilText(event.shield().until_ms());
    case v1::Event::kShieldEnded:
      return "The timed shield of {target} ends, with " +
             FormatInteger(event.shield_ended().amount()) + " unused";
    case v1::Event::kStatusGained:
      return "{target} gains " + StackedStatusText(event.status_gained()) +
             UntilText(event.status_gained().until_ms());
    case v1::Event::kStatusTicked:
      return StackedStatusText(event.status_ticked()) + " ticks on {target}";
    case v1::Event::kStatusEnded:
      return event.status_ended().dispelled()
                 ? "{status} is dispelled from {target}" + CauseNote(event)
                 : "{status} ends on {target}";
    case v1::Event::kStatChange:
      // A passive has no event of its own, and an aura's may lie further back.
      // So even a timeline must name them here.
      return "{target}: " + StatChangeText(event) +
             (via == v1::VIA_PASSIVE || via == v1::VIA_AURA ? ", by {cause}"
                                                            : CauseNote(event));
    case v1::Event::kSummon:
      return "{target} joins the " + catalog::ValueName(event.summon().lane()) +
             " lane, " + HpText(event, event.summon().hp()) +
             IfStandalone(", summoned by {source}");
    case v1::Event::kSummonRefused:
      return "The side has no room for {unit}" +
             IfStandalone(", summoned by {source}");
    case v1::Event::kReposition:
      return "{target} " + RepositionText(event.reposition()) +
             IfStandalone(" (by {source})");
    case v1::Event::kFreeze:
      return "{target} " + FreezeEventText(event.freeze()) +
             IfStandalone(" by {source}");
    case v1::Event::kShieldsStripped:
      return "{target} is stripped of " +
             FormatInteger(event.shields_stripped().amount()) + " in shields" +
             CauseNote(event);
    case v1::Event::kWard:
      return "{target} " + WardEventText(event.ward()) + CauseNote(event);
    case v1::Event::kOrder:
      return "{side}'s order {entry} (" +
             catalog::ValueName(event.order().lane()) + ") is " +
             VerdictText(event.order()) + "; " +
             FormatInteger(event.order().supply()) + " supply left";
    case v1::Event::kMimic:
      return "{source} mimics {target}";
    case v1::Event::kRevive:
      return "{target} revives by {entry}, " +
             HpText(event, event.revive().hp());
    case v1::Event::kDeath:
      return "{target} dies" + IfStandalone(", killed by {source}");
    case v1::Event::kEnd:
      return EndText(event.end());
    case v1::Event::kEnergy:
      return "{target} " + EnergyText(event) + CauseNote(event);
    case v1::Event::kDodge:
      return "{target} dodges " + FormatInteger(event.dodge().raw()) +
             " damage" + IfStandalone(" from {source}") + CauseNote(event);
    case v1::Event::kAura:
      return absl::StrCat("{target} ", event.aura().ended() ? "loses" : "gains",
                          " {ability}, an aura of {source}");
    case v1::Event::KIND_NOT_SET:
      break;
  }
  return "";
}

std::string EventSentences::IfStandalone(const char* words) const {
  return style_ == SentenceStyle::kStandalone ? words : "";
}

std::string EventSentences::CauseNote(const v1::Event& event) const {
  return CauseIsObvious(event) ? "" : IfStandalone(" ({ability})");
}

UnitCaps EventSentences::CapsOfTarget(const v1::Event& event) const {
  const auto caps = caps_by_id_.find(event.target());
  return caps == caps_by_id_.end() ? UnitCaps() : caps->second;
}

std::string EventSentences::HpText(const v1::Event& event, int32_t hp) const {
  return "HP " + FormatInteger(hp) + "/" +
         FormatInteger(CapsOfTarget(event).hp);
}

std::string EventSentences::ResultText(const v1::Event& event) const {
  if (event.has_damage()) return DamageText(event);
  if (event.has_dodge())
    return FormatInteger(event.dodge().raw()) + " damage dodged";
  if (event.has_energy()) return EnergyText(event);
  return event.has_heal() ? HealText(event) : StatChangeText(event);
}

std::string EventSentences::EnergyText(const v1::Event& event) const {
  const v1::Energy& energy = event.energy();
  const std::string pool =
      absl::StrCat(", now ", FormatInteger(energy.energy()), "/",
                   FormatInteger(CapsOfTarget(event).energy));
  switch (energy.reason()) {
    case v1::ENERGY_REASON_PAID:
      return absl::StrCat("pays ", FormatInteger(energy.spent()), " energy",
                          pool);
    case v1::ENERGY_REASON_FREE_CAST_USED:
      return absl::StrCat("pays with a free cast worth ",
                          FormatInteger(energy.spent()), " energy, and has ",
                          text::FormatCount(energy.free_casts(), "free cast"),
                          " left");
    case v1::ENERGY_REASON_FREE_CASTS_GAINED:
      return absl::StrCat(
          "now has ", energy.free_casts(),
          energy.free_casts() == 1 ? " free cast" : " free casts");
    default:
      return absl::StrCat(energy.change() < 0 ? "loses " : "gains ",
                          FormatInteger(std::abs(int64_t{energy.change()})),
                          " energy", EnergyReasonText(energy.reason()), pool);
  }
}

std::string EventSentences::HealText(const v1::Event& event) const {
  return absl::StrCat(
      "heals ", FormatInteger(event.heal().gained()),
      event.cause().via() == v1::VIA_LIFESTEAL ? " by lifesteal" : "", ", ",
      HpText(event, event.heal().hp()), CauseNote(event));
}

std::string EventSentences::DamageText(const v1::Event& event) const {
  const v1::Damage& damage = event.damage();
  if (damage.executed())
    return "executed, and loses its last " + FormatInteger(damage.lost()) +
           " HP";
  const int64_t after_defense = damage.raw() - damage.stopped();
  std::vector<std::string> notes;
  if (event.cause().via() == v1::VIA_THORNS)
    notes.emplace_back("thorns of {source}");
  if (damage.stopped() != 0)
    notes.push_back(FormatInteger(damage.raw()) + " before defense");
  if (damage.capped() != 0)
    notes.push_back("capped from " + FormatInteger(after_defense));
  if (damage.absorbed() != 0)
    notes.push_back(FormatInteger(damage.absorbed()) + " into shields");
  return absl::StrCat(
      FormatInteger(after_defense - damage.capped()), " damage",
      notes.empty() ? "" : " (" + absl::StrJoin(notes, ", ") + ")", ", ",
      HpText(event, damage.hp()));
}

std::string EventSentences::StatChangeText(const v1::Event& event) const {
  const v1::Stats& before = event.stat_change().before();
  const v1::Stats& after = event.stat_change().after();
  std::vector<std::string> changes;
  const auto add = [&](const char* name, int32_t from, int32_t to) {
    if (from == to) return;
    changes.push_back(absl::StrCat(name, " ", FormatInteger(from), " -> ",
                                   FormatInteger(to)));
  };
  add("max HP", before.max_hp(), after.max_hp());
  add("attack", before.attack(), after.attack());
  add("interval", before.interval_ms(), after.interval_ms());
  add("defense", before.defense(), after.defense());
  if (before.max_hp() != after.max_hp())
    changes.push_back(HpText(event, event.stat_change().hp()));
  return absl::StrJoin(changes, ", ");
}

std::string FillNames(const std::string& sentence, const v1::Event& event,
                      const std::vector<OwnerSummary>& owners) {
  const auto name = [&owners](int32_t id) {
    return absl::StrCat(owners[id].name, " (", SideLetter(owners[id].side),
                        ")");
  };
  const v1::Cause& cause = event.cause();
  const std::string cause_text = CauseText(cause);
  const bool own_ability =
      cause.kind() == v1::ENTRY_KIND_UNIT && !cause.ability().empty();
  // The replacement takes one pass, so a name that looks like a placeholder is
  // printed as it is.
  return absl::StrReplaceAll(
      sentence, {{"{source}", name(event.source())},
                 {"{target}", name(event.target())},
                 {"{side}", SideLetter(owners[event.source()].side)},
                 {"{entry}", cause.entry()},
                 {"{cause}", cause_text},
                 {"{ability}", own_ability ? cause.ability() : cause_text},
                 {"{status}", PayloadString(event, "status")},
                 {"{unit}", PayloadString(event, "unit")}});
}

std::string EndText(const v1::End& end) {
  const bool a_won = end.outcome() == v1::OUTCOME_A_WINS;
  const bool draw = end.outcome() == v1::OUTCOME_DRAW;
  const char* const winner = a_won ? "A wins" : "B wins";
  if (end.end_reason() == v1::END_REASON_TIME_LIMIT) {
    return absl::StrCat(draw ? "Draw" : winner, " at the time limit: A has ",
                        FormatInteger(end.hp_a()), " HP left, and B ",
                        FormatInteger(end.hp_b()));
  }
  if (draw) return "Draw: both sides are eliminated";
  return absl::StrCat(winner, " by elimination, with ",
                      FormatInteger(a_won ? end.hp_a() : end.hp_b()),
                      " HP left");
}

}  // namespace lanesim::describe
