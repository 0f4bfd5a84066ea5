// A ladder made ready for sampling: who holds what, and who may meet whom.

#ifndef LANESIM_SIM_META_POPULATION_H_
#define LANESIM_SIM_META_POPULATION_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/estimate.pb.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/base/random/random.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/measured_entries.h"

namespace lanesim::meta {

inline constexpr int kMaxBands = 100;
// Intervals leave out one group of decks at a time (jackknife.h).
inline constexpr int kGroups = 64;

struct PopulationMember {
  const v1::Deck* deck = nullptr;
  // Above 0, and 1 for the heaviest deck.
  double weight = 1;
  int band = 0;
  // Its place in the band's ring.
  int ring_position = 0;
  int group = 0;
  Archetype archetype = kMixed;
  int main_attacker = 0;
  // One copy, chosen by chance, of each subject that it holds, by subject.
  std::vector<Holding> holdings;
};

struct Band {
  int first_day = 0;
  int last_day = 0;
  // Its members, shuffled. Each meets those that follow it.
  std::vector<int> ring;
  double weight = 0;
};

// Each use of chance has a stream of its own.
enum class RandomStream : uint8_t {
  kRingOrder,
  kCopies,
  kBattles,
  kPeers,
  kRematches,
  kFiring,
  kResampling,
  kSearch,
  kOrders
};

// Immutable, so any number of threads may share one.
class Population {
 public:
  // `job` must outlive it, and is read but for its catalog. InvalidArgument for
  // a deck or rules that are not legal in `catalog`, for too many bands, and if
  // no two decks share a band.
  static absl::StatusOr<Population> Create(
      std::shared_ptr<const catalog::Catalog> catalog, const v1::MetaJob& job);

  const v1::MetaJob& job() const { return *job_; }
  const catalog::Catalog& catalog() const { return *catalog_; }
  const MeasuredEntries& entries() const { return entries_; }
  // In the ladder's order.
  const std::vector<PopulationMember>& members() const { return members_; }
  const PopulationMember& operator[](int member) const {
    return members_[member];
  }
  int size() const { return static_cast<int>(members_.size()); }
  // By day.
  const std::vector<Band>& bands() const { return bands_; }
  // The members that have somebody to meet, shuffled.
  const std::vector<int>& active_members() const { return active_members_; }

  // How many others share the member's band.
  int MaxOpponents(int member) const {
    return static_cast<int>(bands_[members_[member].band].ring.size()) - 1;
  }
  // The first `most` of them.
  std::vector<int> Opponents(int member, int most) const;

  // The even seed of the pair of battles with `a` as side A.
  uint64_t Seed(int a, int b,
                RandomStream stream = RandomStream::kBattles) const {
    return RandomFor(stream, a, b).Next() >> 33 << 1;
  }
  random::Random RandomFor(RandomStream stream, int first = 0,
                           int second = 0) const {
    return {job_->seed(), {static_cast<int>(stream), first, second}};
  }

  // The deck's name, or else "deck N".
  std::string NameOf(int member) const;
  v1::Stamp Stamp() const;

 private:
  Population(std::shared_ptr<const catalog::Catalog> catalog,
             const v1::MetaJob& job)
      : catalog_(std::move(catalog)), job_(&job), entries_(catalog_->proto()) {}

  absl::Status AddMembers();
  absl::Status AssignBands();

  std::shared_ptr<const catalog::Catalog> catalog_;
  const v1::MetaJob* job_;
  MeasuredEntries entries_;
  std::vector<PopulationMember> members_;
  std::vector<Band> bands_;
  std::vector<int> active_members_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_POPULATION_H_
