// Tests who gets room, and who gives way, when a server is full.

#include "service/server/calls/admission.h"

#include <algorithm>
#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "lanesim/v1/error.pb.h"
#include "prometheus/registry.h"
#include "service/net/trailers.h"
#include "service/server/calls/status_details.h"
#include "sim/base/random/random.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {
namespace {

constexpr int kSlots = 24;
constexpr int64_t kKilobyte = 1000;
constexpr int64_t kMemory = 8000 * kKilobyte;
constexpr int64_t kBulkMemory = 7000 * kKilobyte;
constexpr Reservation kOneBulkCall = {Tier::kBulk};

Party Named(const std::string& name, Urgency urgency = Urgency::kOrdinary) {
  return {name, true, urgency};
}

class AdmissionTest : public testing::Test {
 protected:
  struct Held {
    explicit Held(Admission& admission) : ticket(admission) {}

    Admission::Ticket ticket;
    absl::Status eviction;
  };

  // Returns whether the call got in. It then stays until it is evicted.
  bool Admit(const Party& party, const Reservation& wanted = kOneBulkCall) {
    Held& call = calls_.emplace_back(admission_);
    call.ticket.Identify(
        party,
        {.stop = [&call](const absl::Status& why) { call.eviction = why; },
         .drop_response =
             [&call] { call.eviction = absl::CancelledError("cut off"); }});
    refusal_ = call.ticket.Reserve(wanted);
    if (!refusal_.ok()) calls_.pop_back();
    return refusal_.ok();
  }

  // Returns how many calls got in before the first refusal.
  int Fill(const Party& party, const Reservation& each = kOneBulkCall) {
    int admitted = 0;
    while (admitted < 1000 && Admit(party, each)) ++admitted;
    return admitted;
  }

  int64_t Running(const Party& party) const {
    return std::ranges::count_if(calls_, [&](const Held& call) {
      return call.ticket.party() == party && call.eviction.ok();
    });
  }

  int64_t Evicted() const {
    return std::ranges::count_if(
        calls_, [](const Held& call) { return !call.eviction.ok(); });
  }

