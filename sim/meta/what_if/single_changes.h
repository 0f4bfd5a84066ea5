// Lists the ways to change one thing in a deck, and puts each into words. A
// catalog may offer very many, so a change is made only when it is asked for.

#ifndef LANESIM_SIM_META_WHAT_IF_SINGLE_CHANGES_H_
#define LANESIM_SIM_META_WHAT_IF_SINGLE_CHANGES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/measured_entries.h"

namespace lanesim::meta {

// What a change asks of the player, from the least. It indexes kChangeCosts.
enum class ChangeCost : uint8_t {
  // The deck's own entries are rearranged, or one is left out.
  kFree,
  // An entry makes way for a comparable one.
  kTrade,
  // The deck gains an entry, a star or a perk level.
  kExtra,
};
inline constexpr std::array kChangeCosts = {"free", "trade", "extra"};

struct SingleChange {
  // The deck may be illegal, or the same as before or as another change's.
  v1::Deck deck;
  // The words are printable, as in "move boss #2 to the back lane".
  std::string words;
  ChangeCost cost = ChangeCost::kFree;
  // This orders the extras, by the grade, rarity or tier of what is gained.
  int price = 0;
  // If the change fills a vacancy, this is the index of the entry that does.
  std::optional<int> added_entry;
};

// Changes that are alternatives to each other, such as all moves of one unit.
struct ChangeGroup {
  size_t size = 0;
  // Makes the change with that index, which must be below `size`.
  std::function<SingleChange(size_t)> make;
};

// Both functions are thread-safe. `deck` must be legal, and it and `entries`
// must outlive the groups.

// Returns the changes that might strengthen the deck. Groups of different
// kinds take turns, so that any start of the list has some of each kind.
std::vector<ChangeGroup> ChangesTo(const v1::Deck& deck,
                                   const MeasuredEntries& entries);

// Returns a group of one change for each entry that the deck lists, and for
// each synergy in its profile.
std::vector<ChangeGroup> RemovalsFrom(const v1::Deck& deck,
                                      const MeasuredEntries& entries,
                                      const DeckProfile& profile);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_SINGLE_CHANGES_H_
