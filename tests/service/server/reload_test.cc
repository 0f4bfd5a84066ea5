// Tests the reloading of catalogs whose files change, without gRPC.

#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "service/server/reload/catalog_store.h"
#include "tests/service/server/scratch_folder.h"

namespace lanesim::server {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Returns a catalog with one unit, whose HP identifies the catalog.
std::string CatalogWithHp(int hp) {
  return absl::StrCat(R"(units { id: "knight" name: "Knight" hp: )", hp,
                      " attack: 10 interval_ms: 1000 }\n");
}

std::vector<int> HpOfEach(const CatalogStore& store) {
  const std::shared_ptr<const CatalogSet> set = store.Get();
  std::vector<int> hp;
  hp.reserve(set->catalogs.size());
  for (const auto& catalog : set->catalogs) {
    hp.push_back(catalog->proto().units(0).hp());
  }
  return hp;
}

class ReloadTest : public testing::Test {
 protected:
  std::shared_ptr<CatalogStore> OpenTwo() {
    folder_.Put("a.txtpb", CatalogWithHp(1));
    folder_.Put("b.txtpb", CatalogWithHp(2));
    folder_.Put("current", "b.txtpb\n");
    return OpenCatalogStore({.folder = folder_.path()}).value();
  }

  std::string OpenError() {
    return OpenCatalogStore({.folder = folder_.path()}).status().ToString();
  }

  // Swaps in new files as the kubelet does. Each catalog's HP has `number` in
  // its hundreds.
  void SwapInGeneration(int number) {
    const std::string name = absl::StrCat("..", number);
    for (const int i : {1, 2, 3}) {
      folder_.Put(absl::StrCat(name, "/", i, ".txtpb"),
                  CatalogWithHp(100 * number + i));
    }
    folder_.Put(name + "/current", "1.txtpb");
    std::filesystem::create_symlink(name, folder_.path() / "..data_tmp");
    std::filesystem::rename(folder_.path() / "..data_tmp",
                            folder_.path() / "..data");
    std::filesystem::remove_all(folder_.path() /
                                absl::StrCat("..", number - 1));
  }

  ScratchFolder folder_;
};

TEST_F(ReloadTest, HoldsEachVersionOnceWithTheCurrentFirst) {
  folder_.Put("copy.txtpb", "# The same as a.\n" + CatalogWithHp(1));
  folder_.Put(".a.txtpb", "not a catalog");
  folder_.Put("README.md", "not a catalog");
  EXPECT_THAT(HpOfEach(*OpenTwo()), ElementsAre(2, 1));
}

TEST_F(ReloadTest, ReadsCurrentAsPeopleSaveIt) {
  using std::string_literals::operator""s;
  const auto store = OpenTwo();
  for (const std::string& text :
       {"a.txtpb"s, "\uFEFFa.txtpb\r\n"s, "\n \ta.txtpb  \r\n\r\n"s,
        "\xFF\xFE\x61\0.\0t\0x\0t\0p\0b\0\r\0\n\0"s}) {
    folder_.Put("current", text);
    EXPECT_EQ(store->Reload(), absl::OkStatus());
    EXPECT_THAT(HpOfEach(*store), ElementsAre(1, 2));
  }
}

TEST_F(ReloadTest, SaysWhatIsWrongWithAFolder) {
  EXPECT_THAT(OpenError(), HasSubstr("must hold 1 to 64 catalogs"));
  folder_.Put("a.txtpb", CatalogWithHp(0));
  EXPECT_THAT(OpenError(), HasSubstr("current: cannot be read"));
  for (const char* text : {"", "a", "../a.txtpb", "a.txtpb\na.txtpb"}) {
    folder_.Put("current", text);
    EXPECT_THAT(OpenError(), HasSubstr("a catalog of its folder (a.txtpb)"));
  }
  folder_.Put("current", "a.txtpb");
  EXPECT_THAT(OpenError(), HasSubstr("/a.txtpb:1:37: units.knight.hp: must"));
}

TEST_F(ReloadTest, ABadSettingNamesTheFileThatItFailsIn) {
  folder_.Put("a.txtpb", CatalogWithHp(1));
  folder_.Put("current", "a.txtpb");
  const absl::Status status =
      OpenCatalogStore(
          {.folder = folder_.path(), .settings = {"units.knight.hp=0"}})
          .status();
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(status.ToString(),
              HasSubstr("/a.txtpb: --set: units.knight.hp: must"));
}

TEST_F(ReloadTest, APollWaitsForAWriterToFinish) {
  const auto store = OpenTwo();
  EXPECT_EQ(store->Poll(), std::nullopt);
  folder_.Put("b.txtpb", CatalogWithHp(3));
  EXPECT_EQ(store->Poll(), std::nullopt);
  folder_.Put("b.txtpb", CatalogWithHp(4));
  EXPECT_EQ(store->Poll(), std::nullopt);
  EXPECT_THAT(HpOfEach(*store), ElementsAre(2, 1));
  EXPECT_EQ(store->Poll(), absl::OkStatus());
  EXPECT_THAT(HpOfEach(*store), ElementsAre(4, 1));
  EXPECT_EQ(store->Poll(), std::nullopt);
}

TEST_F(ReloadTest, AFileIsNotLoadedUntilItsWriterHasClosedIt) {
  const auto store = OpenTwo();
  for (const char* name : {"b.txtpb", "new.txtpb"}) {
    const std::vector<int> before = HpOfEach(*store);
    std::ofstream writer(folder_.path() / name);
    const int hp = before.front() + 10;
    writer << CatalogWithHp(hp) << std::flush;
    for (int i = 0; i < 5; ++i) store->Poll();
    EXPECT_THAT(store->Reload().ToString(),
                HasSubstr(absl::StrCat(name, ": is still being written")));
    EXPECT_EQ(HpOfEach(*store), before);
    EXPECT_FALSE(store->counts().up_to_date);

    writer.close();
    store->Poll();
    EXPECT_EQ(store->Poll(), absl::OkStatus());
    EXPECT_THAT(HpOfEach(*store), testing::Contains(hp));
  }
}

TEST_F(ReloadTest, ABaseOrATableThatIsBeingWrittenIsWaitedForToo) {
  folder_.Put("patch.txtpb", "base: 'base/units.csv'");
  folder_.Put("base/units.csv", "id,hp\nboss,5\n");
  const auto overlay =
      OpenCatalogStore({.file = folder_.path() / "patch.txtpb"}).value();
  const auto tables =
      OpenCatalogStore({.file = folder_.path() / "base"}).value();
  std::ofstream log(folder_.path() / "base/server.log");
  log << "Only tables count." << std::flush;
  EXPECT_EQ(tables->Reload(), absl::OkStatus());

  std::ofstream writer(folder_.path() / "base/units.csv");
  writer << "id,hp\nboss,60" << std::flush;
  for (const auto& store : {overlay, tables}) {
    EXPECT_THAT(store->Reload().ToString(),
                HasSubstr("units.csv: is still being written"));
  }
}

TEST_F(ReloadTest, TheStartWaitsForAWriter) {
  std::ofstream writer(folder_.path() / "a.txtpb");
  writer << CatalogWithHp(1) << std::flush;
  const std::jthread finisher([&writer] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    writer << "units { id: 'last' hp: 1 interval_ms: 1 }";
    writer.close();
  });
  const auto store =
      OpenCatalogStore({.file = folder_.path() / "a.txtpb"}).value();
  EXPECT_EQ(store->Get()->catalogs[0]->proto().units_size(), 2);
}

