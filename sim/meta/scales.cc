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
      turns.emplace_back(seen_of_rank[RankOf(entries[index])]++, index);
  }
  std::ranges::sort(turns);
  std::vector<int> chosen(std::min(turns.size(), kMaxStandIns));
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = turns[i].second;
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace

int RankOf(const catalog::CatalogEntry& entry) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      return entry.As<v1::Unit>().grade();
    case v1::ENTRY_KIND_EQUIPMENT:
      return entry.As<v1::Equipment>().rarity();
    case v1::ENTRY_KIND_ARTIFACT:
      return entry.As<v1::Artifact>().rarity();
    case v1::ENTRY_KIND_PERK:
      return entry.As<v1::Perk>().tier();
    default:
      return 0;
  }
}

RankName RankNameOf(const catalog::CatalogEntry& entry) {
  const int rank = RankOf(entry);
  if (entry.kind == v1::ENTRY_KIND_PERK) {
    return {absl::StrCat("tier_", rank), absl::StrCat("tier ", rank),
            absl::StrCat(rank, "티어")};
  }
  if (rank == 0) return {};
  if (entry.kind == v1::ENTRY_KIND_UNIT) {
    constexpr auto kKorean = std::to_array<const char*>(
        {"", "자인", "테스", "헤", "바브", "알레프"});
    static_assert(kKorean.size() == v1::Grade_ARRAYSIZE);
    const std::string id = catalog::ValueName(static_cast<v1::Grade>(rank));
    return {id, absl::AsciiStrToUpper(id), kKorean[rank]};
  }
  constexpr auto kKorean =
      std::to_array<const char*>({"", "일반", "희귀", "영웅", "전설"});
  static_assert(kKorean.size() == v1::Rarity_ARRAYSIZE);
  const std::string id = catalog::ValueName(static_cast<v1::Rarity>(rank));
  return {id, id, kKorean[rank]};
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
