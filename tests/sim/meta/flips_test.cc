// Tests the search for the single changes that flip a battle.
// tests/service/cli/battle_why_test.py replays what the command prints.

#include "sim/meta/what_if/flips.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/what_if/arrangement.h"
#include "sim/meta/what_if/single_changes.h"
#include "sim/odds/both_leaders.h"
#include "tests/support/deck_fixtures.h"

namespace lanesim::meta {
namespace {

using support::ParsedDeck;
using support::SharedCatalog;

engine::Outcome OutcomeOf(const catalog::Catalog& catalog,
                          const std::array<v1::Deck, 2>& decks,
                          const v1::Rules& rules, uint64_t seed) {
  const support::Pairing pairing(catalog, decks[0], decks[1], rules);
  return odds::PlayBothLeaders(pairing.setting, pairing.a, pairing.b, seed)
      .results[seed % 2]
      .outcome;
}

BattleFlips FlipsOf(const catalog::Catalog& catalog,
                    const std::array<v1::Deck, 2>& decks,
                    const v1::Rules& rules = {}, uint64_t seed = 0,
                    int64_t effort = kDefaultFlipEffort) {
  const support::Pairing pairing(catalog, decks[0], decks[1], rules);
  return FindFlips(catalog, pairing.setting, decks, seed,
                   OutcomeOf(catalog, decks, rules, seed), effort);
}

// Maps the words of each change to a deck to the line of the changed deck.
std::map<std::string, std::string> LinesOfChanges(const v1::Deck& deck) {
  const MeasuredEntries entries(catalog::BuiltIn()->proto());
  std::map<std::string, std::string> lines;
  for (const ChangeGroup& group : ChangesTo(deck, entries)) {
    for (size_t i = 0; i < group.size; ++i) {
      const SingleChange change = group.make(i);
      lines[change.words] = decks::DeckLine(change.deck);
    }
  }
  return lines;
}

TEST(SingleChanges, TheWordsSayWhatChanged) {
  auto lines = LinesOfChanges(
      ParsedDeck("boss+venom_fang, one_sin / boss+dagger_rare / - @+bramble"));
  const std::map<std::string, std::string> expected = {
      {"move boss #2 to place 2 of the front lane",
       "boss+venom_fang, boss+dagger_rare, one_sin / - / - @+bramble"},
      {"move one_sin to the back lane",
       "boss+venom_fang / boss+dagger_rare / one_sin @+bramble"},
      {"swap the places of one_sin and boss #2",
       "boss+venom_fang, boss+dagger_rare / one_sin / - @+bramble"},
      {"move boss #1's venom_fang to one_sin",
       "boss, one_sin+venom_fang / boss+dagger_rare / - @+bramble"},
      {"swap boss #1's venom_fang and boss #2's dagger_rare",
       "boss+dagger_rare, one_sin / boss+venom_fang / - @+bramble"},
      {"leave out perk bramble",
       "boss+venom_fang, one_sin / boss+dagger_rare / -"},
      {"replace perk bramble with padding",
       "boss+venom_fang, one_sin / boss+dagger_rare / - @+padding"},
      {"raise one_sin to 2 stars",
       "boss+venom_fang, one_sin*2 / boss+dagger_rare / - @+bramble"},
      {"raise perk bramble to level 2",
       "boss+venom_fang, one_sin / boss+dagger_rare / - @+bramble*2"},
      {"put thorn_mail on one_sin",
       "boss+venom_fang, one_sin+thorn_mail / boss+dagger_rare / - @+bramble"},
      {"add scarecrow at the end of the back lane",
       "boss+venom_fang, one_sin / boss+dagger_rare / scarecrow @+bramble"},
      {"add artifact trinity",
       "boss+venom_fang, one_sin / boss+dagger_rare / - @trinity @+bramble"}};
  for (const auto& [words, line] : expected) EXPECT_EQ(lines[words], line);
}

TEST(SingleChanges, HoldEveryArrangementThatIsOneStepAway) {
  const v1::Deck deck = ParsedDeck(
      "boss+venom_fang, one_sin+thorn_mail, soldier / - / "
      "scarecrow+dagger_rare, red_shoes");
  std::set<std::string> lines;
  for (const auto& [words, line] : LinesOfChanges(deck)) lines.insert(line);
  for (const Arrangement& each :
       Neighbours(Arrangement(deck, decks::LaneLimit())))
    EXPECT_EQ(lines.count(decks::DeckLine(each.deck)), 1U);
}

TEST(Flips, FlipTheBattleUnderAnyCatalogAndRules) {
  int checked = 0;
  uint64_t seed = 0;
  support::ForRandomInputs(1, [&](const SharedCatalog& catalog,
                                  const v1::Deck& a, const v1::Deck& b,
                                  const v1::Rules& rules) {
    const BattleFlips flips =
        FlipsOf(*catalog, {a, b}, rules, ++seed, /*effort=*/50'000);
    std::vector<FlipSearch> searches = flips.to_win;
    if (flips.needed.has_value()) searches.push_back(*flips.needed);
    ASSERT_EQ(searches.size(), 2U);
    for (const FlipSearch& search : searches) {
      const auto win = search.side == engine::kSideA ? engine::Outcome::kAWins
                                                     : engine::Outcome::kBWins;
      EXPECT_EQ(OutcomeOf(*catalog, {a, b}, rules, seed) == win, search.won);
      for (const Flip& flip : search.flips) {
        std::array<v1::Deck, 2> changed = {a, b};
        changed[search.side] = flip.change.deck;
        EXPECT_NE(OutcomeOf(*catalog, changed, rules, seed) == win, search.won);
        ++checked;
      }
    }
  });
  EXPECT_GT(checked, 30);
}

TEST(Flips, TheWorkIsBoundedHoweverManyEntriesThereAre) {
  const auto search_with = [](int artifacts) {
    v1::Catalog proto = catalog::BuiltIn()->proto();
    const v1::Artifact model = proto.artifacts(0);
    for (int i = 0; i < artifacts; ++i) {
      *proto.add_artifacts() = model;
      proto.mutable_artifacts()->rbegin()->set_id(
          absl::StrCat("a", 10'000 + i));
    }
    return FlipsOf(*catalog::Catalog::Create(proto).value(),
                   {ParsedDeck("soldier"), ParsedDeck("boss")}, {}, 0,
                   /*effort=*/30'000)
        .to_win[0];
  };
  EXPECT_TRUE(search_with(0).complete);
  const FlipSearch search = search_with(1000);
  EXPECT_FALSE(search.complete);
  EXPECT_EQ(search.tried, search_with(3000).tried);
}

TEST(Flips, ABattleLongerThanTheWorkIsNotFinished) {
  const v1::Deck wall = ParsedDeck("(hp=1e7 attack=1 interval=200)");
  const BattleFlips flips =
      FlipsOf(*catalog::BuiltIn(), {wall, wall}, {}, 0, /*effort=*/60);
  ASSERT_EQ(flips.to_win.size(), 2U);
  EXPECT_FALSE(flips.needed.has_value());
  EXPECT_EQ(flips.to_win[0].tried, 0);
  EXPECT_FALSE(flips.to_win[0].complete);
  EXPECT_EQ(flips.to_win[0].unchanged.battles, 0);
}

TEST(Flips, AChangeThatOnlyShiftsTheDiceIsNotReliable) {
  // The sides are alike. The spark deals nothing, since its wearer has no
  // attack, but it takes a draw from the stream that decides the crits.
  const v1::Deck deck = ParsedDeck(
      "(hp=1500 attack=100 interval=1000) / - / "
      "(hp=1 attack=0 interval=1000)+stray_spark @+keen_eye*5");
  int lucky = 0;
  for (uint64_t seed = 0; seed < 10; ++seed) {
    const BattleFlips flips =
        FlipsOf(*catalog::BuiltIn(), {deck, deck}, {}, seed * 1001);
    if (!flips.needed) FAIL() << "the battle has no winner";
    for (const Flip& flip : flips.needed->flips) {
      if (!flip.change.words.ends_with("stray_spark")) continue;
      EXPECT_FALSE(flip.reliable);
      EXPECT_EQ(flip.rate.battles, 400);
      ++lucky;
    }
  }
  EXPECT_GT(lucky, 0);
}

}  // namespace
}  // namespace lanesim::meta
