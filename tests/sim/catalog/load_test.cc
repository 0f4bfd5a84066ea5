#include "sim/catalog/load.h"

#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/parse.h"
#include "sim/catalog/set_number.h"
#include "sim/catalog/text_export.h"
#include "sim/catalog/warnings.h"
#include "tests/sim/catalog/helpers.h"
#include "tests/support/proto_text.h"

namespace lanesim::catalog {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string SaveFile(const std::string& text) {
  std::string path = testing::TempDir() + "/catalog";
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

// Returns the error of loading `text`, in which the file is called F.
std::string LoadError(const std::string& text,
                      const std::vector<std::string>& settings = {}) {
  const std::string path = SaveFile(text);
  return absl::StrReplaceAll(ErrorOf(Load(path, settings)), {{path, "F"}});
}

TEST(Load, WithoutAPathGivesTheBuiltInCatalog) {
  EXPECT_EQ(Load("", {}).value(), BuiltIn());
}

TEST(Load, EveryFormOfACatalogGivesTheSameOne) {
  const v1::Catalog& proto = BuiltIn()->proto();
  auto verbose = compat::SnakeCaseJson(/*defaults=*/true);
  verbose.add_whitespace = true;
  std::string json;
  std::string verbose_json;
  ASSERT_TRUE(google::protobuf::util::MessageToJsonString(proto, &json).ok());
  ASSERT_TRUE(MessageToJsonString(proto, &verbose_json, verbose).ok());

  for (const std::string& text :
       {ProtoText(proto), json, "// A comment.\n" + verbose_json}) {
    const std::string from_windows =
        "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}});
    for (const std::string& saved : {text, from_windows}) {
      const auto loaded = Load(SaveFile(saved), {});
      ASSERT_TRUE(loaded.ok()) << loaded.status();
      EXPECT_EQ((*loaded)->proto().DebugString(), proto.DebugString());
    }
  }
}

TEST(Export, IsRefusedWhereverItIsCut) {
  const std::string text = ExportText(FromText<v1::Catalog>(R"(
      format_version: 1
      units { id: "a" name_ko: "백야" hp: 100 interval_ms: 1000 }
      units { id: "b" hp: 100 interval_ms: 1000 })"));
  const size_t first_field = text.find("format_version");
  for (size_t size = 0; size < text.size() - 1; ++size) {
    const std::string error = ErrorOf(ParseDraft(text.substr(0, size), "F"));
    EXPECT_THAT(error, HasSubstr(size < first_field ? "F:" : "is cut short"))
        << size;
  }
  EXPECT_EQ(LoadError(text), "");
  EXPECT_EQ(LoadError(text.substr(0, text.size() - 1)), "");
}

TEST(Export, MayBeEditedAnywhere) {
  const std::string text = ExportText(BuiltIn()->proto());
  EXPECT_EQ(Load(SaveFile(text), {}).value()->version(), BuiltIn()->version());
  const std::string unit = "units { id: 'newt' hp: 1 interval_ms: 1 }\n";
  EXPECT_EQ(LoadError(text + unit), "");
  EXPECT_EQ(LoadError(unit + text), "");
  const std::string resaved =
      "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", " \r\n  "}});
  EXPECT_EQ(LoadError(resaved), "");
  EXPECT_THAT(LoadError(resaved.substr(0, resaved.find("synergies {"))),
              HasSubstr("is cut short"));
  EXPECT_EQ(LoadError(text.substr(0, text.find("statuses {")) +
                      "base: 'builtin'" + unit),
            "");
}

std::shared_ptr<const Catalog> LoadOverlay(const std::string& text) {
  return Load(SaveFile("base: 'builtin' " + text), {}).value();
}

// Returns a catalog with a unit that has one tag, and a synergy that seeks
// another.
std::string TagAndFilter(const std::string& held, const std::string& sought) {
  return "units { id: 'boss' tags: '" + held +
         "' } synergies { id: 'new' abilities { id: 'a' passive { hp: 1 } "
         "to { who: WHO_ALLIES filter { tag: '" +
         sought + "' } } } }";
}

