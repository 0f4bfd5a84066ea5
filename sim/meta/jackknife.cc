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

// Products of two weights are larger, so they have fewer binary places.
constexpr double kProductOne = 1 << 29;

// Names the positions of a tally's words. An observation of weight w and value
// v adds to them as noted.
enum Word : size_t {
  kSum = 0,     // w v
  kWeight = 1,  // w
  // The number of holders, and the sum of each one's weight times the weight of
  // all its player's decks.
  kRows = 2,
  kRowTimesPlayerWeight = 3,
  kSquaredWeight = 4,     // w w
  kSquaredWeightSum = 5,  // w w v
  kSquares = 6,           // w w v v
  // Each group has one of each of these three. The first two cover the
  // observations in which either deck belongs to the group, and the last those
  // in which the holder does.
  kGroupSums = 7,
  kGroupWeights = kGroupSums + kGroups,
  kHolderWeights = kGroupWeights + kGroups,
};

}  // namespace

Replicates Replicates::Combine(double factor, const Replicates& other,
                               double other_factor) const {
  Replicates sum = {
      .value = factor * value + other_factor * other.value,
      .holders = std::min(holders, other.holders),
      .players = std::min(players, other.players),
      .groups = std::min(groups, other.groups),
      .filled_groups = std::min(filled_groups, other.filled_groups)};
  for (int group = 0; group < kGroups; ++group)
    sum.shifts[group] =
        factor * shifts[group] + other_factor * other.shifts[group];
  return sum;
}

Replicates Replicates::Scaled(double factor) const {
  return Combine(factor, *this, 0);
}

bool Replicates::thin() const {
  // Runs differ in length, so ten players count for fewer. Student's t allows
  // for that, unless very few of them carry all the weight.
  constexpr double kLeastEffective = 4;
  return players <
         (filled_groups >= kMinPlayers ? kLeastEffective : kMinPlayers - 0.01);
}

v1::Estimate Replicates::ToEstimate(Bounds bounds) const {
  double variance = 0;
  for (const double shift : shifts) variance += shift * shift;
  variance *= (kGroups - 1.0) / kGroups;
  v1::Estimate estimate =
      EstimateWithInterval(value, std::sqrt(variance), groups - 1, bounds);
  estimate.set_count(holders);
  estimate.set_thin(thin());
  return estimate;
}

v1::Estimate Replicates::ToShare() const {
  v1::Estimate share = ToEstimate(kShare);
  AllowForUnseen(players, share);
  return share;
}

v1::Estimate Replicates::ToSkewedDifference() const {
  v1::Estimate estimate = ToEstimate(kDifference);
  if (estimate.std_error() == 0) return estimate;
  double squares = 0;
  double cubes = 0;
  for (const double shift : shifts) {
    squares += shift * shift;
    cubes -= shift * shift * shift;
  }
  // This is the first term of the Cornish-Fisher expansion of Student's t.
  const double t =
      (estimate.high() - estimate.low()) / 2 / estimate.std_error();
  const double more = cubes / squares * (2 * t * t + 1) / 6;
  if (more > 0) {
    estimate.set_high(Rounded(std::min(estimate.high() + more, 1.0)));
  } else {
    estimate.set_low(Rounded(std::max(estimate.low() + more, -1.0)));
  }
  return estimate;
}

JackknifeTally::JackknifeTally(
    const Population& population, int holder, std::span<const int> opponents,
    absl::FunctionRef<Observation(size_t)> observation) {
  double row_weight = 0;
  for (const int opponent : opponents)
    row_weight += population[opponent].weight;
  if (row_weight == 0) return;
  const double scale = population[holder].weight / row_weight;

  std::array<double, 3> squares = {};
  for (size_t i = 0; i < opponents.size(); ++i) {
    const PopulationMember& opponent = population[opponents[i]];
    const auto [value, share] = observation(i);
    const double weight = kOne * scale * opponent.weight * share;
    // Truncating is quicker than rounding, and as exact as a report needs.
    const auto fixed_sum = static_cast<int64_t>(weight * value);
    const auto fixed_weight = static_cast<int64_t>(weight);
    squares[0] += weight * weight;
    squares[1] += weight * weight * value;
    squares[2] += weight * weight * value * value;
    words_[kSum] += fixed_sum;
    words_[kWeight] += fixed_weight;
    words_[kGroupSums + opponent.group] += fixed_sum;
    words_[kGroupWeights + opponent.group] += fixed_weight;
  }
  if (words_[kWeight] == 0) return;
  const PopulationMember& member = population[holder];
  const double weight = words_[kWeight] / kOne;
  for (size_t word = kSquaredWeight; const double sum : squares)
    words_[word++] = static_cast<int64_t>(sum / kOne);
  words_[kRows] = 1;
  words_[kRowTimesPlayerWeight] = static_cast<int64_t>(std::ceil(
      kProductOne * weight * (weight + member.player_weight - member.weight)));
  words_[kGroupSums + member.group] = words_[kSum];
  words_[kGroupWeights + member.group] = words_[kWeight];
  words_[kHolderWeights + member.group] = words_[kWeight];
}

JackknifeTally& JackknifeTally::operator+=(const JackknifeTally& other) {
  for (size_t word = 0; word < kWords; ++word)
    words_[word] += other.words_[word];
  return *this;
}

Observation JackknifeTally::MeanWithout(int group) const {
  const int64_t sum =
      words_[kSum] - (group == kNoGroup ? 0 : words_[kGroupSums + group]);
  const int64_t weight =
      words_[kWeight] - (group == kNoGroup ? 0 : words_[kGroupWeights + group]);
  if (weight <= 0) return {0, 0};
  return {static_cast<double>(sum) / weight, weight / kOne};
}

std::optional<Replicates> JackknifeTally::Resample() const {
  const auto [mean, weight] = MeanWithout(kNoGroup);
  if (weight == 0) return std::nullopt;
  Replicates replicates = {.value = mean,
                           .holders = static_cast<int>(words_[kRows])};
  double squared_weights = 0;
  for (int group = 0; group < kGroups; ++group) {
    const Observation rest = MeanWithout(group);
    if (rest.share == 0) return replicates;
    replicates.shifts[group] = rest.value - mean;
    replicates.filled_groups += words_[kHolderWeights + group] > 0 ? 1 : 0;
    squared_weights += std::pow(words_[kHolderWeights + group] / kOne, 2);
  }
  replicates.groups = weight * weight / squared_weights;
  // Neither count can exceed the true one. The first is exact if each player
  // has a group alone, and the second if all of a player's decks are holders.
  replicates.players =
      std::max(replicates.groups,
               weight * weight * kProductOne / words_[kRowTimesPlayerWeight]);
  return replicates;
}

std::optional<Replicates> JackknifeTally::ResampleNoiseOnce() const {
  std::optional<Replicates> replicates = Resample();
  if (!replicates) return std::nullopt;
  const auto [mean, weight] = MeanWithout(kNoGroup);
  const double noise =
      (words_[kSquares] - 2 * mean * words_[kSquaredWeightSum] +
       mean * mean * words_[kSquaredWeight]) /
      kOne / (weight * weight);
  double variance = 0;
  for (const double shift : replicates->shifts) variance += shift * shift;
  if (variance == 0) return replicates;
  // What was counted twice cannot be more than half of the whole.
  const double factor = std::sqrt(std::clamp(1 - noise / variance, 0.5, 1.0));
  for (double& shift : replicates->shifts) shift *= factor;
  return replicates;
}

}  // namespace lanesim::meta