  const std::shared_ptr<CallerTable> table_ = std::make_shared<CallerTable>();
  prometheus::Registry registry_;
  AdmissionMetrics metrics_{registry_};
  Admission admission_{{.live_calls_per_thread = kSlots,
                        .bulk_calls_per_thread = kSlots,
                        .queued_battles = 1000,
                        .memory_bytes = kMemory},
                       1,
                       metrics_,
                       [this] { return table_; }};
  std::list<Held> calls_;
  absl::Status refusal_;
};

TEST_F(AdmissionTest, OneCallerMayFillATierAndOthersTakeTheirSharesBack) {
  EXPECT_EQ(Fill(Named("a")), kSlots);
  EXPECT_EQ(text::ReasonOf(refusal_), v1::REASON_SERVER_BUSY);
  EXPECT_EQ(Fill(Named("b")), 12);
  EXPECT_EQ(Fill(Named("c")), 8);
  for (const char* name : {"a", "b", "c"}) {
    EXPECT_EQ(Running(Named(name)), 8) << name;
    EXPECT_FALSE(Admit(Named(name))) << name;
  }
}

TEST_F(AdmissionTest, TheNewestCallGivesWayAndIsToldToComeBack) {
  Fill(Named("a"));
  Held& newest = calls_.back();
  ASSERT_TRUE(Admit(Named("b")));
  EXPECT_EQ(Evicted(), 1);
  EXPECT_TRUE(absl::IsResourceExhausted(newest.eviction));
  EXPECT_TRUE(HasTrailer(newest.eviction, net::kRetryTrailer));
  EXPECT_EQ(text::ReasonOf(newest.eviction), v1::REASON_SERVER_BUSY);
  EXPECT_EQ(newest.ticket.Reserve({Tier::kMoved}), newest.eviction);
}

TEST_F(AdmissionTest, MoreCallersThanSlotsDoNotEvictEachOther) {
  for (int i = 0; i < 2 * kSlots; ++i)
    EXPECT_EQ(Admit(Named(std::to_string(i))), i < kSlots);
  EXPECT_EQ(Evicted(), 0);
}

TEST_F(AdmissionTest, BackgroundCallsKeepATenthOfAShare) {
  const Party nightly = Named("nightly", Urgency::kBackground);
  EXPECT_EQ(Fill(nightly), kSlots);
  EXPECT_EQ(Fill(Named("a")), 21);
  calls_.clear();
  Fill(Named("a"));
  EXPECT_EQ(Fill(nightly), 2);
}

TEST_F(AdmissionTest, ManyBackgroundCallersGiveWayToAnOrdinaryOne) {
  for (int i = 0; i < kSlots; ++i)
    ASSERT_TRUE(Admit(Named(std::to_string(i), Urgency::kBackground)));
  EXPECT_GE(Fill(Named("a")), 7);
}

TEST_F(AdmissionTest, APlayersCallEvictsAnyBatchAndNoBatchEvictsIt) {
  const Party players = Named("backend", Urgency::kPlayer);
  for (const Tier tier : {Tier::kLive, Tier::kMoved}) {
    Fill(Named("backend"), {tier});
    EXPECT_EQ(Fill(players, {tier}), kSlots);
    EXPECT_FALSE(Admit(Named("analyst"), {tier}));
    EXPECT_EQ(Fill(Named("other", Urgency::kPlayer), {tier}), kSlots / 2);
  }
}

TEST_F(AdmissionTest, MemoryIsSharedAndPlayersComeFirst) {
  EXPECT_EQ(Fill(Named("a"), {Tier::kBulk, 1000 * kKilobyte}), 7);
  EXPECT_EQ(Fill(Named("b"), {Tier::kBulk, 1000 * kKilobyte}), 3);
  EXPECT_EQ(Fill(Named("a", Urgency::kPlayer), {Tier::kLive, 1000 * kKilobyte}),
            8);
  EXPECT_EQ(Running(Named("a")) + Running(Named("b")), 0);
}

TEST_F(AdmissionTest, UnreadResponsesGiveWayFromTheOldest) {
  for (int i = 0; i < 8; ++i)
    ASSERT_TRUE(Admit(Named("a"), {Tier::kAnswered, 1000 * kKilobyte}));
  EXPECT_FALSE(Admit(Named("a"), {Tier::kLive, 1}));
  EXPECT_TRUE(Admit(Named("a", Urgency::kPlayer), {Tier::kLive, 1}));
  EXPECT_TRUE(absl::IsCancelled(calls_.front().eviction));
  EXPECT_EQ(Evicted(), 1);
  EXPECT_TRUE(Admit(Named("b"), {Tier::kBulk, 2000 * kKilobyte}));
}

TEST_F(AdmissionTest, ABackgroundCallerGetsAndKeepsOneCallBesideBusyOnes) {
  const Party nightly = Named("nightly", Urgency::kBackground);
  for (const char* name : {"a", "b", "c"}) Fill(Named(name));
  EXPECT_EQ(Fill(nightly), 1);
  for (const char* name : {"a", "b", "c", "d"}) Fill(Named(name));
  EXPECT_EQ(Running(nightly), 1);
}

TEST_F(AdmissionTest, NobodyIsEvictedForACallThatIsRefusedAllTheSame) {
  Fill(Named("a"), {Tier::kBulk, 290 * kKilobyte});
  EXPECT_FALSE(Admit(Named("b"), {Tier::kBulk, 4000 * kKilobyte}));
  EXPECT_EQ(Evicted(), 0);
  EXPECT_FALSE(Admit(Named("a")));
}

TEST_F(AdmissionTest, QueuedBattlesOfOneCallerDoNotKeepAnotherOut) {
  EXPECT_EQ(Fill(Named("a"), {Tier::kBulk, 0, 250}), 4);
  EXPECT_EQ(Fill(Named("b"), {Tier::kBulk, 0, 250}), 2);
  EXPECT_EQ(Evicted(), 0);
}

TEST_F(AdmissionTest, AnAnsweredCallTakesNoSlotAgain) {
  ASSERT_TRUE(Admit(Named("a"), {Tier::kLive}));
  Admission::Ticket& ticket = calls_.back().ticket;
  ASSERT_TRUE(ticket.Reserve({Tier::kAnswered, 10}).ok());
  ASSERT_TRUE(ticket.Reserve({Tier::kMoved, 10}).ok());
  EXPECT_EQ(Fill(Named("a"), {Tier::kMoved}), kSlots);
}

TEST_F(AdmissionTest, WeightsApplyOnlyToNamedCallers) {
  table_->named["heavy"].weight = 3;
  Fill(Named("a"));
  EXPECT_EQ(Fill(Named("heavy")), 18);
  calls_.clear();
  Fill(Named("a"));
  EXPECT_EQ(Fill({"heavy", /*is_named=*/false}), 12);
}

TEST_F(AdmissionTest, CapsHoldOnAnIdleServerAndSpareThePlayers) {
  table_->named["a"] = {
      .max_live_calls = 2, .max_bulk_calls = 3, .max_memory_bytes = 100};
  table_->others.max_bulk_calls = 5;
  ASSERT_TRUE(Admit(Named("a", Urgency::kBackground)));
  EXPECT_EQ(Fill(Named("a")), 2);
  EXPECT_EQ(text::ReasonOf(refusal_), v1::REASON_CALLER_AT_LIMIT);
  EXPECT_EQ(Fill(Named("b")), 5);
  EXPECT_EQ(Fill(Named("c")), 5);
  // The first call may exceed the cap on memory, since it is alone.
  EXPECT_EQ(Fill(Named("a"), {Tier::kLive, 150}), 1);
  EXPECT_EQ(Fill(Named("a", Urgency::kPlayer), {Tier::kLive, 150}), 2);
}

// Parties that retry without end must come to rest, within the limits.
TEST_F(AdmissionTest, RandomPartiesSettleWithinTheLimits) {
  for (int seed = 0; seed < 100; ++seed) {
    random::Random random(seed);
    calls_.clear();
    std::vector<Party> parties(random.Between(2, 40));
    for (int number = 0; Party & party : parties) {
      party =
          Named(std::to_string(++number),
                random.Percent(30) ? Urgency::kBackground : Urgency::kOrdinary);
      table_->named[party.caller].weight = random.Between(1, 4);
    }
    const Reservation each = {Tier::kBulk,
                              seed % 2 == 0 ? 10 : 500 * kKilobyte};
    int rounds = 0;
    for (int admitted = 1; admitted > 0; ++rounds) {
      ASSERT_LT(rounds, 50) << "seed " << seed;
      admitted = 0;
      for (const Party& party : parties) admitted += Fill(party, each);
    }
    EXPECT_EQ(std::ssize(calls_) - Evicted(),
              std::min<int64_t>(kSlots, kBulkMemory / each.bytes));
  }
}

}  // namespace
}  // namespace lanesim::server
