#include "service/server/calls/triage.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::server {
namespace {

constexpr Triage kPlayers = {Tier::kLive, Urgency::kPlayer};

Triage TriageOf(Method method, const std::string& request) {
  return TriageCall(method, std::ssize(request),
                    [&] { return std::string_view(request); });
}

// A ValidateDecksRequest has its decks in the same field.
std::string BatchOf(int decks, int matchups, uint32_t count) {
  v1::BatchSimulateRequest request;
  for (int i = 0; i < decks; ++i)
    request.add_decks()->set_name(std::string(1500, 'x'));
  for (int i = 0; i < matchups; ++i) request.add_matchups()->set_count(count);
  return request.SerializeAsString();
}

TEST(Triage, ABatchGoesByItsDecksAndBattlesAndNotItsBytes) {
  const auto tier_of = [](int decks, int matchups, uint32_t count) {
    const Triage triage =
        TriageOf(Method::kBatchSimulate, BatchOf(decks, matchups, count));
    EXPECT_EQ(triage.urgency, Urgency::kOrdinary);
    return triage.tier;
  };
  EXPECT_EQ(tier_of(256, 64, 1), Tier::kLive);
  EXPECT_EQ(tier_of(257, 1, 1), Tier::kMoved);
  EXPECT_EQ(tier_of(2, 1, 65), Tier::kMoved);
  EXPECT_EQ(tier_of(1024, 1024, 1), Tier::kMoved);
  EXPECT_EQ(tier_of(1025, 1, 1), Tier::kBulk);
  EXPECT_EQ(tier_of(2, 1, 1025), Tier::kBulk);
  EXPECT_EQ(tier_of(2, 5000, 1), Tier::kBulk);
  EXPECT_EQ(TriageOf(Method::kBatchSimulate, "\xff").tier, Tier::kBulk);
}

TEST(Triage, ABatchWithMuchBesideItsDecksIsNotParsed) {
  v1::BatchSimulateRequest request;
  for (int i = 0; i < 50'000; ++i) request.mutable_rules()->add_terrain();
  EXPECT_EQ(TriageOf(Method::kBatchSimulate, request.SerializeAsString()).tier,
            Tier::kBulk);
}

TEST(Triage, AValidationGoesByItsDecks) {
  EXPECT_EQ(TriageOf(Method::kValidateDecks, BatchOf(256, 0, 0)), kPlayers);
  EXPECT_EQ(TriageOf(Method::kValidateDecks, BatchOf(1000, 0, 0)).tier,
            Tier::kMoved);
  EXPECT_EQ(TriageOf(Method::kValidateDecks, BatchOf(1100, 0, 0)).tier,
            Tier::kBulk);
}

TEST(Triage, ACallOfOneBattleIsAPlayersAndIsNotLookedAt) {
  const auto unread = [] {
    ADD_FAILURE() << "the request was joined";
    return std::string_view();
  };
  for (const Method method :
       {Method::kSimulate, Method::kApplyChoice, Method::kVerifyReplay}) {
    EXPECT_EQ(TriageCall(method, 512 << 10, unread), kPlayers);
    EXPECT_EQ(TriageCall(method, 16 << 20, unread).tier, Tier::kMoved);
  }
  EXPECT_EQ(TriageCall(Method::kApplyChoice, 4 << 20, unread), kPlayers);
  EXPECT_EQ(TriageCall(Method::kVerifyReplay, 1 << 20, unread),
            Triage{Tier::kMoved});
  EXPECT_EQ(TriageCall(Method::kOdds, 100, unread).tier, Tier::kMoved);
  EXPECT_EQ(TriageCall(Method::kStreamBatch, 100, unread).tier, Tier::kBulk);
}

}  // namespace
}  // namespace lanesim::server
