// Prepares a ladder for sampling. It records what each deck holds and whose it
// is, and sorts the decks into bands of days, since only decks of one band play
// each other.
// Other code refers to a deck as a "member", by its index in the ladder.

#ifndef LANESIM_SIM_META_POPULATION_H_
#define LANESIM_SIM_META_POPULATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/estimate.pb.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/base/random/random.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/measured_entries.h"

namespace lanesim::meta {

inline constexpr int kMaxBands = 100;
// The jackknife leaves out one of this many groups of players at a time.
inline constexpr int kGroups = 64;

struct PopulationMember {
  // Returns the deck's copy of that entry, or null if it holds none.
  const Holding* HoldingOf(int entry_index) const;

  const v1::Deck* deck = nullptr;
  // Weights are scaled so that the largest is 1. A deck that plays nothing has
  // a weight of 0 and no holdings.
  double weight = 1;
  // The number of the deck's player, and the weight of all that player's decks.
  int player = 0;
  double player_weight = 0;
  // The band is -1 if the ladder excludes the deck.
  int band = -1;
  // This is the member's index in its band's ring.
  int ring_position = 0;
  // The jackknife group, from 0 to kGroups - 1.
  int group = 0;
  Archetype archetype = kMixed;
  int main_attacker = 0;
  // The HP of all the deck's units after set-up.
  double total_hp = 1;
  // The distinct entries that the deck holds, sorted by entry index. If it has
  // several copies of one, a random copy stands for them.
  std::vector<Holding> holdings;
};

struct Band {
  int first_day = 0;
  int last_day = 0;
  // The members in shuffled order. Each plays those after it, wrapping around.
  std::vector<int> ring;
};

// Each use of random numbers has its own stream, so that none disturbs another.
enum class RandomStream : uint8_t {
  kRingOrder,
  kCopies,
  kBattles,
  kPeers,
  kRematches,
  kFiring,
  kResampling,
  kSearch,
  kOrders,
  kStandIns,
  kPairs,
  kStyles,
  kSamples,
  kDeals,
  kLog
};

// A population is immutable, so threads may share one.
class Population {
 public:
  // `job` must outlive the population. `catalog` is used in place of the job's
  // own. Returns InvalidArgument if a deck or the rules are not legal in it, if
  // there are too many bands, or if no two decks share a band.
  static absl::StatusOr<Population> Create(
      std::shared_ptr<const catalog::Catalog> catalog, const v1::MetaJob& job);
  // Works like Create, but takes the players from `like`, whose decks must have
  // the same days and weights.
  static absl::StatusOr<Population> CreateLike(
      const Population& like, std::shared_ptr<const catalog::Catalog> catalog,
      const v1::MetaJob& job);

  const v1::MetaJob& job() const { return *job_; }
  const catalog::Catalog& catalog() const { return *catalog_; }
  const std::shared_ptr<const catalog::Catalog>& shared_catalog() const {
    return catalog_;
  }
  const engine::Rules& rules() const { return rules_; }
  const MeasuredEntries& entries() const { return entries_; }
  // The members are in the ladder's order.
  const std::vector<PopulationMember>& members() const { return members_; }
  const PopulationMember& operator[](int member) const {
    return members_[member];
  }
  int size() const { return static_cast<int>(members_.size()); }
  // The bands are sorted by day.
  const std::vector<Band>& bands() const { return bands_; }
  // Returns the members that have at least one opponent, in shuffled order.
  const std::vector<int>& active_members() const { return active_members_; }

  // Returns how many players have an active member.
  int players() const { return players_; }
  // Returns how many players have an active member that is `counted`.
  int CountPlayers(
      absl::FunctionRef<bool(const PopulationMember&)> counted) const;

  // Returns how many other members share this one's band.
  int MaxOpponents(int member) const {
    return static_cast<int>(bands_[members_[member].band].ring.size()) - 1;
  }
  // A member's opponents are those after it in its ring. These return the
  // `i`-th of them, from 0, and the first `most` of them.
  int Opponent(int member, size_t i) const {
    const std::vector<int>& ring = bands_[members_[member].band].ring;
    return ring[(members_[member].ring_position + 1 + i) % ring.size()];
  }
  std::vector<int> Opponents(int member, int most) const;

  // Returns the even seed that starts the pair of battles with `a` as side A.
  uint64_t Seed(int a, int b,
                RandomStream stream = RandomStream::kBattles) const {
    return RandomFor(stream, a, b).Next() >> 33 << 1;
  }
  // Returns the side that leads if those members meet in one battle only, which
  // is what to add to that seed. The sides alternate along the ring. If the two
  // also meet the other way round, the other deck leads.
  int Leader(int a, int b) const {
    return (members_[a].ring_position + members_[b].ring_position) % 2;
  }
  random::Random RandomFor(RandomStream stream, int first = 0,
                           int second = 0) const {
    return {job_->seed(), {static_cast<int>(stream), first, second}};
  }

  // Returns the deck's name, or "deck N" if it has none.
  std::string NameOf(int member) const;
  // Identifies the inputs of a report: the versions, decks, rules and seed.
  v1::Stamp Stamp() const;
  // Returns the ladder's own summary, with its players counted.
  v1::LadderSummary Summary() const;

 private:
  Population(std::shared_ptr<const catalog::Catalog> catalog,
             const v1::MetaJob& job)
      : catalog_(std::move(catalog)), job_(&job), entries_(catalog_->proto()) {}

  absl::Status Fill();
  absl::Status AddMembers();
  absl::Status AssignBands();
  void ScaleWeights();
  // `players` has the number of each active member's player, in the ladder's
  // order.
  void AssignPlayers(const std::vector<int>& players);

  std::shared_ptr<const catalog::Catalog> catalog_;
  const v1::MetaJob* job_;
  engine::Rules rules_;
  MeasuredEntries entries_;
  std::vector<PopulationMember> members_;
  std::vector<Band> bands_;
  std::vector<int> active_members_;
  int players_ = 0;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_POPULATION_H_
