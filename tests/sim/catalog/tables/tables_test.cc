// Tests the tables' schema, round trips and single cells. Files, overlays and
// faults are tested in tests/service/cli/tables_test.py.

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/random/random.h"
#include "sim/base/spreadsheet/csv.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/number.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/to_sheets.h"
#include "sim/catalog/version.h"
#include "tests/support/from_sheets.h"
#include "tests/support/random_catalog.h"

namespace lanesim::tables {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;

// Returns whether a table of `list` has a column for the value at `path`.
bool HasColumn(const FieldDescriptor* list, const FieldList& path) {
  const auto holds_it = [&](const ColumnSchema& column) {
    return column.role == ColumnSchema::Role::kValue &&
           std::ranges::equal(column.fields, path, [](auto* a, auto* b) {
             return ShareColumns(*a, *b);
           });
  };
  if (list == nullptr)
    return std::ranges::any_of(GetWorkbookSchema().settings, holds_it);
  return std::ranges::any_of(
      GetWorkbookSchema().tables, [&](const TableSchema& table) {
        const bool is_its =
            list->message_type() == v1::Ability::descriptor()
                ? table.row_kind == TableSchema::RowKind::kAbilities
                : table.list == list;
        return is_its && std::ranges::any_of(table.columns, holds_it);
      });
}

// `path` leads to `type` from an element of `list`, or from the catalog.
void FindFieldsWithoutColumn(const Descriptor& type,
                             const FieldDescriptor* list, const FieldList& path,
                             std::set<std::string>& without_column) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor* field = type.field(i);
    FieldList longer = path;
    longer.push_back(field);
    if (field->message_type() == nullptr) {
      if (HasColumn(list, longer)) continue;
      std::string name(longer.front()->containing_type()->name());
      for (const auto* step : longer) absl::StrAppend(&name, ".", step->name());
      without_column.insert(name);
    } else if (field->is_repeated()) {
      FindFieldsWithoutColumn(*field->message_type(), field, {},
                              without_column);
    } else {
      FindFieldsWithoutColumn(*field->message_type(), list, longer,
                              without_column);
    }
  }
}

TEST(Schema, EveryFieldOfTheSchemaHasAColumn) {
  // The column `ability` is the first, and the check refuses the others.
  std::set<std::string> exempt = {"Ability.id"};
  for (const char* filter :
       {"Ability.to.filter.", "Condition.count.", "Condition.total_hp."}) {
    for (const char* field : {"status", "hp_at_most_pct", "in_order_lane"}) {
      exempt.insert(absl::StrCat(filter, field));
    }
  }
  std::set<std::string> without_column;
  FindFieldsWithoutColumn(*v1::Catalog::descriptor(), nullptr, {},
                          without_column);
  EXPECT_EQ(without_column, exempt);
}

TEST(Schema, NoTwoColumnsReadAlikeAndEachTableIsOneWord) {
  for (const TableSchema& table : GetWorkbookSchema().tables) {
    std::set<std::string> names;
    for (const ColumnSchema& column : table.columns) {
      EXPECT_TRUE(names.insert(MatchKey(column.name)).second)
          << table.name << " " << column.name;
    }
    EXPECT_FALSE(IsNotesName(table.name));
    EXPECT_EQ(WordsOf(table.name), std::vector{table.name});
  }
}

// Returns every value that is set, with its place. An empty message gives no
// line.
std::vector<std::string> ValuesOf(v1::Catalog catalog) {
  catalog.set_format_version(1);
  std::vector<std::string> values;
  catalog::Node(catalog).ForEach([&](const catalog::Node& at) {
    at.ForEachValue([&](catalog::Step step) {
      if (step.field->message_type() != nullptr) return;
      std::string& line = values.emplace_back();
      google::protobuf::TextFormat::PrintFieldValueToString(
          at.message(), step.field, step.index, &line);
      catalog::Path path = at.path();
      path.push_back(step);
      for (const auto& [field, index] : path) {
        absl::StrAppend(&line, " ", field->name(), index);
      }
    });
  });
  return values;
}

void ExpectRoundTrip(const v1::Catalog& catalog) {
  const auto draft = FromSheets(ToSheets(catalog));
  ASSERT_TRUE(draft.ok()) << draft.status();
  EXPECT_EQ(ValuesOf(draft->catalog), ValuesOf(catalog));
  EXPECT_EQ(catalog::Version(draft->catalog), catalog::Version(catalog));
}

TEST(RoundTrip, KeepsTheBuiltInCatalog) {
  ExpectRoundTrip(catalog::BuiltIn()->proto());
}

TEST(RoundTrip, KeepsRandomCatalogs) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    random::Random random(seed);
    ExpectRoundTrip(support::RandomCatalog(random));
  }
}

TEST(RoundTrip, KeepsAnyText) {
  v1::Catalog catalog = catalog::BuiltIn()->proto();
  int index = 0;
  for (const char* text : {"a,b;c|d", " edges\u3000", "two\r\nlines", "\\u0041",
                           "#REF!", "# 1", "back\\", "\u00a0", "id", "1,200"}) {
    v1::Unit& unit = *catalog.mutable_units(index++);
    unit.set_name(text);
    unit.add_tags(text);
  }
  ExpectRoundTrip(catalog);
}

