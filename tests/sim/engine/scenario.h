// A short way to write a small battle together with its own catalog.
//
//   const Ending end = Play({.a = {{.attack = 10, .has = Passive("area: 1")}},
//                            .b = {{}, {.lane = kBack}}});
//   EXPECT_EQ(end.b.hp, Numbers({990, 990}));
//
// Unless it says otherwise, a unit has 1000 HP and swings for 0 damage every
// 1000 ms, each side has one such unit, side A leads, and the battle stops at
// 1000 ms. Strings are text protos, and are joined with +.

#ifndef LANESIM_TESTS_SIM_ENGINE_SCENARIO_H_
#define LANESIM_TESTS_SIM_ENGINE_SCENARIO_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "tests/sim/engine/match.h"

namespace lanesim::engine_test {

inline constexpr v1::Lane kFront = v1::LANE_FRONT;
inline constexpr v1::Lane kMid = v1::LANE_MID;
inline constexpr v1::Lane kBack = v1::LANE_BACK;

// A unit of the catalog, and its one placement.
struct TestUnit {
  int hp = 1000;
  int attack = 0;
  int interval = 1000;
  v1::Lane lane = kFront;
  // This text is added to the v1::Unit: abilities, grade and tags.
  std::string has;
  // This text is added to the v1::Placement.
  std::string placed;
};

struct Scenario {
  // The units are in the order of their numbers, so the front lane comes first.
  std::vector<TestUnit> a = {{}};
  std::vector<TestUnit> b = {{}};
  // Side A holds an artifact with these abilities.
  std::string banner;
  // This text is added to side A's v1::Deck.
  std::string deck;
  std::string catalog;
  std::string rules;
  int until = 1000;
  uint64_t seed = 0;
};

using Numbers = std::vector<int64_t>;

struct SideEnding {
  int64_t total_hp = 0;
  // Each list has a number for each placement.
  Numbers hp;
  Numbers swings;
  Numbers dealt;
};

struct Ending {
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  v1::EndReason reason = v1::END_REASON_UNSPECIFIED;
  int duration = 0;
  SideEnding a;
  SideEnding b;
};

Match MatchOf(const Scenario& scenario);

// Plays on the real engine and on both clocks of the reference, and fails the
// test unless the three agree. So every check on an Ending is a check on all.
Ending PlayMatch(const Match& match);
inline Ending Play(const Scenario& scenario) {
  return PlayMatch(MatchOf(scenario));
}

// Rules.
inline constexpr const char* kFifo = "tie_break: TIE_BREAK_FIFO ";
inline constexpr const char* kCounter = "chance: CHANCE_COUNTER ";

// Selectors.
inline constexpr std::string_view kSelf = "who: WHO_SELF";
inline constexpr std::string_view kOther = "who: WHO_OTHER";
inline constexpr std::string_view kAllies = "who: WHO_ALLIES";
inline constexpr std::string_view kEnemies = "who: WHO_ENEMIES";
inline constexpr std::string_view kFirstEnemy = "who: WHO_FIRST_ENEMY";
inline constexpr std::string_view kWeakestAlly = "who: WHO_WEAKEST_ALLY";
inline constexpr std::string_view kRandomAlly = "who: WHO_RANDOM_ALLY";
inline constexpr std::string_view kRandomEnemy = "who: WHO_RANDOM_ENEMY";
inline constexpr std::string_view kNeighbors = "who: WHO_NEIGHBORS";
inline constexpr std::string_view kLaneAhead = "who: WHO_LANE_AHEAD";
inline constexpr std::string_view kLaneBehind = "who: WHO_LANE_BEHIND";
inline constexpr std::string_view kLowestHpEnemy = "who: WHO_LOWEST_HP_ENEMY";
inline constexpr std::string_view kHighestAttackEnemy =
    "who: WHO_HIGHEST_ATTACK_ENEMY";
std::string Among(std::string_view who, std::string_view filter);

// Effects. Here and below, `more` is any further fields of the message.
std::string Do(std::string_view action, std::string_view to,
               std::string_view more = "");
std::string Damage(int amount, std::string_view to, std::string_view more = "");
std::string Heal(int amount, std::string_view to);
std::string Shield(int amount, std::string_view to, int duration = 0);
std::string Apply(std::string_view status, std::string_view to);
std::string Summon(std::string_view unit, v1::Lane lane = kFront);
std::string Freeze(int duration, std::string_view to);
std::string StopTime(int duration, std::string_view to);
std::string Pull(std::string_view to);
std::string Mimic();

// Under kCounter a side's n-th random selection takes its n-th candidate. So
// the enemies' HP records the order in which one side's marks were made.
inline std::string Mark(int amount) { return Damage(amount, kRandomEnemy); }

// Abilities.
std::string Passive(std::string_view modifiers, std::string_view to = kSelf,
                    std::string_view more = "");
std::string Aura(std::string_view modifiers, std::string_view to,
                 std::string_view more = "");
std::string On(v1::Trigger trigger, std::string_view effects,
               std::string_view more = "");
std::string AtStart(std::string_view effects, std::string_view more = "");
std::string Every(int ms, std::string_view effects, std::string_view more = "");
std::string OnceAt(int ms, std::string_view effects);
std::string AtLowHp(int hp_pct, std::string_view effects,
                    std::string_view more = "");
// Makes an ability with the trigger `energy`.
std::string Cast(int cost, std::string_view effects,
                 std::string_view more = "");

// Makes a unit's listed pool of energy, to go beside its abilities.
std::string Pool(std::string_view fields);

// Returns `count` copies of some effects or abilities.
std::string Times(int count, std::string_view text);

// Entries of the catalog. A status has one stack unless `more` says otherwise.
std::string Entry(std::string_view list, std::string_view id,
                  std::string_view more);
std::string Status(std::string_view id, std::string_view more);
std::string Weapon(std::string_view id, std::string_view abilities);
std::string Kind(std::string_view id, const TestUnit& test_unit);

}  // namespace lanesim::engine_test

#endif  // LANESIM_TESTS_SIM_ENGINE_SCENARIO_H_
