// Decks and catalogs that the tests of the notation, the odds and the
// descriptions share. A bad input throws, which fails the test.

#ifndef LANESIM_TESTS_SUPPORT_DECK_FIXTURES_H_
#define LANESIM_TESTS_SUPPORT_DECK_FIXTURES_H_

#include <memory>
#include <string>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/lineup.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "tests/support/random_catalog.h"
#include "tests/support/random_inputs.h"

namespace lanesim::support {

using SharedCatalog = std::shared_ptr<const catalog::Catalog>;

// Parses a line of deck notation under the built-in catalog.
inline v1::Deck ParsedDeck(const std::string& line) {
  return decks::ParseDeckLine(line, *catalog::BuiltIn()).value();
}

// Two decks that have been set up under the same rules.
struct Pairing {
  Pairing(const catalog::Catalog& catalog, const v1::Deck& deck_a,
          const v1::Deck& deck_b, const v1::Rules& rules)
      : setting(catalog.content(),
                catalog::ResolveRules(catalog, rules).value()),
        a(engine::SetUp(setting,
                        catalog::ResolveDeck(catalog, deck_a).value())),
        b(engine::SetUp(setting,
                        catalog::ResolveDeck(catalog, deck_b).value())) {}

  engine::Setting setting;
  engine::Lineup a;
  engine::Lineup b;
};

// Calls `check` with two decks and some rules, under the built-in catalog and
// random ones.
void ForRandomInputs(int per_catalog, auto check, int catalogs = 40) {
  random::Random random(/*seed=*/4);
  for (int round = 0; round < catalogs; ++round) {
    const SharedCatalog catalog =
        round % 2 == 0
            ? catalog::BuiltIn()
            : catalog::Catalog::Create(RandomCatalog(random)).value();
    for (int i = 0; i < per_catalog; ++i) {
      const v1::Deck a = WildDeck(random, catalog->proto());
      const v1::Deck b = PlausibleDeck(random, catalog->proto());
      SCOPED_TRACE(decks::DeckLine(a) + " against " + decks::DeckLine(b));
      check(catalog, a, b, RandomRules(random, catalog->proto()));
    }
  }
}

// Returns the built-in catalog with one order, "hold". It costs 30 supply, and
// 5 for each of its steps but the last.
inline SharedCatalog CatalogWithOrders() {
  v1::Catalog proto = catalog::BuiltIn()->proto();
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(
      R"pb(
        order_rules { supply: 45 opens_at_ms: 500 }
        orders {
          id: "hold"
          name: "Hold Fast"
          name_ko: "사수"
          origin: ORIGIN_ADDED
          cost: 30
          steps: 3
          every_ms: 200
          upkeep: 5
          abilities {
            id: "delay"
            on: TRIGGER_ORDER_DONE
            effects {
              action: ACTION_DELAY_SKILLS
              duration_ms: 900
              to { who: WHO_ENEMIES }
            }
          }
        }
      )pb",
      &proto));
  return catalog::Catalog::Create(proto).value();
}

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_DECK_FIXTURES_H_
