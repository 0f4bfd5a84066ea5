#include "sim/meta/balance/lever.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/pattern.h"
#include "sim/meta/balance/entry_parts.h"
#include "sim/meta/balance/lever_range.h"
#include "sim/meta/measured_entries.h"

namespace lanesim::meta {
namespace {

// The first two digits of the numbers that count as round.
constexpr auto kRoundDigits =
    std::to_array({10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28,
                   30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90});

// A lever may multiply or divide by at most these. A pattern gets least, since
// it upsets the balance between the numbers that it reaches and all others.
constexpr double kWidestForNumber = 10;
constexpr double kWidestForPattern = 4;
constexpr double kWidestForGroup = 20;

// These reach every entry of their kind. A narrower pattern would upset par,
// which the solver does not measure for a wide lever until the next round.
constexpr auto kPatternLevers = std::to_array<std::string_view>(
    {"units.*.hp", "units.*.attack", "units.*.interval_ms",
     "perks.*.growth_pct", "monsters.*.strength_pct"});

// A pattern that reaches fewer numbers is no lever.
constexpr int kLeastInPattern = 3;

constexpr auto kSwitches =
    std::to_array<std::string_view>({"true_damage", "back_first", "undying"});

// Of the economy, only these numbers make decks or monsters stronger in a way
// that the solver can try without playing whole runs.
constexpr auto kEconomyLevers = std::to_array<std::string_view>(
    {"point_hp", "point_attack", "surge_pct", "growth_pct"});

// Returns the round numbers from `low` to `high`, in rising order.
std::vector<double> RoundNumbers(double low, double high) {
  std::vector<double> numbers;
  for (int64_t thousandths = 1; static_cast<double>(thousandths) < high * 1000;
       thousandths *= 10) {
    for (const int digits : kRoundDigits) {
      const double number = static_cast<double>(digits * thousandths) / 1000;
      if (number >= low && number <= high) numbers.push_back(number);
    }
  }
  return numbers;
}

std::vector<double> MultiplesOf(int step, int first, int last) {
  std::vector<double> numbers;
  for (int number = first; number <= last; number += step)
    numbers.push_back(number);
  return numbers;
}

// Returns 0, `today`, and the whole round numbers of its sign near it.
std::vector<double> StepsAround(int32_t today) {
  const double size = std::abs(static_cast<double>(today));
  std::set<double> sizes = {0, size};
  for (const double number :
       RoundNumbers(size / kWidestForNumber, size * kWidestForNumber)) {
    if (number == std::round(number)) sizes.insert(number);
  }
  std::vector<double> steps(sizes.begin(), sizes.end());
  // Adding 0 turns -0 into 0.
  for (double& step : steps) step = std::copysign(step, today) + 0.0;
  return steps;
}

class LeverFinder {
 public:
  LeverFinder(const v1::Catalog& catalog, const NumberBounds& bounds,
              bool for_runs)
      : catalog_(catalog), bounds_(bounds), for_runs_(for_runs) {
    const std::vector<catalog::CatalogEntry> all = catalog::Entries(catalog);
    const std::vector<v1::EntryName> names = ReportedNames(all);
    for (size_t i = 0; i < all.size(); ++i) {
      if (catalog::ActsInBattles(all[i].kind) ||
          (for_runs && all[i].kind == v1::ENTRY_KIND_MONSTER))
        entries_[PathOfEntry(all[i])].name = names[i];
    }
    const MeasuredEntries measured(catalog);
    absl::flat_hash_map<catalog::Path, int, PathHash> indexes;
    for (int i = 0; i < measured.size(); ++i) {
      indexes[PathOfEntry(measured[i])] = i;
      entries_[PathOfEntry(measured[i])].owners.insert(i);
    }
    for (const auto& [owner, part] : PartsOfEntries(catalog)) {
      if (indexes.contains(owner)) entries_[part].owners.insert(indexes[owner]);
    }
  }

  std::vector<Lever> Find() && {
    catalog::ForEachNumber(
        catalog_, [this](const catalog::Path& path) { AddNumber(path); });
    catalog::Node(catalog_).ForEach(
        [this](const catalog::Node& node) { AddZeros(node); });
    for (const std::string_view pattern : kPatternLevers) {
      if (for_runs_ || !pattern.starts_with("monsters."))
        AddWide(std::string(pattern), kWidestForPattern);
    }
    for (const std::string_view group : catalog::kNumberGroups)
      AddWide(std::string(group), kWidestForGroup);
    return std::move(levers_);
  }

 private:
  struct EntryFacts {
    v1::EntryName name;
    std::set<int> owners;
  };

  void AddNumber(const catalog::Path& path) {
    const std::string name(path.back().field->name());
    const bool of_economy = for_runs_ &&
                            path.front().field->name() == "economy" &&
                            std::ranges::count(kEconomyLevers, name) > 0;
    if (!of_economy && (!entries_.contains(catalog::Path{path.front()}) ||
                        name == "tier" || name == "share_pct"))
      return;
    const int32_t today = catalog::NumberAt(catalog_, path);
    // AddZeros has a lever that turns an area attack down, and not just off.
    if (name == "area") return;
    if (std::ranges::count(kSwitches, name) > 0) {
      Add(path, {.steps = {0, static_cast<double>(today)}}, today);
      return;
    }
    if (today == 0) return;
    Add(path, {.steps = StepsAround(today)}, today);
  }

