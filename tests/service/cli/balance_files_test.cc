// Tests the files of `lanesim balance` with reports that no solver made.

#include "service/cli/files/balance_files.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/balance.pb.h"
#include "service/cli/files/number_overlay.h"
#include "service/cli/files/patch_base.h"
#include "service/cli/files/saved_search.h"
#include "service/cli/print/balance_notes.h"
#include "service/cli/print/balance_text.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/load.h"

namespace lanesim::cli {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kKeptReport[] = "tests/data/balance/format_1.json";
constexpr char kKeptSearch[] = "tests/data/balance/format_1_search.json";

std::shared_ptr<const catalog::Catalog> BuiltInWith(
    const std::vector<std::string>& settings) {
  return catalog::Load("", settings).value();
}

v1::BalanceReport ReportOfText(const std::string& text) {
  v1::BalanceReport report;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &report));
  return report;
}

std::string BytesAt(const std::string& path) {
  return file::ReadFileBytes(path, 1 << 20).value();
}

class BalanceFilesTest : public testing::Test {
 protected:
  BalanceFilesTest() {
    fs::remove_all(folder_);
    fs::create_directories(folder_ / "out");
  }

  std::string Put(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }

  // Writes the patch that makes `settings` on the catalog at `path`, checks
  // that both its forms load, and returns its text.
  std::string WriteAndLoad(const std::vector<std::string>& settings,
                           const std::string& path = "") const {
    const auto patched = tables::LoadCatalog(path, settings).value();
    const std::string patch = folder_ / "out" / kPatchName;
    const v1::BalanceReport report;
    const auto files = BalanceFiles(report, FindPatchBase(path, patch).value(),
                                    settings, *patched, /*korean=*/false);
    EXPECT_EQ(files.status(), absl::OkStatus());
    for (const FolderFile& file : files.value()) {
      std::ofstream stream(folder_ / "out" / file.name, std::ios::binary);
      file.content([&stream](std::string_view bytes) { stream << bytes; });
    }
    for (const char* name : {kPatchName, kPatchWorkbookName}) {
      const auto loaded =
          tables::LoadCatalog(folder_ / "out" / name, {}).value();
      EXPECT_EQ(loaded->version(), patched->version()) << name;
      EXPECT_EQ(loaded->economy_version(), patched->economy_version()) << name;
    }
    return BytesAt(patch);
  }

  const fs::path folder_ = fs::path(testing::TempDir()) / "balance";
};

TEST_F(BalanceFilesTest, AnOverlayHoldsOnlyWhatChanged) {
  const auto after = BuiltInWith(
      {"units.boss.attack=0", "units.scarecrow.abilities.sap.every_ms=4000"});
  const v1::Catalog& before = catalog::BuiltIn()->proto();
  EXPECT_EQ(OverlayText("builtin", before, after->proto()),
            "format_version: 1\nbase: \"builtin\"\n\n"
            "units { id: \"scarecrow\" abilities { id: \"sap\" every_ms: 4000 "
            "} }\nunits { id: \"boss\" attack: 0 }\n");
  std::vector<std::string> rows;
  for (const auto& sheet : OverlaySheets("builtin", before, after->proto())) {
    for (const auto& row : sheet.rows) {
      rows.push_back(absl::StrJoin(
          row, ",", [](std::string* out, auto& cell) { *out += cell.text; }));
    }
  }
  EXPECT_THAT(rows,
              ElementsAre("setting,value", "format_version,1", "base,builtin",
                          "id,attack", "boss,0", "kind,entry,ability,every_ms",
                          "unit,scarecrow,sap,4000"));
}

TEST_F(BalanceFilesTest, AnEmptyPatchLoads) {
  EXPECT_THAT(WriteAndLoad({}), testing::EndsWith("base: \"builtin\"\n"));
}

TEST_F(BalanceFilesTest, ZerosAndWholeListsLoad) {
  const std::string text = WriteAndLoad(
      {"equipment.dagger_rare.abilities.stats.passive.attack=0",
       "equipment.dagger_rare.abilities.stats.passive.crit_pct=5",
       "equipment.smiling_husk.abilities.heal.effects.0.amount=151",
       "artifacts.tank_line.abilities.stats.conditions.0.at_least=3",
       "statuses.poison.tick.damage=12", "economy.monster.growth_pct=0",
       "economy.event.purse_highs.0+=1000"});
  EXPECT_THAT(text, HasSubstr("#   statuses.poison.tick.damage=12\n"));
  EXPECT_THAT(text, HasSubstr("passive { attack: 0 crit_pct: 5 }"));
  EXPECT_THAT(text, HasSubstr("effects { action: ACTION_HEAL"));
}