TEST(Spelling, ATagThatWouldMatchNothingTakesTheSpellingThatDoes) {
  const auto version = [](const std::string& held, const std::string& sought) {
    return LoadOverlay(TagAndFilter(held, sought))->version();
  };
  EXPECT_EQ(version("Tank", "tank"), version("tank", "tank"));
  EXPECT_EQ(version("tank", "TANK"), version("tank", "tank"));
  EXPECT_EQ(version("Elite", "elite"), version("elite", "elite"));
  EXPECT_EQ(version("elite", "Elite"), version("elite", "elite"));
  EXPECT_EQ(version("\u1109\u1162", "새"), version("새", "새"));
  EXPECT_EQ(LoadOverlay("perks { id: 'whetstone' tags: 'Offense' }")
                ->economy_version(),
            BuiltIn()->economy_version());
}

TEST(Spelling, TagsThatWorkKeepTheirSpelling) {
  const auto own = LoadOverlay(TagAndFilter("Elite", "Elite"));
  EXPECT_THAT(own->proto().DebugString(), HasSubstr("tags: \"Elite\""));
  EXPECT_THAT(Warnings(*own), testing::IsEmpty());
  const auto twins = LoadOverlay(TagAndFilter("Tank", "Tank"));
  EXPECT_THAT(twins->proto().DebugString(), HasSubstr("tags: \"Tank\""));
  EXPECT_THAT(
      Warnings(*twins),
      testing::Contains(HasSubstr("\"Tank\" and \"tank\" are two tags")));
}

TEST(Spelling, AKeyMayBeInAnyCase) {
  EXPECT_EQ(Load("", {"Units.Boss.HP=7"}).value()->version(),
            Load("", {"units.boss.hp=7"}).value()->version());
}

TEST(Load, RefusesAMissingOrEmptyFile) {
  EXPECT_TRUE(absl::IsNotFound(Load(SaveFile("") + ".missing", {}).status()));
  EXPECT_EQ(LoadError(""), "F: holds no catalog");
  EXPECT_EQ(LoadError("# Nothing yet.\n"), "F: holds no catalog");
}

TEST(Load, PlacesFaultsInTheTextFormat) {
  EXPECT_EQ(LoadError("units { id: 'a' hp: 1 interval_ms: 1 }\n"
                      "units {\n"
                      "  id: 'b'\n"
                      "\tname_ko: '백야' hp: -1\n"
                      "}\n"
                      "terrain: [{ id: 't' },\n"
                      "          { id: 'u' abilities { id: 'a' } }]\n"),
            "F:4:16: units.b.hp: must be 1 to 10000000, not -1\n"
            "F:3:3: units.b.interval_ms: must be 1 to 600000, not 0\n"
            "F:7:33: terrain.u.abilities.a: needs either `passive` or `on`");
}

TEST(Load, PlacesFaultsInJson) {
  EXPECT_EQ(LoadError(R"({"units": [
  {"id": "b",
   "intervalMs": -5}]})"),
            "F:2:3: units.b.hp: must be 1 to 10000000, not 0\n"
            "F:3:4: units.b.interval_ms: must be 1 to 600000, not -5");
}

