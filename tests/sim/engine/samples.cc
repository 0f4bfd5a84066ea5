#include "tests/sim/engine/samples.h"

#include <cstdlib>
#include <memory>

#include "absl/strings/numbers.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "tests/support/random_catalog.h"
#include "tests/support/random_inputs.h"

namespace lanesim::engine_test {
namespace {

constexpr int kMatchesPerCatalog = 4;

int ScaledUp(int count) {
  const char* const text = std::getenv("LANESIM_TEST_SCALE");
  int scale = 1;
  EXPECT_TRUE(text == nullptr || (absl::SimpleAtoi(text, &scale) && scale > 0))
      << "LANESIM_TEST_SCALE must be a whole number above 0";
  return count * scale;
}

Match RandomMatch(random::Random& random,
                  const std::shared_ptr<const catalog::Catalog>& catalog) {
  const v1::Catalog& content = catalog->proto();
  const auto deck =
      random.Percent(50) ? support::PlausibleDeck : support::WildDeck;
  Match match = {.catalog = catalog,
                 .rules = support::RandomRules(random, content),
                 .a = deck(random, content),
                 .b = deck(random, content),
                 .seed = random.Next()};
  for (v1::Deck* held : {&match.a, &match.b}) {
    if (random.Percent(30)) support::AddPerks(random, content, *held);
  }
  // Equal decks tie at every turn.
  if (random.Percent(10)) match.b = match.a;
  return match;
}

}  // namespace

void ForBuiltInMatches(int count, const MatchCheck& check) {
  for (int i = 0; i < ScaledUp(count) && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(testing::Message() << "built-in match " << i);
    random::Random random(i);
    check(RandomMatch(random, catalog::BuiltIn()));
  }
}

void ForRandomCatalogMatches(int count, const MatchCheck& check) {
  for (int i = 0; i < ScaledUp(count) / kMatchesPerCatalog; ++i) {
    SCOPED_TRACE(testing::Message() << "random catalog " << i);
    random::Random random(i);
    const auto catalog =
        catalog::Catalog::Create(support::RandomCatalog(random));
    ASSERT_EQ(catalog.status(), absl::OkStatus());
    for (int j = 0; j < kMatchesPerCatalog; ++j) {
      check(RandomMatch(random, *catalog));
      if (testing::Test::HasFailure()) return;
    }
  }
}

void ForAnyMatches(int count, const MatchCheck& check) {
  ForBuiltInMatches(count / 2, check);
  ForRandomCatalogMatches(count / 2, check);
}

}  // namespace lanesim::engine_test
