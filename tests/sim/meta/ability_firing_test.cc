// Tests what the report counts as an ability firing, and how it labels one.

#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/entries.h"
#include "sim/describe/trigger_labels.h"
#include "sim/meta/population.h"
#include "sim/meta/report/sections.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

using ::testing::ElementsAre;

// Each of the archer's abilities aims at the enemies' back lane. The one
// called "twice" takes the engine's elaborate path.
constexpr char kArcherCatalog[] = R"pb(
  statuses {
    id: "mark"
    max_stacks: 1
    modifiers { attack: 1 }
  }
  units { id: "wall" hp: 1000 attack: 100 interval_ms: 1000 }
  units {
    id: "archer"
    hp: 1000
    attack: 100
    interval_ms: 1000
    abilities {
      id: "shoot"
      on: TRIGGER_TIMER
      every_ms: 1500
      effects {
        action: ACTION_DAMAGE
        amount: 1
        to {
          who: WHO_ENEMIES
          filter { lanes: LANE_BACK }
        }
      }
    }
    abilities {
      id: "twice"
      on: TRIGGER_TIMER
      every_ms: 1500
      effects {
        action: ACTION_FREEZE
        duration_ms: 1
        times: 2
        to {
          who: WHO_ENEMIES
          filter { lanes: LANE_BACK }
        }
      }
    }
    abilities {
      id: "mark"
      on: TRIGGER_ATTACK
      effects {
        action: ACTION_STATUS
        status: "mark"
        to {
          who: WHO_OTHER
          filter { lanes: LANE_BACK }
        }
      }
    }
  }
)pb";

struct ArcherLadder {
  explicit ArcherLadder(const std::string& opponent)
      : job(JobOf(catalog, {"archer", opponent})) {
    AddFiring(population, /*battles=*/8, health);
  }

  const SharedCatalog catalog = CatalogFromText(kArcherCatalog);
  const v1::MetaJob job;
  const Population population = Population::Create(catalog, job).value();
  v1::Health health;
};

TEST(AbilityFiring, AnAbilityThatFoundNoTargetDidNotFire) {
  for (const bool has_target : {false, true}) {
    const ArcherLadder ladder(has_target ? "- / - / wall" : "wall");
    ASSERT_EQ(ladder.health.abilities_size(), 3);
    for (const v1::AbilityFiring& firing : ladder.health.abilities()) {
      SCOPED_TRACE(firing.ability());
      EXPECT_EQ(firing.share(), has_target ? 1 : 0);
      EXPECT_EQ(NeverFires(ladder.population, firing, 0, 1, /*seed=*/1),
                !has_target);
    }
  }
}

TEST(AbilityFiring, TheSampleReachesTheEndOfALongLadder) {
  std::vector<std::string> lines;
  lines.reserve(100);
  for (int i = 0; i < 100; ++i)
    lines.push_back(absl::StrCat(i < 50 ? "wall" : "archer", "+hp=", i + 1));
  const SharedCatalog catalog = CatalogFromText(kArcherCatalog);
  const v1::MetaJob job = JobOf(catalog, lines);
  v1::Health health;
  AddFiring(Population::Create(catalog, job).value(), /*battles=*/60, health);
  EXPECT_EQ(health.abilities_size(), 3);
}

TEST(AbilityFiring, LabelsTellAnEntrysAbilitiesApart) {
  const ArcherLadder ladder("wall");
  std::vector<std::string> labels;
  for (const v1::AbilityFiring& firing : ladder.health.abilities())
    labels.push_back(absl::StrCat(firing.label(), "|", firing.label_ko()));
  EXPECT_THAT(labels, ElementsAre("every 1.5 s #1|1.5초마다 #1",
                                  "every 1.5 s #2|1.5초마다 #2",
                                  "when it attacks|공격 시"));
}

TEST(AbilityFiring, EveryTriggerHasAKoreanLabelOfItsOwn) {
  std::set<std::string> seen;
  for (int on = v1::Trigger_MIN + 1; on <= v1::Trigger_MAX; ++on) {
    for (const int nth : {1, 3}) {
      v1::Ability ability;
      ability.set_on(static_cast<v1::Trigger>(on));
      ability.set_every_nth(nth);
      ability.set_status("poison");
      const std::string korean =
          describe::TriggerLabels(
              {.kind = v1::ENTRY_KIND_UNIT, .abilities = {&ability}})[0]
              .korean;
      EXPECT_THAT(korean, ::testing::Not(::testing::ContainsRegex("[a-z]")));
      EXPECT_TRUE(seen.insert(korean).second) << korean;
    }
  }
}

}  // namespace
}  // namespace lanesim::meta
