#include "sim/meta/scales.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/terms.h"

namespace lanesim::meta {
namespace {

// This limit keeps the work linear in the size of the catalog.
constexpr size_t kMaxStandIns = 48;

Rank RankOfRarity(v1::Rarity rarity) {
  constexpr auto kKorean =
      std::to_array<const char*>({"", "일반", "희귀", "영웅", "전설"});
  static_assert(kKorean.size() == v1::Rarity_ARRAYSIZE);
  if (rarity == v1::RARITY_UNSPECIFIED) return {};
  const std::string name = catalog::ValueName(rarity);
  return {rarity, name, name, kKorean[rarity]};
}

bool CanStandIn(const catalog::CatalogEntry& entry) {
  return entry.kind != v1::ENTRY_KIND_UNIT || entry.As<v1::Unit>().playable();
}

// Takes an entry from each rank in turn, until there are enough.
std::vector<int> ChooseStandIns(
    const std::vector<catalog::CatalogEntry>& entries, const Scale& scale) {
  std::map<int, int> seen_of_rank;
  std::vector<std::pair<int, int>> turns;
  for (const int index : scale.entries) {
    if (CanStandIn(entries[index]))
      turns.emplace_back(seen_of_rank[RankOf(entries[index]).number]++, index);
  }
  std::ranges::sort(turns);
  std::vector<int> chosen(std::min(turns.size(), kMaxStandIns));
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = turns[i].second;
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace

Rank RankOf(const catalog::CatalogEntry& entry) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT: {
      const v1::Grade grade = entry.As<v1::Unit>().grade();
      if (grade == v1::GRADE_UNSPECIFIED) return {};
      constexpr auto kKorean = std::to_array<const char*>(
          {"", "자인", "테스", "헤", "바브", "알레프"});
      static_assert(kKorean.size() == v1::Grade_ARRAYSIZE);
      const std::string id = catalog::ValueName(grade);
      return {grade, id, absl::AsciiStrToUpper(id), kKorean[grade]};
    }
    case v1::ENTRY_KIND_EQUIPMENT:
      return RankOfRarity(entry.As<v1::Equipment>().rarity());
    case v1::ENTRY_KIND_ARTIFACT:
      return RankOfRarity(entry.As<v1::Artifact>().rarity());
    case v1::ENTRY_KIND_PERK: {
      const int tier = entry.As<v1::Perk>().tier();
      return {tier, absl::StrCat("tier_", tier), absl::StrCat("tier ", tier),
              absl::StrCat(tier, "티어")};
    }
    default:
      return {};
  }
}

bool CanBeSwapped(const catalog::CatalogEntry& entry) {
  return entry.kind != v1::ENTRY_KIND_SYNERGY &&
         entry.kind != v1::ENTRY_KIND_ORDER;
}

std::string ScaleNameOf(const catalog::CatalogEntry& entry) {
  if (entry.kind == v1::ENTRY_KIND_EQUIPMENT)
    return catalog::ValueName(entry.As<v1::Equipment>().slot());
  if (entry.kind != v1::ENTRY_KIND_PERK) return catalog::ValueName(entry.kind);
  // A deck has separate room for the two kinds of perk.
  return std::ranges::all_of(entry.abilities, &v1::Ability::has_passive)
             ? "passive_perk"
             : "timer_perk";
}

std::vector<Scale> FindScales(
    const std::vector<catalog::CatalogEntry>& entries) {
  std::vector<Scale> scales;
  for (int index = 0; index < std::ssize(entries); ++index) {
    const std::string name = ScaleNameOf(entries[index]);
    auto scale = std::ranges::find(scales, name, &Scale::name);
    if (scale == scales.end())
      scale = scales.insert(scale, {name, !CanBeSwapped(entries[index])});
    scale->entries.push_back(index);
  }
  for (Scale& scale : scales) {
    if (!scale.by_removal) scale.stand_ins = ChooseStandIns(entries, scale);
  }
  return scales;
}

}  // namespace lanesim::meta
