// Finds each band's best decks, their Nash mixture and their counters.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/stats/nash.h"

namespace lanesim::meta {
namespace {

constexpr int kMaxTopDecks = 12;
constexpr int64_t kMaxChallengers = 2000;
constexpr int kRematchPairs = 8;
// The best kFinalists challengers that beat a top deck get a rematch, and the
// best kListedCounters winners of the rematches are reported.
constexpr int kFinalists = 5;
constexpr int kListedCounters = 3;

// Returns the battles in a round robin of that many decks and in their
// finalists' rematches.
int64_t RematchBattles(int64_t decks) {
  return 2 * kRematchPairs * (decks * (decks - 1) / 2 + decks * kFinalists);
}

// Returns side A's mean score in each pairing. A single pair uses the
// schedule's seeds, and a rematch of several pairs uses fresh ones.
absl::StatusOr<std::vector<double>> ScoresOf(
    const FollowUpContext& context, const std::vector<Pairing>& pairings,
    int pairs) {
  const RandomStream stream =
      pairs == 1 ? RandomStream::kBattles : RandomStream::kRematches;
  ASSIGN_OR_RETURN(const auto played,
                   PlayPairings(context.population, context.runner, pairings,
                                stream, pairs));
  std::vector<double> scores(pairings.size());
  for (size_t i = 0; i < played.size(); ++i)
    scores[i / pairs] += played[i].score() / pairs;
  return scores;
}

absl::Status AddMixture(const FollowUpContext& context,
                        const std::vector<int>& top, v1::BandReport& band) {
  std::vector<Pairing> pairings;
  for (size_t i = 0; i < top.size(); ++i) {
    for (size_t j = 0; j < i; ++j) pairings.emplace_back(top[i], top[j]);
  }
  ASSIGN_OR_RETURN(const auto scores,
                   ScoresOf(context, pairings, kRematchPairs));
  std::vector gains(top.size(), std::vector<double>(top.size()));
  for (size_t i = 0, played = 0; i < top.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      gains[i][j] = scores[played++] - 0.5;
      gains[j][i] = -gains[i][j];
    }
  }
  const std::vector<double> mixture = MaxEntropyNash(gains);
  const auto to_four_places = [](double value) {
    return std::round(value * 1e4) / 1e4;
  };
  for (size_t i = 0; i < top.size(); ++i) {
    v1::TopDeck& deck = *band.add_top_decks();
    deck.set_deck(top[i]);
    deck.set_line(decks::DeckLine(*context.population[top[i]].deck));
    deck.set_nash_weight(to_four_places(mixture[i]));
    deck.set_score_against_mixture(to_four_places(std::inner_product(
        mixture.begin(), mixture.end(), gains[i].begin(), 0.5)));
  }
  return absl::OkStatus();
}

// Returns up to `most` of the pairings in which side A scores over a half, the
// best first.
std::vector<std::pair<double, Pairing>> Winners(
    const std::vector<Pairing>& pairings, const std::vector<double>& scores,
    size_t most) {
  std::vector<std::pair<double, Pairing>> winners;
  for (size_t i = 0; i < pairings.size(); ++i) {
    if (scores[i] > 0.5) winners.emplace_back(scores[i], pairings[i]);
  }
  std::ranges::stable_sort(winners, std::greater(),
                           &std::pair<double, Pairing>::first);
  winners.resize(std::min(winners.size(), most));
  return winners;
}

std::vector<Pairing> Challenges(std::span<const int> challengers, int deck) {
  std::vector<Pairing> pairings;
  for (const int challenger : challengers) {
    if (challenger != deck) pairings.emplace_back(challenger, deck);
  }
  return pairings;
}

// Returns whether side B beats every deck of another player on side A.
bool BeatsAll(const Population& population,
              const std::vector<Pairing>& pairings,
              const std::vector<double>& scores) {
  for (size_t i = 0; const auto& [a, b] : pairings) {
    if (scores[i++] >= 0.5 && population[a].player != population[b].player)
      return false;
  }
  return true;
}

// Also marks the deck as unbeaten if it beats all of the challengers.
absl::Status AddDeckCounters(const FollowUpContext& context,
                             std::span<const int> challengers,
                             v1::TopDeck& deck) {
  const std::vector<Pairing> challenges = Challenges(challengers, deck.deck());
  ASSIGN_OR_RETURN(const auto scores, ScoresOf(context, challenges, 1));
  deck.set_unbeaten(BeatsAll(context.population, challenges, scores));
  std::vector<Pairing> finals;
  for (const auto& [score, pairing] : Winners(challenges, scores, kFinalists))
    finals.push_back(pairing);
  ASSIGN_OR_RETURN(const auto rematches,
                   ScoresOf(context, finals, kRematchPairs));
  for (const auto& [score, pairing] :
       Winners(finals, rematches, kListedCounters)) {
    v1::DeckCounter& counter = *deck.add_counters();
    counter.set_deck(pairing.first);
    counter.set_line(decks::DeckLine(*context.population[pairing.first].deck));
    counter.set_score(Rounded(score));
  }
  return absl::OkStatus();
}

// A deck that beat its challengers stays unbeaten only if its band has enough
// players for that to mean something, and if it also beats `rest`, the band's
// other decks. This plays at most `battles` battles.
absl::Status ConfirmUnbeaten(const FollowUpContext& context, int band,
                             std::span<const int> rest, int64_t battles,
                             v1::BandReport& report) {
  const int players = context.population.CountPlayers(
      [band](const PopulationMember& member) { return member.band == band; });
  for (v1::TopDeck& deck : *report.mutable_top_decks()) {
    if (!deck.unbeaten()) continue;
    battles -= 2 * std::ssize(rest);
    deck.set_unbeaten(false);
    if (players <= kMinPlayers || battles < 0) continue;
    const std::vector<Pairing> challenges = Challenges(rest, deck.deck());
    ASSIGN_OR_RETURN(const auto scores, ScoresOf(context, challenges, 1));
    deck.set_unbeaten(BeatsAll(context.population, challenges, scores));
  }
  return absl::OkStatus();
}

absl::Status AddTopDecksOfBand(const FollowUpContext& context, int band,
                               int64_t battles, v1::BandReport& report) {
  const std::vector<int> ranking = context.counts.Ranking(band);
  int64_t count = std::min<int64_t>(kMaxTopDecks, std::ssize(ranking));
  while (count > 0 && RematchBattles(count) > battles * 3 / 4) --count;
  if (count < 2) return absl::OkStatus();
  RETURN_IF_ERROR(
      AddMixture(context, {ranking.begin(), ranking.begin() + count}, report));
  battles -= RematchBattles(count);
  const int64_t ranked = std::ssize(ranking);
  // If the best decks cannot all meet the whole band, one of them still can.
  const int64_t reserve =
      battles < 2 * count * ranked ? std::min(2 * ranked, battles / 2) : 0;
  const int64_t challengers =
      std::min({(battles - reserve) / (2 * count), kMaxChallengers, ranked});
  for (v1::TopDeck& deck : *report.mutable_top_decks()) {
    RETURN_IF_ERROR(
        AddDeckCounters(context, std::span(ranking).first(challengers), deck));
  }
  return ConfirmUnbeaten(context, band, std::span(ranking).subspan(challengers),
                         battles - 2 * count * challengers, report);
}

}  // namespace

absl::Status AddTopDecks(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report) {
  const int64_t bands = std::ranges::count_if(
      context.population.bands(),
      [](const Band& band) { return band.ring.size() > 1; });
  return context.runner.ForEach(
      report.bands_size(), [&, reports = report.mutable_bands()](int band) {
        return AddTopDecksOfBand(context, band, battles / bands,
                                 (*reports)[band]);
      });
}

}  // namespace lanesim::meta
