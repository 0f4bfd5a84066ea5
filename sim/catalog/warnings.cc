#include "sim/catalog/warnings.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/energy_warnings.h"
#include "sim/catalog/spelling.h"

namespace lanesim::catalog {
namespace {

void WarnOfUnreached(const v1::Catalog& catalog,
                     std::vector<std::string>& warnings) {
  const auto expect = [&](const std::string& key, int32_t value,
                          const char* last_key, int32_t last) {
    if (value > last)
      warnings.push_back(absl::StrCat(key, ": no run reaches ", value,
                                      ", since ", last_key, " is ", last));
  };
  const auto expect_each = [&](const char* key, const auto& values,
                               const char* last_key, int32_t last) {
    for (int i = 0; i < values.size(); ++i)
      expect(absl::StrCat(key, ".", i), values[i], last_key, last);
  };
  const v1::Economy& economy = catalog.economy();
  constexpr char kDays[] = "economy.days";
  expect_each("economy.legendary_days", economy.legendary_days(), kDays,
              economy.days());
  expect_each("economy.legendary_streaks", economy.legendary_streaks(), kDays,
              economy.days());
  expect("economy.terrain_every_days", economy.terrain_every_days(), kDays,
         economy.days());
  expect("economy.monster.boss_every_days", economy.monster().boss_every_days(),
         kDays, economy.days());
  expect_each("economy.growth.perk_tier_levels",
              economy.growth().perk_tier_levels(), "economy.growth.max_level",
              economy.growth().max_level());
  if (const int32_t most = catalog.lane_rules().max_units(); most != 0) {
    const auto& places = economy.growth().board_places();
    const auto first = std::ranges::find_if(
        places, [&](int32_t count) { return count > 3 * most; });
    if (first != places.end()) {
      warnings.push_back(
          absl::StrCat("economy.growth.board_places.", first - places.begin(),
                       ": no board holds ", *first,
                       " units, since lane_rules.max_units is ", most));
    }
  }
  for (const v1::Quest& quest : catalog.quests()) {
    // A day has one PvP battle.
    if (quest.goal() == v1::GOAL_REACH_DAY || quest.goal() == v1::GOAL_WIN_PVP)
      expect(absl::StrCat("quests.", quest.id(), ".count"), quest.count(),
             kDays, economy.days());
  }
}

// Warns of a tag that only one perk has. Tags are free text whose only use is
// to link perks, so such a tag is probably misspelled.
void WarnOfLoneTags(const v1::Catalog& catalog,
                    std::vector<std::string>& warnings) {
  std::map<std::string_view, int> holders;
  for (const v1::Perk& perk : catalog.perks()) {
    for (const std::string& tag : perk.tags()) ++holders[tag];
  }
  std::vector<std::string_view> shared;
  for (const auto& [tag, count] : holders) {
    if (count > 1) shared.push_back(tag);
  }
  for (const v1::Perk& perk : catalog.perks()) {
    for (const std::string& tag : perk.tags()) {
      if (holders[tag] > 1) continue;
      warnings.push_back(
          absl::StrCat("perks.", perk.id(), ".tags: no other perk has the tag ",
                       text::Quote(tag), text::DidYouMean(tag, shared)));
    }
  }
}

}  // namespace

std::vector<std::string> Warnings(const Catalog& catalog) {
  std::vector<std::string> warnings = SpellingWarnings(catalog.proto());
  WarnOfEnergy(catalog.proto(), warnings);
  if (catalog.proto().economy().days() == 0) return warnings;
  WarnOfUnreached(catalog.proto(), warnings);
  WarnOfLoneTags(catalog.proto(), warnings);
  return warnings;
}

}  // namespace lanesim::catalog
