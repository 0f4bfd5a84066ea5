
#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "sim/catalog/check_parts.h"
#include "sim/catalog/compile.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

// This limit on gold, gems, experience and stamina keeps the sums of a whole
// run within an int32.
constexpr int32_t kMaxGain = 100'000;
constexpr int32_t kMaxFactorPct = 10'000;
constexpr int kMaxListed = 100;

// Checks the numbers and the lists of one message.
class NumberChecker {
 public:
  NumberChecker(const Node& at, Faults& faults) : at_(at), faults_(faults) {}

  void Each(std::initializer_list<const char*> fields, int32_t min,
            int32_t max) const {
    for (const char* field : fields) faults_.ExpectRange(at_, field, min, max);
  }

  // Checks that the list has `least` to `most` elements, each from `min` to
  // `max`, and returns their sum.
  int64_t List(const char* field, int least, int most, int32_t min,
               int32_t max) const {
    faults_.ExpectSize(at_, field, least, most);
    int64_t sum = 0;
    for (int i = 0;
         i < at_.reflection().FieldSize(at_.message(), at_.Field(field)); ++i) {
      const int32_t value =
          at_.reflection().GetRepeatedInt32(at_.message(), at_.Field(field), i);
      sum += value;
      if (value < min || value > max)
        faults_.Add(
            at_, {at_.Field(field), i},
            absl::StrCat("must be ", min, " to ", max, ", not ", value));
    }
    return sum;
  }

  void Chances(const char* field, int least, int most) const {
    ExpectSumOf100(field, List(field, least, most, 0, 100));
  }

  void ExpectSumOf100(const char* field, int64_t sum) const {
    if (sum != 100)
      faults_.Add(at_, field,
                  absl::StrCat("the chances must sum to 100%, not ", sum, "%"));
  }

  void Ids(const char* field, const IdTable& table) const {
    for (int i = 0;
         i < at_.reflection().FieldSize(at_.message(), at_.Field(field)); ++i) {
      const std::string id = at_.reflection().GetRepeatedString(
          at_.message(), at_.Field(field), i);
      if (table.Find(id) == engine::kNone)
        faults_.Add(at_, {at_.Field(field), i}, table.Unknown(id));
    }
  }

 private:
  const Node& at_;
  Faults& faults_;
};

void CheckEvents(const v1::EventRules& rules, const Node& at, const Ids& ids,
                 Faults& faults) {
  const NumberChecker numbers(at, faults);
  numbers.Each({"shop_pct", "gold_pct", "unit_pct", "quest_pct",
                "free_option_pct", "other_pct"},
               0, 100);
  if (const int64_t sum = int64_t{rules.shop_pct()} + rules.gold_pct() +
                          rules.unit_pct() + rules.quest_pct() +
                          rules.free_option_pct() + rules.other_pct();
      sum != 100) {
    faults.Add(at, "shop_pct",
               absl::StrCat("with gold_pct, unit_pct, quest_pct, "
                            "free_option_pct and other_pct, the "
                            "chances must sum to 100%, not ",
                            sum, "%"));
  }
  numbers.Chances("purse_pcts", 1, kMaxListed);
  for (const char* field : {"purse_lows", "purse_highs"})
    numbers.List(field, rules.purse_pcts_size(), rules.purse_pcts_size(), 0,
                 kMaxGain);
  for (int i = 0;
       i < std::min(rules.purse_lows_size(), rules.purse_highs_size()); ++i) {
    if (rules.purse_highs(i) < rules.purse_lows(i))
      faults.Add(at, {at.Field("purse_highs"), i}, "is below its low");
  }
  numbers.Chances("unit_pcts", 3, 3);
  numbers.Each({"free_hp", "free_experience"}, 0, kMaxGain);
  numbers.Each({"rest_attack_pct"}, 0, kMaxFactorPct);
  faults.ExpectId(at, "regeneration_artifact", ids.artifacts);
}

void CheckShop(const Node& at, Faults& faults) {
  const NumberChecker numbers(at, faults);
  numbers.Each({"offers"}, 1, 20);
  numbers.Each({"price_multiple"}, 1, 100);
  numbers.Each({"refresh_gems"}, 1, kMaxGain);
  numbers.Each({"free_refreshes"}, 0, kMaxListed);
  numbers.Chances("kind_pcts", 3, 3);
  numbers.List("equipment_values", v1::Rarity_MAX, v1::Rarity_MAX, 0, kMaxGain);
  numbers.List("artifact_values", v1::Rarity_MAX, v1::Rarity_MAX, 0, kMaxGain);
  constexpr int kGrades = v1::Grade_MAX;
  numbers.List("unit_values", kGrades, kGrades, 0, kMaxGain);
}

void CheckReward(const v1::Reward& reward, const Node& at, Faults& faults) {
  const NumberChecker numbers(at, faults);
  numbers.Each({"gold_low", "experience"}, 0, kMaxGain);
  numbers.Each({"gold_high"}, std::clamp(reward.gold_low(), 0, kMaxGain),
               kMaxGain);
  if (const int64_t sum =
          numbers.List("drop_pcts", v1::Rarity_MAX, v1::Rarity_MAX, 0, 100);
      sum > 100)
    faults.Add(
        at, "drop_pcts",
        absl::StrCat("the chances must sum to at most 100%, not ", sum, "%"));
}

