#include "sim/run/bots/yardsticks.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "sim/base/fiber/pause.h"

namespace lanesim::run {
namespace {

// Returns the mean of the middle half of the positive `values`, if there are
// any. A zero says nothing about the scale.
std::optional<double> MiddleMean(std::vector<double> values) {
  std::erase(values, 0);
  if (values.empty()) return std::nullopt;
  const std::ptrdiff_t quarter = (std::ssize(values) + 1) / 4;
  fiber::PauseCounter pause(1024);
  std::ranges::sort(values, [&](double a, double b) {
    pause.Step();
    return a < b;
  });
  const auto first = values.begin() + quarter;
  const auto last = values.end() - quarter;
  return std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
}

double TypicalPrice(const v1::ShopRules& shop) {
  std::vector<double> values;
  for (const auto* list :
       {&shop.equipment_values(), &shop.artifact_values(), &shop.unit_values()})
    values.insert(values.end(), list->begin(), list->end());
  return shop.price_multiple() * MiddleMean(std::move(values)).value_or(1);
}

}  // namespace

Yardsticks YardsticksOf(const Rulebook& rules) {
  std::vector<double> hps;
  std::vector<double> attacks;
  std::vector<double> intervals;
  fiber::PauseCounter pause(1024);
  for (const v1::Unit& unit : rules.content().units()) {
    pause.Step();
    if (!unit.playable()) continue;
    hps.push_back(unit.hp());
    attacks.push_back(unit.attack());
    intervals.push_back(IntervalOf(rules, unit));
  }
  const double hp = MiddleMean(std::move(hps)).value_or(1);
  return {
      .hp = kStarHp[1] * hp,
      // If no unit has an attack of its own, only HP gives its scale.
      .attack = kStarAttack[1] * MiddleMean(std::move(attacks)).value_or(hp),
      .interval_ms = MiddleMean(std::move(intervals)).value_or(1),
      .price = TypicalPrice(rules.economy().shop())};
}

double IntervalOf(const Rulebook& rules, const v1::Unit& unit) {
  return std::max(unit.interval_ms(), rules.min_attack_interval_ms());
}

}  // namespace lanesim::run
