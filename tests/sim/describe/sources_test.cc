// Tests how a battle's damage, healing and shields are credited to sources.

#include "sim/describe/sources.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/describe/summary.h"
#include "sim/replay/replay_recorder.h"
#include "tests/support/deck_fixtures.h"

namespace lanesim::describe {
namespace {

using ::testing::UnorderedElementsAre;

constexpr char kIdleWall[] = "(hp=100000 attack=0 interval=600000)";
// The unit swings for 1,000 each second.
constexpr char kHitter[] = "(hp=100000 attack=1000 interval=1000)";

// Returns a line for each figure of each source of side A, such as
// "bramble.stats thorns: damage 80".
std::vector<std::string> CreditsOfA(const std::string& a, const std::string& b,
                                    int32_t time_limit_ms) {
  v1::Rules rules;
  rules.set_time_limit_ms(time_limit_ms);
  rules.set_chance(v1::CHANCE_COUNTER);
  std::vector<std::string> lines;
  for (const auto& [source, figures] : SummarizeSources(
           replay::ReplayRecorder(catalog::BuiltIn())
               .Record(support::ParsedDeck(a), support::ParsedDeck(b), rules, 1)
               .value())) {
    for (size_t i = 0; i < figures.size(); ++i) {
      if (source.side != v1::SIDE_A || figures[i] == 0) continue;
      lines.push_back(absl::StrCat(
          source.entry, ".", source.ability, " ", std::string(source.via),
          source.status.empty() ? "" : " ", source.status, ": ",
          kFigureNames[i].field, " ", figures[i]));
    }
  }
  return lines;
}

TEST(Sources, ABlowIsDividedAmongWhatAddedToIt) {
  // The attack is 1,000 + 35% + 15%. The target also takes 4% of its max HP,
  // and the other enemy 15% splash, and pierce of 50% and 10%.
  EXPECT_THAT(
      CreditsOfA(
          absl::StrCat(kHitter, "+piercing_lance @+carnage @+giant_bane"),
          absl::StrCat(kIdleWall, " / - / ", kIdleWall), 1000),
      UnorderedElementsAre(". attack: damage 1500",
                           "giant_bane.stats max_hp_damage: damage 4000",
                           "carnage.stats splash: damage 225",
                           "piercing_lance.stats pierce: damage 750",
                           "giant_bane.stats pierce: damage 150"));
}

TEST(Sources, CritsAndExtraSwingsGoToWhatGrantedThem) {
  // The counter gives a chance of 8% its first success at the 13th roll.
  EXPECT_THAT(
      CreditsOfA(
          absl::StrCat(kHitter, "+magic_bullet @+keen_eye @+second_swing"),
          kIdleWall, 14'000),
      UnorderedElementsAre(". attack: damage 17150",
                           "magic_bullet.stats crit: damage 1225",
                           "keen_eye.stats crit: damage 1225",
                           "second_swing.stats extra_swing: damage 1225"));
}

TEST(Sources, ThornsAndLifestealAreSharedByTheirGrants) {
  // The enemy swings first, so there is HP to restore.
  EXPECT_THAT(
      CreditsOfA(
          absl::StrCat(kHitter, "+thorn_mail @vampirism @+bramble @+leeching"),
          kHitter, 1000),
      UnorderedElementsAre(". attack: damage 1000",
                           "thorn_mail.stats thorns: damage 250",
                           "bramble.stats thorns: damage 80",
                           "vampirism.stats lifesteal: healing 100",
                           "leeching.stats lifesteal: healing 80"));
}

TEST(Sources, ATickIsSharedByWhatAppliedItsStacks) {
  // The mist poisons at 0.8 s and 1.6 s, and the fang at 1 s. The first tick is
  // at 1.8 s.
  const v1::Catalog& proto = catalog::BuiltIn()->proto();
  const int per_stack =
      std::ranges::find(proto.statuses(), "poison", &v1::Status::id)
          ->tick()
          .damage();
  EXPECT_THAT(
      CreditsOfA(absl::StrCat(kHitter, "+venom_fang @+toxic_mist"), kIdleWall,
                 1900),
      UnorderedElementsAre(
          ". attack: damage 1350", "toxic_mist.skill ability: damage 30",
          absl::StrCat("toxic_mist.skill tick poison: damage ", 2 * per_stack),
          absl::StrCat("venom_fang.poison tick poison: damage ", per_stack)));
}

TEST(Sources, TheOldestShieldAbsorbsFirst) {
  // Aegis gives 80 at 1 s and the guard 60 at 1.5 s, and then 100 is dealt.
  EXPECT_THAT(
      CreditsOfA(absl::StrCat(kIdleWall, " @+aegis @+raised_guard"),
                 "(hp=1 attack=100 interval=1700)", 1800),
      UnorderedElementsAre("aegis.skill ability: shields_given 80",
                           "aegis.skill ability: shields_used 80",
                           "raised_guard.skill ability: shields_given 60",
                           "raised_guard.skill ability: shields_used 20"));
}

TEST(Sources, ASummonsAttacksGoToItsSummoning) {
  EXPECT_THAT(CreditsOfA("whitenight", kIdleWall, 15'000),
              ::testing::Contains(
                  ::testing::StartsWith("whitenight.summon summon: damage")));
}

using Figures = decltype(SourceTotals::figures);

// Sums each side's figures from the events alone. No event says whose shield
// absorbed a blow, so that figure is summed for both sides under side A.
std::map<v1::Side, Figures> SumsOfEvents(const v1::Replay& replay) {
  const std::vector<OwnerSummary> owners = Summarize(replay);
  std::map<v1::Side, Figures> sums = {{v1::SIDE_A, {}}, {v1::SIDE_B, {}}};
  for (const v1::Event& event : replay.events()) {
    if (event.has_end()) continue;
    const v1::Side side = owners[event.source()].side;
    Figures& sum = sums[side];
    sum[owners[event.target()].side == side ? kFriendlyDamage : kDamage] +=
        event.damage().lost();
    sum[kHealing] += event.heal().gained();
    sum[kShieldsGiven] += event.shield().amount();
    sum[kRevivedHp] += event.revive().hp();
    sums[v1::SIDE_A][kShieldsUsed] += event.damage().absorbed();
  }
  return sums;
}

TEST(Sources, AddUpToTheEventsOfAnyBattle) {
  std::set<std::string> vias;
  uint64_t seed = 0;
  support::ForRandomInputs(
      2,
      [&](const support::SharedCatalog& catalog, const v1::Deck& a,
          const v1::Deck& b, const v1::Rules& rules) {
        const absl::StatusOr<v1::Replay> replay =
            replay::ReplayRecorder(catalog).Record(a, b, rules, ++seed);
        if (!replay.ok()) return;
        std::map<v1::Side, Figures> sums = {{v1::SIDE_A, {}}, {v1::SIDE_B, {}}};
        for (const auto& [source, figures] : SummarizeSources(*replay)) {
          vias.emplace(source.via);
          EXPECT_EQ(source.entry.empty(), source.via == kViaAttack);
          for (size_t i = 0; i < figures.size(); ++i)
            sums[i == kShieldsUsed ? v1::SIDE_A : source.side][i] += figures[i];
        }
        EXPECT_EQ(sums, SumsOfEvents(*replay));
      },
      /*catalogs=*/400);
  EXPECT_THAT(
      vias, UnorderedElementsAre("attack", "ability", "tick", "summon", "crit",
                                 "extra_swing", "area", "splash", "pierce",
                                 "max_hp_damage", "thorns", "lifesteal",
                                 "revival", "cleave", "execution"));
}

}  // namespace
}  // namespace lanesim::describe
