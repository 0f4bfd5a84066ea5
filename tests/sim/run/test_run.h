// A run to set by hand and to play, for tests.

#ifndef LANESIM_TESTS_SIM_RUN_TEST_RUN_H_
#define LANESIM_TESTS_SIM_RUN_TEST_RUN_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "lanesim/v1/run.pb.h"
#include "sim/run/choices.h"
#include "sim/run/run.h"

namespace lanesim::run {

// The built-in catalog's, with these `--set` changes.
std::shared_ptr<const Rulebook> RulesWith(
    const std::vector<std::string>& settings = {});
const Rulebook& BuiltInRules();

v1::Deck DeckOf(const std::string& line);

// Whether `count` of `total` is within four standard errors of `pct`.
bool IsAbout(int count, int total, double pct);

struct TestRun {
  // At that hour of that day, with the deck of `line` and nothing else.
  TestRun(uint64_t seed, int day, int hour, const std::string& line = "one_sin",
          const Rulebook& rulebook = BuiltInRules());

  // Plays a choice that must be legal. `events` then has only what it led to.
  void Do(const v1::RunChoice& choice, std::span<const Ghost> ghosts = {});
  void Give(v1::Ware ware, const std::string& id);
  // At a PvP hour, against a deck of that line.
  void Meet(const std::string& line);

  // Those of `events` of one kind and source.
  std::vector<v1::RunEvent> Events(const std::string& kind,
                                   const std::string& source) const;
  v1::RunView& view() { return *state.mutable_view(); }

  const Rulebook& rules;
  v1::RunState state;
  google::protobuf::RepeatedPtrField<v1::RunEvent> events;
};

// One beats anything, and the other loses to anything.
inline constexpr char kGiant[] = "der_freischutz+hp=9000000+attack=900000";
inline constexpr char kMouse[] = "mouse(hp=1 attack=0 interval=9000)";

}  // namespace lanesim::run

#endif  // LANESIM_TESTS_SIM_RUN_TEST_RUN_H_
