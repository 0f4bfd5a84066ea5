#include "sim/describe/korean_ability.h"

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/format.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/actions.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/modifier_words.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe::in_korean {
namespace {

// Writes the sentences of one ability.
class AbilityWriter {
 public:
  AbilityWriter(const v1::Ability& ability, v1::EntryKind holder,
                const UnitNames& unit_names)
      : ability_(ability),
        context_{holder, ability.on()},
        unit_names_(unit_names) {}

  std::string Write() const {
    std::vector<std::string> conditions;
    for (const v1::Condition& condition : ability_.conditions())
      conditions.push_back(in_korean::Condition(condition, context_));
    return absl::StrCat(
        absl::StrJoin(conditions, "이고 "), conditions.empty() ? "" : "이면, ",
        ability_.has_passive() ? Passive() : Triggered(), ".", Limits());
  }

 private:
  std::string Passive() const {
    const std::string what =
        absl::StrCat(in_korean::Selector(ability_.to(), context_), "에게 ",
                     Modifiers(ability_.passive()));
    if (ability_.aura()) {
      return absl::StrCat(
          context_.IsHeldByBanner()
              ? ""
              : WithParticle(Owner(context_), "이", "가") + " 살아 있는 동안 ",
          what, " 오라를 적용합니다");
    }
    std::string words = what + " 효과를 적용합니다";
    if (ability_.has_while_hp_at_most_pct()) {
      absl::StrAppend(&words, "(그 기물의 체력이 ",
                      ability_.while_hp_at_most_pct(), "% 이하인 동안에만)");
    }
    return words;
  }

  // The clauses come in the order in which the rules test them.
  std::string Triggered() const {
    std::string words = When();
    if (MustSayIfPayable(ability_, context_)) {
      words += ability_.energy_cost() == 0
                   ? " 에너지를 쓰는 기물이면"
                   : " 에너지가 " + Cost() + " 이상이면";
    }
    if (ability_.every_nth() > 1)
      absl::StrAppend(&words, " ", ability_.every_nth(), "번에 한 번씩");
    if (ability_.has_chance_pct() && ability_.chance_pct() < 100)
      absl::StrAppend(&words, " ", ability_.chance_pct(), "% 확률로");
    if (catalog::HasCost(ability_))
      words += ability_.spends_all_energy() ? " 에너지를 모두 소모하여"
                                            : " 그만큼 소모하여";
    return absl::StrCat(words, " ", Effects());
  }

  std::string Cost() const {
    return text::FormatInteger(ability_.energy_cost());
  }

  std::string When() const {
    // A unit's own ability needs no subject.
    const std::string owner = context_.holder == v1::ENTRY_KIND_UNIT
                                  ? ""
                                  : WithParticle(Owner(context_), "이 ", "가 ");
    const std::string owners = owner.empty() ? "" : Owner(context_) + "의 ";
    const std::string ally =
        context_.IsHeldByBanner() ? "아군이 " : "다른 아군이 ";
    switch (ability_.on()) {
      case v1::TRIGGER_START:
        return "전투가 시작될 때";
      case v1::TRIGGER_TIMER:
        return text::FormatKoreanDuration(ability_.every_ms()) +
               (ability_.every_nth() > 1 ? " 주기가 돌아올 때" : "마다");
      case v1::TRIGGER_ATTACK:
        return owner + "공격할 때";
      case v1::TRIGGER_HIT:
        return owner + "공격받을 때";
      case v1::TRIGGER_LOW_HP:
        return absl::StrCat(owners, "체력이 처음으로 ", ability_.hp_pct(),
                            "% 이하가 될 때");
      case v1::TRIGGER_KILL:
        return owner + "적을 처치할 때";
      case v1::TRIGGER_DEATH:
        return owner + "사망할 때";
      case v1::TRIGGER_ALLY_DEATH:
        return "아군이 사망할 때";
      case v1::TRIGGER_ENEMY_DEATH:
        return "적이 사망할 때";
      case v1::TRIGGER_STATUS_APPLIED:
        return absl::StrCat(
            owner, "기물에게 ",
            ability_.status().empty() ? "상태" : StatusNoun(ability_.status()),
            "를 부여할 때");
      case v1::TRIGGER_ALLY_SKILL:
        return ally + "주기 스킬을 사용할 때";
      case v1::TRIGGER_ORDER_GIVEN:
        return "명령이 하달될 때";
      case v1::TRIGGER_ORDER_STEP:
        return "마지막을 제외한 단계마다";
      case v1::TRIGGER_ORDER_DONE:
        return "명령이 완료될 때";
      case v1::TRIGGER_ENERGY:
        return absl::StrCat(owners, "에너지가 ", Cost(), " 모일 때마다");
      case v1::TRIGGER_ALLY_CAST:
        return ally + "스킬을 시전할 때";
      case v1::TRIGGER_ENEMY_CAST:
        return "적이 스킬을 시전할 때";
      default:
        return kNoWords;
    }
  }

  std::string Effects() const {
    std::vector<std::string> sentences;
    for (const auto& step : StepsOf(ability_)) {
      std::string& sentence = sentences.emplace_back(
          step.size() > 1 ? "다음 중 하나를 실행합니다: " : "");
      for (const v1::Effect* effect : step) {
        absl::StrAppend(&sentence, effect == step.front() ? "" : " / ",
                        Action(*effect), Remarks(*effect));
      }
    }
    return absl::StrJoin(sentences, ". 이어서 ");
  }

  // Fills in the placeholders of the action's wording (sim/catalog/actions.cc).
  std::string Action(const v1::Effect& effect) const {
    const catalog::ActionInfo& info = catalog::InfoOf(effect.action());
    if (*info.korean == '\0') return kNoWords;
    const std::string whom = in_korean::Selector(effect.to(), context_);
    const std::string time = text::FormatKoreanDuration(effect.duration_ms());
    const std::string amount = text::FormatInteger(effect.amount());
    const std::string size = Size(effect);
    const auto unit = unit_names_.find(effect.unit());
    v1::Selector other;
    other.set_who(v1::WHO_OTHER);
    return absl::StrReplaceAll(
        info.korean,
        {{"{to}", whom},
         {"{to|을/를}", WithParticle(whom, "을", "를")},
         {"{other}", in_korean::Selector(other, context_)},
         {"{amount}", amount},
         {"{size}", size},
         {"{size_of}", size + (size == amount ? "의" : "만큼의")},
         {"{hp_pct}", absl::StrCat(effect.hp_pct())},
         {"{duration}", time},
         {"{lasting}",
          effect.duration_ms() == 0 ? "" : time + " 동안 유지되는 "},
         {"{status}", effect.status().empty() ? info.korean_any_status
                                              : StatusNoun(effect.status())},
         {"{unit}", unit == unit_names_.end() ? effect.unit() : unit->second},
         {"{with_stars}",
          effect.inherits_stars() ? "소환자와 같은 성급으로 " : ""},
         {"{lane}", ValueWord(effect.lane()) + " 레인"}});
  }

  // Words an effect's size, as in "20" or "(20 + 자신의 공격력의 50%)".
  std::string Size(const v1::Effect& effect) const {
    const bool to_self = effect.to().who() == v1::WHO_SELF;
    const std::string owner = Owner(context_);
    const std::string target = to_self ? owner : "대상";
    std::vector<std::string> terms;
    const auto add = [&](const std::string& stat, int32_t percent) {
      if (percent != 0)
        terms.push_back(
            absl::StrCat(stat, "의 ", text::FormatInteger(percent), "%"));
    };
    add(owner + "의 공격력", effect.attack_pct());
    add(owner + "의 최대 체력", effect.own_max_hp_pct());
    add(target + "의 최대 체력", effect.max_hp_pct());
    add(WithParticle(target, "이", "가") + " 잃은 체력",
        effect.missing_hp_pct());
    if (effect.has_per()) {
      terms.push_back(absl::StrCat(Counted(effect.per()), "당 ",
                                   text::FormatInteger(effect.per().amount())));
    }
    if (effect.amount() != 0 || terms.empty())
      terms.insert(terms.begin(), text::FormatInteger(effect.amount()));
    return terms.size() == 1 ? terms.front()
                             : "(" + absl::StrJoin(terms, " + ") + ")";
  }

  std::string Counted(const v1::Scaling& per) const {
    switch (per.count()) {
      case v1::COUNT_ENEMY_STACKS:
        return "적들에게 쌓인 " + StatusNoun(per.status()) + " 1중첩";
      case v1::COUNT_SWINGS:
        return WithParticle(Owner(context_), "이", "가") +
               " 지금까지 한 공격 1회";
      case v1::COUNT_FALLEN_ALLIES:
        return "쓰러진 아군 1기";
      case v1::COUNT_ENERGY_SPENT:
        return "소모한 에너지 1";
      default:
        return kNoWords;
    }
  }

  // Returns in brackets what an effect's sentence leaves out, if anything.
  static std::string Remarks(const v1::Effect& effect) {
    std::vector<std::string> remarks;
    if (effect.share_pct() != 0)
      remarks.push_back(absl::StrCat("확률 ", effect.share_pct(), "%"));
    if (effect.ignores_defense()) remarks.emplace_back("방어력 무시");
    if (effect.bonus().pct() != 0) {
      remarks.push_back(absl::StrCat(
          Filter("기물", effect.bonus().against()), "에게는 피해 +",
          text::FormatInteger(effect.bonus().pct()), "%"));
    }
    if (effect.times() > 1)
      remarks.push_back(absl::StrCat("총 ", effect.times(), "회"));
    if (effect.once_per_energy() != 0) {
      remarks.push_back("소모한 에너지 " +
                        text::FormatInteger(effect.once_per_energy()) +
                        "당 1회");
    }
    if ((effect.times() > 1 || effect.once_per_energy() != 0) &&
        MayChooseAnother(effect.to().who()))
      remarks.emplace_back("매번 대상을 새로 선택");
    if (effect.repeat_on_kill()) remarks.emplace_back("처치할 때마다 한 번 더");
    return remarks.empty() ? "" : "(" + absl::StrJoin(remarks, ", ") + ")";
  }

  // Returns a sentence for each limit, with a space before it.
  std::string Limits() const {
    std::string words;
    if (ability_.has_max_uses()) {
      words = ability_.max_uses() == 0
                  ? " 발동 횟수가 0회여서 발동하지 않습니다."
                  : " 전투당 최대 " + text::FormatInteger(ability_.max_uses()) +
                        "회 발동합니다.";
    }
    if (ability_.max_copies() != 0) {
      absl::StrAppend(
          &words, " 같은 능력은 ",
          CountsCopiesOnUnit(ability_) ? "한 기물에 " : "한 진영에 ",
          ability_.max_copies(), "개까지만 적용됩니다.");
      if (SummonLosesCopy(ability_, context_))
        words += " 소환된 기물에는 적용되지 않습니다.";
    }
    return words;
  }

  const v1::Ability& ability_;
  const AbilityContext context_;
  const UnitNames& unit_names_;
};

}  // namespace

std::string Ability(const v1::Ability& ability, v1::EntryKind holder,
                    const UnitNames& unit_names) {
  return AbilityWriter(ability, holder, unit_names).Write();
}

}  // namespace lanesim::describe::in_korean
