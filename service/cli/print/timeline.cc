#include "service/cli/print/timeline.h"

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "service/cli/print/battle_tables.h"
#include "service/cli/print/text_table.h"
#include "sim/catalog/terms.h"
#include "sim/describe/orders.h"
#include "sim/describe/summary.h"

namespace lanesim::cli {
namespace {

using catalog::SideLetter;

std::string UntilText(int32_t time_ms) {
  return time_ms == 0 ? "" : " until " + Seconds(time_ms);
}

std::string WardText(const v1::Ward& ward) {
  if (ward.blocked()) {
    return absl::StrCat("blocks a debuff with a ward, and has ", ward.wards(),
                        " left");
  }
  return absl::StrCat("now has ", ward.wards(),
                      ward.wards() == 1 ? " ward" : " wards");
}

std::string FreezeText(const v1::Freeze& freeze) {
  const char* what = freeze.stops_time() ? "is stopped in time" : "is frozen";
  if (freeze.skills_only()) what = "has its skills held";
  return absl::StrCat(what, " for ", Seconds(freeze.duration_ms()));
}

std::string MoveText(const v1::Reposition& to) {
  // A pull and a move are one kind of event, told apart by where they end.
  const bool pulled = to.place() == 0 && to.lane() == v1::LANE_FRONT;
  return absl::StrCat(
      pulled ? "is pulled to the head of the " : "moves to the end of the ",
      catalog::LaneName(to.lane()), " lane");
}

std::string StackedText(const v1::CarriedStatus& status) {
  if (status.stacks() == 1) return status.status();
  return absl::StrCat(status.status(), " x", status.stacks());
}

// Tells the events in order. An attack, an ability or an expiry opens a line
// with its time, and what comes of it is indented below.
class TimelineWriter {
 public:
  TimelineWriter(const v1::BattleState& start, const OwnerSummaries& owners)
      : owners_(owners), max_hp_(owners.size()) {
    for (const v1::UnitState& unit : start.units()) {
      max_hp_[unit.id()] = unit.stats().max_hp();
    }
  }

  void Tell(const v1::Event& event) {
    // It would follow every swing of a unit that is unhurt.
    if (event.cause().via() == v1::VIA_LIFESTEAL &&
        event.heal().gained() == 0) {
      return;
    }
    // Likewise for a unit that strips whatever it hits.
    if (event.has_shields_stripped() &&
        event.shields_stripped().amount() == 0) {
      return;
    }
    if (event.has_summon()) {
      max_hp_[event.target()] = event.summon().stats().max_hp();
    } else if (event.has_stat_change()) {
      max_hp_[event.target()] = event.stat_change().after().max_hp();
    }
    if (CompletesLine(event)) {
      text_ += ": " + (event.has_heal() ? HealText(event) : DamageText(event));
    } else if (Opens(event)) {
      absl::StrAppendFormat(&text_, "\n%10s  %s", Seconds(event.time_ms()),
                            Sentence(event));
    } else {
      absl::StrAppendFormat(&text_, "\n%14s%s", "", Sentence(event));
    }
    previous_ = &event;
  }

  std::string text() const { return text_ + "\n"; }

 private:
  // Whether `event` is what the swing or the tick before it did to its target.
  bool CompletesLine(const v1::Event& event) const {
    return previous_ != nullptr && previous_->target() == event.target() &&
           ((previous_->has_attack() && event.has_damage()) ||
            (previous_->has_status_ticked() &&
             (event.has_damage() || event.has_heal())));
  }

  bool Opens(const v1::Event& event) const {
    if (previous_ == nullptr || previous_->time_ms() != event.time_ms()) {
      return true;
    }
    if (event.has_skill()) {
      return event.skill().on() == v1::TRIGGER_START ||
             event.skill().on() == v1::TRIGGER_TIMER;
    }
    if (event.has_status_ended()) return !event.status_ended().dispelled();
    return event.has_attack() || event.has_status_ticked() ||
           event.has_shield_ended() || event.has_order() || event.has_end();
  }

