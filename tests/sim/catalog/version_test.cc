#include "sim/catalog/version.h"

#include <algorithm>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/path.h"
#include "sim/catalog/set_number.h"
#include "tests/sim/catalog/helpers.h"

namespace lanesim::catalog {
namespace {

std::string VersionOfAbility(const std::string& fields) {
  return Version(FromText<v1::Catalog>("units { abilities {" + fields + "}}"));
}

// Only a change to the built-in content may change this. A new field in the
// schema must not, while the built-in content leaves it at its default.
TEST(Version, IsPinned) { EXPECT_EQ(BuiltIn()->version(), "87b20582191e34f0"); }

TEST(Version, EveryNumberChangesItOrElseTheEconomys) {
  const v1::Catalog& original = BuiltIn()->proto();
  std::set<std::string> versions = {BuiltIn()->version()};
  std::set<std::string> economies = {BuiltIn()->economy_version()};
  const std::set<std::string> of_runs = {"account", "economy", "monsters",
                                         "quests",  "stages",  "upgrades"};
  Node(original).ForEach([&](const Node& at) {
    for (const auto* field : at.SetFields()) {
      if (field->type() != google::protobuf::FieldDescriptor::TYPE_INT32) {
        continue;
      }
      Path path = at.path();
      path.push_back({field});
      if (field->is_repeated()) path.back().index = 0;
      const int value =
          field->is_repeated()
              ? at.reflection().GetRepeatedInt32(at.message(), field, 0)
              : at.reflection().GetInt32(at.message(), field);
      const std::string setting =
          absl::StrCat(FormatKey(original, path), "=", value + 1);
      v1::Catalog changed = original;
      ASSERT_EQ(SetNumbers(setting, changed).value(), std::vector<Path>{path})
          << setting;
      const bool for_runs =
          of_runs.contains(std::string(path.front().field->name())) ||
          field->name() == "tier";
      EXPECT_EQ(versions.insert(Version(changed)).second, !for_runs) << setting;
      EXPECT_EQ(economies.insert(EconomyVersion(changed)).second, for_runs)
          << setting;
    }
  });
  EXPECT_GT(versions.size(), 250);
  EXPECT_GT(economies.size(), 200);
}

TEST(Version, IgnoresWhatOnlyPeopleRead) {
  v1::Catalog catalog = BuiltIn()->proto();
  catalog.clear_format_version();
  v1::Unit& unit = *catalog.mutable_units(0);
  unit.set_name("x");
  unit.set_name_ko("x");
  unit.set_code("x");
  unit.set_origin(v1::ORIGIN_ADDED);
  unit.set_playable(false);
  unit.mutable_abilities(0)->set_id("x");
  catalog.mutable_equipment(0)->clear_rarity();
  catalog.mutable_artifacts(0)->clear_rarity();
  catalog.mutable_artifacts(0)->clear_category();
  EXPECT_EQ(Version(catalog), BuiltIn()->version());
}

TEST(Version, CountsOrderOnlyWhereBattlesDo) {
  v1::Catalog catalog = BuiltIn()->proto();
  const auto reverse = [](auto* list) {
    std::reverse(list->begin(), list->end());
  };
  reverse(catalog.mutable_statuses());
  reverse(catalog.mutable_units());
  reverse(catalog.mutable_equipment());
  reverse(catalog.mutable_artifacts());
  reverse(catalog.mutable_terrain());
  for (v1::Unit& unit : *catalog.mutable_units()) reverse(unit.mutable_tags());
  EXPECT_EQ(Version(catalog), BuiltIn()->version());
  reverse(catalog.mutable_synergies());
  EXPECT_NE(Version(catalog), BuiltIn()->version());
}

TEST(Version, IgnoresHowAThingIsSaid) {
  const std::string pairs[][2] = {
      {"to { filter { lanes: [1, 2] } }", "to { filter { lanes: [2, 1, 2] } }"},
      {"to { who: 1 filter { lanes: [1, 2, 3] } }", "to { who: 1 }"},
      {"chance_pct: 100", ""},
      {"every_nth: 1", ""},
      {"effects { times: 1 }", "effects {}"},
      {"effects { bonus { against {} } }", "effects {}"},
      {"to { filter { hp_at_most_pct: 100 } }", ""},
      {"conditions { own_lane: 1 } conditions { count {} }",
       "conditions { count {} } conditions { own_lane: 1 }"},
  };
  for (const auto& [a, b] : pairs) {
    EXPECT_EQ(VersionOfAbility(a), VersionOfAbility(b)) << a;
  }
}

TEST(Version, IgnoresAnEmptyPoolAndEmptyLaneRules) {
  const auto version = [](const char* text) {
    return Version(FromText<v1::Catalog>(text));
  };
  EXPECT_EQ(version("units { energy { max: 0 } } lane_rules {}"),
            version("units {}"));
  EXPECT_NE(version("units { energy { max: 1 } }"), version("units {}"));
  EXPECT_NE(version("units {} lane_rules { max_units: 4 }"),
            version("units {}"));
}

TEST(Version, CoversOrdersButNotTheirNamesOrTheirOrder) {
  const auto version = [](const std::string& text) {
    return Version(FromText<v1::Catalog>(text));
  };
  std::set<std::string> versions = {version(""), version("orders {}")};
  for (const char* field : {"cost", "steps", "every_ms", "upkeep"}) {
    versions.insert(version(absl::StrCat("orders {", field, ": 1 }")));
  }
  for (const char* field : {"supply", "opens_at_ms", "repeat_after_ms"}) {
    versions.insert(version(absl::StrCat("order_rules {", field, ": 1 }")));
  }
  versions.insert(version("orders { needs { who: WHO_ALLIES } }"));
  EXPECT_EQ(versions.size(), 10);
  EXPECT_EQ(
      version("orders { id: 'a' name: 'A' } orders { id: 'b' } order_rules {}"),
      version("orders { id: 'b' } orders { id: 'a' }"));
}

TEST(Version, TellsNearTwinsApart) {
  const std::string pairs[][2] = {
      {"max_uses: 0", ""},
      {"every_nth: 2", ""},
      {"status: 's'", ""},
      {"effects { times: 2 }", "effects {}"},
      {"effects { share_pct: 100 }", "effects {}"},
      {"effects { repeat_on_kill: true }", "effects {}"},
      {"effects { per { count: 2 } }", "effects { per { count: 3 } }"},
      {"effects { per { amount: 1 } }", "effects { amount: 1 }"},
      {"effects { bonus { pct: 1 } }", "effects {}"},
      {"to { filter { status: 's' } }", "to { filter { tag: 's' } }"},
      {"to { filter { hp_at_most_pct: 99 } }", ""},
      {"to { filter { in_order_lane: true } }", ""},
      {"passive { skill_repeats: 1 }", "passive { hit_cap_pct: 1 }"},
      {"on: TRIGGER_HIT", "on: TRIGGER_KILL"},
      {"effects { ignores_defense: true }", "effects {}"},
      {"conditions { count {} }", "conditions { total_hp {} }"},
      {"effects { amount: 1 } effects {}", "effects {} effects { amount: 1 }"},
      {"effects { status: 'a' unit: 'b' }", "effects { status: 'a,unit=1:b' }"},
      {"on: 3 } abilities { on: 4", "on: 4 } abilities { on: 3"},
  };
  for (const auto& [a, b] : pairs) {
    EXPECT_NE(VersionOfAbility(a), VersionOfAbility(b)) << a;
  }
}

}  // namespace
}  // namespace lanesim::catalog
