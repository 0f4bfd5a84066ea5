// Holds a batch's decks, checked and set up under one set of rules. Several
// plans may share one, so a caller that plays many batches pays for it once.

#ifndef LANESIM_SIM_BATCH_DECK_SET_H_
#define LANESIM_SIM_BATCH_DECK_SET_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"

namespace lanesim::replay {
class PreparedInputs;
}  // namespace lanesim::replay

namespace lanesim::batch {

// Any number of threads may call the const functions at once.
class DeckSet {
 public:
  // At most `capacity` decks may be added.
  DeckSet(std::shared_ptr<const catalog::Catalog> catalog, engine::Rules rules,
          int capacity);
  ~DeckSet();

  // Adds the next deck, legal or not. If battles are to be recorded,
  // `replay_inputs` receives a legal one too.
  void Add(const v1::Deck& message,
           replay::PreparedInputs* replay_inputs = nullptr);

  const catalog::Catalog& catalog() const { return *catalog_; }
  const engine::Setting& setting() const { return setting_; }
  int64_t size() const { return std::ssize(lineups_); }
  // Returns null if the deck is illegal or the index is out of range.
  const engine::Lineup* lineup(int32_t deck) const {
    return static_cast<uint32_t>(deck) < lineups_.size() ? lineups_[deck]
                                                         : nullptr;
  }
  // Returns OK, or the deck's first fault, with a path that opens with
  // "decks[N]". `deck` must be in range.
  const absl::Status& status(int32_t deck) const {
    return decks_[deck].status();
  }
  // Counts the legal decks whose indexes are below `deck`, at most size().
  int64_t LegalBefore(int64_t deck) const;
  // Returns roughly how much memory the decks take.
  int64_t bytes() const { return bytes_; }

 private:
  const std::shared_ptr<const catalog::Catalog> catalog_;
  const engine::Setting setting_;
  std::vector<absl::StatusOr<engine::Lineup>> decks_;
  // These point into `decks_`. The compact list causes fewer cache misses.
  std::vector<const engine::Lineup*> lineups_;
  int64_t bytes_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_DECK_SET_H_
