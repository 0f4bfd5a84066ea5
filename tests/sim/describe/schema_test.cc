// Every word of the schema must show in a description, in both languages. The
// wording itself is tested through `lanesim catalog show`.

#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "sim/base/text/format.h"
#include "sim/catalog/entries.h"
#include "sim/describe/changes.h"
#include "sim/describe/entry_description.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// It has every message of the schema, in places where each field has a meaning.
// It need not pass the checks.
constexpr char kSample[] = R"(
  statuses { id: "s" modifiers { hp: 1 } tick { every_ms: 1 } }
  units {
    id: "u" tags: "t" energy { max: 9 }
    abilities {
      passive { hp: 1 } to { who: WHO_ALLIES filter { lanes: LANE_MID } }
      conditions { count {} } conditions { total_hp {} }
      conditions { distinct_grades: 1 } conditions { own_lane: LANE_MID }
    }
    abilities { on: TRIGGER_LOW_HP }
    abilities { on: TRIGGER_STATUS_APPLIED }
    abilities {
      on: TRIGGER_TIMER
      effects {
        action: ACTION_DAMAGE to { who: WHO_SELF }
        per { count: COUNT_ENEMY_STACKS } bonus { pct: 1 against { tag: "t" } }
      }
      effects { action: ACTION_SUMMON lane: LANE_MID }
      effects { action: ACTION_STATUS to { who: WHO_SELF } }
      effects { action: ACTION_FREEZE to { who: WHO_SELF } }
      effects { action: ACTION_EXECUTE to { who: WHO_SELF } }
    }
  }
  equipment { id: "e" abilities { on: TRIGGER_START } }
  artifacts { id: "a" abilities { on: TRIGGER_START } }
  synergies { id: "y" abilities { on: TRIGGER_START } }
  terrain { id: "t" abilities { on: TRIGGER_START } }
  orders { id: "o" steps: 1 needs { who: WHO_ALLIES } abilities { on: TRIGGER_ORDER_STEP } }
  perks { id: "p" abilities { on: TRIGGER_START } }
  monsters { id: "m" tier: MONSTER_TIER_GOLD }
  stages { id: "g" }
  quests { id: "q" goal: GOAL_COLLECT grade: GRADE_HE }
  upgrades { id: "d" benefit: BENEFIT_GOLD_PCT }
  order_rules { supply: 1 }
  lane_rules { max_units: 1 })";

// The parameter says whether the language is Korean.
class SchemaTest : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    ASSERT_TRUE(
        google::protobuf::TextFormat::ParseFromString(kSample, &catalog_));
  }

  // All that is said of the catalog.
  std::string Words() const {
    const Describer describer(catalog_, GetParam());
    std::string words = absl::StrJoin(
        FieldValues(catalog_.lane_rules(), "lane_rules", GetParam()), " ");
    for (const catalog::CatalogEntry& entry : catalog::Entries(catalog_)) {
      const EntryDescription description = describer.Describe(entry);
      absl::StrAppend(&words, describer.Title(entry), entry.name, entry.name_ko,
                      absl::StrJoin(description.facts, " "));
      for (const auto& [id, text] : description.abilities)
        absl::StrAppend(&words, id, text);
    }
    return words;
  }

  // Sets a value of `field`, or the one element of its list.
  static void Put(Message& message, const FieldDescriptor& field,
                  const std::string& value) {
    message.GetReflection()->ClearField(&message, &field);
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFieldValueFromString(
        value, &field, &message));
  }

  static std::vector<std::string> ValuesOf(const FieldDescriptor& field) {
    if (field.type() == FieldDescriptor::TYPE_BOOL) return {"true", "false"};
    if (field.type() == FieldDescriptor::TYPE_STRING) return {"'x'", "'y'"};
    if (field.enum_type() == nullptr) return {"2", "3"};
    std::vector<std::string> names;
    for (int i = 1; i < field.enum_type()->value_count(); ++i) {
      names.emplace_back(field.enum_type()->value(i)->name());
    }
    return names;
  }

  // Whether each value of `field` here gets words of its own.
  bool Tells(Message& message, const FieldDescriptor& field) {
    if (field.message_type() != nullptr) {
      const std::string with = Words();
      message.GetReflection()->ClearField(&message, &field);
      return Words() != with;
    }
    std::set<std::string> seen;
    for (const std::string& value : ValuesOf(field)) {
      Put(message, field, value);
      const std::string words = Words();
      if (words.find(kNoWords) != std::string::npos ||
          words.find('{') != std::string::npos || !seen.insert(words).second)
        return false;
    }
    return true;
  }

  void Visit(Message& message) {
    const auto& reflection = *message.GetReflection();
    const std::string original = message.SerializeAsString();
    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      const FieldDescriptor& field = *message.GetDescriptor()->field(i);
      if (!told_.contains(std::string(field.full_name())) &&
          Tells(message, field))
        told_.emplace(field.full_name());
      message.ParseFromString(original);
      if (field.message_type() == nullptr) continue;
      if (field.is_repeated()) {
        for (int j = 0; j < reflection.FieldSize(message, &field); ++j) {
          Visit(*reflection.MutableRepeatedMessage(&message, &field, j));
        }
      } else if (reflection.HasField(message, &field)) {
        Visit(*reflection.MutableMessage(&message, &field));
      }
    }
  }

  v1::Catalog catalog_;
  // These say how a file is read, and are nothing to describe. The last two are
  // plain numbers of no entry, which patch notes name by their fields.
  std::set<std::string> told_ = {
      "lanesim.v1.Catalog.format_version", "lanesim.v1.Catalog.base",
      "lanesim.v1.Catalog.remove", "lanesim.v1.Catalog.economy",
      "lanesim.v1.Catalog.account"};
};

