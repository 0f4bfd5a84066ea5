#include "sim/meta/what_if/flips.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/lineup.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/measured_entries.h"

namespace lanesim::meta {
namespace {

// A search has three stages, each with its own multiple of the effort. It tries
// the changes on the battle's seed. It screens those that flip the battle on a
// few more seeds, to choose the best. It then measures those on fresh seeds, so
// that the luck for which they were chosen does not count.
constexpr int64_t kTryingEffort = 10;
constexpr int64_t kScreeningEffort = 3;
constexpr int64_t kMeasuringEffort = 6;
constexpr int kScreeningSeeds = 16;
constexpr int kMeasuringSeeds = 400;

constexpr int kMaxFlipsPerCost = 5;

// Returns the first even seed that shares no random stream with `seed`.
uint64_t FirstOtherSeed(uint64_t seed) { return (seed | 1) + 1; }

// Searches the changes to one side's deck. The constructor's arguments must
// outlive it.
class FlipFinder {
 public:
  FlipFinder(const catalog::Catalog& catalog, const engine::Setting& setting,
             const std::array<v1::Deck, 2>& decks, int side, uint64_t seed,
             engine::Outcome outcome, int64_t effort)
      : player_(catalog, setting, side, decks[1 - side]),
        deck_(decks[side]),
        seed_(seed),
        effort_(effort),
        search_{.side = side, .won = outcome == player_.win()} {}

  bool won() const { return search_.won; }

  FlipSearch Search(const std::vector<ChangeGroup>& groups) && {
    TryAll(groups);
    search_.flipped = static_cast<int>(found_.size());
    if (!won()) {
      Screen();
      KeepBest();
    }
    Measure();
    for (Found& each : found_) search_.flips.push_back(std::move(each.flip));
    return std::move(search_);
  }

 private:
  struct Found {
    Flip flip;
    size_t group = 0;
    // This is the HP by which the new result was reached on the battle's seed.
    int64_t margin = 0;
    // This is the work that setting up and playing that battle took.
    int64_t work = 0;
  };

  // The groups take turns, so that each gets some of the work.
  void TryAll(const std::vector<ChangeGroup>& groups) {
    absl::flat_hash_set<std::string> seen = {decks::DeckLine(deck_)};
    int64_t work = kTryingEffort * effort_;
    for (size_t turn = 0, made = 1; made > 0; ++turn) {
      made = 0;
      for (size_t group = 0; group < groups.size(); ++group) {
        if (turn >= groups[group].size) continue;
        ++made;
        SingleChange change = groups[group].make(turn);
        const auto [line, is_new] = seen.insert(decks::DeckLine(change.deck));
        // Copying a deck and writing it down take time too.
        constexpr int64_t kWorkPerChange = 400;
        work -= kWorkPerChange + std::ssize(*line);
        if (work <= 0 || (is_new && !Try(std::move(change), group, work))) {
          search_.complete = false;
          return;
        }
      }
    }
  }

  // Returns false if the work ran out.
  bool Try(SingleChange change, size_t group, int64_t& work) {
    const int64_t before = work;
    const std::optional<engine::Lineup> lineup =
        player_.SetUp(change.deck, work);
    if (!lineup.has_value()) return true;
    const std::optional<engine::BattleResult> result =
        player_.Play(*lineup, seed_, work);
    if (!result.has_value()) return false;
    ++search_.tried;
    if ((result->outcome == player_.win()) != won()) {
      const int64_t lead =
          result->hp[search_.side] - result->hp[1 - search_.side];
      found_.push_back(
          {{std::move(change)}, group, won() ? -lead : lead, before - work});
    }
    return true;
  }

  void Screen() {
    for (Found& each : found_) {
      each.flip.rate = player_.Sample(
          each.flip.change.deck, FirstOtherSeed(seed_) + kMeasuringSeeds,
          kScreeningSeeds, kScreeningEffort * effort_ / std::ssize(found_));
    }
    SortFound();
  }

  // Keeps the first few of each cost, with at most one from any group, and one
  // for any entry that is added.
  void KeepBest() {
    std::array<int, kChangeCosts.size()> kept = {};
    absl::flat_hash_set<size_t> groups;
    absl::flat_hash_set<int> added;
    std::vector<Found> best;
    for (Found& each : found_) {
      const SingleChange& change = each.flip.change;
      int& count = kept[static_cast<size_t>(change.cost)];
      if (count == kMaxFlipsPerCost || groups.contains(each.group)) continue;
      if (change.added_entry.has_value() &&
          !added.insert(*change.added_entry).second)
        continue;
      groups.insert(each.group);
      ++count;
      best.push_back(std::move(each));
    }
    found_ = std::move(best);
  }

  void Measure() {
    // However long the battles are, each deck gets to play both leaders.
    constexpr int64_t kLeastBattles = 3;
    const int64_t share = kMeasuringEffort * effort_ / (std::ssize(found_) + 1);
    int64_t most = share;
    for (Found& each : found_) {
      const int64_t work = std::max(share, kLeastBattles * each.work);
      most = std::max(most, work);
      each.flip.rate = player_.Sample(
          each.flip.change.deck, FirstOtherSeed(seed_), kMeasuringSeeds, work);
    }
    search_.unchanged =
        player_.Sample(deck_, FirstOtherSeed(seed_), kMeasuringSeeds, most);
    for (Found& each : found_) each.flip.reliable = IsReliable(each.flip.rate);
    SortFound();
  }

  // Returns the share of the battles that ended in the new way.
  double FlippedShare(const WinRate& rate) const {
    return won() ? 1 - rate.estimate.share : rate.estimate.share;
  }

  bool IsReliable(const WinRate& rate) const {
    const odds::ShareEstimate& before = search_.unchanged.estimate;
    return FlippedShare(rate) >= 0.5 &&
           (won() ? rate.estimate.high < before.low
                  : rate.estimate.low > before.high);
  }

  void SortFound() {
    // A change that flips this many battles beats a cheaper one of its cost
    // that does not.
    constexpr double kNearlyAlways = 0.9;
    std::ranges::stable_sort(found_, {}, [&](const Found& each) {
      const Flip& flip = each.flip;
      const double share = FlippedShare(flip.rate);
      const bool sure = share >= kNearlyAlways;
      return std::tuple(!flip.reliable, flip.change.cost, !sure,
                        sure ? flip.change.price : 0, -share, flip.change.price,
                        -each.margin);
    });
  }

  VariantPlayer player_;
  const v1::Deck& deck_;
  const uint64_t seed_;
  const int64_t effort_;
  FlipSearch search_;
  std::vector<Found> found_;
};

}  // namespace

BattleFlips FindFlips(const catalog::Catalog& catalog,
                      const engine::Setting& setting,
                      const std::array<v1::Deck, 2>& decks, uint64_t seed,
                      engine::Outcome outcome, int64_t effort) {
  const MeasuredEntries entries(catalog.proto());
  BattleFlips flips = {.first_seed = FirstOtherSeed(seed)};
  for (const int side : {engine::kSideA, engine::kSideB}) {
    FlipFinder finder(catalog, setting, decks, side, seed, outcome, effort);
    const v1::Deck& deck = decks[side];
    if (finder.won()) {
      const DeckProfile profile =
          DeckProfiler(catalog, setting.rules())
              .Of(catalog::ResolveDeck(catalog, deck).value());
      flips.needed =
          std::move(finder).Search(RemovalsFrom(deck, entries, profile));
    } else {
      flips.to_win.push_back(
          std::move(finder).Search(ChangesTo(deck, entries)));
    }
  }
  return flips;
}

}  // namespace lanesim::meta