void CheckGrowth(const v1::Economy& economy, const Node& at, const Ids& ids,
                 Faults& faults) {
  const v1::GrowthRules& rules = economy.growth();
  const NumberChecker numbers(at, faults);
  numbers.Each({"hour_experience", "event_experience", "level_cost_step",
                "level_gold", "point_hp", "point_attack"},
               0, kMaxGain);
  numbers.Each({"level_cost"}, 1, kMaxGain);
  numbers.Each({"max_level", "draft_size"}, 1, kMaxListed);
  numbers.Each({"level_stat_points", "main_tag_perks"}, 0, kMaxListed);
  numbers.Each({"merge_copies"}, 2, 9);
  numbers.Each({"perks_per_kind"}, 0, engine::kMaxPerksPerKind);
  numbers.Each({"max_perk_level"}, 1, engine::kMaxPerkLevel);
  numbers.List("board_places", 1, kMaxListed, 1, engine::kMaxPlacements);
  numbers.List("artifact_slots", 1, kMaxListed, 0, engine::kMaxArtifacts);
  if (!std::ranges::is_sorted(rules.board_places()))
    faults.Add(at, "board_places", "must not fall");
  if (!std::ranges::is_sorted(rules.artifact_slots()))
    faults.Add(at, "artifact_slots", "must not fall");
  numbers.List("perk_tier_levels", kPerkTiers, kPerkTiers, 1, kMaxListed);
  numbers.Ids("fusion_parts", ids.units);
  if (rules.fusion_parts().empty()) return;
  faults.ExpectId(at, "fusion_result", ids.units);
  const std::set<std::string> parts(rules.fusion_parts().begin(),
                                    rules.fusion_parts().end());
  if (std::ssize(parts) < std::max(rules.fusion_parts_size(), 2))
    faults.Add(at, "fusion_parts", "needs two or more different units");
}

// Checks that the catalog has every kind of entry that a run draws at random.
void CheckPools(const v1::Catalog& catalog, const Node& root, Faults& faults) {
  const auto expect = [&](bool has, const std::string& what) {
    if (!has) faults.Add(root, "economy", "runs need " + what);
  };
  expect(std::ranges::any_of(catalog.units(), &v1::Unit::playable),
         "a playable unit");
  expect(!catalog.equipment().empty(), "a piece of equipment");
  for (const v1::MonsterTier tier :
       {v1::MONSTER_TIER_BRONZE, v1::MONSTER_TIER_SILVER,
        v1::MONSTER_TIER_GOLD}) {
    expect(std::ranges::any_of(catalog.monsters(),
                               [&](const v1::Monster& each) {
                                 return each.tier() == tier && !each.boss();
                               }),
           "a monster of " + v1::MonsterTier_Name(tier));
  }
}

void CheckRun(const v1::Economy& economy, const Node& at, const Ids& ids,
              Faults& faults) {
  const NumberChecker numbers(at, faults);
  numbers.Each({"days"}, 1, kMaxRunDays);
  numbers.Each({"lives"}, 1, kMaxListed);
  numbers.Each({"start_gold"}, 0, kMaxGain);
  numbers.Each({"start_units"}, 1, engine::kMaxPlacements);
  numbers.Each({"terrain_every_days", "ghost_wins_apart"}, 0, kMaxRunDays);
  faults.ExpectSize(at, "hours", 1, 24);
  if (std::ranges::count(economy.hours(), v1::HOUR_UNSPECIFIED) > 0 ||
      std::ranges::find(economy.hours(), v1::HOUR_PVP) -
              economy.hours().begin() !=
          economy.hours_size() - 1) {
    faults.Add(at, "hours",
               "each must be an event or PvE, but the last, which must be PvP");
  }
  numbers.Chances("rarity_pcts", v1::Rarity_MAX, v1::Rarity_MAX);
  numbers.List("legendary_days", 0, kMaxRunDays, 1, kMaxRunDays);
  numbers.List("legendary_streaks", 0, kMaxRunDays, 1, kMaxRunDays);
  CheckEvents(economy.event(), at.Child("event"), ids, faults);
  CheckShop(at.Child("shop"), faults);
  const Node monster = at.Child("monster");
  NumberChecker(monster, faults).Chances("top_tier_pcts", 3, 3);
  NumberChecker(monster, faults).Each({"boss_every_days"}, 0, kMaxRunDays);
  NumberChecker(monster, faults).Each({"growth_pct", "surge_pct"}, 0, 1000);
  NumberChecker(monster, faults)
      .List("reward_pcts", v1::MonsterTier_MAX, v1::MonsterTier_MAX, 0,
            kMaxFactorPct);
  CheckReward(economy.pve_win(), at.Child("pve_win"), faults);
  CheckReward(economy.pvp_win(), at.Child("pvp_win"), faults);
  CheckReward(economy.pvp_loss(), at.Child("pvp_loss"), faults);
  CheckGrowth(economy, at.Child("growth"), ids, faults);
}

