// Points to all that a matchup's battles are played with.

#ifndef LANESIM_SIM_BATCH_PAIRING_H_
#define LANESIM_SIM_BATCH_PAIRING_H_

#include <array>
#include <cstdint>

#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"

namespace lanesim::replay {
class PreparedInputs;
}  // namespace lanesim::replay

namespace lanesim::batch {

// The arrays have side A first.
struct Pairing {
  const engine::Setting* setting;
  std::array<const engine::Lineup*, 2> lineups;
  // This is null unless the battles are recorded.
  const replay::PreparedInputs* replay_inputs;
  // The indexes under which `replay_inputs` keeps the two decks.
  std::array<int32_t, 2> replay_indexes;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_PAIRING_H_
