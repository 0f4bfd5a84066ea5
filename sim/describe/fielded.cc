#include "sim/describe/fielded.h"

#include <cstdint>
#include <vector>

#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"

namespace lanesim::describe {
namespace {

class InitialStateRecorder final : public engine::Recorder {
 public:
  InitialStateRecorder(const engine::Battle& battle,
                       std::vector<engine::OwnerState>& states)
      : battle_(battle), states_(states) {}

  void Record(int32_t /*time_ms*/,
              const engine::Happening& happening) override {
    if (happening.kind != engine::Happening::Kind::kBegin) return;
    for (int number = 0; number < battle_.fielded(engine::kLeader); ++number) {
      states_.push_back(
          battle_.owner_state(engine::UnitId(engine::kLeader, number)));
    }
  }

 private:
  const engine::Battle& battle_;
  std::vector<engine::OwnerState>& states_;
};

}  // namespace

std::vector<engine::OwnerState> FieldedUnits(const engine::Setting& setting,
                                             const engine::Lineup& lineup,
                                             engine::Battle& battle) {
  std::vector<engine::OwnerState> states;
  InitialStateRecorder recorder(battle, states);
  battle.Start(setting, lineup, lineup, /*seed=*/0, &recorder);
  return states;
}

}  // namespace lanesim::describe
