#include "sim/describe/korean_sentences.h"

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"
#include "sim/describe/event_facts.h"

namespace lanesim::describe {
namespace korean {
namespace {

using text::FormatInteger;
using text::FormatKoreanDuration;

const char* LaneName(v1::Lane lane) {
  if (lane == v1::LANE_FRONT) return "전방";
  return lane == v1::LANE_MID ? "중앙" : "후방";
}

// Puts the notes that are not empty in brackets, if there are any.
std::string Notes(std::vector<std::string> notes) {
  std::erase(notes, "");
  return notes.empty() ? "" : " (" + absl::StrJoin(notes, ", ") + ")";
}

std::string CauseNote(const v1::Event& event) {
  return CauseIsObvious(event) ? "" : "{ability}";
}

std::string UntilNote(int32_t time_ms) {
  return time_ms == 0 ? "" : FormatKoreanDuration(time_ms) + "까지";
}

std::string StacksNote(const v1::CarriedStatus& status) {
  return status.stacks() == 1 ? "" : absl::StrCat(status.stacks(), "중첩");
}

std::string HpText(int32_t hp, int32_t max_hp) {
  return "HP " + FormatInteger(hp) + "/" + FormatInteger(max_hp);
}

std::string AttackSentence(const v1::Attack& attack) {
  return absl::StrCat("{source|이/가} {target|을/를} ",
                      attack.extra() ? "추가 공격" : "공격",
                      Notes({attack.crit() ? "치명타" : "",
                             attack.taunted() ? "도발에 이끌림" : ""}));
}

std::string DamageSentence(const v1::Event& event, int32_t max_hp) {
  const v1::Damage& damage = event.damage();
  if (damage.executed()) {
    return "{source|이/가} {target|을/를} 처형" +
           Notes({CauseNote(event), "잃은 HP " + FormatInteger(damage.lost())});
  }
  const int64_t after_defense = damage.raw() - damage.stopped();
  std::vector<std::string> notes = {CauseNote(event)};
  if (event.cause().via() == v1::VIA_THORNS)
    notes.emplace_back("{source}의 반사");
  if (damage.stopped() != 0)
    notes.push_back("방어력 적용 전 " + FormatInteger(damage.raw()));
  if (damage.capped() != 0)
    notes.push_back("상한 적용 전 " + FormatInteger(after_defense));
  if (damage.absorbed() != 0)
    notes.push_back("보호막 흡수 " + FormatInteger(damage.absorbed()));
  return absl::StrCat(
      "{target|이/가} ", FormatInteger(after_defense - damage.capped()),
      "의 피해를 입음", Notes(notes), ", ", HpText(damage.hp(), max_hp));
}

std::string HealSentence(const v1::Event& event, int32_t max_hp) {
  return absl::StrCat("{target|이/가} ",
                      event.cause().via() == v1::VIA_LIFESTEAL ? "흡혈로 " : "",
                      FormatInteger(event.heal().gained()), " 회복",
                      Notes({CauseNote(event)}), ", ",
                      HpText(event.heal().hp(), max_hp));
}

std::string StatChangeSentence(const v1::Event& event) {
  const v1::Stats& before = event.stat_change().before();
  const v1::Stats& after = event.stat_change().after();
  std::vector<std::string> changes;
  const auto add = [&](const char* name, const std::string& from,
                       const std::string& to) {
    if (from != to) changes.push_back(absl::StrCat(name, " ", from, " → ", to));
  };
  add("최대 HP", FormatInteger(before.max_hp()), FormatInteger(after.max_hp()));
  add("공격력", FormatInteger(before.attack()), FormatInteger(after.attack()));
  add("공격 간격", FormatKoreanDuration(before.interval_ms()),
      FormatKoreanDuration(after.interval_ms()));
  add("방어력", absl::StrCat(before.defense(), "%"),
      absl::StrCat(after.defense(), "%"));
  if (before.max_hp() != after.max_hp())
    changes.push_back(HpText(event.stat_change().hp(), after.max_hp()));
  return "{target}의 " + absl::StrJoin(changes, ", ") +
         Notes({CauseNote(event)});
}

std::string RepositionSentence(const v1::Reposition& to) {
  return absl::StrCat("{source|이/가} {target|을/를} ", LaneName(to.lane()),
                      IsPull(to) ? " 맨 앞으로 끌어옴" : " 맨 뒤로 옮김");
}

std::string FreezeSentence(const v1::Freeze& freeze) {
  const std::string span = FormatKoreanDuration(freeze.duration_ms()) + "간";
  if (freeze.skills_only())
    return "{source|이/가} {target}의 스킬을 " + span + " 봉인";
  if (freeze.stops_time())
    return "{source|이/가} {target}의 시간을 " + span + " 멈춤";
  return "{source|이/가} {target|을/를} " + span + " 빙결시킴";
}

std::string WardSentence(const v1::Event& event) {
  const bool blocked = event.ward().blocked();
  return absl::StrCat(
      "{target|이/가} ", blocked ? "결계로 디버프를 막음" : "결계를 얻음",
      Notes({CauseNote(event)}), blocked ? ", 남은 결계 " : ", 현재 결계 ",
      event.ward().wards(), "개");
}

// Returns the words that say how a unit gained energy by itself.
const char* EnergyReasonClause(v1::EnergyReason reason) {
  if (reason == v1::ENERGY_REASON_TIME) return "시간이 지나 ";
  if (reason == v1::ENERGY_REASON_ATTACK) return "공격으로 ";
  return reason == v1::ENERGY_REASON_HIT ? "피격으로 " : "";
}

std::string EnergySentence(const v1::Event& event, int32_t max_energy) {
  const v1::Energy& energy = event.energy();
  const std::string pool =
      absl::StrCat(", 현재 ", FormatInteger(energy.energy()), "/",
                   FormatInteger(max_energy));
  switch (energy.reason()) {
    case v1::ENERGY_REASON_PAID:
      return absl::StrCat("{target|이/가} 에너지 ",
                          FormatInteger(energy.spent()), " 소모", pool);
    case v1::ENERGY_REASON_FREE_CAST_USED:
      return absl::StrCat(
          "{target|이/가} 에너지 ", FormatInteger(energy.spent()),
          " 대신 무료 시전을 사용, 남은 무료 시전 ", energy.free_casts(), "회");
    case v1::ENERGY_REASON_FREE_CASTS_GAINED:
      return absl::StrCat("{target|이/가} 무료 시전을 얻음",
                          Notes({CauseNote(event)}), ", 현재 ",
                          energy.free_casts(), "회");
    default:
      return absl::StrCat("{target|이/가} ",
                          EnergyReasonClause(energy.reason()), "에너지 ",
                          FormatInteger(std::abs(int64_t{energy.change()})),
                          energy.change() < 0 ? " 상실" : " 획득",
                          Notes({CauseNote(event)}), pool);
  }
}

// Returns a clause that leads up to the verdict.
const char* OrderReasonClause(v1::OrderReason reason) {
  switch (reason) {
    case v1::ORDER_REASON_TIME_CAME:
      return "예정된 시각이 되어 ";
    case v1::ORDER_REASON_CONDITION_MET:
      return "조건이 충족되어 ";
    case v1::ORDER_REASON_TOO_EARLY:
      return "아직 내릴 수 없는 시각이라 ";
    case v1::ORDER_REASON_REPEATED:
      return "같은 레인에 내린 지 얼마 되지 않아 ";
    case v1::ORDER_REASON_NOBODY:
      return "필요한 기물이 없어 ";
    case v1::ORDER_REASON_NO_SUPPLY:
      return "보급이 부족해 ";
    default:
      return "";
  }
}

std::string OrderVerdictText(const v1::OrderNews& news) {
  const std::string reason = OrderReasonClause(news.reason());
  switch (news.verdict()) {
    case v1::ORDER_VERDICT_GIVEN:
      return reason + "하달됨";
    case v1::ORDER_VERDICT_REFUSED:
      return reason + "거부됨";
    case v1::ORDER_VERDICT_CANCELLED:
      return reason + "취소됨";
    case v1::ORDER_VERDICT_KEPT_UP:
      return "유지됨";
    default:
      return "완료됨";
  }
}

std::string EndSentence(const v1::End& end) {
  const bool a_won = end.outcome() == v1::OUTCOME_A_WINS;
  const bool draw = end.outcome() == v1::OUTCOME_DRAW;
  const char* const winner = a_won ? "A 승리" : "B 승리";
  if (end.end_reason() == v1::END_REASON_TIME_LIMIT) {
    return absl::StrCat("시간 초과로 ", draw ? "무승부" : winner,
                        ", 남은 HP는 A ", FormatInteger(end.hp_a()), " 대 B ",
                        FormatInteger(end.hp_b()));
  }
  if (draw) return "양쪽 모두 전멸해 무승부";
  return absl::StrCat("상대를 섬멸해 ", winner, ", 남은 HP ",
                      FormatInteger(a_won ? end.hp_a() : end.hp_b()));
}

std::string EventSentence(const v1::Event& event, const UnitCaps& target) {
  const int32_t max_hp = target.hp;
  switch (event.kind_case()) {
    case v1::Event::kAttack:
      return AttackSentence(event.attack());
    case v1::Event::kDamage:
      return DamageSentence(event, max_hp);
    case v1::Event::kSkill:
      return "{source|이/가} {ability|을/를} 발동";
    case v1::Event::kHeal:
      return HealSentence(event, max_hp);
    case v1::Event::kShield:
      return "{target|이/가} 보호막 " + FormatInteger(event.shield().amount()) +
             " 획득" + Notes({UntilNote(event.shield().until_ms())});
    case v1::Event::kShieldEnded:
      return "{target}의 보호막이 " +
             FormatInteger(event.shield_ended().amount()) + " 남은 채 만료됨";
    case v1::Event::kStatusGained:
      return "{target}에게 {status} 적용" +
             Notes({StacksNote(event.status_gained()),
                    UntilNote(event.status_gained().until_ms())});
    case v1::Event::kStatusTicked:
      return "{target}의 {status} 효과 발동" +
             Notes({StacksNote(event.status_ticked())});
    case v1::Event::kStatusEnded:
      return event.status_ended().dispelled()
                 ? "{target}의 {status} 효과 해제" + Notes({CauseNote(event)})
                 : "{target}의 {status} 효과 종료";
    case v1::Event::kStatChange:
      return StatChangeSentence(event);
    case v1::Event::kSummon:
      return absl::StrCat("{source|이/가} {target|을/를} ",
                          LaneName(event.summon().lane()), "에 소환, ",
                          HpText(event.summon().hp(), max_hp));
    case v1::Event::kSummonRefused:
      return "{source|이/가} 자리가 없어 {unit|을/를} 소환하지 못함";
    case v1::Event::kReposition:
      return RepositionSentence(event.reposition());
    case v1::Event::kFreeze:
      return FreezeSentence(event.freeze());
    case v1::Event::kShieldsStripped:
      return "{target}의 보호막 " +
             FormatInteger(event.shields_stripped().amount()) + " 제거" +
             Notes({CauseNote(event)});
    case v1::Event::kWard:
      return WardSentence(event);
    case v1::Event::kOrder:
      return absl::StrCat("{side}의 ", LaneName(event.order().lane()),
                          " {entry} 명령이 ", OrderVerdictText(event.order()),
                          ", 남은 보급 ",
                          FormatInteger(event.order().supply()));
    case v1::Event::kMimic:
      return "{source|이/가} {target|을/를} 모방";
    case v1::Event::kRevive:
      return "{target|이/가} {entry} 효과로 부활, " +
             HpText(event.revive().hp(), max_hp);
    case v1::Event::kDeath:
      return "{target|이/가} {source}에게 처치됨";
    case v1::Event::kEnd:
      return EndSentence(event.end());
    case v1::Event::kEnergy:
      return EnergySentence(event, target.energy);
    case v1::Event::kDodge:
      return "{target|이/가} {source}의 공격을 회피" +
             Notes({CauseNote(event),
                    "피한 피해 " + FormatInteger(event.dodge().raw())});
    case v1::Event::kAura:
      return event.aura().ended()
                 ? "{target|이/가} {source}의 {ability} 오라를 잃음"
                 : "{target|이/가} {source}의 {ability} 오라를 받음";
    case v1::Event::KIND_NOT_SET:
      break;
  }
  return "";
}

}  // namespace
}  // namespace korean

std::string KoreanSentence(const v1::Event& event, const UnitCaps& target) {
  return korean::EventSentence(event, target);
}

}  // namespace lanesim::describe
