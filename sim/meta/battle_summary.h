// What a study keeps of a battle's result, and of the battles of a meeting.

#ifndef LANESIM_SIM_META_BATTLE_SUMMARY_H_
#define LANESIM_SIM_META_BATTLE_SUMMARY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/engine/result.h"

namespace lanesim::meta {

struct BattleSummary {
  static BattleSummary Of(const engine::BattleResult& result) {
    const bool a_wins = result.outcome == engine::Outcome::kAWins;
    return {
        result.duration_ms,
        static_cast<float>(result.hp[a_wins ? engine::kSideA : engine::kSideB]),
        result.outcome, result.end_reason == engine::EndReason::kTimeLimit};
  }

  // Returns side A's score: 1 for a win, a half for a draw and 0 for a loss.
  double score() const {
    constexpr std::array kScores = {1.0, 0.0, 0.5};
    static_assert(engine::Outcome::kAWins == engine::Outcome{0} &&
                  engine::Outcome::kDraw == engine::Outcome{2});
    return kScores[static_cast<int>(outcome)];
  }
  // Returns the same battle with its sides exchanged.
  BattleSummary Mirrored() const {
    BattleSummary mirrored = *this;
    if (outcome == engine::Outcome::kAWins)
      mirrored.outcome = engine::Outcome::kBWins;
    if (outcome == engine::Outcome::kBWins)
      mirrored.outcome = engine::Outcome::kAWins;
    return mirrored;
  }
  bool drawn() const { return outcome == engine::Outcome::kDraw; }
  // Returns whether the battles end in the same way at the same time. That is
  // what a report means by a battle that did not change.
  bool EndsLike(const BattleSummary& other) const {
    return duration_ms == other.duration_ms && outcome == other.outcome &&
           timed_out == other.timed_out;
  }
  friend bool operator==(const BattleSummary&, const BattleSummary&) = default;

  int32_t duration_ms = 0;
  // The HP that the winner has left. It means nothing in a draw.
  float winner_hp = 0;
  engine::Outcome outcome = engine::Outcome::kDraw;
  bool timed_out = false;
};

// Holds the results of a pair of battles between the same decks. Their seeds
// are 2k and 2k + 1, so each side leads once.
struct PairedResult {
  double score() const { return (battles[0].score() + battles[1].score()) / 2; }
  // Returns the mean score of whichever side led.
  double leader_score() const {
    return (battles[0].score() + 1 - battles[1].score()) / 2;
  }

  std::array<BattleSummary, 2> battles;
};

inline std::vector<PairedResult> InPairs(
    std::span<const BattleSummary> battles) {
  std::vector<PairedResult> pairs(battles.size() / 2);
  for (size_t i = 0; i < pairs.size(); ++i)
    pairs[i] = {{battles[2 * i], battles[2 * i + 1]}};
  return pairs;
}

// Views the results of a meeting, which is such a pair or one battle of it.
struct MeetingResult {
  // Averages a member or a function of BattleSummary over the battles.
  double Mean(auto figure) const {
    return (static_cast<double>(std::invoke(figure, battles.front())) +
            static_cast<double>(std::invoke(figure, battles.back()))) /
           2;
  }
  double score() const { return Mean(&BattleSummary::score); }
  double draws() const { return Mean(&BattleSummary::drawn); }
  double time_outs() const { return Mean(&BattleSummary::timed_out); }
  // Returns the mean score of whichever side led.
  double leader_score() const {
    if (battles.size() == 2)
      return PairedResult{{battles[0], battles[1]}}.leader_score();
    return first_leader == engine::kSideA ? score() : 1 - score();
  }

  std::span<const BattleSummary> battles;
  // The side that leads the first of the battles.
  int first_leader = engine::kSideA;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATTLE_SUMMARY_H_
