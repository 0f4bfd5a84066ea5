// Requests, sinks and executors that the batch tests share.

#ifndef LANESIM_TESTS_SIM_BATCH_FIXTURES_H_
#define LANESIM_TESTS_SIM_BATCH_FIXTURES_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/random/random.h"
#include "sim/base/text/fault_message.h"
#include "sim/batch/executor.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/catalog/builtin.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"
#include "tests/support/manual_executor.h"
#include "tests/support/random_inputs.h"

namespace lanesim::batch {

inline v1::BatchSimulateRequest RequestOf(const std::string& text) {
  v1::BatchSimulateRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &request));
  return request;
}

inline std::shared_ptr<const Plan> PlanOf(
    const v1::BatchSimulateRequest& request, const PlanOptions& options = {}) {
  return Plan::Create(catalog::BuiltIn(), request, Limits(), options).value();
}

// Returns short and long battles, alone and in series, and some bad deck
// indexes.
inline v1::BatchSimulateRequest MixedRequest(uint64_t seed, int matchups,
                                             v1::Detail detail) {
  constexpr int kDecks = 40;
  random::Random random(seed);
  const v1::Catalog& content = catalog::BuiltIn()->proto();
  v1::BatchSimulateRequest request;
  request.set_detail(detail);
  for (int i = 0; i < kDecks; ++i) {
    *request.add_decks() = i % 5 == 0 ? support::WildDeck(random, content)
                                      : support::PlausibleDeck(random, content);
  }
  for (int i = 0; i < matchups; ++i) {
    v1::Matchup& matchup = *request.add_matchups();
    matchup.set_deck_a(random.Between(0, kDecks));
    matchup.set_deck_b(random.Between(0, kDecks - 1));
    matchup.set_seed(random.Next());
    matchup.set_count(i % 200 == 7 ? 700 : random.Between(0, 3));
  }
  return request;
}

// Returns one matchup whose every battle has 288,000 attacks and hurts nobody.
// Any attack may crit, so no battle's result is known from another's.
inline v1::BatchSimulateRequest EndlessRequest(int count) {
  v1::BatchSimulateRequest request = RequestOf(R"pb(
    decks { perks { perk: "keen_eye" } }
    matchups {}
    rules { time_limit_ms: 600000 min_attack_interval_ms: 50 })pb");
  request.mutable_matchups(0)->set_count(count);
  for (int i = 0; i < 12; ++i) {
    v1::CustomUnit& unit =
        *request.mutable_decks(0)->add_front()->mutable_custom();
    unit.set_hp(1);
    unit.set_interval_ms(1);
  }
  return request;
}

// Builds the results as messages, the plain way.
class MessageSink : public Sink {
 public:
  void OnBattle(const engine::BattleResult& result,
                const UnitResults& units) override {
    v1::BattleResult& battle = *open_.add_battles();
    battle.set_outcome(replay::ToProto(result.outcome));
    battle.set_end_reason(replay::ToProto(result.end_reason));
    battle.set_duration_ms(result.duration_ms);
    for (const int index : {engine::kSideA, engine::kSideB}) {
      v1::SideResult& side = index == engine::kSideA ? *battle.mutable_side_a()
                                                     : *battle.mutable_side_b();
      side.set_hp(result.hp[index]);
      for (const engine::UnitResult& from : units[index]) {
        v1::UnitResult& unit = *side.add_units();
        unit.set_hp(from.hp);
        unit.set_attacks(from.attacks);
        unit.set_damage_dealt(from.damage_dealt);
      }
    }
  }
  void OnMatchup(const Totals& totals) override {
    open_.set_wins_a(totals.wins_a);
    open_.set_wins_b(totals.wins_b);
    open_.set_draws(totals.draws);
    open_.set_total_duration_ms(totals.duration_ms);
    *response.add_results() = std::exchange(open_, {});
  }
  void OnError(const absl::Status& error) override {
    v1::MatchupError& message = *response.add_results()->mutable_error();
    message.set_code(error.raw_code());
    text::WriteFault(error, message);
  }

  v1::BatchSimulateResponse response;

 private:
  v1::MatchupResult open_;
};

using support::ManualExecutor;

}  // namespace lanesim::batch

#endif  // LANESIM_TESTS_SIM_BATCH_FIXTURES_H_
