// Tests whether pairs of entries are worth more together than apart. The decks
// that hold both play with both, with each alone and with neither.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/meta/deck_change.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/report/pair_candidates.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// Only this many of the best candidates are looked at, since finding the
// holders of one may take a pass over the ladder.
constexpr size_t kMaxConsidered = 2000;
// The best kFavourites candidates get more meetings than the others.
constexpr size_t kFavourites = 12;
constexpr int kMeetingsOfFavourite = 1920;
constexpr int kMeetingsOfOther = 384;
constexpr int kLeastOpponents = 8;
// A deck has four versions. Bit 0 of a version's number says that it lacks the
// pair's first entry, and bit 1 that it lacks the second.
constexpr int kVersions = 4;
constexpr int64_t kBattlesPerMeeting = kVersions;

// Returns how far the score with both entries exceeds what their separate
// effects predict. Those might add up as scores or multiply as odds, so the
// higher of the two predictions is used.
double ExtraValue(const std::array<double, kVersions>& scores) {
  // The margin keeps the odds of a score of 0 or 1 finite.
  constexpr double kMargin = 0.001;
  const auto odds = [&](int version) {
    return (scores[version] + kMargin) / (1 - scores[version] + kMargin);
  };
  const double predicted_odds = odds(1) * odds(2) / odds(3);
  const double by_odds =
      (predicted_odds * (1 + kMargin) - kMargin) / (1 + predicted_odds);
  const double by_sum = std::min(scores[1] + scores[2] - scores[3], 1.0);
  return scores[0] - std::max(by_odds, by_sum);
}

Replicates ExtraValue(const std::array<Replicates, kVersions>& scores) {
  const auto extra_at = [&](auto figure) {
    std::array<double, kVersions> values = {};
    std::ranges::transform(scores, values.begin(), figure);
    return ExtraValue(values);
  };
  Replicates extra = scores[0];
  extra.value = extra_at(&Replicates::value);
  for (int group = 0; group < kGroups; ++group) {
    extra.shifts[group] = extra_at([group](const Replicates& score) {
                            return score.value + score.shifts[group];
                          }) -
                          extra.value;
  }
  return extra;
}

// Returns up to `most` members that hold both entries, from as many players as
// it can. It returns none if they have too few players to show anything.
std::vector<int> HoldersOfPair(const Population& population, EntryPair pair,
                               size_t most) {
  // Each player's first deck comes before any player's second.
  std::map<int, int> decks_of_player;
  std::vector<std::pair<int, int>> turns;
  for (const int member : population.active_members()) {
    if (decks_of_player.size() >= most) break;
    const PopulationMember& holder = population[member];
    if (holder.HoldingOf(pair.first) != nullptr &&
        holder.HoldingOf(pair.second) != nullptr)
      turns.emplace_back(decks_of_player[holder.player]++, member);
  }
  if (decks_of_player.size() < kMinPlayers) return {};
  std::ranges::stable_sort(turns, {}, &std::pair<int, int>::first);
  std::vector<int> holders(std::min(turns.size(), most));
  for (size_t i = 0; i < holders.size(); ++i) holders[i] = turns[i].second;
  return holders;
}

// A change that takes one copy of a pair's entry out of a deck.
struct Parting {
  // The bit of the versions that lack the entry.
  int version_bit = 0;
  DeckChange change;
};

// Returns the units that may take a unit's place, other than its partner.
std::vector<int> StandInsApart(const MeasuredEntries& entries, int leaving,
                               int staying) {
  std::vector<int> stand_ins = entries.PeersOf(leaving).ToVector();
  std::erase(stand_ins, staying);
  if (stand_ins.empty()) stand_ins = entries.ScaleOf(leaving).stand_ins;
  std::erase(stand_ins, staying);
  std::erase(stand_ins, leaving);
  return stand_ins;
}

// Returns a parting for each copy of the pair's entries. The last copy comes
// first, which keeps the positions of the others.
std::vector<Parting> PartingsOf(const Population& population, int holder,
                                EntryPair pair) {
  const MeasuredEntries& entries = population.entries();
  std::vector<Holding> copies = entries.ListedIn(*population[holder].deck);
  std::ranges::reverse(copies);
  random::Random random = population.RandomFor(
      RandomStream::kPeers, holder, std::min(pair.first, pair.second));
  std::vector<Parting> partings;
  for (const auto& [leaving, position] : copies) {
    if (leaving != pair.first && leaving != pair.second) continue;
    const int bit = leaving == pair.first ? 1 : 2;
    if (entries[leaving].kind != v1::ENTRY_KIND_UNIT) {
      partings.push_back(
          {bit, {&entries[leaving], position, /*removes=*/true}});
      continue;
    }
    const std::vector<int> stand_ins =
        StandInsApart(entries, leaving, bit == 1 ? pair.second : pair.first);
    if (!stand_ins.empty())
      partings.push_back({bit, {&entries[random.Pick(stand_ins)], position}});
  }
  return partings;
}

std::vector<DeckChange> ChangesFor(int version,
                                   std::span<const Parting> partings) {
  std::vector<DeckChange> changes;
  for (const auto& [version_bit, change] : partings) {
    if ((version & version_bit) != 0) changes.push_back(change);
  }
  return changes;
}

class PairTest {
 public:
  // The test plays at most `meetings` meetings with each version.
  PairTest(const Population& population, EntryPair pair, int meetings)
      : population_(&population), pair_(pair) {
    const std::vector<int> holders =
        HoldersOfPair(population, pair, meetings / kLeastOpponents);
    for (const int holder : holders) {
      // The last opponents in the ring had the least say in choosing the pair.
      const int all = population.MaxOpponents(holder);
      std::vector<int>& opponents = rows_.emplace_back(holder, 0).second;
      for (int i = all - std::min<int>(all, meetings / holders.size()); i < all;
           ++i)
        opponents.push_back(population.Opponent(holder, i));
      battles_ += kBattlesPerMeeting * std::ssize(opponents);
    }
  }