TEST_F(BalanceFilesTest, ScalingsOfTheWholeGameLoad) {
  EXPECT_THAT(WriteAndLoad({"all.hp*=11", "all.attack*=0.5", "all.damage*=2",
                            "all.healing*=3"}),
              HasSubstr("point_hp"));
}

TEST_F(BalanceFilesTest, ABaseIsNamedByARelativePath) {
  const std::string overlay = "base: 'builtin' units { id: 'boss' hp: 7 }";
  const std::map<std::string, std::string> bases = {
      {Put("내 게임.txtpb", overlay), "../내 게임.txtpb"},
      {Put("units.csv", "id,hp\nboss,8\n"), "../units.csv"},
      {Put("out/mine.txtpb", overlay), "mine.txtpb"},
      {Put("out/builtin", overlay), "./builtin"}};
  for (const auto& [path, name] : bases) {
    EXPECT_THAT(WriteAndLoad({"units.boss.attack=9"}, path),
                HasSubstr(absl::StrCat("base: \"", name, "\"\n\n",
                                       "units { id: \"boss\" attack: 9 }\n")));
  }
}

TEST_F(BalanceFilesTest, ALinkedFolderGetsAnAbsoluteBase) {
  const std::string path = Put("game.txtpb", "base: 'builtin'");
  fs::create_directories(folder_ / "far/away");
  fs::create_directory_symlink("far/away", folder_ / "link");
  EXPECT_EQ(FindPatchBase(path, folder_ / "link" / kPatchName).value().name,
            path);
}

TEST_F(BalanceFilesTest, AFullChainOfOverlaysIsNoBase) {
  std::string path = "builtin";
  for (int i = 0; i < catalog::kMaxOverlays; ++i)
    path = Put(absl::StrCat(i, ".txtpb"), absl::StrCat("base: '", path, "'"));
  ASSERT_TRUE(tables::LoadCatalog(path, {}).ok());
  EXPECT_THAT(FindPatchBase(path, folder_ / kPatchName).status().ToString(),
              HasSubstr("at most 8 overlays"));
}

TEST_F(BalanceFilesTest, APatchThatWouldNotLoadIsNotWritten) {
  // No overlay of numbers takes a unit's tags away.
  v1::Catalog other = catalog::BuiltIn()->proto();
  other.mutable_units(0)->clear_tags();
  const auto files =
      BalanceFiles({}, {"builtin", catalog::BuiltIn()}, {},
                   *catalog::Catalog::Create(other).value(), /*korean=*/false);
  EXPECT_THAT(files.status().ToString(),
              HasSubstr("would not load as the patched catalog"));
}

constexpr char kThreeEdits[] = R"pb(
  edits {
    settings: "units.boss.hp=200"
    entry { kind: "unit" id: "boss" name: "*Boss*" name_ko: "보스" }
    numbers { key: "units.boss.hp" before: 300 after: 200 }
    purposes {
      figure {
        metric: "value_over_par"
        of { kind: "unit" id: "boss" name: "Boss" name_ko: "보스" }
      }
      with_edit: 0.02
      without_edit: 0.12
    }
  }
  edits {
    settings: "units.*.abilities.*.every_ms*=1.5"
    numbers { key: "units.scarecrow.abilities.sap.every_ms" }
  }
  edits {
    settings: "all.hp*=2"
    numbers { key: "units.boss.hp" before: 200 after: 400 }
    purposes {
      figure { metric: "median_time" first_day: 16 last_day: 20 }
      with_edit: 9000
      without_edit: 4500
    }
  }
)pb";

std::string NotesOfThreeEdits(bool korean) {
  return BalanceNotes(
      ReportOfText(kThreeEdits), *catalog::BuiltIn(),
      *BuiltInWith({"units.boss.hp=200", "units.*.abilities.*.every_ms*=1.5",
                    "all.hp*=2"}),
      korean);
}

