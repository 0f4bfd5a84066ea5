#include "sim/meta/matches/real_rates.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/players.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// One side of one match.
struct LoggedSide {
  int player = 0;
  int rules = 0;
  int deck = 0;
  // An index into the lists that HeldEntries returns.
  int held = 0;
  double score = 0;
};

// Returns a number for the player of each of the log's decks.
std::vector<int> PlayersOf(const DistinctMessages<v1::Deck>& decks) {
  // Only the decks that name no player have to be compared, and so held at
  // once.
  std::deque<v1::Deck> anonymous;
  std::vector<const v1::Deck*> compared;
  absl::flat_hash_map<std::string, int> named;
  std::vector<int> players(decks.size());
  for (int number = 0; number < decks.size(); ++number) {
    v1::Deck deck = decks[number];
    if (deck.player().empty()) {
      compared.push_back(&anonymous.emplace_back(std::move(deck)));
    } else {
      players[number] =
          named.try_emplace(deck.player(), named.size() + 1).first->second;
    }
  }
  // Named players count up from 1, and the others down from 0.
  const std::vector<int> groups = GroupByPlayer(compared);
  for (size_t next = 0; int& player : players) {
    if (player == 0) player = -groups[next++];
  }
  return players;
}

std::vector<LoggedSide> SidesOf(const MatchLog& log) {
  const std::vector<int> players = PlayersOf(log.decks());
  std::vector<LoggedSide> sides;
  sides.reserve(2 * log.matches().size());
  for (const RealMatch& match : log.matches()) {
    double score = match.outcome == v1::OUTCOME_A_WINS ? 1 : 0;
    if (match.outcome == v1::OUTCOME_DRAW) score = 0.5;
    for (const int deck : match.decks) {
      sides.push_back({.player = players[deck],
                       .rules = match.rules,
                       .deck = deck,
                       .score = std::exchange(score, 1 - score)});
    }
  }
  return sides;
}

// Returns the distinct entries that a deck holds, with its active synergies.
absl::StatusOr<std::vector<int>> EntriesHeldBy(const v1::Deck& deck,
                                               const catalog::Catalog& catalog,
                                               const MeasuredEntries& entries,
                                               DeckProfiler& profiler) {
  ASSIGN_OR_RETURN(const engine::Deck resolved,
                   catalog::ResolveDeck(catalog, deck));
  std::vector<int> held;
  for (const Holding& holding : entries.HeldBy(deck, profiler.Of(resolved)))
    held.push_back(holding.entry_index);
  std::ranges::sort(held);
  held.erase(std::ranges::unique(held).begin(), held.end());
  return held;
}

// Lists the entries of each distinct deck under each of its rules, which decide
// whether synergies are active. It reorders the sides, and sets their `held`.
absl::StatusOr<std::vector<std::vector<int>>> HeldEntries(
    const MatchLog& log, const MeasuredEntries& entries,
    std::vector<LoggedSide>& sides) {
  std::ranges::sort(sides, {}, [](const LoggedSide& side) {
    return std::pair(side.rules, side.deck);
  });
  std::vector<std::vector<int>> lists;
  for (auto side = sides.begin(); side != sides.end();) {
    const int number = side->rules;
    ASSIGN_OR_RETURN(const engine::Rules rules,
                     catalog::ResolveRules(log.catalog(), log.rules()[number]));
    DeckProfiler profiler(log.catalog(), rules);
    for (int deck = -1; side != sides.end() && side->rules == number; ++side) {
      if (std::exchange(deck, side->deck) != side->deck) {
        ASSIGN_OR_RETURN(
            lists.emplace_back(),
            EntriesHeldBy(log.decks()[deck], log.catalog(), entries, profiler));
      }
      side->held = static_cast<int>(lists.size()) - 1;
    }
  }
  return lists;
}

// Adds up the scores of one entry's holders, player by player.
class HolderScores {
 public:
  // All the sides of one player must come in a row.
  void Add(const LoggedSide& side) {
    if (std::exchange(player_, side.player) != side.player) {
      points_.push_back(0);
      picks_.push_back(0);
    }
    points_.back() += side.score;
    ++picks_.back();
  }

  double picks() const { return std::reduce(picks_.begin(), picks_.end()); }

  // Each player is one sample, which weighs as much as their picks.
  v1::Estimate WinRate() const {
    std::vector<double> means(points_.size());
    std::ranges::transform(points_, picks_, means.begin(), std::divides());
    v1::Estimate rate = MeanOf(means, kShare, picks_);
    const double squares =
        std::inner_product(picks_.begin(), picks_.end(), picks_.begin(), 0.0);
    AllowForUnseen(picks() * picks() / squares, rate);
    rate.set_count(static_cast<int32_t>(picks()));
    return rate;
  }

 private:
  std::optional<int> player_;
  std::vector<double> points_;
  std::vector<double> picks_;
};

}  // namespace

absl::Status AddRealRates(const MatchLog& log, v1::MetaReport& report) {
  const MeasuredEntries entries(log.catalog().proto());
  std::vector<LoggedSide> sides = SidesOf(log);
  ASSIGN_OR_RETURN(const auto held, HeldEntries(log, entries, sides));
  std::ranges::sort(sides, {}, &LoggedSide::player);
  std::vector<HolderScores> scores(entries.size());
  for (const LoggedSide& side : sides) {
    for (const int entry : held[side.held]) scores[entry].Add(side);
  }

  std::map<std::pair<std::string, std::string>, HolderScores> by_name;
  for (int entry = 0; entry < entries.size(); ++entry) {
    const v1::EntryName& name = entries.NameOf(entry);
    by_name[{name.kind(), name.id()}] = std::move(scores[entry]);
  }
  for (v1::EntryStats& stats : *report.mutable_entries()) {
    const HolderScores& holders =
        by_name[{stats.entry().kind(), stats.entry().id()}];
    stats.set_real_pick_rate(Rounded(holders.picks() / sides.size()));
    if (holders.picks() > 0) *stats.mutable_real_win_rate() = holders.WinRate();
  }
  return absl::OkStatus();
}

}  // namespace lanesim::meta
