// Holds some of a batch's decks, set up under one set of rules.

#ifndef LANESIM_SIM_BATCH_LINEUP_SET_H_
#define LANESIM_SIM_BATCH_LINEUP_SET_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "sim/batch/pairing.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"

namespace lanesim::batch {

// A legal deck, in a form that can be set up after its request is gone.
struct KeptDeck {
  engine::Deck deck;
  // This is the serialized v1::Deck if battles are recorded, and else empty.
  std::string message;
};

// Any number of threads may call the const functions at once.
class LineupSet {
 public:
  // `rules` is the number that OwnRules gave to the rules of `setting`.
  // `replay_inputs` is null unless battles are recorded.
  LineupSet(int32_t rules, std::shared_ptr<const engine::Setting> setting,
            std::unique_ptr<replay::PreparedInputs> replay_inputs);
  ~LineupSet();

  int32_t rules() const { return rules_; }
  const std::shared_ptr<const engine::Setting>& setting() const {
    return setting_;
  }
  int64_t size() const { return std::ssize(lineups_); }
  // Returns roughly how much memory the lineups take.
  int64_t bytes() const;

  // Sets up the batch's deck `index`, unless the set already has it.
  void Add(int32_t index, const KeptDeck& kept);
  // Returns nothing unless the set has both decks. The pairing is valid until
  // the next Add.
  std::optional<Pairing> Find(int32_t deck_a, int32_t deck_b) const;

 private:
  struct Member {
    engine::Lineup lineup;
    int32_t replay_index;
  };

  const int32_t rules_;
  const std::shared_ptr<const engine::Setting> setting_;
  const std::unique_ptr<replay::PreparedInputs> replay_inputs_;
  absl::flat_hash_map<int32_t, Member> lineups_;
  int64_t bytes_ = 0;
};

// Returns roughly how much memory a set with `setting` takes while it is empty.
int64_t SettingBytes(const engine::Setting& setting);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_LINEUP_SET_H_
