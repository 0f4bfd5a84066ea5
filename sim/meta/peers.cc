#include "sim/meta/peers.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::meta {
namespace {

// Names a group by the kind of its entries, two numbers that they have in
// common, and the role if they have one in common. For units, the numbers are a
// grade and how far their own grades are from it.
using GroupKey =
    std::tuple<v1::EntryKind, int, int, std::optional<std::string_view>>;

struct GroupKeys {
  // The entry can serve as a peer in these groups.
  std::vector<GroupKey> member_of;
  // The entry takes its peers from the first of these groups that has any.
  std::vector<GroupKey> candidates;
};

GroupKeys UnitKeys(const v1::Unit& unit) {
  constexpr v1::EntryKind kUnit = v1::ENTRY_KIND_UNIT;
  const GroupKey of_grade = {kUnit, unit.grade(), 0, std::nullopt};
  GroupKeys keys = {{of_grade}, {of_grade}};
  if (!unit.tags().empty()) {
    const std::string_view role = unit.tags(0);
    for (int grade = v1::Grade_MIN; grade <= v1::Grade_MAX; ++grade)
      keys.member_of.emplace_back(kUnit, grade, std::abs(grade - unit.grade()),
                                  role);
    keys.candidates = {{kUnit, unit.grade(), 0, role}, of_grade};
    for (int distance = 1; distance <= v1::Grade_MAX; ++distance)
      keys.candidates.emplace_back(kUnit, unit.grade(), distance, role);
  }
  if (!unit.playable()) keys.member_of.clear();
  return keys;
}

GroupKeys GroupKeysOf(const catalog::CatalogEntry& entry) {
  const auto one_group = [&](int first, int second) {
    const GroupKey key = {entry.kind, first, second, std::nullopt};
    return GroupKeys{{key}, {key}};
  };
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      return UnitKeys(entry.As<v1::Unit>());
    case v1::ENTRY_KIND_EQUIPMENT: {
      const auto& item = entry.As<v1::Equipment>();
      return one_group(item.slot(), item.rarity());
    }
    case v1::ENTRY_KIND_PERK: {
      const bool passive =
          std::ranges::all_of(entry.abilities, &v1::Ability::has_passive);
      return one_group(entry.As<v1::Perk>().tier(), passive ? 1 : 0);
    }
    case v1::ENTRY_KIND_ARTIFACT:
      return one_group(entry.As<v1::Artifact>().rarity(), 0);
    default:
      return {};
  }
}

}  // namespace

Peers::Peers(std::shared_ptr<const std::vector<int>> group, int self)
    : group_(std::move(group)), size_(group_->size()), self_at_(size_) {
  const auto found = std::ranges::equal_range(*group_, self);
  if (found.empty()) return;
  self_at_ = found.begin() - group_->begin();
  --size_;
}

std::vector<int> Peers::ToVector() const {
  std::vector<int> all(size_);
  for (size_t i = 0; i < size_; ++i) all[i] = (*this)[i];
  return all;
}

std::vector<Peers> FindPeers(
    const std::vector<catalog::CatalogEntry>& entries) {
  std::map<GroupKey, std::shared_ptr<std::vector<int>>> groups;
  for (int index = 0; index < std::ssize(entries); ++index) {
    for (const GroupKey& key : GroupKeysOf(entries[index]).member_of) {
      std::shared_ptr<std::vector<int>>& group = groups[key];
      if (group == nullptr) group = std::make_shared<std::vector<int>>();
      group->push_back(index);
    }
  }
  std::vector<Peers> peers(entries.size());
  for (int index = 0; index < std::ssize(entries); ++index) {
    for (const GroupKey& key : GroupKeysOf(entries[index]).candidates) {
      const auto group = groups.find(key);
      if (group != groups.end()) peers[index] = Peers(group->second, index);
      if (!peers[index].empty()) break;
    }
  }
  return peers;
}

}  // namespace lanesim::meta
