#include "sim/run/growth.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/run/holdings.h"

namespace lanesim::run {
namespace {

int LevelOf(const v1::DeckPerk& held) { return std::max(held.level(), 1); }

int WornLegendaries(const Rulebook& rules, const v1::Deck& deck) {
  int worn = 0;
  ForEachWornItem(deck, [&](const std::string& id) {
    if (rules.equipment(id)->rarity() == v1::RARITY_LEGENDARY) ++worn;
  });
  return worn;
}

void PayQuest(Turn& turn, const v1::Quest& quest) {
  turn.Notify({v1::RUN_EVENT_KIND_QUEST_DONE, v1::RUN_EVENT_SOURCE_QUEST, 0,
               quest.id()});
  AddGold(turn, quest.gold(), v1::RUN_EVENT_SOURCE_QUEST);
  AddExperience(turn, quest.experience(), v1::RUN_EVENT_SOURCE_QUEST);
  random::Random random = turn.NextRandom();
  for (const auto& [ware, rarity] :
       {std::pair(v1::WARE_EQUIPMENT, quest.equipment()),
        {v1::WARE_ARTIFACT, quest.artifact()}}) {
    if (rarity != v1::RARITY_UNSPECIFIED)
      Gain(turn, ware, turn.rules.Draw(ware, rarity, random),
           v1::RUN_EVENT_SOURCE_QUEST);
  }
}

void DealDraft(Turn& turn) {
  std::vector<const v1::Perk*> open = turn.rules.perks();
  turn.NextRandom().Shuffle(open);
  for (const v1::Perk* perk : open) {
    if (turn.view.draft_size() == turn.economy().growth().draft_size()) break;
    if (IsOnOffer(turn.rules, turn.view, *perk))
      turn.view.add_draft(perk->id());
  }
}

}  // namespace

void AddExperience(Turn& turn, int64_t amount, v1::RunEventSource source) {
  v1::RunView& view = turn.view;
  const v1::GrowthRules& growth = turn.economy().growth();
  if (amount == 0 || view.level() >= growth.max_level()) return;
  turn.Notify(
      {v1::RUN_EVENT_KIND_EXPERIENCE, source, static_cast<int32_t>(amount)});
  int64_t experience = view.experience() + amount;
  while (view.level() < growth.max_level()) {
    const int64_t cost = growth.level_cost() +
                         int64_t{view.level() - 1} * growth.level_cost_step();
    if (experience < cost) break;
    experience -= cost;
    view.set_level(view.level() + 1);
    view.set_stat_points(view.stat_points() + growth.level_stat_points());
    view.set_skill_points(view.skill_points() + 1);
    view.set_unarranged(true);
    turn.Notify(
        {v1::RUN_EVENT_KIND_LEVEL, v1::RUN_EVENT_SOURCE_LEVEL, view.level()});
    AddGold(turn, growth.level_gold(), v1::RUN_EVENT_SOURCE_LEVEL);
  }
  view.set_experience(
      view.level() < growth.max_level() ? static_cast<int32_t>(experience) : 0);
}

std::pair<std::string, int> MainTag(const Rulebook& rules,
                                    const v1::Deck& deck) {
  // Each tag maps to its number of perks and the sum of their levels.
  std::map<std::string_view, std::pair<int, int>> tags;
  for (const v1::DeckPerk& held : deck.perks()) {
    for (const std::string& tag : rules.perk(held.perk())->tags()) {
      ++tags[tag].first;
      tags[tag].second += LevelOf(held);
    }
  }
  if (tags.empty()) return {};
  const auto main = std::ranges::max_element(
      tags, {}, [](const auto& tag) { return tag.second; });
  return {std::string(main->first), main->second.first};
}

bool IsOnOffer(const Rulebook& rules, const v1::RunView& view,
               const v1::Perk& perk) {
  const v1::GrowthRules& growth = rules.economy().growth();
  if (view.level() < growth.perk_tier_levels(perk.tier() - 1)) return false;
  if (perk.tier() == 4 && view.bosses_beaten() == 0) return false;
  if (perk.tier() == 3) {
    const auto [tag, perks] = MainTag(rules, view.deck());
    if (tag != perk.tags(0) || perks < growth.main_tag_perks()) return false;
  }
  return HasRoomFor(rules, view.deck(), perk);
}

bool HasRoomFor(const Rulebook& rules, const v1::Deck& deck,
                const v1::Perk& perk) {
  const v1::GrowthRules& growth = rules.economy().growth();
  const bool timed = HasTimer(perk);
  int of_its_kind = 0;
  for (const v1::DeckPerk& held : deck.perks()) {
    if (held.perk() == perk.id())
      return LevelOf(held) < growth.max_perk_level();
    of_its_kind += HasTimer(*rules.perk(held.perk())) == timed ? 1 : 0;
  }
  return of_its_kind < growth.perks_per_kind();
}

int TakePerk(v1::Deck& deck, const std::string& id) {
  auto& perks = *deck.mutable_perks();
  const auto found = std::ranges::find(perks, id, &v1::DeckPerk::perk);
  const int level = found == perks.end() ? 1 : LevelOf(*found) + 1;
  v1::DeckPerk& held = found == perks.end() ? *perks.Add() : *found;
  held.set_perk(id);
  held.set_level(level);
  return level;
}

void PickPerk(Turn& turn, const v1::Perk& perk) {
  const int level = TakePerk(*turn.view.mutable_deck(), perk.id());
  turn.view.set_skill_points(turn.view.skill_points() - 1);
  turn.view.clear_draft();
  turn.Notify(
      {v1::RUN_EVENT_KIND_PERK, v1::RUN_EVENT_SOURCE_LEVEL, level, perk.id()});
}

bool GiveQuest(Turn& turn, random::Random& random) {
  std::vector<const v1::Quest*> open = turn.rules.quests();
  fiber::PauseCounter pause(64);
  std::erase_if(open, [&](const v1::Quest* quest) {
    pause.Step();
    return (quest->goal() == v1::GOAL_REACH_DAY &&
            (quest->count() <= turn.view.day() ||
             quest->count() > turn.economy().days())) ||
           std::ranges::count(turn.view.quests(), quest->id(),
                              &v1::QuestProgress::quest) > 0;
  });
  if (open.empty()) return false;
  const v1::Quest& quest = *random.Pick(open);
  turn.view.add_quests()->set_quest(quest.id());
  turn.Notify({v1::RUN_EVENT_KIND_HOUR, v1::RUN_EVENT_SOURCE_QUEST});
  turn.Notify(
      {v1::RUN_EVENT_KIND_QUEST, v1::RUN_EVENT_SOURCE_EVENT, 0, quest.id()});
  return true;
}

void AdvanceQuests(Turn& turn, v1::Goal goal) {
  for (v1::QuestProgress& held : *turn.view.mutable_quests()) {
    if (!held.done() && turn.rules.quest(held.quest())->goal() == goal)
      held.set_progress(held.progress() + 1);
  }
}

void SettleGrowth(Turn& turn, bool wear_may_differ) {
  v1::RunView& view = turn.view;
  if (view.phase() == v1::PHASE_OVER) return;
  for (v1::QuestProgress& held : *view.mutable_quests()) {
    if (held.done()) continue;
    const v1::Quest& quest = *turn.rules.quest(held.quest());
    if (quest.goal() == v1::GOAL_REACH_DAY) held.set_progress(view.day());
    if (quest.goal() == v1::GOAL_WEAR_LEGENDARY && wear_may_differ)
      held.set_progress(WornLegendaries(turn.rules, view.deck()));
    if (held.progress() < quest.count()) continue;
    held.set_done(true);
    PayQuest(turn, quest);
    fiber::MayPause();
  }
  if (view.skill_points() > 0 && view.draft().empty()) DealDraft(turn);
}

}  // namespace lanesim::run
