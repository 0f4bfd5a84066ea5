// One battle's inputs as protos, and the ways to play them on either engine.
// Everything here throws on invalid input, which fails the test.

#ifndef LANESIM_TESTS_SIM_ENGINE_MATCH_H_
#define LANESIM_TESTS_SIM_ENGINE_MATCH_H_

#include <cstdint>
#include <memory>
#include <string>

#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/recorder.h"
#include "sim/engine/setting.h"
#include "tests/reference/battle.h"

namespace lanesim::engine_test {

struct Match {
  std::shared_ptr<const catalog::Catalog> catalog;
  v1::Rules rules;
  v1::Deck a;
  v1::Deck b;
  uint64_t seed = 0;
};

// A match as the real engine takes it. `match` must outlive it.
class Prepared {
 public:
  explicit Prepared(const Match& match);

  const engine::Setting& setting() const { return setting_; }
  void Start(engine::Battle& battle,
             engine::Recorder* recorder = nullptr) const;

 private:
  engine::Setting setting_;
  engine::Lineup a_;
  engine::Lineup b_;
  uint64_t seed_;
};

// Returns the result of a battle that has ended, with its units.
v1::BattleResult ResultOf(const engine::Battle& battle);

v1::BattleResult PlayFast(const Match& match);

struct ReferenceRun {
  v1::BattleResult result;
  reference::Coverage coverage;
};

ReferenceRun PlayReference(const Match& match,
                           reference::Clock clock = reference::Clock::kJumping);

// Text that is equal for equal results, and that a failed check shows as a
// diff.
inline std::string Text(const v1::BattleResult& result) {
  return result.DebugString();
}

// Shrinks a match on which the engines disagree to a small one on which they
// still do, and describes it with both results.
std::string ExplainDisagreement(const Match& match);

}  // namespace lanesim::engine_test

#endif  // LANESIM_TESTS_SIM_ENGINE_MATCH_H_
