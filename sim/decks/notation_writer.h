// Writes a deck in the one-line notation of docs/decks.md, which
// notation_parser.h reads:
//
//   one_sin / scarecrow / der_freischutz*2+magic_bullet @trinity
//
// The text is printable and never cut short. For a legal deck it has no quote
// or backslash. All functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_NOTATION_WRITER_H_
#define LANESIM_SIM_DECKS_NOTATION_WRITER_H_

#include <array>
#include <string>

#include "lanesim/v1/battle.pb.h"

namespace lanesim::decks {

// This is written for a custom unit whose name is empty or unfit for a line.
inline constexpr char kUnnamedCustomUnit[] = "custom";

// The text before the threshold of an order's condition, as in "hp" and "<=".
struct ConditionSyntax {
  v1::When when;
  const char* key;
  const char* signs;
};
inline constexpr auto kConditionSyntaxes = std::to_array<ConditionSyntax>({
    {v1::WHEN_ALLY_HURT, "hp", "<="},
    {v1::WHEN_ALLIES_AT_MOST, "allies", "<="},
    {v1::WHEN_ENEMIES_AT_LEAST, "enemies", ">="},
});
static_assert(kConditionSyntaxes.size() == v1::When_MAX);

// Returns a line with all of `deck` that affects a battle. The deck need not be
// legal.
std::string DeckLine(const v1::Deck& deck);

// Returns one unit as a line has it: "der_freischutz*2+magic_bullet".
std::string PlacementText(const v1::Placement& placement);

// Returns one order as a line has it: "withdraw(front hp<=50%)".
std::string OrderText(const v1::DeckOrder& order);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_WRITER_H_
