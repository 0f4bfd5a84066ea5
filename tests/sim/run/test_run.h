// Provides a run that a test can set up by hand and then play.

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

// Returns the built-in catalog's rulebook, with these `--set` changes.
std::shared_ptr<const Rulebook> RulesWith(
    const std::vector<std::string>& settings = {});
const Rulebook& BuiltInRules();

v1::Deck DeckOf(const std::string& line);

// Returns whether `count` of `total` is within four standard errors of `pct`.
bool IsAbout(int count, int total, double pct);

struct TestRun {
  // Starts at that hour of that day, with the deck of `line` and nothing else.
  TestRun(uint64_t seed, int day, int hour, const std::string& line = "one_sin",
          const Rulebook& rulebook = BuiltInRules());

  // Plays a choice that must be legal. `events` then has only what it led to.
  void Do(const v1::RunChoice& choice, std::span<const Ghost> ghosts = {});
  void Give(v1::Ware ware, const std::string& id);
  // Fights a ghost with the deck of `line`. The run must be at a PvP hour.
  void Meet(const std::string& line);

  // Returns the `events` of one kind and source.
  std::vector<v1::RunEvent> Events(const std::string& kind,
                                   const std::string& source) const;
  v1::RunView& view() { return *state.mutable_view(); }

  const Rulebook& rules;
  v1::RunState state;
  google::protobuf::RepeatedPtrField<v1::RunEvent> events;
};

// The giant beats anything, and the mouse loses to anything.
inline constexpr char kGiant[] = "der_freischutz+hp=9000000+attack=900000";
inline constexpr char kMouse[] = "mouse(hp=1 attack=0 interval=9000)";

}  // namespace lanesim::run

#endif  // LANESIM_TESTS_SIM_RUN_TEST_RUN_H_
