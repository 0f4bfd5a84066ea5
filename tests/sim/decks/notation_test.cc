// Tests writing a deck as a line of notation, and reading it back.

#include <algorithm>
#include <cstddef>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_writer.h"
#include "tests/support/deck_fixtures.h"
#include "tests/support/proto_text.h"
#include "tests/support/random_inputs.h"

namespace lanesim::decks {
namespace {

using support::CatalogWithOrders;
using support::ForRandomInputs;
using support::ParsedDeck;
using support::SharedCatalog;
using ::testing::HasSubstr;

// Without stars, a unit has one.
std::string Normalized(v1::Deck deck) {
  for (auto* lane :
       {deck.mutable_front(), deck.mutable_mid(), deck.mutable_back()}) {
    for (v1::Placement& each : *lane) each.set_stars(std::max(each.stars(), 1));
  }
  return ProtoText(deck);
}

TEST(Notation, EveryLegalDeckReadsBack) {
  ForRandomInputs(50, [](const SharedCatalog& catalog, const v1::Deck& a,
                         const v1::Deck& b, const v1::Rules& /*rules*/) {
    for (const v1::Deck& deck : {a, b}) {
      const absl::StatusOr<v1::Deck> read =
          ParseDeckLine(DeckLine(deck), *catalog);
      ASSERT_TRUE(read.ok()) << read.status();
      EXPECT_EQ(Normalized(*read), Normalized(deck));
    }
  });
}

TEST(Notation, KeepsOnlyPlainCustomNames) {
  v1::Deck deck = ParsedDeck("(hp=1 attack=2 interval=3)");
  for (const auto& [name, kept] :
       std::vector<std::pair<std::string, bool>>{{"허수아비 2.0", true},
                                                 {"boss", true},
                                                 {"a/b", false},
                                                 {"-", false},
                                                 {"a\x1b", false},
                                                 {"\"", false},
                                                 {" a", false},
                                                 {"\xff", false}}) {
    deck.mutable_front(0)->mutable_custom()->set_name(name);
    EXPECT_EQ(ParsedDeck(DeckLine(deck)).front(0).custom().name(),
              kept ? name : "");
  }
}

TEST(Notation, IsForgiving) {
  for (const auto& [typed, line] :
       std::vector<std::pair<const char*, const char*>>{
           {"boss", "boss / - / -"},
           {"//BOSS", "- / - / boss"},
           {"\u2013 / \u2014 / boss @\u2212choir", "- / - / boss @-choir"},
           {" One  Sin ,soldier,/-/ DER FREISCHÜTZ + Magic Bullet * 2\t",
            "one_sin, soldier / - / der_freischutz*2+magic_bullet"},
           {"Der Freischu\u0308tz+Judgement Bird’s Scales",
            "der_freischutz+judgement_scales / - / -"},
           {"마탄의사수+마탄의\u3000사수/\u00a01.76 mhz+e.g.o weapon",
            "der_freischutz+magic_bullet / mhz_1_76+ego_weapon / -"},
           {"\u1107\u1169\u1109\u1173 @Mid 레인 공격력 +30%, "
            "\"trinity\"@trinity",
            "boss / - / - @mid_lane_focus @trinity @trinity"},
           {"Dummy (interval = 9, HP=1e3, attack=0) +attack=5 + hp = 7",
            "Dummy(hp=1000 attack=0 interval=9)+hp=7+attack=5 / - / -"}}) {
    EXPECT_EQ(DeckLine(ParsedDeck(typed)), line);
  }
}

TEST(Notation, ErrorsPointAtTheFault) {
  // The fault is where the first two parts meet.
  for (const auto& [before, after, cause] :
       std::vector<std::tuple<std::string, const char*, const char*>>{
           {"", " / ", "at least one unit"},
           {"boss / ", "scarcrow", R"(did you mean "scarecrow"?)"},
           {"", "허수아비", "지혜를 갈망하는 허수아비"},
           {"boss+", "단검", "ids: dagger_common, dagger_rare"},
           {"boss+", "trinity", "the name of the artifact trinity"},
           {"boss+dagger_rare+", "magic_bullet", "already has the weapon"},
           {"boss*", "4", "stars must be 1 to 3"},
           {"boss*2*", "2", "stars is given twice"},
           {"boss*2 ", "soldier", "expected"},
           {"boss+hp=", "99999999999999999999999", "hp must be 0 to"},
           {"boss+", "atack=1", R"(did you mean "attack"?)"},
           {"boss,", ",boss", "the unit's name is missing"},
           {"boss//", "/boss", "three lanes"},
           {"boss @trinity ", "/ boss", "after the last lane"},
           {"boss @", "", "the artifact's name is missing"},
           {"boss; ", "hold(mid at=500)", "the catalog has no orders"},
           {"", "\"boss", "not closed"},
           {"x(hp=1 attack=1", ")", "interval is missing"},
           {"x(hp=1 ", "", "a custom unit reads"},
           {"boss,boss,boss,boss/boss,boss,boss,boss/boss,boss,boss,boss,",
            "boss", "at most 12 units"},
           {"boss@흡혈@흡혈@흡혈@흡혈@흡혈@흡혈@흡혈@", "흡혈",
            "at most 7 artifacts"}}) {
    size_t at = 99;
    const absl::StatusOr<v1::Deck> deck =
        ParseDeckLine(before + after, *catalog::BuiltIn(), &at);
    EXPECT_THAT(std::string(deck.status().message()), HasSubstr(cause));
    EXPECT_EQ(at, before.size()) << before << after;
  }
}

TEST(Notation, OrdersReadBack) {
  const SharedCatalog catalog = CatalogWithOrders();
  for (const auto& [typed, line] :
       std::vector<std::pair<const char*, const char*>>{
           {"boss;", "boss / - / -"},
           {"boss,;hold(mid at=100)", "boss / - / -; hold(mid at=100)"},
           {"boss/-; Hold Fast ( HP <= 5 , Back ); 사수(front,allies<=0),",
            "boss / - / -; hold(back hp<=5%), hold(front allies<=0)"},
           {"boss @trinity, ; hold(enemies>=32 at=6e5 mid)",
            "boss / - / - @trinity; hold(mid at=600000 enemies>=32)"}}) {
    const v1::Deck deck = ParseDeckLine(typed, *catalog).value();
    EXPECT_EQ(DeckLine(deck), line);
    EXPECT_TRUE(catalog::ResolveDeck(*catalog, deck).ok()) << line;
    EXPECT_EQ(Normalized(ParseDeckLine(line, *catalog).value()),
              Normalized(deck));
  }
  EXPECT_EQ(
      ProtoText(
          ParseDeckLine("boss; hold(mid at=700 hp<=40%)", *catalog)->orders(0)),
      R"(order: "hold" lane: LANE_MID at_ms: 700 when: WHEN_ALLY_HURT )"
      "threshold: 40");
}

TEST(Notation, ErrorsPointAtTheFaultOfAnOrder) {
  const SharedCatalog catalog = CatalogWithOrders();
  for (const auto& [before, after, cause] :
       std::vector<std::tuple<std::string, const char*, const char*>>{
           {"", "hodl(mid at=500)", R"(did you mean "hold"?)"},
           {"", "hold mid at 500", "an order reads"},
           {"", "(mid at=500)", "the order's name is missing"},
           {"hold(mid at=500", "", "an order reads"},
           {"hold(at=500", ")", "needs a lane"},
           {"hold(mid", ")", "needs a time"},
           {"hold(", "frnot at=500)", R"(did you mean "front"?)"},
           {"hold(mid ", "back at=500)", "for one lane"},
           {"hold(mid at=", "0.5s)", "at must be 100 to 600000"},
           {"hold(mid at=500 at=", "600)", "at is given twice"},
           {"hold(mid hp<", "50)", R"(expected "<=", as in hp<=50%)"},
           {"hold(mid enemies", "<=1)", R"(expected ">=")"},
           {"hold(mid hp<=", "0)", "hp must be 1 to 100"},
           {"hold(mid allies<=", "33)", "allies must be 0 to 32"},
           {"hold(mid hp<=5 ", "allies<=1)", "at most one condition"},
           {"hold(mid at=500) ", "@trinity", "orders come last"},
           {"hold(mid at=500),hold(mid at=500),hold(mid at=500),",
            "hold(mid at=500)", "at most 3 orders"}}) {
    const std::string start = "boss; " + before;
    size_t at = 0;
    EXPECT_THAT(
        std::string(
            ParseDeckLine(start + after, *catalog, &at).status().message()),
        HasSubstr(cause));
    EXPECT_EQ(at, start.size()) << before << after;
  }
}

TEST(Notation, AnEditedLineIsRefusedOrLegal) {
  random::Random random(/*seed=*/1);
  const SharedCatalog catalog = catalog::BuiltIn();
  const std::string signs = "/,@;*+()=-\" 09\xff";
  for (int i = 0; i < 2000; ++i) {
    std::string line = DeckLine(support::WildDeck(random, catalog->proto()));
    const char sign = random.Pick(signs);
    line[random.Next() % line.size()] = sign;
    if (random.Percent(50)) line.resize(random.Next() % line.size());
    size_t at = 0;
    const absl::StatusOr<v1::Deck> deck = ParseDeckLine(line, *catalog, &at);
    EXPECT_LE(at, line.size());
    EXPECT_TRUE(!deck.ok() || catalog::ResolveDeck(*catalog, *deck).ok())
        << line;
  }
}

}  // namespace
}  // namespace lanesim::decks
