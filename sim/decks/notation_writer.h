// Writes a deck as the one line of docs/decks.md, which notation_parser.h
// reads:
//
//   one_sin / scarecrow / der_freischutz*2+magic_bullet @trinity
//
// The text is printable and never cut short, and that of a legal deck has no
// quote or backslash. All functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_NOTATION_WRITER_H_
#define LANESIM_SIM_DECKS_NOTATION_WRITER_H_

#include <array>
#include <string>

#include "lanesim/v1/battle.pb.h"

namespace lanesim::decks {

// What stands for the name of a custom unit that has none, or none that a line
// can hold.
inline constexpr char kUnnamedCustomUnit[] = "custom";

// How an order's condition is written, up to its threshold.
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

// All of `deck` that affects a battle. It need not be legal.
std::string DeckLine(const v1::Deck& deck);

// One unit of such a line.
std::string PlacementText(const v1::Placement& placement);

// One order of such a line: "withdraw(front hp<=50%)".
std::string OrderText(const v1::DeckOrder& order);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_WRITER_H_
