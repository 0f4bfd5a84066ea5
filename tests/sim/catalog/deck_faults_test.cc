// Tests listing all the faults of a deck.

#include "sim/catalog/deck_faults.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/limits.h"
#include "tests/sim/catalog/helpers.h"

namespace lanesim::catalog {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

const Catalog& CatalogWithAnOrder() {
  static const auto kCatalog = [] {
    v1::Catalog proto = BuiltIn()->proto();
    proto.add_orders()->set_id("hold");
    return Catalog::Create(proto).value();
  }();
  return *kCatalog;
}

// Returns each fault as "REASON PATH=VALUE". It also checks that the first is
// the one that ResolveDeck finds.
std::vector<std::string> Faults(const v1::Deck& deck) {
  const auto errors = ListDeckFaults(CatalogWithAnOrder(), deck);
  EXPECT_EQ(errors.empty() ? absl::OkStatus() : errors.front(),
            ResolveDeck(CatalogWithAnOrder(), deck).status());
  std::vector<std::string> lines;
  lines.reserve(errors.size());
  for (const absl::Status& error : errors) {
    const auto fault = text::FaultOf(error).value_or(text::FieldFault());
    EXPECT_EQ(error.message(), absl::StrCat(fault.path, ": ", fault.cause));
    lines.push_back(absl::StrCat(
        absl::StripPrefix(v1::Reason_Name(fault.reason), "REASON_"), " ",
        fault.path, "=", fault.value));
  }
  return lines;
}

std::vector<std::string> Faults(const std::string& text) {
  return Faults(FromText<v1::Deck>(text));
}

TEST(ListDeckFaults, FindsNoneInALegalDeck) {
  EXPECT_THAT(Faults(R"(
      front { unit: "boss" weapon: "magic_bullet" } artifacts: "trinity"
      orders { order: "hold" lane: LANE_MID at_ms: 100 }
      perks { perk: "whetstone" level: 5 })"),
              IsEmpty());
}

TEST(ListDeckFaults, NamesEachLaneThatHoldsTooMany) {
  const auto catalog =
      Catalog::Create(
          FromText<v1::Catalog>("units { id: 'u' hp: 1 interval_ms: 1 } "
                                "lane_rules { max_units: 1 }"))
          .value();
  const std::string full =
      "front { unit: 'u' } mid { unit: 'u' } back { unit: 'u' } ";
  EXPECT_THAT(ListDeckFaults(*catalog, FromText<v1::Deck>(full)), IsEmpty());

  const auto deck =
      FromText<v1::Deck>(full + "front { unit: 'u' } back { unit: 'u' }");
  const std::vector<absl::Status> faults = ListDeckFaults(*catalog, deck);
  const std::string cause =
      ": has 2 units, and the catalog lets a lane hold at most 1";
  ASSERT_EQ(faults.size(), 2);
  EXPECT_EQ(faults[0].message(), ".front" + cause);
  EXPECT_EQ(faults[1].message(), ".back" + cause);
  EXPECT_EQ(text::FaultOf(faults[0]).value_or(text::FieldFault()).reason,
            v1::REASON_TOO_MANY);
  EXPECT_EQ(ResolveDeck(*catalog, deck).status(), faults[0]);
}

TEST(ListDeckFaults, ListsEveryFaultInTheDecksOrder) {
  EXPECT_THAT(Faults(R"(
      front { unit: "bos" stars: 4 weapon: "stick" armor: "dagger_rare" }
      front { unit: "boss" }
      back { custom { attack: -1 } bonus_hp: -2 bonus_attack: -3 }
      artifacts: ["trinty", "trinity", "x"]
      orders { order: "holt" at_ms: 5 threshold: 2 }
      without_synergies: "none"
      perks { perk: "whetstone" level: 6 } perks { perk: "whetstone" })"),
              ElementsAre("UNKNOWN_ID .front[0].unit=bos",
                          "NUMBER_OUT_OF_RANGE .front[0].stars=4",
                          "UNKNOWN_ID .front[0].weapon=stick",
                          "WRONG_SLOT .front[0].armor=dagger_rare",
                          "NUMBER_OUT_OF_RANGE .back[0].custom.hp=0",
                          "NUMBER_OUT_OF_RANGE .back[0].custom.attack=-1",
                          "NUMBER_OUT_OF_RANGE .back[0].custom.interval_ms=0",
                          "NUMBER_OUT_OF_RANGE .back[0].bonus_hp=-2",
                          "NUMBER_OUT_OF_RANGE .back[0].bonus_attack=-3",
                          "UNKNOWN_ID .artifacts[0]=trinty",
                          "UNKNOWN_ID .artifacts[2]=x",
                          "UNKNOWN_ID .orders[0].order=holt",
                          "MISSING_FIELD .orders[0].lane=",
                          "NUMBER_OUT_OF_RANGE .orders[0].at_ms=5",
                          "CONFLICTING_FIELD .orders[0].threshold=2",
                          "UNKNOWN_ID .without_synergies[0]=none",
                          "NUMBER_OUT_OF_RANGE .perks[0].level=6",
                          "DUPLICATE .perks[1].perk=whetstone"));
  EXPECT_THAT(Faults("artifacts: 'x'"),
              ElementsAre("EMPTY_DECK =0", "UNKNOWN_ID .artifacts[0]=x"));
}

TEST(ListDeckFaults, OneMistakeIsOneFault) {
  const std::string cases[][2] = {
      {"back {}", "MISSING_FIELD .back[0]="},
      {"back { unit: 'boss' custom {} }", "CONFLICTING_FIELD .back[0]=boss"},
      {"orders { order: 'hold' lane: 9 at_ms: 100 }",
       "UNKNOWN_ENUM_VALUE .orders[0].lane=9"},
      {"orders { order: 'hold' lane: LANE_MID when: 9 threshold: 500 }",
       "UNKNOWN_ENUM_VALUE .orders[0].when=9"},
  };
  for (const auto& [text, fault] : cases)
    EXPECT_THAT(Faults("mid { unit: 'boss' } " + text), ElementsAre(fault));
}

TEST(ListDeckFaults, CountsOnlyKnownAndDistinctPerks) {
  auto deck = FromText<v1::Deck>(R"(
      mid { unit: "boss" } perks { perk: "x" } perks { perk: "x" })");
  for (int i = 0; i < 2; ++i) deck.add_perks()->set_perk("whetstone");
  for (const char* id :
       {"keen_eye", "thick_hide", "padding", "light_step", "leeching"})
    deck.add_perks()->set_perk(id);
  EXPECT_THAT(Faults(deck), ElementsAre("UNKNOWN_ID .perks[0].perk=x",
                                        "UNKNOWN_ID .perks[1].perk=x",
                                        "DUPLICATE .perks[3].perk=whetstone"));
}

TEST(ListDeckFaults, ReportsTooManyPerksOnceForEachKind) {
  auto deck = FromText<v1::Deck>("mid { unit: 'boss' }");
  for (const v1::Perk& perk : BuiltIn()->proto().perks())
    deck.add_perks()->set_perk(perk.id());
  deck.add_perks()->set_perk(BuiltIn()->proto().perks().rbegin()->id());
  const std::string too_many =
      absl::StrCat("TOO_MANY .perks=", deck.perks_size());
  EXPECT_THAT(Faults(deck), ElementsAre(too_many, too_many,
                                        testing::StartsWith("DUPLICATE")));
}

TEST(ListDeckFaults, ChecksTheFirstEntriesOfAListThatIsTooLong) {
  v1::Deck deck;
  for (int i = 0; i < 100'000; ++i) {
    const bool bad = i >= kMaxCheckedEntries - 1;
    deck.add_mid()->set_unit(bad ? "x" : "boss");
    deck.add_artifacts(bad ? "y" : "trinity");
  }
  EXPECT_THAT(
      Faults(deck),
      ElementsAre("TOO_MANY =100000", "UNKNOWN_ID .mid[63].unit=x",
                  "TOO_MANY .artifacts=100000", "UNKNOWN_ID .artifacts[63]=y"));
}

// Returns a deck in which every field is wrong, with lists of their longest
// legal lengths times `scale`.
v1::Deck WorstDeck(int scale) {
  const auto one = FromText<v1::Deck>(R"(
      mid { custom { attack: -1 } stars: 9 weapon: "x" armor: "x"
            accessory: "x" bonus_hp: -1 bonus_attack: -1 }
      orders { order: "x" at_ms: 1 threshold: 1 }
      perks { perk: "x" level: 9 })");
  v1::Deck deck;
  for (int i = 0; i < scale * engine::kMaxSynergies; ++i) {
    if (i < scale * engine::kMaxPlacements) *deck.add_mid() = one.mid(0);
    if (i < scale * engine::kMaxArtifacts) deck.add_artifacts("x");
    if (i < scale * engine::kMaxOrders) *deck.add_orders() = one.orders(0);
    if (i < scale * engine::kMaxPerks) *deck.add_perks() = one.perks(0);
    deck.add_without_synergies("x");
  }
  return deck;
}

TEST(ListDeckFaults, CutsTheListOnlyForADeckThatIsTooLarge) {
  const std::vector<std::string> all = Faults(WorstDeck(1));
  EXPECT_EQ(all.size(), 12 * 9 + 7 + 3 * 4 + 64 + 12 * 2);
  EXPECT_EQ(all.back(), "NUMBER_OUT_OF_RANGE .perks[11].level=9");
  for (const int scale : {2, 100})
    EXPECT_EQ(Faults(WorstDeck(scale)).size(), kMaxDeckFaults);
}

}  // namespace
}  // namespace lanesim::catalog
