#include "sim/describe/entry_description.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/describe/ability.h"
#include "sim/describe/korean_entries.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/modifier_words.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

using Facts = std::vector<std::string>;

std::string Joined(
    const google::protobuf::RepeatedPtrField<std::string>& words) {
  return words.empty() ? "-" : text::Escape(absl::StrJoin(words, ", "));
}

Facts FactsOf(const v1::Perk& perk) {
  return {absl::StrCat(
              "Perk of tier ", perk.tier(), ", tagged ", Joined(perk.tags()),
              perk.origin() == v1::ORIGIN_DESIGN ? ", from the game's design."
                                                 : "."),
          absl::StrCat("Each level past the first adds ", perk.growth_pct(),
                       "% to its numbers.")};
}

Facts FactsOf(const v1::Monster& monster) {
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

Facts FactsOf(const v1::Stage& stage) {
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

Facts FactsOf(const v1::Quest& quest) {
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

Facts FactsOf(const v1::Upgrade& upgrade) {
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

// Returns a sentence such as "Epic weapon, from the game's design." Empty
// details are left out.
std::string Identity(const std::string& noun, v1::Origin origin,
                     Facts details = {}) {
  details.insert(details.begin(), noun);
  if (origin == v1::ORIGIN_DESIGN)
    details.emplace_back("from the game's design");
  if (origin == v1::ORIGIN_ADDED)
    details.emplace_back("not in the game's design");
  std::erase(details, "");
  return Sentence(absl::StrJoin(details, ", "));
}

std::string Labelled(const char* label, const std::string& value) {
  return value.empty() ? "" : absl::StrCat(label, " ", text::Escape(value));
}

std::string WithRarity(v1::Rarity rarity, const std::string& noun) {
  if (rarity == v1::RARITY_UNSPECIFIED) return noun;
  return EnumWord(*v1::Rarity_descriptor(), rarity) + " " + noun;
}

std::string PoolWords(const v1::EnergyPool& pool) {
  std::vector<std::string> gains;
  for (const auto& [gain, when] : {std::pair(pool.per_second(), " each second"),
                                   {pool.per_attack(), " when it attacks"},
                                   {pool.per_hit(), " when it is hit"}}) {
    if (gain == 0) continue;
    gains.push_back(absl::StrCat(text::FormatInteger(gain),
                                 gains.empty() ? " energy" : "", when));
  }
  if (pool.max() == 0)
    return "If it is given an energy pool, it gains " + Listed(gains) + ".";
  return absl::StrCat(
      "It holds up to ", text::FormatInteger(pool.max()),
      " energy, and starts with ",
      pool.start() == 0 ? "none" : text::FormatInteger(pool.start()),
      ". It gains ", gains.empty() ? "none by itself" : Listed(gains), ".");
}

Facts FactsOf(const v1::Unit& unit) {
  v1::Filter grade;
  grade.set_grade(unit.grade());
  Facts facts = {
      Identity(
          Filter("unit", grade), unit.origin(),
          {Labelled("tagged", Listed({unit.tags().begin(), unit.tags().end()})),
           Labelled("code", unit.code()),
           unit.playable() ? "playable" : "not playable"}),
      absl::StrCat(text::FormatInteger(unit.hp()), " HP and ",
                   text::FormatInteger(unit.attack()),
                   " attack. It attacks every ",
                   text::FormatDuration(unit.interval_ms()), ".")};
  if (unit.energy().ByteSizeLong() != 0)
    facts.push_back(PoolWords(unit.energy()));
  return facts;
}

Facts FactsOf(const v1::Equipment& item) {
  return {Identity(
      WithRarity(item.rarity(), EnumWord(*v1::Slot_descriptor(), item.slot())),
      item.origin())};
}

Facts FactsOf(const v1::Artifact& artifact) {
  Facts facts = {Identity(WithRarity(artifact.rarity(), "artifact"),
                          artifact.origin(),
                          {Labelled("category", artifact.category())})};
  if (artifact.max_copies() != 0)
    facts.push_back(
        Sentence(CopiesCount(artifact.max_copies()) + " in a deck"));
  return facts;
}

Facts FactsOf(const v1::Terrain& terrain) {
  Facts facts = {Identity("terrain for both sides", terrain.origin())};
  if (terrain.extra_time_ms() != 0) {
    facts.push_back("It adds " + text::FormatDuration(terrain.extra_time_ms()) +
                    " to the time limit.");
  }
  return facts;
}

Facts FactsOf(const v1::Order& order, const v1::OrderRules& rules) {
  Facts facts = {Identity("lane order", order.origin()),
                 absl::StrCat("It costs ", text::FormatInteger(order.cost()),
                              " of a side's ",
                              text::FormatInteger(rules.supply()), " supply.")};
  if (rules.opens_at_ms() != 0) {
    facts.back() +=
        " It opens at " + text::FormatDuration(rules.opens_at_ms()) + ".";
  }
  if (rules.repeat_after_ms() != 0) {
    facts.back() += " A lane cannot get it again within " +
                    text::FormatDuration(rules.repeat_after_ms()) + ".";
  }
  if (order.steps() != 0) {
    facts.push_back(absl::StrCat(
        "It takes ", text::FormatCount(order.steps(), "step"), " of ",
        text::FormatDuration(order.every_ms()),
        order.upkeep() == 0
            ? "."
            : ", and each but the last costs " +
                  text::FormatInteger(order.upkeep()) + " supply."));
  }
  if (order.has_needs()) {
    facts.push_back(absl::StrCat(
        order.steps() == 0 ? "It is refused" : "It is refused, or cancelled,",
        " if there is no ",
        Filter(order.needs().who() == v1::WHO_ALLIES ? "ally" : "enemy",
               order.needs().filter()),
        "."));
  }
  return facts;
}

std::string TickWords(const v1::Tick& tick) {
  const std::string every = " every " + text::FormatDuration(tick.every_ms());
  if (tick.heal() != 0)
    return "heals " + text::FormatInteger(tick.heal()) + " HP" + every;
  Facts terms;
  if (tick.damage() != 0 || tick.damage_max_hp_pct() == 0)
    terms.push_back(text::FormatInteger(tick.damage()));
  if (tick.damage_max_hp_pct() != 0)
    terms.push_back(text::FormatInteger(tick.damage_max_hp_pct()) +
                    "% of its max HP as");
  return absl::StrCat("takes ", absl::StrJoin(terms, " plus "), " damage",
                      every);
}

std::string StatusWords(const v1::Status& status) {
  Facts does;
  if (status.modifiers().ByteSizeLong() != 0)
    does.push_back("has " + Modifiers(status.modifiers()));
  if (status.has_tick()) does.push_back(TickWords(status.tick()));
  const bool stacks = status.max_stacks() > 1;
  return absl::StrCat(
      does.empty() ? "It only marks its carrier"
                   : absl::StrCat(stacks ? "For each stack, its" : "Its",
                                  " carrier ", absl::StrJoin(does, ", and ")),
      ". It lasts ",
      status.duration_ms() == 0 ? "for the rest of the battle"
                                : text::FormatDuration(status.duration_ms()),
      stacks
          ? absl::StrCat(" and stacks up to ", status.max_stacks(), " times.")
          : " and does not stack.");
}

Facts FactsOf(const catalog::CatalogEntry& entry, const v1::Catalog& catalog) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      return FactsOf(entry.As<v1::Unit>());
    case v1::ENTRY_KIND_EQUIPMENT:
      return FactsOf(entry.As<v1::Equipment>());
    case v1::ENTRY_KIND_ARTIFACT:
      return FactsOf(entry.As<v1::Artifact>());
    case v1::ENTRY_KIND_SYNERGY:
      return {
          Identity("synergy for every deck", entry.As<v1::Synergy>().origin())};
    case v1::ENTRY_KIND_TERRAIN:
      return FactsOf(entry.As<v1::Terrain>());
    case v1::ENTRY_KIND_STATUS:
      return {"Status.", StatusWords(entry.As<v1::Status>())};
    case v1::ENTRY_KIND_ORDER:
      return FactsOf(entry.As<v1::Order>(), catalog.order_rules());
    case v1::ENTRY_KIND_PERK:
      return FactsOf(entry.As<v1::Perk>());
    case v1::ENTRY_KIND_MONSTER:
      return FactsOf(entry.As<v1::Monster>());
    case v1::ENTRY_KIND_STAGE:
      return FactsOf(entry.As<v1::Stage>());
    case v1::ENTRY_KIND_QUEST:
      return FactsOf(entry.As<v1::Quest>());
    default:
      return FactsOf(entry.As<v1::Upgrade>());
  }
}

std::set<std::string> NamedStatuses(const catalog::CatalogEntry& entry) {
  std::set<std::string> ids;
  for (const v1::Ability* ability : entry.abilities) {
    ids.insert(ability->status());
    for (const v1::Effect& effect : ability->effects()) {
      ids.insert({effect.status(), effect.to().filter().status(),
                  effect.per().status(), effect.bonus().against().status()});
    }
  }
  return ids;
}

}  // namespace

Describer::Describer(const v1::Catalog& catalog, bool korean)
    : catalog_(catalog), korean_(korean) {
  if (!korean) return;
  for (const v1::Unit& unit : catalog.units()) {
    if (!unit.name_ko().empty())
      unit_names_[unit.id()] = text::Escape(unit.name_ko());
  }
}

EntryDescription Describer::Describe(const catalog::CatalogEntry& entry) const {
  EntryDescription description;
  description.facts =
      korean_ ? in_korean::Facts(entry, catalog_) : FactsOf(entry, catalog_);
  for (const v1::Ability* ability : entry.abilities) {
    description.abilities.push_back(
        {ability->id(), Describe(*ability, entry.kind)});
  }
  const std::set<std::string> named = NamedStatuses(entry);
  for (const v1::Status& status : catalog_.statuses()) {
    if (!named.contains(status.id())) continue;
    description.statuses.push_back({status.id(), korean_
                                                     ? in_korean::Status(status)
                                                     : StatusWords(status)});
  }
  return description;
}

std::string Describer::Describe(const v1::Ability& ability,
                                v1::EntryKind holder) const {
  return korean_ ? in_korean::Ability(ability, holder, unit_names_)
                 : Ability(ability, holder);
}

std::string Describer::Title(const catalog::CatalogEntry& entry) const {
  std::string name = korean_ ? entry.name_ko : entry.name;
  if (name.empty()) name = korean_ ? entry.name : entry.name_ko;
  if (korean_ && entry.kind == v1::ENTRY_KIND_STATUS)
    name = in_korean::StatusName(entry.id);
  if (name.empty() || (korean_ && name == entry.id)) return entry.id;
  return absl::StrCat(text::Escape(name), " (", entry.id, ")");
}

}  // namespace lanesim::describe
