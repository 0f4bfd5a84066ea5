// Turns a deck into the units that start a battle (docs/rules.md, "Set-up").

#ifndef LANESIM_TESTS_REFERENCE_SET_UP_H_
#define LANESIM_TESTS_REFERENCE_SET_UP_H_

#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "tests/reference/owner.h"
#include "tests/reference/setting.h"

namespace lanesim::reference {

// A deck that is ready for any number of battles.
struct Lineup {
  Owner banner;
  // The units are in the order of their numbers.
  std::vector<Owner> units;
  // The further mechanics that shaped this lineup, for Coverage::mechanics.
  std::vector<std::string_view> mechanics;
};

Lineup SetUp(const Setting& setting, const v1::Deck& deck);

// Returns a summon as it arrives in `lane`.
Owner SetUpSummon(const Setting& setting, const std::string& id, v1::Lane lane,
                  int stars);

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_SET_UP_H_
