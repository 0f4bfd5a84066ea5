#include "sim/meta/what_if/opponent_set.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"

namespace lanesim::meta {
namespace {

constexpr int kFirstRoundOpponents = 16;
// A deck is dropped once it is this many standard errors behind the leader.
constexpr double kDropAtStdErrors = 3;
constexpr int64_t kPairsPerBatch = 100'000;
constexpr int64_t kContendersPerBatch = 4'000;

}  // namespace

OpponentSet::OpponentSet(const Population& population,
                         const BatchRunner& runner, std::vector<int> opponents)
    : population_(population),
      runner_(runner),
      opponents_(std::move(opponents)) {
  for (const int opponent : opponents_)
    weights_.push_back(population[opponent].weight);
}

absl::StatusOr<std::vector<double>> OpponentSet::Scores(const v1::Deck& deck) {
  std::vector<Contender> contenders = {{.deck = &deck}};
  RETURN_IF_ERROR(Advance(contenders, size()));
  return std::move(contenders.front().scores);
}

v1::Estimate OpponentSet::Mean(const std::vector<double>& values,
                               Bounds bounds) const {
  std::vector<int> players;
  players.reserve(opponents_.size());
  for (const int opponent : opponents_)
    players.push_back(population_[opponent].player);
  return MeanOverPlayers(values, bounds, weights_, players);
}

absl::StatusOr<OpponentSet::Winner> OpponentSet::FindBest(
    const std::vector<const v1::Deck*>& decks, int64_t battles) {
  std::vector<Contender> contenders;
  contenders.reserve(decks.size());
  for (const v1::Deck* deck : decks)
    contenders.push_back({contenders.size(), deck});
  const int64_t last_battle = battles_ + battles;
  for (int met = 0; met < size();) {
    const int end = std::min(std::max(2 * met, kFirstRoundOpponents), size());
    const int64_t rounds_left =
        std::bit_width(static_cast<unsigned>((size() - 1) / end)) + 1;
    const int64_t room =
        (last_battle - battles_) / rounds_left / (2 * (end - met));
    if (met > 0)
      contenders.resize(std::clamp<int64_t>(room, 1, std::ssize(contenders)));
    RETURN_IF_ERROR(Advance(contenders, end));
    met = end;
    std::ranges::sort(contenders, {}, [](const Contender& contender) {
      return std::pair(-contender.points, contender.index);
    });
    const Contender leader = contenders.front();
    std::erase_if(contenders, [&](const Contender& contender) {
      return IsClearlyBehind(contender, leader);
    });
  }
  return Winner{contenders.front().index,
                contenders.front().points /
                    std::accumulate(weights_.begin(), weights_.end(), 0.0)};
}

absl::Status OpponentSet::Advance(std::vector<Contender>& contenders, int end) {
  const auto first = static_cast<int>(contenders.front().scores.size());
  const size_t per_batch = std::clamp<int64_t>(kPairsPerBatch / (end - first),
                                               1, kContendersPerBatch);
  battles_ += 2 * std::ssize(contenders) * (end - first);
  return runner_.ForEach(
      (contenders.size() - 1) / per_batch + 1, [&](int number) {
        const std::span<Contender> rest =
            std::span(contenders).subspan(number * per_batch);
        const std::span<Contender> chunk =
            rest.first(std::min(rest.size(), per_batch));
        MatchupList matchups;
        for (const Contender& contender : chunk) {
          const int deck = matchups.AddDeck(*contender.deck);
          for (int i = first; i < end; ++i) {
            matchups.AddMatchup(
                deck, matchups.AddSharedDeck(*population_[opponents_[i]].deck),
                population_.Seed(0, opponents_[i], RandomStream::kSearch));
          }
        }
        ASSIGN_OR_RETURN(const auto results, runner_.Play(matchups));
        auto pair = results.begin();
        for (Contender& contender : chunk) {
          for (int i = first; i < end; ++i)
            contender.points +=
                weights_[i] * contender.scores.emplace_back((pair++)->score());
        }
        return absl::OkStatus();
      });
}

bool OpponentSet::IsClearlyBehind(const Contender& contender,
                                  const Contender& leader) const {
  // As in a sign test, only opponents against which the two decks score
  // differently add to the variance.
  double variance = 0;
  for (size_t i = 0; i < contender.scores.size(); ++i)
    variance +=
        std::pow(weights_[i] * (leader.scores[i] - contender.scores[i]), 2);
  // This is the finite population correction: the fewer opponents are left, the
  // less they can change.
  const double unseen =
      1 - static_cast<double>(contender.scores.size()) / size();
  return leader.points - contender.points >
         kDropAtStdErrors * std::sqrt(variance * unseen);
}

}  // namespace lanesim::meta
