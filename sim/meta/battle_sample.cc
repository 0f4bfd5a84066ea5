#include "sim/meta/battle_sample.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

namespace lanesim::meta {
namespace {

// Returns how often a meeting should be played again, beside the closest one.
// The best rate is in proportion to the standard deviation of a variant's loss,
// and these constants follow that on the built-in catalog. They affect only the
// size of the errors. The least rate also bounds the length of a stratum.
double RateFor(double margin, BattleSample::Purpose purpose) {
  constexpr double kLeastRate = 0.07;
  constexpr double kRateOfRemovalsInLosses = 0.45;
  const double margin_at_half_rate =
      purpose == BattleSample::Purpose::kOthers ? 0.6 : 0.27;
  const double far = margin / margin_at_half_rate;
  const bool seldom = purpose == BattleSample::Purpose::kRemovals && margin < 0;
  return std::max((seldom ? kRateOfRemovalsInLosses : 1) / (1 + far * far),
                  kLeastRate);
}

// Scales the rates so that they add up to `total`, but caps each at 1.
std::vector<double> ChancesOf(std::span<const double> rates, int total) {
  std::vector<double> chances(rates.begin(), rates.end());
  std::ranges::sort(chances, std::greater());
  double rest = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (const double rate : chances) {
    if (total == 1 || rate * total < rest) break;
    rest -= rate;
    --total;
  }
  std::ranges::transform(rates, chances.begin(), [&](double rate) {
    return std::min(rate * total / rest, 1.0);
  });
  return chances;
}

// Returns in how many meetings a sample of that size takes both battles. The
// second one tells little, except in the meetings that no side won both of, and
// in those that are nearly as close.
int MeetingsTakenWhole(std::span<const double> margins, int size) {
  constexpr int kWholePerSplit = 3;
  const auto meetings = static_cast<int>(margins.size());
  const auto split = static_cast<int>(std::ranges::count(margins, 0.0));
  // This leaves at least a battle for every two of the other meetings.
  const int most = (2 * size - meetings) / 3;
  return std::max({std::min(kWholePerSplit * split, most), size - meetings, 0});
}

}  // namespace

BattleSample::BattleSample(std::span<const double> margins, bool paired,
                           int size, Purpose purpose, random::Random random)
    : turn_(random.Below(2)), meetings_(margins.size()) {
  const int whole = paired ? MeetingsTakenWhole(margins, size) : 0;
  std::iota(meetings_.begin(), meetings_.end(), 0);
  if (whole > 0) {
    std::ranges::stable_sort(
        meetings_, {}, [&](int meeting) { return std::abs(margins[meeting]); });
  }
  for (int first = 0; first < whole; ++first) {
    for (const int battle : {0, 1})
      strata_.push_back({.first = first, .size = 1, .battle = battle});
  }
  const std::span<int> rest = std::span(meetings_).subspan(whole);
  std::ranges::stable_sort(rest, {},
                           [&](int meeting) { return margins[meeting]; });
  std::vector<double> rates;
  rates.reserve(rest.size());
  for (const int meeting : rest)
    rates.push_back(RateFor(margins[meeting], purpose));
  if (!rest.empty()) Cut(whole, rates, size - 2 * whole, random);
}

void BattleSample::Cut(int first, std::span<const double> rates, int strata,
                       random::Random& random) {
  const size_t start = strata_.size();
  const std::vector<double> chances = ChancesOf(rates, strata);
  double sum = 0;
  for (int i = 0, cut = 0; i < std::ssize(chances); sum += chances[i++]) {
    // The second test keeps the count exact in spite of rounding.
    if (cut < strata && (sum + chances[i] / 2 >= cut ||
                         std::ssize(chances) - i == strata - cut)) {
      strata_.push_back({.first = first + i});
      ++cut;
    }
    ++strata_.back().size;
  }
  for (Stratum& stratum : std::span(strata_).subspan(start))
    stratum.offset = random.Below(stratum.size);
}

SampledBattle BattleSample::Draw(const Stratum& stratum, int number) const {
  if (stratum.battle) return {meetings_[stratum.first], *stratum.battle, 1};
  const int meeting =
      meetings_[stratum.first + (stratum.offset + number) % stratum.size];
  return {meeting, (turn_ + meeting + number / stratum.size) % 2,
          2 * stratum.size};
}

std::vector<std::vector<SampledBattle>> BattleSample::Deal(
    int battles, int hands, random::Random& random) const {
  std::vector<std::vector<SampledBattle>> dealt(hands);
  for (std::vector<SampledBattle>& hand : dealt)
    hand.reserve(battles / hands + 1);
  // The battles lie at even steps along the strata, from a random start. Each
  // stratum is `battles` long, and each step as long as there are strata.
  const int64_t step = std::ssize(strata_);
  int64_t place = random.Below(step);
  int hand = random.Below(hands);
  for (const Stratum& stratum : strata_) {
    for (int number = 0; place < battles; place += step) {
      dealt[hand].push_back(Draw(stratum, number++));
      if (++hand == hands) hand = 0;
    }
    place -= battles;
  }
  return dealt;
}

}  // namespace lanesim::meta
