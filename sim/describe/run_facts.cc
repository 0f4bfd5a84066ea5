#include "sim/describe/run_facts.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

std::string Joined(
    const google::protobuf::RepeatedPtrField<std::string>& words) {
  return words.empty() ? "-" : text::Escape(absl::StrJoin(words, ", "));
}

std::vector<std::string> RunFacts(const v1::Perk& perk) {
  return {absl::StrCat(
              "Perk of tier ", perk.tier(), ", tagged ", Joined(perk.tags()),
              perk.origin() == v1::ORIGIN_DESIGN ? ", from the game's design."
                                                 : "."),
          absl::StrCat("Each level past the first adds ", perk.growth_pct(),
                       "% to its numbers.")};
}

std::vector<std::string> RunFacts(const v1::Monster& monster) {
  return {
      Sentence(EnumWord(*v1::MonsterTier_descriptor(), monster.tier()) +
               (monster.boss() ? " boss" : " monster")),
      absl::StrCat(
          "It fields ", Joined(monster.front()), " / ", Joined(monster.mid()),
          " / ", Joined(monster.back()),
          monster.artifacts().empty() ? "" : " @" + Joined(monster.artifacts()),
          ", at ", text::FormatInteger(monster.strength_pct()),
          "% of their HP and attack on day 1.")};
}

std::vector<std::string> RunFacts(const v1::Stage& stage) {
  return {absl::StrCat("Stage of chapter ", stage.chapter(), "."),
          absl::StrCat("It holds ", stage.monster(), " as on day ", stage.day(),
                       ", and its par is ",
                       text::FormatDuration(stage.par_ms()), ".")};
}

std::string GoalWords(const v1::Quest& quest) {
  switch (quest.goal()) {
    case v1::GOAL_COLLECT:
      return "gain " +
             text::FormatCount(quest.count(),
                               absl::AsciiStrToUpper(EnumWord(
                                   *v1::Grade_descriptor(), quest.grade())) +
                                   " unit");
    case v1::GOAL_WIN_PVP:
      return "win " + text::FormatCount(quest.count(), "PvP battle");
    case v1::GOAL_WIN_PVE:
      return "win " + text::FormatCount(quest.count(), "PvE battle");
    case v1::GOAL_REACH_DAY:
      return absl::StrCat("reach day ", quest.count());
    default:
      return "wear " + text::FormatCount(quest.count(), "legendary item");
  }
}

std::vector<std::string> RunFacts(const v1::Quest& quest) {
  std::vector<std::string> pay = {
      text::FormatInteger(quest.gold()) + " gold",
      text::FormatInteger(quest.experience()) + " experience"};
  for (const auto& [rarity, noun] : {std::pair(quest.equipment(), " item"),
                                     {quest.artifact(), " artifact"}}) {
    if (rarity != v1::RARITY_UNSPECIFIED)
      pay.push_back("one " + EnumWord(*v1::Rarity_descriptor(), rarity) + noun);
  }
  return {"Quest: " + GoalWords(quest) + ".", "It pays " + Listed(pay) + "."};
}

std::vector<std::string> RunFacts(const v1::Upgrade& upgrade) {
  const std::string benefit =
      EnumWord(*v1::Benefit_descriptor(), upgrade.benefit());
  return {absl::StrCat("Account upgrade: it improves ",
                       absl::StrReplaceAll(benefit, {{"_pct", ""}, {"_", " "}}),
                       " by ", upgrade.amount(),
                       benefit.ends_with("_pct") ? "%" : "", " for each of ",
                       text::FormatCount(upgrade.max_level(), "level"), "."),
          absl::StrCat("Level n costs n times ",
                       text::FormatInteger(upgrade.price()), " gold.")};
}

}  // namespace

std::vector<std::string> RunFactsOf(const catalog::CatalogEntry& entry) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_PERK:
      return RunFacts(entry.As<v1::Perk>());
    case v1::ENTRY_KIND_MONSTER:
      return RunFacts(entry.As<v1::Monster>());
    case v1::ENTRY_KIND_STAGE:
      return RunFacts(entry.As<v1::Stage>());
    case v1::ENTRY_KIND_QUEST:
      return RunFacts(entry.As<v1::Quest>());
    default:
      return RunFacts(entry.As<v1::Upgrade>());
  }
}

}  // namespace lanesim::describe