  int64_t battles() const { return battles_; }

  absl::Status Play(const BatchRunner& runner, v1::PairStats& stats) const {
    ASSIGN_OR_RETURN(const auto results, runner.PlayBattles(Matchups()));
    std::array<JackknifeTally, kVersions> tallies;
    for (size_t first = 0; const auto& [holder, opponents] : rows_) {
      for (JackknifeTally& tally : tallies) {
        tally += JackknifeTally(*population_, holder, opponents, [&](size_t i) {
          return Observation{results[first + i].score()};
        });
        first += opponents.size();
      }
    }
    std::array<Replicates, kVersions> scores;
    std::ranges::transform(tallies, scores.begin(), [](const auto& tally) {
      return tally.Resample().value_or(Replicates());
    });
    *stats.mutable_first() = population_->entries().NameOf(pair_.first);
    *stats.mutable_second() = population_->entries().NameOf(pair_.second);
    *stats.mutable_extra_value() = ExtraValue(scores).ToEstimate(kDifference);
    return absl::OkStatus();
  }

 private:
  MatchupList Matchups() const {
    const Population& population = *population_;
    MatchupList matchups;
    for (const auto& [holder, opponents] : rows_) {
      const int deck = matchups.AddSharedDeck(*population[holder].deck);
      const std::vector<Parting> partings =
          PartingsOf(population, holder, pair_);
      for (int version = 0; version < kVersions; ++version) {
        const int index =
            matchups.AddVariant(deck, ChangesFor(version, partings));
        for (const int opponent : opponents) {
          matchups.AddBattles(
              index, matchups.AddSharedDeck(*population[opponent].deck),
              population.Seed(holder, opponent, RandomStream::kPairs) +
                  population.Leader(holder, opponent));
        }
      }
    }
    return matchups;
  }

  const Population* population_;
  EntryPair pair_;
  // Each holder, and the opponents that it meets.
  std::vector<std::pair<int, std::vector<int>>> rows_;
  int64_t battles_ = 0;
};

// Puts the best candidate of each entry right after the favourites, so that
// every entry's partners are looked into.
void SpreadOverEntries(std::vector<EntryPair>& candidates, int entries) {
  std::vector<bool> covered(entries);
  std::vector<EntryPair> rest;
  size_t kept = 0;
  for (const EntryPair& pair : candidates) {
    if (kept < kFavourites || !covered[pair.first] || !covered[pair.second]) {
      covered[pair.first] = covered[pair.second] = true;
      candidates[kept++] = pair;
    } else {
      rest.push_back(pair);
    }
  }
  std::ranges::copy(rest, candidates.begin() + kept);
}

// The tested pairs were picked from `candidates` by their results, so the
// false-discovery rate is controlled over all of those.
void MarkSignificantPairs(size_t candidates,
                          std::vector<v1::PairStats>& pairs) {
  std::vector<double> p_values(candidates, 1);
  std::ranges::transform(
      pairs, p_values.begin(), [](const v1::PairStats& pair) {
        const v1::Estimate& extra = pair.extra_value();
        return extra.value() > 0 ? PValue(extra, 0, kMinEffect) : 1;
      });
  const std::vector<double> q_values = QValues(p_values);
  for (size_t i = 0; i < pairs.size(); ++i) {
    pairs[i].set_q_value(Rounded(q_values[i]));
    pairs[i].set_significant(q_values[i] <= kFalseDiscoveryRate);
  }
}

}  // namespace

v1::Deck DeckApart(const Population& population, int holder,
                   std::pair<int, int> pair) {
  v1::Deck deck = *population[holder].deck;
  for (const DeckChange& change :
       ChangesFor(/*version=*/1, PartingsOf(population, holder, pair)))
    Apply(change, deck);
  return deck;
}

absl::Status AddPairs(const FollowUpContext& context, int64_t battles,
                      v1::MetaReport& report) {
  std::vector<EntryPair> candidates = PairCandidates(context.counts);
  SpreadOverEntries(candidates, context.population.entries().size());
  std::vector<PairTest> tests;
  for (const EntryPair& pair :
       std::span(candidates)
           .first(std::min(candidates.size(), kMaxConsidered))) {
    if (battles < kBattlesPerMeeting * kMeetingsOfOther) break;
    // No test takes more than a quarter of what is left, unless little is.
    const auto affordable = static_cast<int>(battles / kBattlesPerMeeting / 4);
    const int meetings =
        tests.size() < kFavourites
            ? std::clamp(affordable, kMeetingsOfOther, kMeetingsOfFavourite)
            : kMeetingsOfOther;
    PairTest test(context.population, pair, meetings);
    battles -= test.battles();
    if (test.battles() > 0) tests.push_back(std::move(test));
  }
  std::vector<v1::PairStats> pairs(tests.size());
  RETURN_IF_ERROR(context.runner.ForEach(tests.size(), [&](int i) {
    return tests[i].Play(context.runner, pairs[i]);
  }));
  MarkSignificantPairs(candidates.size(), pairs);
  std::erase_if(pairs, [](const v1::PairStats& pair) {
    return pair.extra_value().thin();
  });
  std::ranges::stable_sort(
      pairs, std::greater(), [](const v1::PairStats& pair) {
        return std::pair(pair.significant(), pair.extra_value().value());
      });
  report.mutable_pairs()->Add(pairs.begin(), pairs.end());
  return absl::OkStatus();
}

}  // namespace lanesim::meta
