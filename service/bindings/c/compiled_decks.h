// Reads a caller's decks, and sets them up once for any number of calls. All
// functions are thread-safe.

#ifndef LANESIM_SERVICE_BINDINGS_C_COMPILED_DECKS_H_
#define LANESIM_SERVICE_BINDINGS_C_COMPILED_DECKS_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "service/bindings/c/game.h"
#include "sim/batch/deck_set.h"

namespace lanesim::bindings {

using DeckList = google::protobuf::RepeatedPtrField<v1::Deck>;

// Every deck is legal in the game.
struct CompiledDecks {
  // Returns a deck, or an error about the argument `name`.
  absl::StatusOr<const v1::Deck*> At(int32_t index,
                                     absl::string_view name) const;
  // Returns a deck in JSON that compiles to the same deck, or an error about
  // the argument "index".
  absl::StatusOr<std::string> JsonAt(int32_t index) const;
  // Returns the decks without anything that affects a battle. Each weight is
  // the one that a study would use.
  v1::BatchSimulateRequest Labels() const;

  std::shared_ptr<const Game> game;
  std::shared_ptr<const DeckList> messages;
  // Whether each deck was given a weight, which tells 0 from none.
  std::vector<bool> has_weight;
  v1::Rules rules;
  std::shared_ptr<const batch::DeckSet> set;
  // Each warning is a line that ends in a newline.
  std::string warnings;
};

// Each of these fails for bad rules, and at the first illegal deck.
absl::StatusOr<CompiledDecks> CompileMessages(
    const std::shared_ptr<const Game>& game,
    std::shared_ptr<const DeckList> messages, std::vector<bool> has_weight,
    const v1::Rules& rules);
// Each text is a line of notation or a JSON object. A null text is an error,
// and so is an unknown field.
absl::StatusOr<CompiledDecks> CompileTexts(
    const std::shared_ptr<const Game>& game, std::span<const char* const> texts,
    const v1::Rules& rules);
// With `skip_bad`, an illegal deck only adds a warning.
absl::StatusOr<CompiledDecks> CompileFile(
    const std::shared_ptr<const Game>& game, const std::string& path,
    bool skip_bad, const v1::Rules& rules);

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_COMPILED_DECKS_H_
