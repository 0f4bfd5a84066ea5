// Writes a deck as the one line of docs/decks.md, which parse.h reads:
//
//   one_sin / scarecrow / der_freischutz*2+magic_bullet @trinity
//
// The text is printable and never cut short, and that of a legal deck has no
// quote or backslash. All functions are thread-safe.

#ifndef LANESIM_SIM_EXPLAIN_NOTATION_H_
#define LANESIM_SIM_EXPLAIN_NOTATION_H_

#include <string>

#include "lanesim/v1/battle.pb.h"

namespace lanesim::explain {

// What stands for the name of a custom unit that has none, or none that a line
// can hold.
inline constexpr char kNameless[] = "custom";

// All of `deck` that affects a battle. It need not be legal.
std::string DeckLine(const v1::Deck& deck);

// One unit of such a line.
std::string PlacementText(const v1::Placement& placement);

}  // namespace lanesim::explain

#endif  // LANESIM_SIM_EXPLAIN_NOTATION_H_
