#include "sim/meta/race.h"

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

namespace lanesim::meta {
namespace {

constexpr int kFirstRound = 16;
// How many standard errors behind the leader a deck is dropped.
constexpr double kDoubt = 3;
constexpr int64_t kBoutsPerCard = 100'000;
constexpr int64_t kRunnersPerCard = 4'000;

}  // namespace

Gauntlet::Gauntlet(const Population& population, const Venue& venue,
                   std::vector<int> opponents)
    : population_(population), venue_(venue), opponents_(std::move(opponents)) {
  for (const int opponent : opponents_)
    weights_.push_back(population[opponent].weight);
}

absl::StatusOr<std::vector<double>> Gauntlet::Scores(const v1::Deck& deck) {
  std::vector<Runner> runners = {{.deck = &deck}};
  if (absl::Status status = Advance(runners, size()); !status.ok())
    return status;
  return std::move(runners.front().scores);
}

absl::StatusOr<Gauntlet::Winner> Gauntlet::Race(
    const std::vector<const v1::Deck*>& decks, int64_t battles) {
  std::vector<Runner> runners;
  runners.reserve(decks.size());
  for (const v1::Deck* deck : decks) runners.push_back({runners.size(), deck});
  const int64_t last_battle = battles_ + battles;
  for (int met = 0; met < size();) {
    const int end = std::min(std::max(2 * met, kFirstRound), size());
    const int64_t rounds_left =
        std::bit_width(static_cast<unsigned>((size() - 1) / end)) + 1;
    const int64_t room =
        (last_battle - battles_) / rounds_left / (2 * (end - met));
    if (met > 0)
      runners.resize(std::clamp<int64_t>(room, 1, std::ssize(runners)));
    if (absl::Status status = Advance(runners, end); !status.ok())
      return status;
    met = end;
    std::ranges::sort(runners, {}, [](const Runner& runner) {
      return std::pair(-runner.points, runner.index);
    });
    const Runner leader = runners.front();
    std::erase_if(runners, [&](const Runner& runner) {
      return IsOutOfIt(runner, leader);
    });
  }
  return Winner{runners.front().index,
                runners.front().points /
                    std::accumulate(weights_.begin(), weights_.end(), 0.0)};
}

absl::Status Gauntlet::Advance(std::vector<Runner>& runners, int end) {
  const auto first = static_cast<int>(runners.front().scores.size());
  const size_t per_card =
      std::clamp<int64_t>(kBoutsPerCard / (end - first), 1, kRunnersPerCard);
  battles_ += 2 * std::ssize(runners) * (end - first);
  return venue_.ForEach(
      static_cast<int>((runners.size() - 1) / per_card + 1), [&](int number) {
        const std::span<Runner> rest =
            std::span(runners).subspan(number * per_card);
        const std::span<Runner> lot =
            rest.first(std::min(rest.size(), per_card));
        Card card;
        for (const Runner& runner : lot) {
          const int deck = card.Add(*runner.deck);
          for (int i = first; i < end; ++i) {
            card.Pair(deck, card.Shared(*population_[opponents_[i]].deck),
                      population_.Seed(0, opponents_[i], Stream::kSearch));
          }
        }
        const auto bouts = venue_.Play(std::move(card));
        if (!bouts.ok()) return bouts.status();
        auto bout = bouts->begin();
        for (Runner& runner : lot) {
          for (int i = first; i < end; ++i)
            runner.points +=
                weights_[i] * runner.scores.emplace_back((bout++)->score());
        }
        return absl::OkStatus();
      });
}

bool Gauntlet::IsOutOfIt(const Runner& runner, const Runner& leader) const {
  // Like a sign test: only the opponents that tell the two apart count.
  double variance = 0;
  for (size_t i = 0; i < runner.scores.size(); ++i)
    variance +=
        std::pow(weights_[i] * (leader.scores[i] - runner.scores[i]), 2);
  // The fewer opponents are left, the less they can change.
  const double unseen = 1 - static_cast<double>(runner.scores.size()) / size();
  return leader.points - runner.points > kDoubt * std::sqrt(variance * unseen);
}

}  // namespace lanesim::meta
