// The style of one random catalog: its size, the mechanics that it favours, and
// how extreme its numbers are. The style draws each number of that catalog.

#ifndef LANESIM_TESTS_SUPPORT_CATALOG_STYLE_H_
#define LANESIM_TESTS_SUPPORT_CATALOG_STYLE_H_

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::support {

// Makes ids whose bytewise order is not the order in which they are listed.
inline std::string ScatteredId(char kind, int index) {
  return kind + std::to_string(index * 37 % 257);
}

struct CatalogStyle {
  // Returns one or more numbers, picked at random, from `first` to `last`.
  std::vector<int> Vocabulary(int first, int last) {
    const int percent = random.OneOf({15, 40, 100});
    std::vector<int> words = {random.Between(first, last)};
    for (int word = first; word <= last; ++word) {
      if (random.Percent(percent)) words.push_back(word);
    }
    return words;
  }

  // Returns `usual`, or sometimes an extreme of the range.
  int Number(int usual, int low, int high) {
    if (!random.Percent(extreme_percent)) return usual;
    return random.OneOf({low, high, random.Between(low, high)});
  }

  int Amount(int usual, int high = 10'000'000) {
    return Number(random.Between(1, usual), 0, high);
  }

  // Draws a value for a field that has no upper limit.
  int Count(int usual) {
    return Number(random.Between(0, usual), 0,
                  std::numeric_limits<int32_t>::max());
  }

  int Time(int low) {
    const int steps = random.Between(1 + 99 / grid_ms, 3'000 / grid_ms);
    return Number(steps * grid_ms, low, 600'000);
  }

  int Share() { return random.OneOf({1, 50, 100, random.Between(1, 100)}); }
  v1::Lane Lane() { return static_cast<v1::Lane>(random.Between(1, 3)); }

  // Status 0 is favoured, because the "Further mechanics" of docs/rules.md come
  // into play only when two abilities name the same status.
  std::string AnyStatus() {
    const bool favourite = !plain && random.Percent(60);
    return ScatteredId('s',
                       favourite ? 0 : random.Between(0, status_count - 1));
  }

  // Returns whether to set an optional field of the further mechanics.
  bool Further() { return random.Percent(further_percent); }

  // Returns whether to use a tactical mechanic, such as energy or an aura. The
  // engine plays a battle in another way if either deck can use one.
  bool Tactical() { return random.Percent(tactical_percent); }

  // Picks a word from the first vocabulary, or sometimes from the second.
  int Word(const std::vector<int>& usual, const std::vector<int>& tactical) {
    return random.Pick(Tactical() ? tactical : usual);
  }

  // Draws an amount of energy. Round ones often leave a price exactly paid.
  int Energy(int usual, int low = 0) {
    const int step = random.OneOf({1, 10, 10});
    return Number(step * random.Between(1, usual / step), low, 1'000);
  }

  // Draws a `max_copies`, which is 0 for no limit.
  int Copies() { return Tactical() ? random.OneOf({1, 1, 1, 2, 3, 99}) : 0; }

  random::Random& random;

  // Whether the catalog has hundreds of statuses and dozens of synergies.
  const bool crowded = random.Percent(4);
  const int status_count = crowded ? 256 : random.OneOf({1, 3, 6, 70});
  const int unit_count = random.Between(1, 8);
  const int most_abilities = random.OneOf({1, 1, 2, 2, 3, 8});
  const int passive_percent = random.OneOf({10, 40, 40, 70, 100});
  const int conditional_percent = random.OneOf({0, 20, 60});
  const int extreme_percent = random.OneOf({0, 0, 0, 2, 10, 60});
  // Times are multiples of this. A coarse grid makes timers tie more often.
  const int grid_ms = random.OneOf({1, 100, 250, 500, 1'000});
  // A catalog with 0 for both of these takes the engine's fastest paths. At a
  // low `tactical_percent`, often one ability of one deck is all that is not.
  const int tactical_percent = random.OneOf({0, 0, 0, 2, 6, 20, 40, 60});
  const int further_percent = tactical_percent < 20
                                  ? random.OneOf({0, 0, 0, 5, 15, 40})
                                  : random.OneOf({0, 5, 15, 40, 40});
  const bool plain = further_percent == 0;
  // How many units list a pool, and how many triggered abilities have a cost.
  const int pool_percent = tactical_percent < 20
                               ? tactical_percent
                               : random.OneOf({0, 50, 100, 100});
  const int cost_percent = tactical_percent * random.Between(0, 3) / 2;
  // The modifiers (by field number) and enum values that the catalog may use.
  const std::vector<int> modifiers =
      Vocabulary(1, plain ? v1::Modifiers::kUndyingFieldNumber
                          : v1::Modifiers::kHitCapPctFieldNumber);
  const std::vector<int> triggers =
      Vocabulary(1, plain ? v1::TRIGGER_ENEMY_DEATH : v1::TRIGGER_ALLY_SKILL);
  const std::vector<int> selectors = Vocabulary(1, v1::WHO_RANDOM_ENEMY);
  const std::vector<int> actions =
      Vocabulary(1, plain ? v1::ACTION_MIMIC : v1::ACTION_MOVE);
  const std::vector<int> tactical_modifiers =
      Vocabulary(v1::Modifiers::kDodgePctFieldNumber,
                 v1::Modifiers::kEnergyCostPctFieldNumber);
  const std::vector<int> tactical_triggers =
      Vocabulary(v1::TRIGGER_ENERGY, v1::Trigger_MAX);
  const std::vector<int> tactical_selectors =
      Vocabulary(v1::WHO_NEIGHBORS, v1::Who_MAX);
  const std::vector<int> tactical_actions =
      Vocabulary(v1::ACTION_GIVE_ENERGY, v1::Action_MAX);
};

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_CATALOG_STYLE_H_
