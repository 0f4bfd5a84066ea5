#include "sim/meta/jackknife.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"

namespace lanesim::meta {
namespace {

// 1 in fixed point. A holder weighs at most 1, so any ladder's sums fit.
constexpr double kOne = int64_t{1} << 40;

// Names the positions of a tally's words. An observation of weight w and value
// v adds to them as noted. From kFirstGroup on, each group has its own kSum and
// kWeight, over the observations in which either deck belongs to the group.
enum Word : size_t {
  kSum,     // w v
  kWeight,  // w
  // The number of holders, and the sum of each one's squared total weight.
  kRows,
  kSquaredRowWeight,
  kFirstGroup,
};

}  // namespace

Replicates Replicates::Combine(double factor, const Replicates& other,
                               double other_factor) const {
  Replicates sum = {.value = factor * value + other_factor * other.value,
                    .holders = std::min(holders, other.holders),
                    .effective_holders =
                        std::min(effective_holders, other.effective_holders)};
  for (int group = 0; group < kGroups; ++group)
    sum.shifts[group] =
        factor * shifts[group] + other_factor * other.shifts[group];
  return sum;
}

Replicates Replicates::Scaled(double factor) const {
  return Combine(factor, *this, 0);
}

v1::Estimate Replicates::ToEstimate(Bounds bounds) const {
  double variance = 0;
  for (const double shift : shifts) variance += shift * shift;
  variance *= (kGroups - 1.0) / kGroups;
  // Holders that share a group are left out together, so the degrees of freedom
  // follow the number of groups that they effectively fill.
  const double groups =
      effective_holders * kGroups / (effective_holders + kGroups - 1);
  v1::Estimate estimate =
      EstimateWithInterval(value, std::sqrt(variance), groups - 1, bounds);
  estimate.set_count(holders);
  estimate.set_thin(effective_holders < kMinDecks - 0.01);
  return estimate;
}

JackknifeTally::JackknifeTally(
    const Population& population, int holder, std::span<const int> opponents,
    absl::FunctionRef<Observation(size_t)> observation) {
  double row_weight = 0;
  for (const int opponent : opponents)
    row_weight += population[opponent].weight;
  const double scale = population[holder].weight / row_weight;

  std::array<double, kWords> sums = {};
  for (size_t i = 0; i < opponents.size(); ++i) {
    const PopulationMember& opponent = population[opponents[i]];
    const auto [value, share] = observation(i);
    const double weight = scale * opponent.weight * share;
    sums[kFirstGroup + 2 * opponent.group + kSum] += weight * value;
    sums[kFirstGroup + 2 * opponent.group + kWeight] += weight;
  }
  std::ranges::transform(sums, words_.begin(),
                         [](double sum) { return std::llround(sum * kOne); });
  for (size_t word = kFirstGroup; word < kWords; ++word)
    words_[word % 2] += words_[word];
  if (words_[kWeight] == 0) return;
  words_[kRows] = 1;
  words_[kSquaredRowWeight] = std::llround(std::pow(words_[kWeight], 2) / kOne);
  for (const size_t word : {kSum, kWeight})
    words_[kFirstGroup + 2 * population[holder].group + word] = words_[word];
}

JackknifeTally& JackknifeTally::operator+=(const JackknifeTally& other) {
  for (size_t word = 0; word < kWords; ++word)
    words_[word] += other.words_[word];
  return *this;
}

std::optional<Replicates> JackknifeTally::Resample() const {
  if (words_[kWeight] <= 0) return std::nullopt;
  const auto real = [this](size_t word) {
    return static_cast<double>(words_[word]) / kOne;
  };
  const double weight = real(kWeight);
  const double mean = real(kSum) / weight;
  Replicates replicates = {
      .value = mean,
      .holders = static_cast<int>(words_[kRows]),
      .effective_holders = std::min<double>(
          words_[kRows],
          weight * weight / std::max(real(kSquaredRowWeight), 1 / kOne))};
  for (size_t word = kFirstGroup; double& shift : replicates.shifts) {
    if (words_[word + kWeight] == words_[kWeight]) {
      replicates.effective_holders = 0;
    } else {
      shift =
          (real(kSum) - real(word + kSum)) / (weight - real(word + kWeight)) -
          mean;
    }
    word += 2;
  }
  return replicates;
}

}  // namespace lanesim::meta
