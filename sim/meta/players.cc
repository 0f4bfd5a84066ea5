#include "sim/meta/players.h"

#include <bitset>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/base/text/digest.h"
#include "sim/meta/deck_likeness.h"

namespace lanesim::meta {
namespace {

// Two decks meet a rule if they are this alike, and if their shared parts would
// come together by chance in one of N^`rarity` decks, where N counts the decks.
struct LikenessRule {
  bool IsMetBy(const AlikeDecks& pair, size_t decks) const {
    return pair.likeness >= likeness && pair.shared >= rarity * std::log(decks);
  }

  double likeness = 0;
  double rarity = 0;
};

constexpr LikenessRule kNearCopy = {0.6, 2};
// These are the rules for two decks of one run, with days and without. They are
// loose, so a run's shape bounds them: it has one deck a day, or else at most
// kLongestRun decks. Otherwise chance links would join a large ladder into one.
constexpr LikenessRule kDatedRun = {0.2, 0};
constexpr LikenessRule kUndatedRun = {0.3, 4};
constexpr int kLongestRun = 40;

// Joins distinct decks into groups, as a disjoint-set forest.
class DeckGroups {
 public:
  explicit DeckGroups(std::span<const v1::Deck* const> decks) {
    for (const v1::Deck* deck : decks) {
      const auto index = static_cast<int>(groups_.size());
      Group& group = groups_.emplace_back(Group{.parent = index});
      if (deck->day() > 0) group.days.set(deck->day() % group.days.size());
    }
    for (const AlikeDecks& pair : FindAlikeDecks(decks, kDatedRun.likeness))
      Consider(pair);
  }

  int RootOf(int deck) {
    while (groups_[deck].parent != deck)
      deck = groups_[deck].parent = groups_[groups_[deck].parent].parent;
    return deck;
  }

 private:
  struct Group {
    int parent = 0;
    int size = 1;
    std::bitset<128> days = {};
  };

  void Consider(const AlikeDecks& pair) {
    Group& first = groups_[RootOf(pair.first)];
    Group& second = groups_[RootOf(pair.second)];
    const bool one_run = first.days.any() && second.days.any()
                             ? (first.days & second.days).none()
                             : kUndatedRun.IsMetBy(pair, groups_.size()) &&
                                   first.size + second.size <= kLongestRun;
    if (&first == &second ||
        !(one_run || kNearCopy.IsMetBy(pair, groups_.size())))
      return;
    second.parent = first.parent;
    first.size += second.size;
    first.days |= second.days;
  }

  std::vector<Group> groups_;
};

// Returns a digest that is the same for copies of a deck, whatever their
// labels.
std::string CopyDigest(v1::Deck deck) {
  deck.clear_name();
  deck.clear_day();
  deck.clear_wins();
  deck.clear_weight();
  return text::Digest(deck.SerializeAsString());
}

}  // namespace

std::vector<int> GroupByPlayer(std::span<const v1::Deck* const> decks) {
  absl::flat_hash_map<std::string, int> index_of_digest;
  std::vector<const v1::Deck*> distinct;
  std::vector<int> originals(decks.size());
  for (size_t i = 0; i < decks.size(); ++i) {
    if (!decks[i]->player().empty()) continue;
    const auto [found, is_new] =
        index_of_digest.try_emplace(CopyDigest(*decks[i]), distinct.size());
    if (is_new) distinct.push_back(decks[i]);
    originals[i] = found->second;
  }

  DeckGroups groups(distinct);
  absl::flat_hash_map<std::pair<std::string_view, int>, int> numbers;
  std::vector<int> players;
  players.reserve(decks.size());
  for (size_t i = 0; i < decks.size(); ++i) {
    const std::string_view name = decks[i]->player();
    const int group = name.empty() ? groups.RootOf(originals[i]) : 0;
    players.push_back(
        numbers.try_emplace({name, group}, numbers.size()).first->second);
  }
  return players;
}

}  // namespace lanesim::meta
