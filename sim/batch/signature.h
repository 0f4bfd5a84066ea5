// Hashes a batch's results into one number, to tell whether two builds,
// machines or engines played the same battles. The hash is not cryptographic.

#ifndef LANESIM_SIM_BATCH_SIGNATURE_H_
#define LANESIM_SIM_BATCH_SIGNATURE_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// The hash covers every number that the sink receives, so it depends on the
// Detail.
class Signature final : public Sink {
 public:
  void OnBattle(const engine::BattleResult& result,
                const UnitResults& units) override {
    Fold(result.outcome, result.end_reason, result.duration_ms, result.hp[0],
         result.hp[1]);
    for (const auto& side : units) {
      for (const engine::UnitResult& unit : side)
        Fold(unit.hp, unit.attacks, unit.damage_dealt);
    }
  }
  void OnMatchup(const Totals& totals) override {
    Fold(totals.wins_a, totals.wins_b, totals.draws, totals.duration_ms);
  }
  void OnError(const absl::Status& error) override { Fold(error.raw_code()); }

  std::string Hex() const {
    return absl::StrCat(absl::Hex(state_, absl::kZeroPad16));
  }

 private:
  // Applies FNV-1a to whole words.
  void Fold(auto... numbers) {
    ((state_ = (state_ ^ static_cast<uint64_t>(numbers)) * 0x100000001B3), ...);
  }

  uint64_t state_ = 0xCBF29CE484222325;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_SIGNATURE_H_