TEST_F(ReloadTest, AnOverlayFollowsItsBaseWhichIsNotItselfServed) {
  folder_.Put("bases/deep.txtpb", CatalogWithHp(1));
  folder_.Put("bases/near.txtpb", "base: 'deep.txtpb'");
  folder_.Put("patch.txtpb",
              "base: 'bases/near.txtpb' units { id: 'knight' attack: 0 }");
  folder_.Put("current", "patch.txtpb");
  const auto store = OpenCatalogStore({.folder = folder_.path()}).value();
  EXPECT_THAT(HpOfEach(*store), ElementsAre(1));
  EXPECT_EQ(store->Get()->catalogs[0]->proto().units(0).attack(), 0);

  folder_.Put("bases/deep.txtpb", CatalogWithHp(2));
  EXPECT_EQ(store->Poll(), std::nullopt);
  EXPECT_EQ(store->Poll(), absl::OkStatus());
  EXPECT_THAT(HpOfEach(*store), ElementsAre(2));

  folder_.Put("bases/near.txtpb", "base: 'gone.txtpb'");
  EXPECT_THAT(store->Reload().ToString(), HasSubstr("near.txtpb:1:1: base: "));
  folder_.Put("bases/gone.txtpb", "base: '../patch.txtpb'");
  EXPECT_THAT(store->Reload().ToString(), HasSubstr("form a cycle"));
  EXPECT_THAT(HpOfEach(*store), ElementsAre(2));
}

TEST_F(ReloadTest, BadFilesCountOnceAndLeaveTheLastGoodSet) {
  const auto store = OpenTwo();
  folder_.Put("a.txtpb", "units {");
  for (int i = 0; i < 5; ++i) store->Poll();
  EXPECT_THAT(HpOfEach(*store), ElementsAre(2, 1));
  EXPECT_THAT(store->counts(), testing::FieldsAre(0, 1, false));

  folder_.Put("a.txtpb", CatalogWithHp(1));
  for (int i = 0; i < 5; ++i) store->Poll();
  EXPECT_THAT(store->counts(), testing::FieldsAre(1, 1, true));
}

TEST_F(ReloadTest, ReadersSeeOnlyWholeGenerationsAndNeverAnOlderOne) {
  constexpr int kGenerations = 200;
  SwapInGeneration(1);
  const auto store = OpenCatalogStore({.folder = folder_.path()}).value();
  std::atomic<bool> done = false;
  const auto read = [&] {
    for (int last = 0; !done; std::this_thread::yield()) {
      const std::vector<int> hp = HpOfEach(*store);
      ASSERT_THAT(hp, ElementsAre(testing::Ge(last), hp[0] + 1, hp[0] + 2));
      ASSERT_GE(store->counts().ok, hp[0] > 200 ? 1 : 0);
      last = hp[0];
    }
  };
  const auto reload = [&] {
    while (!done) {
      const absl::Status status = store->Poll().value_or(store->Reload());
      ASSERT_TRUE(status.ok() || absl::IsUnavailable(status)) << status;
    }
  };
  {
    const std::jthread threads[] = {std::jthread(read), std::jthread(read),
                                    std::jthread(reload), std::jthread(reload)};
    for (int number = 2; number <= kGenerations; ++number) {
      SwapInGeneration(number);
      // Most swaps are left to fall in the middle of another thread's read.
      if (number % 10 == 0) {
        EXPECT_EQ(store->Reload(), absl::OkStatus());
      }
    }
    done = true;
  }
  EXPECT_EQ(HpOfEach(*store).front(), 100 * kGenerations + 1);
}

}  // namespace
}  // namespace lanesim::server
