// Reads a deck that is given on the command line, as a file or as a line of
// notation (docs/decks.md).

#ifndef LANESIM_SERVICE_CLI_FILES_DECK_ARGUMENT_H_
#define LANESIM_SERVICE_CLI_FILES_DECK_ARGUMENT_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

inline constexpr char kDeckHelp[] =
    "A line such as \"one_sin / scarecrow / der_freischutz*2+magic_bullet "
    "@trinity\", or a file that holds such a line or one deck in JSON";

// Returns a deck that is legal in `catalog`. The argument "-" is standard
// input. If the argument is a line, errors open with `label`, such as "deck A".
absl::StatusOr<v1::Deck> ReadDeck(const std::string& argument,
                                  const std::string& label,
                                  const catalog::Catalog& catalog);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_DECK_ARGUMENT_H_
