// Tests that the terms of a stat add up to the number that the engine uses.

#include "sim/describe/stat_breakdown.h"

#include <cstdint>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "tests/support/deck_fixtures.h"

namespace lanesim::describe {
namespace {

using support::ForRandomInputs;
using support::SharedCatalog;

// Adds up the terms as docs/rules.md says, without clamping.
int64_t SumOf(const StatBreakdown& stat) {
  int64_t flat = 0;
  int64_t pct = 100;
  for (const StatTerm& term : stat.terms)
    (term.scales ? pct : flat) += term.amount;
  return flat * pct / 100;
}

TEST(StatBreakdown, TheTermsGiveTheEnginesNumbers) {
  int clamped = 0;
  ForRandomInputs(10, [&](const SharedCatalog& catalog, const v1::Deck& deck,
                          const v1::Deck& /*other*/, const v1::Rules& rules) {
    const DeckBreakdown breakdown =
        BreakDownDeck(*catalog, catalog::ResolveDeck(*catalog, deck).value(),
                      catalog::ResolveRules(*catalog, rules).value());
    for (const UnitBreakdown& unit : breakdown.units) {
      for (const StatBreakdown& stat : unit.stats) {
        if (stat.clamps.empty()) {
          EXPECT_EQ(SumOf(stat), stat.value) << stat.name;
        } else if (catalog == catalog::BuiltIn()) {
          // A missing term must not pass for a clamp.
          EXPECT_TRUE(stat.clamps[0].find("counts as") != std::string::npos ||
                      stat.value == rules.min_attack_interval_ms() ||
                      testing::Value(stat.value, testing::AnyOf(1, 90, 100, -90,
                                                                200, 600'000)))
              << stat.name << ": " << stat.clamps[0];
          ++clamped;
        }
      }
    }
    for (const FailedCondition& each : breakdown.failed) {
      EXPECT_LT(each.found, each.needed);
    }
  });
  EXPECT_GT(clamped, 0);
}

}  // namespace
}  // namespace lanesim::describe
