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
#include "sim/catalog/actions.h"
#include "sim/catalog/energy_warnings.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/spelling.h"
#include "sim/engine/content.h"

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
    const auto first = std::ranges::find_if(places, [&](int32_t count) {
      return count > engine::kLaneCount * most;
    });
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

// Returns the field for want of which the effect is empty, or null.
const char* LackedField(const v1::Effect& effect) {
  const ActionInfo& info = InfoOf(effect.action());
  if (info.Takes("amount")) {
    const bool has_size = effect.amount() > 0 || effect.per().amount() > 0 ||
                          effect.attack_pct() > 0 || effect.max_hp_pct() > 0 ||
                          effect.own_max_hp_pct() > 0 ||
                          effect.missing_hp_pct() > 0;
    return has_size ? nullptr : "amount";
  }
  return info.Takes("duration_ms") && effect.duration_ms() == 0 ? "duration_ms"
                                                                : nullptr;
}

void WarnOfEmptyEffects(const v1::Catalog& catalog,
                        std::vector<std::string>& warnings) {
  for (const CatalogEntry& entry : Entries(catalog)) {
    for (const v1::Ability* ability : entry.abilities) {
      for (int i = 0; i < ability->effects_size(); ++i) {
        const char* lacked = LackedField(ability->effects(i));
        if (lacked == nullptr) continue;
        warnings.push_back(
            absl::StrCat(entry.Key(), ".abilities.", ability->id(), ".effects.",
                         i, ": has no ", lacked, ", so it changes nothing"));
      }
    }
  }
}

}  // namespace

std::vector<std::string> Warnings(const Catalog& catalog) {
  std::vector<std::string> warnings = SpellingWarnings(catalog.proto());
  WarnOfEnergy(catalog.proto(), warnings);
  WarnOfEmptyEffects(catalog.proto(), warnings);
  if (catalog.proto().economy().days() == 0) return warnings;
  WarnOfUnreached(catalog.proto(), warnings);
  WarnOfLoneTags(catalog.proto(), warnings);
  return warnings;
}

}  // namespace lanesim::catalog
