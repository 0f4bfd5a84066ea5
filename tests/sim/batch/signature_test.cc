// Pins the hash of a fixed workload's results. A commit either leaves it alone,
// or changes it on purpose and says why.

#include "sim/batch/signature.h"

#include <string>

#include "gtest/gtest.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "tests/sim/batch/fixtures.h"

namespace lanesim::batch {
namespace {

std::string SignatureOf(const v1::BatchSimulateRequest& request, int threads) {
  Signature signature;
  EXPECT_TRUE(
      RunJob(*MakeTbbExecutor(threads), PlanOf(request), signature).ok());
  return signature.Hex();
}

TEST(SignatureTest, IsPinnedForAnyThreadCount) {
  const v1::BatchSimulateRequest request =
      MixedRequest(2026, 4000, v1::DETAIL_UNITS);
  for (const int threads : {1, 2, 7}) {
    EXPECT_EQ(SignatureOf(request, threads), "d2af02172e44b0c2")
        << threads << " threads";
  }
}

TEST(SignatureTest, ChangesWithOneHitPoint) {
  v1::BatchSimulateRequest request = RequestOf(R"pb(
    decks {
      front { unit: "one_sin" }
      back { unit: "boss" }
    }
    decks { front { unit: "soldier" } }
    matchups { deck_b: 1 })pb");
  const std::string before = SignatureOf(request, 1);
  request.mutable_decks(0)->mutable_back(0)->set_bonus_hp(1);
  EXPECT_NE(SignatureOf(request, 1), before);
}

}  // namespace

}  // namespace lanesim::batch