TEST_P(SchemaTest, EveryFieldAndEnumValueHasWordsOfItsOwn) {
  Visit(catalog_);
  const auto& schema = *v1::Catalog::descriptor()->file();
  for (int i = 0; i < schema.message_type_count(); ++i) {
    for (int j = 0; j < schema.message_type(i)->field_count(); ++j) {
      const std::string name(schema.message_type(i)->field(j)->full_name());
      EXPECT_TRUE(told_.contains(name))
          << name
          << ", or a value of it, needs words in sim/describe and a place in "
             "kSample";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Languages, SchemaTest, testing::Bool());

// Patch notes name any field that changes, in an entry or in the rules.
void ExpectKoreanLabels(const google::protobuf::Descriptor& type) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (field.name() == "format_version" || field.name() == "base" ||
        field.name() == "remove")
      continue;
    EXPECT_NE(in_korean::FieldWord(field), field.name())
        << field.full_name() << " needs a word in korean_terms.cc";
    if (field.message_type() != nullptr)
      ExpectKoreanLabels(*field.message_type());
  }
}

TEST(Korean, EveryFieldHasALabel) {
  ExpectKoreanLabels(*v1::Catalog::descriptor());
}

// Sentences describe these enums, so their own words are never shown.
TEST(Korean, EveryOtherEnumValueHasAWord) {
  const std::set<std::string> described = {"Action", "Count", "Trigger", "Who"};
  for (const auto* schema :
       {v1::Catalog::descriptor()->file(), v1::Economy::descriptor()->file()}) {
    for (int i = 0; i < schema->enum_type_count(); ++i) {
      const auto& type = *schema->enum_type(i);
      if (described.contains(std::string(type.name()))) continue;
      for (int j = 0; j < type.value_count(); ++j) {
        const int value = type.value(j)->number();
        EXPECT_NE(in_korean::ValueWord(type, value), EnumWord(type, value))
            << type.value(j)->name() << " needs a word in korean_terms.cc";
      }
    }
  }
}

TEST(Korean, AParticleSuitsTheLastSyllable) {
  EXPECT_EQ(in_korean::WithParticle("모든 적", "을", "를"), "모든 적을");
  EXPECT_EQ(in_korean::WithParticle("착용자", "을", "를"), "착용자를");
  EXPECT_EQ(in_korean::WithParticle("진영(대상 없음)", "이", "가"),
            "진영(대상 없음)이");
}

TEST(Phrases, WriteNumbersAsPeopleDo) {
  EXPECT_EQ(text::FormatDuration(0), "0 s");
  EXPECT_EQ(text::FormatDuration(10'000), "10 s");
  EXPECT_EQ(text::FormatDuration(-50), "-0.05 s");
  EXPECT_EQ(text::FormatDuration(1'200'001), "1,200.001 s");
  EXPECT_EQ(Ordinal(2) + Ordinal(12) + Ordinal(21) + Ordinal(100),
            "2nd12th21st100th");
}

}  // namespace
}  // namespace lanesim::describe
