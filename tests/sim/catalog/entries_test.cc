// Tests listing a catalog's entries, and finding them by name.

#include "sim/catalog/entries.h"

#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/key.h"
#include "sim/catalog/name_index.h"
#include "sim/catalog/path.h"
#include "tests/sim/catalog/helpers.h"

namespace lanesim::catalog {
namespace {

// Several of these entries share an id or a name.
const v1::Catalog& Namesakes() {
  static const auto* const kCatalog = new v1::Catalog(FromText<v1::Catalog>(R"(
      units { id: "king" name: "Boss" name_ko: "왕" }
      units { id: "boss" abilities { id: "roar" } abilities { id: "war_cry" } }
      units { id: "long_name" name: "Der Freischütz" }
      units { id: "one" name: "Twin" }
      units { id: "two" name: "Twin" }
      units { id: "digit" name: "0" }
      artifacts { id: "crown" }
      statuses { id: "poison" }
      monsters { id: "boss" })"));
  return *kCatalog;
}

// Returns the keys of the entries that `query` selects, or else the error.
std::string Selected(const std::string& query) {
  const auto entries = NameIndex(Namesakes()).Select(query);
  if (!entries.ok()) return ErrorOf(entries);
  std::string keys;
  for (const CatalogEntry& entry : *entries) keys += entry.Key() + " ";
  return keys;
}

TEST(Entries, EveryListOfTheCatalogHasAKind) {
  std::set<std::string> in_schema;
  const auto& type = *v1::Catalog::descriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (HasIds(*type.field(i))) in_schema.emplace(type.field(i)->name());
  }
  std::set<std::string> listed;
  for (int kind = 1; kind <= v1::EntryKind_MAX; ++kind)
    listed.insert(ListName(static_cast<v1::EntryKind>(kind)));
  EXPECT_EQ(listed, in_schema);
}

TEST(Entries, PointIntoTheCatalog) {
  const std::vector<CatalogEntry> entries = Entries(Namesakes());
  ASSERT_EQ(entries.size(), 9);
  EXPECT_EQ(entries[0].name_ko, "왕");
  const v1::Unit& boss = Namesakes().units(1);
  EXPECT_EQ(&entries[1].As<v1::Unit>(), &boss);
  EXPECT_EQ(entries[1].index, 1);
  EXPECT_THAT(entries[1].abilities,
              testing::ElementsAre(&boss.abilities(0), &boss.abilities(1)));
  EXPECT_EQ(entries[8].Key(), "monsters.boss");
  EXPECT_EQ(entries[8].index, 0);
}

TEST(NameIndex, AnIdWinsOverAName) {
  v1::Catalog catalog = BuiltIn()->proto();
  catalog.mutable_units(0)->set_name("Boss");
  catalog.mutable_units(1)->set_name("Царь");
  const NameIndex names(catalog);
  EXPECT_EQ(names.FindId(v1::ENTRY_KIND_UNIT, "Boss").value(), "boss");
  EXPECT_EQ(names.FindId(v1::ENTRY_KIND_UNIT, "цАРЬ").value(),
            catalog.units(1).id());
}

TEST(NameIndex, SaysWhyANameGivesNoId) {
  const NameIndex names(Namesakes());
  const auto error = [&](const char* name) {
    return ErrorOf(names.FindId(v1::ENTRY_KIND_UNIT, name));
  };
  EXPECT_EQ(error("twin"),
            R"("twin" fits several entries; use one of these ids: one, two)");
  EXPECT_EQ(error("Crown"),
            R"(unknown unit "Crown"; that is the name of the artifact crown)");
  EXPECT_EQ(error("poison"), R"(unknown unit "poison")");
  EXPECT_EQ(error("kign"), R"(unknown unit "kign"; did you mean "king"?)");
  EXPECT_TRUE(names.HasSimilar(v1::ENTRY_KIND_UNIT, "완"));
  EXPECT_FALSE(names.HasSimilar(v1::ENTRY_KIND_UNIT, "crow"));
}

TEST(NameIndex, SelectsByNameByKindOrByBoth) {
  EXPECT_EQ(Selected("boss"), "units.boss monsters.boss ");
  EXPECT_EQ(Selected("Boss"), "units.king units.boss monsters.boss ");
  EXPECT_EQ(Selected("Monster.BOSS"), "monsters.boss ");
  EXPECT_EQ(Selected("statuses"), "statuses.poison ");
  EXPECT_EQ(Selected("units.crown"), R"(unknown unit "crown")");
  EXPECT_EQ(Selected("crwn"), R"(unknown entry "crwn"; did you mean "crown"?)");
}

TEST(ParseKey, TakesAnIdThenAPositionThenAUniqueName) {
  const auto key = [](const char* typed) {
    const auto path = ParseKey(Namesakes(), typed, KeyTarget::kAnything);
    return path.ok() ? FormatKey(Namesakes(), *path) : "";
  };
  EXPECT_EQ(key("units.Boss"), "units.boss");
  EXPECT_EQ(key("units.0"), "units.king");
  EXPECT_EQ(key("units.der-freischutz.hp"), "units.long_name.hp");
  EXPECT_EQ(key("units.boss.abilities.War Cry"),
            "units.boss.abilities.war_cry");
  EXPECT_EQ(key("units.Twin"), "");
}

}  // namespace
}  // namespace lanesim::catalog
