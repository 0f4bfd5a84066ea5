// The audit on random catalogs. The command's own test has the verdicts on
// abilities that are known to be live or dead.

#include "sim/audit/audit.h"

#include <cstdint>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "sim/audit/partners.h"
#include "sim/audit/parts.h"
#include "sim/audit/search.h"
#include "sim/audit/trial_battle.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/resolve.h"
#include "tests/support/random_catalog.h"

namespace lanesim::audit {
namespace {

void ExpectLegalTrials(const catalog::Catalog& catalog,
                       const PartnerIndex& partners, const EntryPart& part) {
  random::Random random(/*seed=*/0);
  for (const int attempt : {0, 10, 100, 101, 102}) {
    const v1::AuditBattle battle =
        MakeTrialBattle(catalog.proto(), partners, part, attempt, random);
    EXPECT_EQ(catalog::ResolveDeck(catalog, battle.deck()).status(),
              absl::OkStatus());
    EXPECT_EQ(catalog::ResolveDeck(catalog, battle.opponent()).status(),
              absl::OkStatus());
    EXPECT_EQ(catalog::ResolveRules(catalog, battle.rules()).status(),
              absl::OkStatus());
  }
}

TEST(Audit, MakesLegalTrialBattlesForAnyCatalog) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    random::Random random(seed);
    v1::Catalog proto = support::RandomCatalog(random);
    proto.mutable_lane_rules()->set_max_units(static_cast<int32_t>(seed % 4));
    const auto catalog = catalog::Catalog::Create(proto);
    ASSERT_TRUE(catalog.ok()) << catalog.status();
    const std::vector<catalog::CatalogEntry> entries =
        BattleEntriesOf(**catalog);
    const PartnerIndex partners((*catalog)->proto(), entries);
    for (const catalog::CatalogEntry& entry : entries) {
      for (const EntryPart& part : PartsOf(entry))
        ExpectLegalTrials(**catalog, partners, part);
    }
  }
}

TEST(Audit, TheWholeBuiltInCatalogWorks) {
  const auto report = Audit(*catalog::BuiltIn());
  ASSERT_TRUE(report.ok()) << report.status();
  const v1::Catalog& proto = catalog::BuiltIn()->proto();
  EXPECT_EQ(report->entries_size(),
            proto.units_size() + proto.equipment_size() +
                proto.artifacts_size() + proto.synergies_size() +
                proto.terrain_size() + proto.statuses_size() +
                proto.perks_size() + proto.monsters_size() +
                proto.stages_size() + proto.quests_size());
  for (const v1::EntryAudit& entry : report->entries())
    EXPECT_EQ(entry.status(), kWorks) << entry.id() << ": " << entry.reason();
}

TEST(Audit, BoundsTheWorkOnADeadAbilityInLongBattles) {
  v1::Catalog proto;
  v1::Unit& unit = *proto.add_units();
  unit.set_id("swarm");
  unit.set_hp(10'000'000);
  unit.set_interval_ms(1);
  for (int i = 0; i < 8; ++i) {
    v1::Ability& ability = *unit.add_abilities();
    ability.set_id("a" + std::to_string(i));
    ability.set_on(v1::TRIGGER_TIMER);
    ability.set_every_ms(100);
    v1::Effect& effect = *ability.add_effects();
    effect.set_action(v1::ACTION_HEAL);
    effect.mutable_to()->set_who(v1::WHO_ALLIES);
  }
  const auto catalog = catalog::Catalog::Create(proto);
  ASSERT_TRUE(catalog.ok()) << catalog.status();
  const std::vector<catalog::CatalogEntry> entries = BattleEntriesOf(**catalog);
  const PartnerIndex partners((*catalog)->proto(), entries);
  const SearchResult result =
      PartSearch(**catalog, partners).Run(PartsOf(entries[0])[0]);
  EXPECT_FALSE(result.works());
  EXPECT_GT(result.battles_finished, 0);
  EXPECT_LT(result.battles_tried, kMaxBattles / 2);
}

}  // namespace
}  // namespace lanesim::audit