TEST(BalanceNotesTest, GiveEachEditWithItsPurposeAndTheFinalNumbers) {
  const std::string notes = NotesOfThreeEdits(/*korean=*/false);
  EXPECT_THAT(
      notes,
      HasSubstr("- **Period in the abilities of all units**: ×1.5 (1 number)\n"
                "- **All HP**: ×2 (1 number)\n"
                "  - This takes the median battle time on days 16-20 from "
                "4.5 s to 9.0 s.\n"
                "- **\\*Boss\\***: HP 300 → 400 (+33.3%), with the scaling "
                "above\n"
                "  - This takes the value over par of Boss from +12.0 points "
                "to +2.0 points.\n"));
  EXPECT_THAT(notes, HasSubstr("Now: Every 4.5 s, it applies sapped"));
}

TEST(BalanceNotesTest, AreInKoreanOnRequest) {
  const std::string notes = NotesOfThreeEdits(/*korean=*/true);
  EXPECT_THAT(notes, HasSubstr("- **보스**: 체력 300 → 400 (+33.3%)"));
  EXPECT_THAT(notes, HasSubstr("  - 능력(3초마다) 주기: 3초 → 4.5초 (+50%)\n"));
  EXPECT_THAT(notes, HasSubstr("변경 후: 4.5초마다 모든 적에게 무기력 상태를"));
  EXPECT_THAT(notes, Not(HasSubstr("Every")));
}

TEST(BalanceTextTest, NamesTheGoalsThatPullAgainstEachOther) {
  const std::string text = BalanceText(ReportOfText(R"pb(
    verdict: "impossible"
    goals { text: "a" metric: "median_time" status: "met" }
    goals { text: "b" metric: "draw_rate" status: "met" sure: true }
    goals {
      text: "c"
      metric: "par_distance"
      status: "not_met"
      after { value: 0.081 }
      figure_after { of { id: "boss" } }
      obstacle {
        kind: "conflict"
        against: [ 0, 1 ]
      }
    }
  )pb"));
  EXPECT_THAT(text, HasSubstr("met, narrowly"));
  EXPECT_THAT(text, HasSubstr("8.1 points (boss)"));
  EXPECT_THAT(text, HasSubstr("Goal 3: the changes that meet it break goals 1 "
                              "and 2.\nVerdict: impossible"));
}

TEST(BalanceTextTest, AReportOfFormat1IsStillRead) {
  v1::BalanceReport report;
  ASSERT_EQ(json::ReadJson(BytesAt(kKeptReport), kKeptReport, report),
            absl::OkStatus());
  EXPECT_THAT(BalanceText(report), HasSubstr("all.hp*="));
}

v1::BalanceProgress StartOfKeptSearch() {
  v1::BalanceProgress start;
  start.set_format_version(1);
  start.set_inputs_digest("9fef427df212231b");
  return start;
}

TEST_F(BalanceFilesTest, ASavedSearchOfFormat1IsStillRead) {
  const auto saved = ReadSavedSearch(kKeptSearch, StartOfKeptSearch());
  ASSERT_EQ(saved.status(), absl::OkStatus());
  EXPECT_EQ(saved->rounds_size(), 1);
  EXPECT_THAT(saved->next(), Not(testing::IsEmpty()));
}

TEST_F(BalanceFilesTest, ASavedSearchIsRefusedWithItsFault) {
  const std::string whole = BytesAt(kKeptSearch);
  v1::BalanceProgress other = StartOfKeptSearch();
  other.set_inputs_digest("0123456789abcdef");
  const std::map<std::string, std::string> faults = {
      {"", "is damaged"},
      {whole.substr(0, whole.size() / 2), "is damaged"},
      {absl::StrReplaceAll(whole, {{"false", "true"}}), "is damaged"},
      {SavedSearchBytes(other), "other inputs"},
      {R"({"rounds": 1, "new": [], "format_version": 2})",
       "format 2 needs a newer lanesim"}};
  for (const auto& [bytes, fault] : faults) {
    EXPECT_THAT(ReadSavedSearch(Put("saved.json", bytes), StartOfKeptSearch())
                    .status()
                    .ToString(),
                HasSubstr(fault));
  }
}

}  // namespace
}  // namespace lanesim::cli
