#include "bench/baselines.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "bench/require.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/response_reader.h"
#include "sim/catalog/builtin.h"
#include "tests/reference/owner.h"
#include "tests/reference/stats.h"

namespace lanesim::bench {
namespace {

void DeliverAsMatchup(v1::BattleResult battle, batch::Sink& sink) {
  v1::BatchSimulateResponse response;
  v1::MatchupResult& matchup = *response.add_results();
  matchup.set_wins_a(battle.outcome() == v1::OUTCOME_A_WINS ? 1 : 0);
  matchup.set_wins_b(battle.outcome() == v1::OUTCOME_B_WINS ? 1 : 0);
  matchup.set_draws(battle.outcome() == v1::OUTCOME_DRAW ? 1 : 0);
  matchup.set_total_duration_ms(battle.duration_ms());
  *matchup.add_battles() = std::move(battle);
  Require(batch::ReadResponse(response, sink));
}

}  // namespace

Baselines::Baselines(Request sample)
    : sample_(std::move(sample)),
      setting_(catalog::BuiltIn()->proto(), sample_.rules()) {
  for (const v1::Deck& deck : sample_.decks()) {
    lineups_.push_back(reference::SetUp(setting_, deck));
    std::vector<PlainUnit>& plain = plain_decks_.emplace_back();
    for (const reference::Owner& unit : lineups_.back().units) {
      plain.push_back(
          {static_cast<int32_t>(reference::MaxHp(unit)),
           static_cast<int32_t>(reference::Attack(unit)),
           static_cast<int32_t>(reference::Interval(setting_, unit))});
    }
  }
}

WorkloadCounts Baselines::PlayReference(reference::Clock clock,
                                        batch::Sink* sink) const {
  WorkloadCounts counts = {.battles = sample_.matchups_size()};
  for (const v1::Matchup& matchup : sample_.matchups()) {
    reference::Battle battle(setting_, lineups_[matchup.deck_a()],
                             lineups_[matchup.deck_b()], matchup.seed());
    v1::BattleResult result = battle.Play(clock);
    counts.events += battle.coverage().events;
    counts.swings += battle.coverage().swings;
    if (sink != nullptr) DeliverAsMatchup(std::move(result), *sink);
  }
  return counts;
}

WorkloadCounts Baselines::PlayFloor() const {
  const auto time_limit_ms = static_cast<int32_t>(setting_.TimeLimit());
  int64_t swings = 0;
  for (const v1::Matchup& matchup : sample_.matchups()) {
    swings += PlayPlainAttacks(plain_decks_[matchup.deck_a()],
                               plain_decks_[matchup.deck_b()], time_limit_ms);
  }
  return {sample_.matchups_size(), swings, swings};
}

}  // namespace lanesim::bench
