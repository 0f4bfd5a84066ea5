// Turns a deck into a Lineup (docs/rules.md, "Set-up").
//
//   const Setting setting(content, rules);
//   const Lineup a = SetUp(setting, deck_a);
//
// Set-up depends on neither the opponent nor the seed, so it is done once
// however many battles the deck plays. It is the last step that allocates.

#ifndef LANESIM_SIM_ENGINE_SET_UP_H_
#define LANESIM_SIM_ENGINE_SET_UP_H_

#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/set_up_observer.h"
#include "sim/engine/setting.h"

namespace lanesim::engine {

Lineup SetUp(const Setting& setting, const Deck& deck,
             SetUpObserver* observer = nullptr);

// Makes the lineup of one summoned unit, for Setting to keep.
Lineup SetUpSummon(const Setting& setting, const Summon& summon);

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SET_UP_H_