  std::string Sentence(const v1::Event& event) const {
    const std::string source = Name(event.source());
    const std::string target = Name(event.target());
    switch (event.kind_case()) {
      case v1::Event::kAttack:
        return absl::StrCat(source, " attacks ", target,
                            event.attack().extra() ? " again" : "",
                            event.attack().crit() ? " with a crit" : "");
      case v1::Event::kDamage:
        return absl::StrCat(target, " takes ", DamageText(event));
      case v1::Event::kSkill:
        return source + " uses " + AbilityText(event.cause());
      case v1::Event::kHeal:
        return target + " " + HealText(event);
      case v1::Event::kShield:
        return absl::StrCat(target, " gains a shield of ",
                            FormatInteger(event.shield().amount()),
                            UntilText(event.shield().until_ms()));
      case v1::Event::kShieldEnded:
        return absl::StrCat("The timed shield of ", target, " ends, with ",
                            FormatInteger(event.shield_ended().amount()),
                            " unused");
      case v1::Event::kStatusGained:
        return absl::StrCat(target, " gains ",
                            StackedText(event.status_gained()),
                            UntilText(event.status_gained().until_ms()));
      case v1::Event::kStatusTicked:
        return StackedText(event.status_ticked()) + " ticks on " + target;
      case v1::Event::kStatusEnded:
        return absl::StrCat(event.status_ended().status(),
                            event.status_ended().dispelled()
                                ? " is dispelled from "
                                : " ends on ",
                            target);
      case v1::Event::kStatChange:
        return target + ": " + ChangeText(event);
      case v1::Event::kSummon:
        return absl::StrCat(target, " joins the ",
                            catalog::LaneName(event.summon().lane()), " lane, ",
                            HpText(event, event.summon().hp()));
      case v1::Event::kSummonRefused:
        return "The side has no room for " + event.summon_refused().unit();
      case v1::Event::kReposition:
        return target + " " + MoveText(event.reposition());
      case v1::Event::kFreeze:
        return target + " " + FreezeText(event.freeze());
      case v1::Event::kShieldsStripped:
        return absl::StrCat(target, " is stripped of ",
                            FormatInteger(event.shields_stripped().amount()),
                            " in shields");
      case v1::Event::kWard:
        return target + " " + WardText(event.ward());
      case v1::Event::kOrder:
        return OrderText(event);
      case v1::Event::kMimic:
        return source + " mimics " + target;
      case v1::Event::kRevive:
        return absl::StrCat(target, " revives by ", event.cause().entry(), ", ",
                            HpText(event, event.revive().hp()));
      case v1::Event::kDeath:
        return target + " dies";
      case v1::Event::kEnd:
        return EndText(event.end());
      case v1::Event::KIND_NOT_SET:
        break;
    }
    return "";
  }

  std::string Name(int32_t id) const {
    return absl::StrCat(owners_[id].name, " (", SideLetter(owners_[id].side),
                        ")");
  }

  static std::string AbilityText(const v1::Cause& cause) {
    if (cause.kind() == v1::ENTRY_KIND_UNIT && !cause.ability().empty()) {
      return cause.ability();
    }
    return catalog::CauseText(cause);
  }

  std::string OrderText(const v1::Event& event) const {
    const v1::OrderNews& news = event.order();
    return absl::StrCat(SideLetter(owners_[event.source()].side), "'s order ",
                        event.cause().entry(), " (",
                        catalog::LaneName(news.lane()), ") is ",
                        describe::VerdictText(news), "; ",
                        FormatInteger(news.supply()), " supply left");
  }

  std::string HpText(const v1::Event& event, int32_t hp) const {
    return "HP " + FormatInteger(hp) + "/" +
           FormatInteger(max_hp_[event.target()]);
  }

  std::string DamageText(const v1::Event& event) const {
    const v1::Damage& damage = event.damage();
    std::vector<std::string> notes;
    if (event.cause().via() == v1::VIA_THORNS) {
      notes.push_back("thorns of " + Name(event.source()));
    }
    if (damage.stopped() != 0) {
      notes.push_back(FormatInteger(damage.raw()) + " before defense");
    }
    if (damage.capped() != 0) {
      notes.push_back("capped from " +
                      FormatInteger(damage.raw() - damage.stopped()));
    }
    if (damage.absorbed() != 0) {
      notes.push_back(FormatInteger(damage.absorbed()) + " into shields");
    }
    return absl::StrCat(
        FormatInteger(damage.raw() - damage.stopped() - damage.capped()),
        " damage", notes.empty() ? "" : " (" + absl::StrJoin(notes, ", ") + ")",
        ", ", HpText(event, damage.hp()));
  }

  std::string HealText(const v1::Event& event) const {
    return absl::StrCat(
        "heals ", FormatInteger(event.heal().gained()),
        event.cause().via() == v1::VIA_LIFESTEAL ? " by lifesteal" : "", ", ",
        HpText(event, event.heal().hp()));
  }

  std::string ChangeText(const v1::Event& event) const {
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
    if (before.max_hp() != after.max_hp()) {
      changes.push_back(HpText(event, event.stat_change().hp()));
    }
    // Any other cause is in the line above.
    if (event.cause().via() == v1::VIA_PASSIVE) {
      changes.push_back("by " + catalog::CauseText(event.cause()));
    }
    return absl::StrJoin(changes, ", ");
  }

  const OwnerSummaries& owners_;
  std::vector<int32_t> max_hp_;
  const v1::Event* previous_ = nullptr;
  std::string text_;
};

}  // namespace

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

std::string TimelineText(const v1::Replay& replay) {
  const OwnerSummaries owners = describe::Summarize(replay);
  TimelineWriter writer(replay.initial_state(), owners);
  for (const v1::Event& event : replay.events()) writer.Tell(event);
  return absl::StrCat(StartTable(replay.initial_state(), owners), writer.text(),
                      "\n", UnitTotalsTable(owners), CountersTable(owners),
                      OrdersTable(replay));
}

}  // namespace lanesim::cli