  // Adds the levers of numbers that are 0 today.
  void AddZeros(const catalog::Node& node) {
    const auto at = [&node](const char* name) {
      catalog::Path path = node.path();
      path.push_back({node.Field(name)});
      return path;
    };
    const auto add_if_zero = [&](const char* name, Lever lever, int today) {
      if (catalog::NumberAt(catalog_, at(name)) == 0)
        Add(at(name), std::move(lever), today);
    };
    const auto* type = node.message().GetDescriptor();
    if (type == v1::MonsterRules::descriptor() && for_runs_) {
      for (const char* name : {"growth_pct", "surge_pct"})
        add_if_zero(name, {.steps = MultiplesOf(5, 0, 200)}, 0);
    }
    if (type != v1::Modifiers::descriptor()) return;
    for (const char* name : {"attack_pct", "hp_pct"}) {
      add_if_zero(
          name, {.steps = MultiplesOf(5, -80, 150), .adds_modifier = true}, 0);
    }
    // An area attack is a splash of 100%, so a smaller splash weakens it.
    const auto& modifiers = static_cast<const v1::Modifiers&>(node.message());
    if (modifiers.area() > 0 && bounds_.RangeOf(at("area"), 1).low <= 0) {
      add_if_zero("splash_pct",
                  {.steps = MultiplesOf(5, 0, 100),
                   .switch_off = catalog::FormatKey(catalog_, at("area"))},
                  100);
    }
  }

  void Add(const catalog::Path& path, Lever lever, int32_t today) {
    const NumberRange bounded =
        bounds_.RangeOf(path, catalog::NumberAt(catalog_, path));
    const NumberRange allowed = LeverRangeOf(catalog_, path);
    const NumberRange range = {std::max(bounded.low, allowed.low),
                               std::min(bounded.high, allowed.high)};
    const auto [least, most] = std::ranges::minmax(lever.steps);
    std::erase_if(lever.steps, [&](double step) {
      return step != today && (step < range.low || step > range.high);
    });
    // Narrow bounds may hold few round numbers, or none.
    for (const double end : {range.low, range.high}) {
      if (end > least && end < most &&
          std::ranges::count(lever.steps, end) == 0)
        lever.steps.push_back(end);
    }
    std::ranges::sort(lever.steps, {}, [today](double step) {
      return today < 0 ? -step : step;
    });
    if (lever.steps.size() < 2) return;
    lever.key = catalog::FormatKey(catalog_, path);
    lever.today = static_cast<int>(std::ranges::find(lever.steps, today) -
                                   lever.steps.begin());
    if (const auto entry = entries_.find(catalog::Path{path.front()});
        entry != entries_.end()) {
      lever.entry = entry->second.name;
      lever.owners = {entry->second.owners.begin(), entry->second.owners.end()};
    }
    levers_.push_back(std::move(lever));
  }

  void AddWide(const std::string& key, double widest) {
    const auto paths =
        catalog::ExpandKey(catalog_, key, catalog::KeyTarget::kNumber);
    if (!paths.ok()) return;
    // The factor stops where the last of its numbers reaches a bound.
    int free = 0;
    double least = 1;
    double most = 1;
    for (const catalog::Path& path : *paths) {
      const int32_t today = catalog::NumberAt(catalog_, path);
      const auto [low, high] = bounds_.RangeOf(path, today);
      if (today == 0 || low == high) continue;
      ++free;
      for (const double end : {low, high}) {
        least = std::min(least, end / today);
        most = std::max(most, end / today);
      }
    }
    if (free < kLeastInPattern) return;
    least = std::max(std::round(least * 100) / 100, 1 / widest);
    most = std::min(std::round(most * 100) / 100, widest);
    const std::vector<double> round = RoundNumbers(least, most);
    std::set<double> steps(round.begin(), round.end());
    steps.insert({least, most});
    levers_.push_back({.key = key,
                       .is_wide = true,
                       .steps = {steps.begin(), steps.end()},
                       .today = static_cast<int>(
                           std::distance(steps.begin(), steps.find(1)))});
  }

  const v1::Catalog& catalog_;
  const NumberBounds& bounds_;
  const bool for_runs_;
  // This has the entries whose numbers may be levers.
  absl::flat_hash_map<catalog::Path, EntryFacts, PathHash> entries_;
  std::vector<Lever> levers_;
};

}  // namespace

std::vector<std::string> Lever::Settings(int step) const {
  std::vector<std::string> settings;
  if (step == today) return settings;
  if (!switch_off.empty()) settings.push_back(switch_off + "=0");
  settings.push_back(is_wide
                         ? absl::StrCat(key, "*=", steps[step])
                         : absl::StrCat(key, "=", std::llround(steps[step])));
  return settings;
}

double Lever::Doublings(int step) const {
  // To switch something off is more drastic than any other change.
  constexpr double kDoublingsToZero = 5;
  if (steps[today] == 0) return std::abs(step - today) / double{kStepsToDouble};
  return steps[step] == 0 ? kDoublingsToZero
                          : std::abs(std::log2(steps[step] / steps[today]));
}

std::vector<Lever> FindLevers(const v1::Catalog& catalog,
                              const NumberBounds& bounds, bool for_runs) {
  return LeverFinder(catalog, bounds, for_runs).Find();
}

}  // namespace lanesim::meta
