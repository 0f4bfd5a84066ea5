#include "sim/meta/peers.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/meta/scales.h"

namespace lanesim::meta {
namespace {

// Names a group by its scale, a rank, how far its entries' own ranks are from
// that one, and the role if they have one in common.
using GroupKey =
    std::tuple<std::string, int, int, std::optional<std::string_view>>;

struct GroupKeys {
  // The entry can serve as a peer in these groups.
  std::vector<GroupKey> member_of;
  // The entry takes its peers from the first of these groups that has any.
  std::vector<GroupKey> candidates;
};

GroupKeys UnitKeys(const v1::Unit& unit) {
  constexpr char kUnit[] = "unit";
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
  if (entry.kind == v1::ENTRY_KIND_UNIT) return UnitKeys(entry.As<v1::Unit>());
  if (!CanBeSwapped(entry)) return {};
  const GroupKey key = {ScaleNameOf(entry), RankOf(entry), 0, std::nullopt};
  return {{key}, {key}};
}

}  // namespace

Peers::Peers(std::shared_ptr<const std::vector<int>> group, int self)
    : group_(std::move(group)), size_(group_->size()), self_at_(size_) {
  const auto found = std::ranges::equal_range(*group_, self);
  if (found.empty()) return;
  self_at_ = found.begin() - group_->begin();
  --size_;
}

bool Peers::Has(int entry_index) const {
  return !empty() && std::ranges::binary_search(*group_, entry_index) &&
         (self_at_ == group_->size() || (*group_)[self_at_] != entry_index);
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
