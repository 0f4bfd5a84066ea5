#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"
#include "sim/batch/steps.h"
#include "sim/batch/stream_encoder.h"
#include "sim/catalog/builtin.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/simulate.h"

namespace lanesim::batch {
namespace {

// Joins the messages of streams that follow one another, as batch.proto says.
class StreamJoiner final : public StreamOutput {
 public:
  void Send(std::string bytes) override {
    EXPECT_LT(bytes.size(), 4 << 20);
    v1::StreamBatchResponse message;
    ASSERT_TRUE(message.ParseFromString(bytes));
    ASSERT_EQ(message.start().ShortDebugString(), next.ShortDebugString());
    ++messages;
    next = message.next();
    joined.set_catalog_version(message.catalog_version());
    joined.set_rules_version(message.rules_version());
    replay_ += message.replay_part();
    replay_parts += message.replay_part().empty() ? 0 : 1;
    for (uint64_t index = message.start().matchup();
         v1::MatchupResult & piece : *message.mutable_results()) {
      if (!replay_.empty()) {
        ASSERT_TRUE(piece.mutable_battles(0)->mutable_replay()->ParseFromString(
            std::exchange(replay_, {})));
      }
      if (index++ == static_cast<uint64_t>(joined.results_size())) {
        *joined.add_results() = piece;
        continue;
      }
      ++continuations;
      v1::MatchupResult& whole = *joined.mutable_results()->rbegin();
      piece.set_wins_a(piece.wins_a() + whole.wins_a());
      piece.set_wins_b(piece.wins_b() + whole.wins_b());
      piece.set_draws(piece.draws() + whole.draws());
      piece.set_total_duration_ms(piece.total_duration_ms() +
                                  whole.total_duration_ms());
      whole.MergeFrom(piece);
    }
  }
  bool full() const override { return false; }

  // Plays on from `next`, and returns the battles that the plan announced.
  int64_t Play(const v1::BatchSimulateRequest& request,
               std::optional<v1::Position> end = {}) {
    const auto plan = Plan::Create(catalog::BuiltIn(), request, Limits(),
                                   {.range = {next, std::move(end)}})
                          .value();
    StreamEncoder encoder(*plan, *this);
    encoder.Begin();
    EXPECT_TRUE(RunJob(*MakeTbbExecutor(2), plan, encoder).ok());
    Send(encoder.Take());
    return plan->battle_count();
  }

  void ExpectTheUnaryResponseTo(const v1::BatchSimulateRequest& request) const {
    EXPECT_TRUE(
        joined.SerializeAsString() ==
        support::Simulate(*MakeTbbExecutor(2), catalog::BuiltIn(), request)
            ->SerializeAsString());
  }

  v1::BatchSimulateResponse joined;
  v1::Position next;
  int messages = 0;
  int continuations = 0;
  int replay_parts = 0;

 private:
  std::string replay_;
};

TEST(StreamTest, RangesCutAnywhereAddUpToTheWhole) {
  random::Random random(8);
  for (const v1::Detail detail : {v1::DETAIL_TOTALS, v1::DETAIL_UNITS}) {
    for (const bool all_pairs : {false, true}) {
      v1::BatchSimulateRequest request =
          MixedRequest(5, all_pairs ? 0 : 500, detail);
      request.mutable_decks(3)->Clear();
      if (all_pairs)
        request.MergeFrom(RequestOf("all_pairs { count: 3 seed: 9 }"));
      const auto whole = PlanOf(request);
      StreamJoiner stream;
      int64_t battles = 0;
      for (int64_t step = 0; step < whole->steps().end;
           step += random.Between(0, 100))
        battles += stream.Play(request, whole->PositionOf(step));
      battles += stream.Play(request);
      EXPECT_EQ(battles, whole->battle_count());
      EXPECT_GT(stream.continuations, 5);
      stream.ExpectTheUnaryResponseTo(request);
    }
  }
}

TEST(StreamTest, AllPairsIsTheListThatItStandsFor) {
  v1::BatchSimulateRequest listed = MixedRequest(6, 0, v1::DETAIL_BATTLES);
  v1::BatchSimulateRequest paired = listed;
  paired.MergeFrom(
      RequestOf("all_pairs { count: 2 seed: 18446744073709551000 }"));
  const int n = listed.decks_size();
  for (int index = 0; index < n * n; ++index) {
    v1::Matchup& matchup = *listed.add_matchups();
    matchup.set_deck_a(index / n);
    matchup.set_deck_b(index % n);
    matchup.set_seed(paired.all_pairs().seed() + uint64_t{2} * index);
    matchup.set_count(2);
  }
  StreamJoiner stream;
  stream.Play(paired);
  stream.ExpectTheUnaryResponseTo(listed);
  EXPECT_EQ(stream.continuations, 0);
}

TEST(StreamTest, AMatchupLargerThanAMessageComesInPieces) {
  v1::BatchSimulateRequest request = EndlessRequest(25'000);
  request.mutable_rules()->set_time_limit_ms(1);
  request.mutable_decks(0)->mutable_front(0)->mutable_custom()->set_hp(
      9'000'000);
  request.set_detail(v1::DETAIL_UNITS);
  StreamJoiner stream;
  stream.Play(request);
  EXPECT_GE(stream.continuations, 2);
  stream.ExpectTheUnaryResponseTo(request);
}

TEST(StreamTest, ASlowMatchupReportsItsProgress) {
  v1::BatchSimulateRequest request = EndlessRequest(150);
  request.mutable_rules()->set_time_limit_ms(100'000);
  request.set_detail(v1::DETAIL_TOTALS);
  StreamJoiner stream;
  stream.Play(request);
  EXPECT_GE(stream.continuations, 1);
  EXPECT_EQ(stream.joined.results(0).draws(), 150);
}

TEST(StreamTest, AReplayLargerThanAMessageComesInParts) {
  v1::BatchSimulateRequest request = EndlessRequest(2);
  request.mutable_rules()->set_time_limit_ms(100'000);
  for (v1::Placement& placement : *request.mutable_decks(0)->mutable_front()) {
    placement.mutable_custom()->set_hp(9'000'000);
    placement.set_bonus_attack(200);
  }
  request.set_detail(v1::DETAIL_REPLAY);
  StreamJoiner stream;
  stream.Play(request);
  EXPECT_GE(stream.replay_parts, 6);
  stream.ExpectTheUnaryResponseTo(request);
}

TEST(StreamTest, AnEmptyBatchHasItsVersionsAndEnds) {
  StreamJoiner stream;
  stream.Play(RequestOf("all_pairs {}"));
  EXPECT_EQ(stream.messages, 2);
  stream.ExpectTheUnaryResponseTo({});
}

}  // namespace
}  // namespace lanesim::batch
