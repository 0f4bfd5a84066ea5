// Plays battles and records them.
//
//   const Studio studio(catalog);
//   absl::StatusOr<v1::Replay> replay = studio.Record(deck_a, deck_b, rules,
//   42);

#ifndef LANESIM_SIM_REPLAY_STUDIO_H_
#define LANESIM_SIM_REPLAY_STUDIO_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/causes.h"

namespace lanesim::replay {

// Immutable, so any number of threads may share one.
class Studio {
 public:
  explicit Studio(std::shared_ptr<const catalog::Catalog> catalog)
      : catalog_(std::move(catalog)), causes_(*catalog_) {}

  // InvalidArgument for a bad deck or bad rules, with a path that opens with
  // "deck_a", "deck_b" or "rules". OutOfRange for a replay past the size in
  // format.h, or a battle that does twenty times that much work unseen. The
  // battle stops there, which bounds the time that a call takes.
  absl::StatusOr<v1::Replay> Record(const v1::Deck& deck_a,
                                    const v1::Deck& deck_b,
                                    const v1::Rules& rules,
                                    uint64_t seed) const;

 private:
  std::shared_ptr<const catalog::Catalog> catalog_;
  Causes causes_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_STUDIO_H_