void CheckAccount(const Node& at, Faults& faults) {
  const NumberChecker numbers(at, faults);
  numbers.Each({"start_gold", "start_gems", "start_stamina", "gem_stamina",
                "gem_price", "ad_stamina", "stage_gold", "stage_gold_step",
                "stage_experience", "stage_gems", "boss_gems", "run_win_gold"},
               0, kMaxGain);
  numbers.Each({"stamina_cap", "stamina_period_seconds", "run_cost",
                "stage_cost", "boss_cost"},
               1, kMaxGain);
  numbers.Each({"gem_purchases", "ads", "drop_pct", "chest_pct"}, 0, 100);
  numbers.Each(
      {"first_clear_gold_pct", "repeat_gold_pct", "repeat_experience_pct"}, 0,
      kMaxFactorPct);
  numbers.Each({"sweep_stars"}, 1, 3);
  numbers.List("chapter_rarities", 1, kMaxListed, 1, v1::Rarity_MAX);
}

}  // namespace

void CheckEntry(const v1::Monster& monster, const Node& at, const Ids& ids,
                Faults& faults) {
  faults.ExpectSet(at, "tier");
  if (monster.boss() && monster.tier() < v1::MONSTER_TIER_GOLD)
    faults.Add(at, "tier",
               "a boss is the third choice, so it is Gold or above");
  const NumberChecker numbers(at, faults);
  for (const char* lane : {"front", "mid", "back"})
    numbers.Ids(lane, ids.units);
  if (const int units =
          monster.front_size() + monster.mid_size() + monster.back_size();
      units < 1 || units > engine::kMaxPlacements) {
    faults.Add(at, "front",
               absl::StrCat("a monster needs 1 to ", engine::kMaxPlacements,
                            " units, not ", units));
  }
  numbers.Ids("artifacts", ids.artifacts);
  faults.ExpectSize(at, "artifacts", 0, engine::kMaxArtifacts);
  numbers.Each({"strength_pct"}, 100, kMaxFactorPct);
}

void CheckEntry(const v1::Stage& /*stage*/, const Node& at, const Ids& ids,
                Faults& faults) {
  faults.ExpectRange(at, "chapter", 1, kMaxListed);
  faults.ExpectId(at, "monster", ids.monsters);
  faults.ExpectRange(at, "day", 1, kMaxRunDays);
  faults.ExpectRange(at, "par_ms", 1, engine::kMaxTimeMs);
}

void CheckEntry(const v1::Quest& quest, const Node& at, const Ids& /*ids*/,
                Faults& faults) {
  faults.ExpectSet(at, "goal");
  faults.ExpectRange(at, "count", 1, kMaxListed);
  NumberChecker(at, faults).Each({"gold", "experience"}, 0, kMaxGain);
  if (quest.goal() == v1::GOAL_COLLECT) {
    faults.ExpectSet(at, "grade");
  } else if (quest.grade() != v1::GRADE_UNSPECIFIED) {
    faults.Add(at, "grade", "is only for GOAL_COLLECT");
  }
}

void CheckEntry(const v1::Upgrade& /*upgrade*/, const Node& at,
                const Ids& /*ids*/, Faults& faults) {
  faults.ExpectSet(at, "benefit");
  NumberChecker(at, faults).Each({"amount", "max_level"}, 1, kMaxListed);
  faults.ExpectRange(at, "price", 0, kMaxGain);
}

void CheckEntry(const v1::Perk& perk, const Node& at, const Ids& ids,
                Faults& faults) {
  faults.ExpectRange(at, "tier", 1, kPerkTiers);
  faults.ExpectSize(at, "tags", 1, 8);
  faults.ExpectRange(at, "growth_pct", 0, 1000);
  const auto first_fault = [&](int level) {
    Faults found;
    for (const v1::Ability& ability : AbilitiesAtLevel(perk, level))
      CheckAbility(ability, Node(ability), AbilityOwner::kPerk, ids, found);
    return found.empty() ? "" : found.listed().front().cause;
  };
  if (const std::string cause = first_fault(engine::kMaxPerkLevel);
      !cause.empty() && first_fault(1).empty())
    faults.Add(
        at, "growth_pct",
        absl::StrCat("at level ", engine::kMaxPerkLevel, ", a number ", cause));
}

void CheckEconomy(const v1::Catalog& catalog, const Node& root, const Ids& ids,
                  Faults& faults) {
  const bool has_runs = catalog.economy().ByteSizeLong() > 0;
  if (has_runs) {
    CheckRun(catalog.economy(), root.Child("economy"), ids, faults);
    CheckPools(catalog, root, faults);
  }
  if (catalog.account().ByteSizeLong() == 0) return;
  CheckAccount(root.Child("account"), faults);
  if (!has_runs) faults.Add(root, "account", "needs an `economy`");
}

}  // namespace lanesim::catalog