TEST(RoundTrip, SortingTheRowsKeepsTheVersion) {
  for (int seed = 0; seed < 10; ++seed) {
    random::Random random(seed);
    const v1::Catalog catalog = seed == 0 ? catalog::BuiltIn()->proto()
                                          : support::RandomCatalog(random);
    std::vector<spreadsheet::Sheet> sheets = ToSheets(catalog);
    for (spreadsheet::Sheet& sheet : sheets) {
      std::reverse(sheet.rows.begin() + 1, sheet.rows.end());
    }
    std::ranges::reverse(sheets);
    const auto draft = FromSheets(std::move(sheets));
    ASSERT_TRUE(draft.ok()) << draft.status();
    EXPECT_EQ(catalog::Version(draft->catalog), catalog::Version(catalog));
  }
}

TEST(EndMarks, RefuseATableWhereverItIsCut) {
  v1::Catalog catalog;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(R"(
      units { id: "a" tags: ["x", "y"] hp: 100 interval_ms: 1000 }
      units { id: "b" name_ko: "백야" hp: 100 interval_ms: 1000 }
      quests { id: "q" goal: GOAL_WIN_PVP count: 10 })",
                                                            &catalog));
  std::vector<spreadsheet::Sheet> whole = ToCsvSheets(catalog);
  // The other settings are empty, and only take time.
  auto& settings = whole.front().rows;
  settings.erase(settings.begin() + 2, settings.end() - 1);
  ASSERT_TRUE(FromSheets(whole).ok());
  for (size_t table = 0; table < whole.size(); ++table) {
    if (whole[table].rows.size() == 1) continue;
    const std::string csv = spreadsheet::FormatCsv(whole[table]);
    for (size_t size = 0; size <= csv.size(); ++size) {
      const std::string& name = whole[table].name;
      const auto cut = spreadsheet::ParseCsv(csv.substr(0, size), name, name);
      std::vector<spreadsheet::Sheet> tables = whole;
      if (cut.ok()) tables[table] = *cut;
      const std::string error(
          (cut.ok() ? FromSheets(tables).status() : cut.status()).message());
      // Only the last line's end can go.
      EXPECT_TRUE(size + 2 < csv.size()
                      ? error.starts_with(name) &&
                            error.find("cut short") != std::string::npos
                      : error.empty())
          << name << " at " << size << ": " << error;
    }
  }
}

TEST(Number, IsReadAsPeopleWriteIt) {
  using Case = std::tuple<const char*, const char*, int64_t>;
  for (const auto& [field, text, value] :
       std::initializer_list<Case>{{"hp", "1200", 1200},
                                   {"hp", "1,200", 1200},
                                   {"hp", "1\u00a0200", 1200},
                                   {"hp", "1'200", 1200},
                                   {"hp", "1,200.00", 1200},
                                   {"hp", "1.200,00", 1200},
                                   {"hp", "1.200.000", 1200000},
                                   {"hp", "120.0", 120},
                                   {"hp", "120,0", 120},
                                   {"hp", "1.2E+03", 1200},
                                   {"hp", "１２０", 120},
                                   {"hp", "+5", 5},
                                   {"hp", "−5", -5},
                                   {"hp", "0.000", 0},
                                   {"hp_pct", "15%", 15},
                                   {"pct", "50%", 50},
                                   {"hp_pct", "-15.00 ％", -15},
                                   {"hp_pct", "15", 15},
                                   {"every_ms", "500ms", 500},
                                   {"every_ms", "1,500 MS", 1500},
                                   {"every_ms", "1.5s", 1500},
                                   {"every_ms", "1,5 s", 1500},
                                   {"every_ms", "1.250s", 1250},
                                   {"every_ms", ".5초", 500},
                                   {"every_ms", "-0.2s", -200}}) {
    const auto number = ReadNumber({text}, field);
    ASSERT_TRUE(number.ok()) << number.status();
    EXPECT_EQ(*number, value) << text;
  }
}

TEST(Number, IsNeverGuessed) {
  using Case = std::tuple<const char*, const char*, const char*>;
  for (const auto& [field, text, cause] : std::initializer_list<Case>{
           {"hp", "1.200", "is ambiguous: the point"},
           {"hp", "120.000", "is ambiguous: the point"},
           {"hp", "1,2", "is ambiguous: a comma"},
           {"hp", "12.5", "is not a whole number"},
           {"hp", "15%", "is a percentage, but this column takes a plain"},
           {"hp", "1 2", "is not a number"},
           {"hp", "1,20,0", "is not a number"},
           {"hp", "-", "is not a number"},
           {"hp", "--1", "is not a number"},
           {"hp", "1e", "is not a number"},
           {"hp", "1e30", "is too large"},
           {"hp_pct", "0.15", "is ambiguous: write a whole percentage"},
           {"hp_pct", "12.5%", "is not a whole number"},
           {"hp_pct", "2s", "is a time, but this column takes a percentage"},
           {"every_ms", "1.5", "is ambiguous: write whole milliseconds"},
           {"every_ms", "0.0005s", "is not a whole number of milliseconds"}}) {
    const std::string message(ReadNumber({text}, field).status().message());
    EXPECT_TRUE(message.starts_with(absl::StrCat("\"", text, "\" ", cause)))
        << text << ": " << message;
  }
}

}  // namespace
}  // namespace lanesim::tables
