// Tests that the terms of a stat add up to the number that the engine uses.

#include "sim/describe/stat_breakdown.h"

#include <algorithm>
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

// The test above would take a missing term for a clamp.
TEST(StatBreakdown, AurasAndLimitsLeaveNoTermOut) {
  int aura_terms = 0;
  int surplus_copies = 0;
  const auto check = [&](const SharedCatalog& catalog, const v1::Deck& deck,
                         const v1::Deck& /*other*/, const v1::Rules& rules) {
    const DeckBreakdown breakdown =
        BreakDownDeck(*catalog, catalog::ResolveDeck(*catalog, deck).value(),
                      catalog::ResolveRules(*catalog, rules).value());
    surplus_copies += static_cast<int>(breakdown.surplus.size());
    for (const UnitBreakdown& unit : breakdown.units) {
      for (const StatBreakdown& stat : unit.stats) {
        aura_terms += static_cast<int>(
            std::ranges::count_if(stat.terms, [](const StatTerm& term) {
              return term.origin.ends_with("an aura");
            }));
        if (stat.name == "defense") {
          EXPECT_EQ(std::clamp<int64_t>(SumOf(stat), -100, 90), stat.value);
        } else if (stat.name.starts_with("energy_per_")) {
          EXPECT_EQ(SumOf(stat), stat.value) << stat.name;
        }
      }
    }
  };
  ForRandomInputs(2, check, /*catalogs=*/400);
  EXPECT_GT(aura_terms, 0);
  EXPECT_GT(surplus_copies, 0);
}

}  // namespace
}  // namespace lanesim::describe