TEST(Load, PlacesSyntaxErrors) {
  EXPECT_EQ(LoadError("units {\n  atack: 1 }"),
            R"(F:2:3: Message type "lanesim.v1.Unit" has no field named )"
            R"("atack"; did you mean "attack"?)");
  EXPECT_EQ(LoadError("units { grade: waw\n\n}"),
            R"(F:1:16: Unknown enumeration value of "waw" for field "grade"; )"
            R"(did you mean "GRADE_WAW"?)");
  EXPECT_THAT(LoadError("units { hp: 1.5 }"), StartsWith("F:1:13: "));
  EXPECT_THAT(LoadError("units {\n"), StartsWith("F:2:1: "));
  EXPECT_THAT(LoadError("{\n\"unit\": []}"), StartsWith("F:2:1: "));
  EXPECT_LT(LoadError(std::string(100'000, 'x')).size(), 400);
}

TEST(Load, NamesWhatStandsBeforeTheCatalog) {
  const std::string cause =
      R"x(a catalog opens with "{" (JSON) or a field's name (text format), not )x";
  EXPECT_EQ(LoadError("```json\r\n{}\r\n```"),
            "F:1:1: " + cause + R"("```json")");
  EXPECT_EQ(LoadError("# Mine.\n  // Too.\nunits {}"),
            "F:2:3: " + cause + R"("// Too.")");
  EXPECT_EQ(LoadError("“{}”"), "F:1:1: " + cause + R"("“{}”")");
  EXPECT_THAT(LoadError("# Not a comment in JSON.\n{}"), StartsWith("F:1:1: "));
}

TEST(Load, RefusesTooManyTokensBeforeParsing) {
  const auto repeated = [](const std::string& piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
  };
  const std::string cause =
      ": a catalog may hold at most 1000000 words, numbers, strings and signs";
  EXPECT_EQ(LoadError(repeated("units{}\n", 400'000)), "F:333334:6" + cause);
  EXPECT_EQ(LoadError("{\"units\": [\n" + repeated("{},\n", 400'000) + "]}"),
            "F:333334:1" + cause);
  // At the limit it is the parser that objects.
  EXPECT_THAT(LoadError(repeated("x\n", 1'000'000)), StartsWith("F:1:1: "));
}

TEST(Load, TellsANewerFormatFromAMistake) {
  EXPECT_THAT(LoadError("pets { id: 'cat' }\nformat_version: 2"),
              StartsWith("F:2:17: format_version: format 2 needs a newer"));
  EXPECT_THAT(LoadError(R"({"pets": [], "formatVersion": 3})"),
              StartsWith("F:1:31: format_version: format 3 needs a newer"));
  EXPECT_THAT(LoadError("format_version: 1 pets {}"), HasSubstr("\"pets\""));
}

TEST(SetNumber, ChangesOnlyTheNumbersNamed) {
  const auto loaded =
      Load("", {"units.mountain_of_smiling_bodies.attack=1",
                " units[0].attack = 140 ", "statuses.bleed.tick.damage=12",
                "statuses.bleed.modifiers.defense=-5",
                "units.0.abilities.heal.effects.0.amount=150",
                "units.whitenight.abilities.summon.max_uses=0",
                "units.big_bird.abilities.shield.effects[0].duration_ms=9"});
  ASSERT_TRUE(loaded.ok()) << loaded.status();

  v1::Catalog expected = BuiltIn()->proto();
  const auto ability = [&](int unit) {
    return expected.mutable_units(unit)->mutable_abilities(0);
  };
  expected.mutable_units(0)->set_attack(140);
  expected.mutable_statuses(1)->mutable_tick()->set_damage(12);
  expected.mutable_statuses(1)->mutable_modifiers()->set_defense(-5);
  ability(0)->mutable_effects(0)->set_amount(150);
  ability(1)->set_max_uses(0);
  ability(4)->mutable_effects(0)->set_duration_ms(9);
  EXPECT_EQ((*loaded)->proto().DebugString(), expected.DebugString());
}

// Adds the fields in and under `type` that are numbers other than an int32.
void FindOtherNumbers(const google::protobuf::Descriptor& type,
                      std::vector<std::string>& names) {
  using Field = google::protobuf::FieldDescriptor;
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    const Field::CppType held = field.cpp_type();
    if (held == Field::CPPTYPE_MESSAGE) {
      FindOtherNumbers(*field.message_type(), names);
    } else if (held != Field::CPPTYPE_INT32 && held != Field::CPPTYPE_BOOL &&
               held != Field::CPPTYPE_ENUM && held != Field::CPPTYPE_STRING) {
      names.emplace_back(field.name());
    }
  }
}

// If the schema gains another type of number, SetNumbers must learn to store
// it.
TEST(SetNumber, KnowsEveryTypeOfNumberInTheSchema) {
  std::vector<std::string> others;
  FindOtherNumbers(*v1::Catalog::descriptor(), others);
  EXPECT_THAT(others, testing::ElementsAre("format_version"));
  EXPECT_THAT(ErrorOf(Load("", {"format_version=4000000000"})),
              HasSubstr("format 4000000000 needs a newer"));
  EXPECT_THAT(ErrorOf(Load("", {"format_version=-1"})),
              HasSubstr("fits uint32"));
  EXPECT_EQ(Load("", {"economy.legendary_days.0=2"})
                .value()
                ->proto()
                .economy()
                .legendary_days(0),
            2);
}

TEST(SetNumber, TakesANumberWithItsOwnUnit) {
  const auto loaded = Load("", {"units.0.interval_ms=750 ms ",
                                "units.0.abilities.heal.chance_pct=15%"});
  ASSERT_TRUE(loaded.ok()) << loaded.status();
  const v1::Unit& unit = (*loaded)->proto().units(0);
  EXPECT_EQ(unit.interval_ms(), 750);
  EXPECT_EQ(unit.abilities(0).chance_pct(), 15);
}

TEST(SetNumber, TakesABonusWithAPercentSign) {
  v1::Catalog catalog = BuiltIn()->proto();
  const auto path =
      SetNumbers("units.0.abilities.heal.effects.0.bonus.pct=50%", catalog);
  ASSERT_TRUE(path.ok()) << path.status();
  EXPECT_EQ(catalog.units(0).abilities(0).effects(0).bonus().pct(), 50);
}

TEST(SetNumber, ExplainsEachMistake) {
  const std::string cases[][2] = {
      {"units.boss.hp",
       R"("units.boss.hp" is not KEY=VALUE, such as units.der_freischutz.attack=140)"},
      {"unit.boss.hp=1",
       R"(the catalog has no field "unit"; did you mean "units"?)"},
      {"units.bos.hp=1", R"(units has no "bos"; did you mean "boss"?)"},
      {"units.boss.atack=1",
       R"(units.boss has no field "atack"; did you mean "attack"?)"},
      {"units.boss=1",
       R"(units.boss is not a number; go on with "hp", "attack", "interval_ms", "abilities", "energy")"},
      {"units.scarecrow.abilities=1",
       R"(units.scarecrow.abilities is not a number; go on with "sap_target", "sap")"},
      {"units.boss.abilities.x.every_ms=1", "units.boss.abilities is empty"},
      {"units.big_bird.abilities.shield.effects[1].amount=1",
       R"(units.big_bird.abilities.shield.effects has no "[1]"; give a position from 0 to 0)"},
      {"units.boss.energy_max=1",
       R"(units.boss has no field "energy_max"; did you mean "energy.max"?)"},
      {"statuses.poison.tick_damage=1",
       R"(statuses.poison has no field "tick_damage"; did you mean "tick.damage"?)"},
      {"statuses.poison.dodge_pct=1",
       R"(statuses.poison has no field "dodge_pct"; did you mean "modifiers.dodge_pct"?)"},
      {"lane_rules_max_units=1",
       R"(the catalog has no field "lane_rules_max_units"; did you mean "lane_rules.max_units"?)"},
      {"units.boss.name=1", "units.boss.name is not a number"},
      {"units.boss.hp.x=1",
       "units.boss.hp is a number, so the key must end there"},
      {"artifacts.trinity.abilities.stats.conditions.0.distinct_grades=1",
       "artifacts.trinity.abilities.stats.conditions.0 has count, not "
       "distinct_grades"},
      {"units.boss.hp=1.5",
       R"(units.boss.hp: must be a whole number that fits int32, not "1.5")"},
      {"units.boss.hp=90%",
       R"(units.boss.hp: must be a whole number that fits int32, not "90%")"},
      {"units.boss.interval_ms=2s",
       R"(units.boss.interval_ms: must be a whole number that fits int32, not "2s")"},
      {"units.boss.hp=4294967297",
       R"(units.boss.hp: must be a whole number that fits int32, not "4294967297")"},
      {"units.boss.hp=0", "units.boss.hp: must be 1 to 10000000, not 0"},
  };
  for (const auto& [setting, error] : cases) {
    EXPECT_EQ(ErrorOf(Load("", {setting})), "--set: " + error);
  }
}

TEST(SetNumber, IsBlamedForItsOwnFaultsOnly) {
  const std::string file =
      "statuses { id: 's' tick { every_ms: 100 damage: 1 } }";
  EXPECT_EQ(LoadError(file, {"statuses.s.tick.heal=1"}),
            "F:1:12: statuses.s.max_stacks: must be 1 to 99, not 0\n"
            "--set: statuses.s.tick: heals or damages, never both");
  EXPECT_EQ(LoadError(file, {"statuses.s.max_stacks=100"}),
            "--set: statuses.s.max_stacks: must be 1 to 99, not 100");
  EXPECT_EQ(LoadError(file, {"statuses.s.max_stacks=1"}), "");
}

TEST(SetNumber, ItsFaultsCanBeGivenAnotherPlace) {
  for (const std::string value : {"0", "x"}) {
    EXPECT_THAT(ErrorOf(LoadWithSettingsPlace("", {"units.boss.hp=" + value},
                                              "here", ReadTextDraft)),
                StartsWith("here: units.boss.hp: must be "));
  }
}

TEST(Load, AnErrorCarriesItsFirstFaultAsData) {
  const absl::Status error =
      Load("", {"units.boss.attack=-1", "units.boss.hp=0"}).status();
  const auto fault = text::FaultOf(error).value_or(text::FieldFault());
  EXPECT_EQ(fault.path, "units.boss.hp");
  EXPECT_EQ(fault.cause, "must be 1 to 10000000, not 0");
}

}  // namespace
}  // namespace lanesim::catalog
