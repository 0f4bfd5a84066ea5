#include "sim/describe/deck_survey.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "sim/describe/fielded.h"
#include "sim/engine/content.h"
#include "sim/engine/held_abilities.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/set_up.h"
#include "sim/engine/set_up_observer.h"
#include "sim/engine/setting.h"

namespace lanesim::describe {
namespace {

// Watches a deck's set-up, and then fields it to see whom its auras reach.
class Surveyor final : public engine::SetUpObserver {
 public:
  // Leaves each `surplus_on` empty.
  DeckSurvey Survey(const engine::Setting& setting,
                    const engine::Deck& deck) && {
    const engine::Lineup lineup = engine::SetUp(setting, deck, this);
    survey_.abilities = engine::HeldAbilitiesOf(lineup);
    FieldedSide side = Fielder().Field(setting, lineup);
    for (const engine::Happening& began : side.auras) Reach(began);
    survey_.units = std::move(side.units);
    return std::move(survey_);
  }

  void OnCondition(size_t owner, const engine::Condition& condition,
                   int64_t found, bool holds) override {
    survey_.conditions.push_back({owner, &condition, found, holds});
  }

  void OnPassive(size_t owner, const engine::Passive& passive,
                 uint32_t targets) override {
    survey_.passives.push_back({owner, &passive, targets});
  }

 private:
  // Adds the target to the first of the giver's copies of the aura that lacks
  // it.
  void Reach(const engine::Happening& began) {
    const uint32_t unit = 1U << (began.target - engine::kFirstUnitId);
    const size_t owner = engine::IsBanner(began.source)
                             ? 0
                             : 1 + began.source - engine::kFirstUnitId;
    const auto copy = std::ranges::find_if(
        survey_.passives, [&](const DeckSurvey::PassiveCopy& each) {
          return each.passive == began.passive && each.owner == owner &&
                 (each.counts_on & unit) == 0;
        });
    copy->counts_on |= unit;
  }

  DeckSurvey survey_;
};

// Lists all the passives of an engine::Content, always in the same order.
auto PassivesOf(auto& content) {
  std::vector<decltype(content.equipment.front().passives.data())> passives;
  const auto add = [&](auto& entry) {
    for (auto& passive : entry.passives) passives.push_back(&passive);
  };
  for (auto& unit : content.units) add(unit.entry);
  for (auto& terrain : content.terrain) add(terrain.entry);
  std::ranges::for_each(content.equipment, add);
  std::ranges::for_each(content.artifacts, add);
  std::ranges::for_each(content.synergies, add);
  for (auto& perk : content.perks) std::ranges::for_each(perk.levels, add);
  return passives;
}

// The engine does not say where a limit has cut a copy off. So this surveys the
// deck again without each limit in turn, and sees whom else the copies reach.
void FindSurplus(const engine::Content& content, const engine::Deck& deck,
                 const engine::Rules& rules,
                 std::vector<DeckSurvey::PassiveCopy>& copies) {
  std::map<const engine::Passive*, std::vector<DeckSurvey::PassiveCopy*>> held;
  for (DeckSurvey::PassiveCopy& copy : copies)
    held[copy.passive].push_back(&copy);
  std::erase_if(held, [](const auto& each) {
    return std::ssize(each.second) <= each.first->max_copies;
  });
  if (held.empty()) return;

  engine::Content lifted = content;
  const engine::Setting setting(lifted, rules);
  const std::vector<const engine::Passive*> originals = PassivesOf(content);
  for (size_t index = 0; engine::Passive * passive : PassivesOf(lifted)) {
    const auto limited = held.find(originals[index++]);
    if (limited == held.end()) continue;
    const int32_t limit =
        std::exchange(passive->max_copies, engine::kUnlimited);
    const DeckSurvey unlimited = Surveyor().Survey(setting, deck);
    passive->max_copies = limit;
    for (size_t next = 0; const auto& each : unlimited.passives) {
      if (each.passive != passive) continue;
      DeckSurvey::PassiveCopy& copy = *limited->second[next++];
      copy.surplus_on = each.counts_on & ~copy.counts_on;
    }
  }
}

}  // namespace

DeckSurvey SurveyDeck(const engine::Content& content, const engine::Deck& deck,
                      const engine::Rules& rules) {
  const engine::Setting setting(content, rules);
  DeckSurvey survey = Surveyor().Survey(setting, deck);
  FindSurplus(content, deck, rules, survey.passives);
  return survey;
}

}  // namespace lanesim::describe
