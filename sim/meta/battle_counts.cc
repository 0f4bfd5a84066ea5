#include "sim/meta/battle_counts.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "sim/engine/setting.h"

namespace lanesim::meta {
namespace {

constexpr double kFullWeight = 1 << 30;
constexpr int kBins = 1201;
constexpr int kNarrowestBinMs = 50;

constexpr std::array kRecordFields = {
    &DeckRecord::battles, &DeckRecord::wins, &DeckRecord::draws,
    &DeckRecord::weighted_points, &DeckRecord::weight};

// Returns a bin width at which the last bin holds the time limit.
int BinMs(const Population& population) {
  const engine::Setting setting(population.catalog().content(),
                                population.rules());
  const int steps =
      (setting.time_limit_ms() - 1) / ((kBins - 1) * kNarrowestBinMs) + 1;
  return steps * kNarrowestBinMs;
}

void SaveSums(Measure measure, int index, int band,
              std::span<const int64_t> words, v1::MetaPart& part) {
  v1::MetaSums& sums = *part.add_sums();
  sums.set_measure(static_cast<int>(measure));
  sums.set_subject(index);
  sums.set_band(band);
  sums.mutable_words()->Add(words.begin(), words.end());
}

}  // namespace

void DeckRecord::Add(double score, double opponent_weight) {
  const auto fixed_weight = static_cast<int64_t>(opponent_weight * kFullWeight);
  const auto half_points = static_cast<int64_t>(2 * score);
  ++battles;
  wins += half_points / 2;
  draws += half_points % 2;
  weighted_points += half_points * fixed_weight;
  weight += 2 * fixed_weight;
}

double DeckRecord::score() const {
  return (static_cast<double>(wins) + static_cast<double>(draws) / 2) / battles;
}

double DeckRecord::weighted_score() const {
  return static_cast<double>(weighted_points) / weight;
}

BattleCounts::BattleCounts(const Population& population)
    : population_(&population),
      swaps_(population),
      decks_(population.size()),
      bin_ms_(BinMs(population)),
      durations_(population.bands().size(), std::vector<int64_t>(kBins)) {}

void BattleCounts::AddMeeting(int a, int b, const MeetingResult& meeting) {
  const Population& population = *population_;
  for (const BattleSummary& battle : meeting.battles) {
    decks_[a].Add(battle.score(), population[b].weight);
    decks_[b].Add(1 - battle.score(), population[a].weight);
    ++durations_[population[a].band]
                [std::clamp(battle.duration_ms / bin_ms_, 0, kBins - 1)];
  }
}

std::optional<Replicates> BattleCounts::Resample(Measure measure, int index,
                                                 int band) const {
  const auto first = tallies_.lower_bound({measure, index, band});
  const auto end = tallies_.upper_bound(
      {measure, index, band == kAllBands ? kMaxBands : band});
  JackknifeTally sum;
  for (auto each = first; each != end; ++each) sum += each->second;
  return sum.Resample();
}

std::vector<int> BattleCounts::Ranking(int band) const {
  std::vector<int> ranking = population_->bands()[band].ring;
  std::erase_if(ranking,
                [this](int member) { return decks_[member].battles == 0; });
  std::ranges::stable_sort(ranking, std::greater(), [this](int member) {
    return decks_[member].weighted_score();
  });
  return ranking;
}

std::vector<int64_t> BattleCounts::Durations(int band) const {
  if (band != kAllBands) return durations_[band];
  std::vector<int64_t> sum(kBins);
  for (const std::vector<int64_t>& bins : durations_)
    std::ranges::transform(sum, bins, sum.begin(), std::plus());
  return sum;
}

void BattleCounts::Save(v1::MetaPart& part) const {
  for (const auto& [key, tally] : tallies_) {
    const auto [measure, index, band] = key;
    SaveSums(measure, index, band, tally.words(), part);
  }
  std::vector<int64_t> words;
  for (const DeckRecord& record : decks_) {
    for (const auto field : kRecordFields) words.push_back(record.*field);
  }
  SaveSums(Measure::kDecks, 0, 0, words, part);
  for (int band = 0; const std::vector<int64_t>& bins : durations_)
    SaveSums(Measure::kHistogram, 0, band++, bins, part);
  swaps_.Save(part);
}

absl::Status BattleCounts::Add(const v1::MetaPart& part) {
  const bool fits =
      std::ranges::all_of(
          part.sums(),
          [this](const v1::MetaSums& sums) { return AddSums(sums); }) &&
      std::ranges::all_of(part.swaps(), [this](const v1::MetaSwaps& swap) {
        return swaps_.Restore(swap);
      });
  return fits ? absl::OkStatus()
              : absl::DataLossError("its sums do not fit its ladder");
}

bool BattleCounts::AddSums(const v1::MetaSums& sums) {
  const std::span<const int64_t> words(sums.words().data(), sums.words_size());
  if (sums.band() < 0 || sums.band() >= std::ssize(durations_)) return false;
  const auto measure = static_cast<Measure>(sums.measure());
  if (measure == Measure::kDecks) {
    if (words.size() != decks_.size() * kRecordFields.size()) return false;
    for (size_t word = 0; DeckRecord & record : decks_) {
      for (const auto field : kRecordFields) record.*field += words[word++];
    }
  } else if (measure == Measure::kHistogram) {
    if (words.size() != kBins) return false;
    std::vector<int64_t>& bins = durations_[sums.band()];
    std::ranges::transform(bins, words, bins.begin(), std::plus());
  } else {
    if (words.size() != JackknifeTally::kWords) return false;
    Add(measure, sums.subject(), sums.band(), JackknifeTally(words));
  }
  return true;
}

}  // namespace lanesim::meta
