#include "sim/run/bots/trials.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/engine/lineup.h"

namespace lanesim::run {
namespace {

// No margin comes within a rounding error of this, since HP is bounded.
constexpr double kMarginBound = 2;

engine::BattleResult WithSidesSwapped(engine::BattleResult result) {
  std::swap(result.hp[engine::kSideA], result.hp[engine::kSideB]);
  if (result.outcome != engine::Outcome::kDraw) {
    result.outcome = result.outcome == engine::Outcome::kAWins
                         ? engine::Outcome::kBWins
                         : engine::Outcome::kAWins;
  }
  return result;
}

// Answers battles between the decks of a list, and remembers the results.
class TrialBattles {
 public:
  TrialBattles(const BattleRunner& runner, std::span<const engine::Deck> decks,
               batch::Answered* known)
      : runner_(runner), known_(known) {
    lineups_.reserve(decks.size());
    lineup_of_.reserve(decks.size());
    for (const engine::Deck& deck : decks) {
      const size_t first = std::ranges::find(decks, deck) - decks.begin();
      const bool is_new = first == lineup_of_.size();
      lineup_of_.push_back(is_new ? lineups_.size() : lineup_of_[first]);
      if (is_new) lineups_.push_back(runner.SetUp(deck));
    }
    played_.resize(lineups_.size() * lineups_.size());
  }

  bool AreEqual(size_t a, size_t b) const {
    return lineup_of_[a] == lineup_of_[b];
  }

  // A seed's lowest bit says which side leads, and the others decide the draws
  // of the leader and of the follower. Which of them is side A does not matter.
  engine::BattleResult Result(size_t a, size_t b, uint64_t seed) {
    const bool a_leads = (seed & 1) == engine::kSideA;
    const auto [leader, follower] = a_leads ? std::pair(a, b) : std::pair(b, a);
    const auto turned = [a_leads](const engine::BattleResult& result) {
      return a_leads ? result : WithSidesSwapped(result);
    };
    std::optional<Played>& played =
        played_[lineup_of_[leader] * lineups_.size() + lineup_of_[follower]];
    if (played && (!played->chance_mattered || played->draws == seed >> 1)) {
      const engine::BattleResult result = turned(played->result);
      if (known_ != nullptr) {
        known_->Add(result.outcome, result.duration_ms);
        ++known_->known;
      }
      return result;
    }
    const FightResult fight =
        runner_.Fight(lineups_[lineup_of_[a]], lineups_[lineup_of_[b]], seed);
    // After a cancel the battle was abandoned, and has no result to remember.
    if (fiber::StopRequested()) return fight.battle;
    played = {turned(fight.battle), seed >> 1, fight.chance_mattered};
    return fight.battle;
  }

 private:
  struct Played {
    // The leader is side A here.
    engine::BattleResult result;
    uint64_t draws = 0;
    bool chance_mattered = false;
  };

  const BattleRunner& runner_;
  batch::Answered* const known_;
  // Equal decks share a lineup.
  std::vector<engine::Lineup> lineups_;
  std::vector<size_t> lineup_of_;
  // This holds the latest battle for each leader's and each follower's lineup.
  std::vector<std::optional<Played>> played_;
};

// A candidate's score against the first `met` decks.
struct Contender {
  size_t deck = 0;
  size_t met = 0;
  double score = 0;
};

}  // namespace

double Margin(const engine::BattleResult& result, double large_lead) {
  const auto lead = static_cast<double>(result.hp[0] - result.hp[1]);
  return lead == 0
             ? 0
             : lead / std::abs(lead) + lead / (std::abs(lead) + large_lead);
}

size_t BestInTrials(const BattleRunner& runner, const Trials& trials,
                    batch::Answered* known) {
  TrialBattles battles(runner, trials.decks, known);
  // A copy of an earlier candidate would tie with it, and so cannot be first.
  std::vector<Contender> contenders;
  contenders.reserve(trials.candidates);
  for (size_t deck = 0; deck < trials.candidates; ++deck) {
    if (std::ranges::none_of(contenders, [&](const Contender& earlier) {
          return battles.AreEqual(earlier.deck, deck);
        }))
      contenders.push_back({deck});
  }
  const auto best_case = [&](const Contender& each) {
    return each.score +
           kMarginBound * static_cast<double>(trials.decks.size() - each.met);
  };
  // The contender that could still score most plays next. Once that one has met
  // every deck, no other can pass it.
  while (true) {
    Contender& next = *std::ranges::max_element(contenders, {}, best_case);
    if (next.met == trials.decks.size()) return next.deck;
    next.score +=
        Margin(battles.Result(next.deck, next.met, trials.seed + next.met),
               trials.large_lead);
    ++next.met;
  }
}

}  // namespace lanesim::run
