// The rules and the decks of battles that are to be recorded. Each is encoded
// and set up once, however many battles it takes part in.
//
//   PreparedInputs inputs(catalog, setting, rules);
//   const engine::Lineup a = inputs.SetUp(0, message_a, deck_a);
//   const engine::Lineup b = inputs.SetUp(1, message_b, deck_b);
//   const auto recording = inputs.Begin({0, a}, {1, b}, seed, battle);

#ifndef LANESIM_SIM_REPLAY_PREPARED_INPUTS_H_
#define LANESIM_SIM_REPLAY_PREPARED_INPUTS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/base/wire/writer.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"
#include "sim/replay/excerpt.h"
#include "sim/replay/format.h"
#include "sim/replay/participants.h"
#include "sim/replay/recording.h"
#include "sim/replay/replay_catalog.h"

namespace lanesim::replay {

// Once every deck has been set up, any number of threads may call Begin.
class PreparedInputs {
 public:
  // A deck's index, and the lineup that SetUp returned for it.
  struct Contender {
    int32_t index;
    const engine::Lineup& lineup;
  };

  // `setting` was made from `rules` and the catalog, and must outlive this
  // object.
  PreparedInputs(std::shared_ptr<const ReplayCatalog> catalog,
                 const engine::Setting& setting, const v1::Rules& rules);
  PreparedInputs(const PreparedInputs&) = delete;
  PreparedInputs& operator=(const PreparedInputs&) = delete;
  ~PreparedInputs();

  // Does what engine::SetUp does, and keeps what a replay says of the deck
  // under `index`. `deck` is the engine's form of `message`.
  engine::Lineup SetUp(int32_t index, const v1::Deck& message,
                       const engine::Deck& deck);
  // Returns roughly how much memory the decks take, without their lineups.
  int64_t bytes() const;

  // Starts a recording that the caller runs step by step. This object, the
  // lineups and `battle` must outlive it. Only the first `kept_events` events
  // and the `end` event are kept, but all events count towards the limits.
  std::unique_ptr<Recording> Begin(Contender a, Contender b, uint64_t seed,
                                   engine::Battle& battle,
                                   int kept_events = kMaxEvents) const;

 private:
  // A message of a replay's inputs, and the catalog entries that it names.
  struct Input {
    std::string encoded;
    EntryGraph::Numbers entries;
  };
  struct PreparedDeck {
    Input input;
    Roster roster;
  };

  // Writes the fields of a replay that come before its initial state.
  wire::Writer Head(const Input& a, const Input& b, uint64_t seed) const;

  const std::shared_ptr<const ReplayCatalog> catalog_;
  const engine::Setting& setting_;
  const Input rules_;
  std::vector<std::unique_ptr<const PreparedDeck>> decks_;
  size_t deck_bytes_ = 0;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_PREPARED_INPUTS_H_
