#include "sim/decks/deck_file.h"

#include <zlib.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/decks/notation_writer.h"

namespace lanesim::decks {
namespace {

using ::testing::_;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr char kFrontBoss[] = "boss / - / -";
constexpr char kMidSoldier[] = "- / soldier / -";
constexpr char kBackBoss[] = "- / - / boss";

struct Reading {
  std::vector<std::string> decks;
  std::vector<std::string> faults;
  std::vector<std::string> warnings;
  std::vector<std::string> columns;
  std::vector<std::string> players;
  std::vector<bool> has_weight;
  std::string error;
};

// In `text`, $A and $B stand for kFrontBoss and kMidSoldier in JSON.
Reading ReadSkipping(const std::string& text,
                     const DeckFileLimits& limits = {}) {
  const std::string bytes =
      text.starts_with('\x1F')
          ? text
          : absl::StrReplaceAll(text,
                                {{"$A", R"({"front": [{"unit": "boss"}]})"},
                                 {"$B", R"({"mid": [{"unit": "soldier"}]})"}});
  Reading reading;
  const absl::StatusOr<DeckFile> file = ReadDecks(
      bytes, "f", *catalog::BuiltIn(), limits, [&](const DeckFault& fault) {
        reading.faults.push_back(fault.message);
        return absl::OkStatus();
      });
  reading.error = std::string(file.status().message());
  if (!file.ok()) return reading;
  for (const v1::Deck& deck : file->decks) {
    reading.decks.push_back(DeckLine(deck));
    reading.players.push_back(deck.player());
  }
  reading.columns.assign(file->ignored_columns.begin(),
                         file->ignored_columns.end());
  reading.has_weight = file->has_weight;
  reading.warnings = file->warnings;
  return reading;
}

std::string Repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string Gzipped(std::string text) {
  z_stream stream = {};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8,
               Z_DEFAULT_STRATEGY);
  std::string bytes(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return bytes;
}

TEST(DeckFile, EveryFormGivesTheSameDecks) {
  for (const char* text : {
           "$A\n$B",
           "$A$B",
           "$A,\r\n\r\n$B,\r\n",
           "boss\n/ soldier",
           "boss,\r/ soldier,\r,,\r",
           "$A\n/ soldier\n",
           "boss\n$B\n",
           "# {\n$A # one\n  # [\n$B // boss",
           "// my ghosts\nboss\n//\n// comment\n/* {\nboss */\n/ soldier",
           "// bos\n$A\n// boss, and then the others\n$B",
           "[$A, $B,]",
           "[\n// boss\n$A,\n# two\n$B\n]",
           R"({"decks": [$A, $B]})",
           "{ /* all */\n\"decks\"\n:\n[\n$A,\n$B\n],\n}\n",
           "{\"decks\": [$A]}\n\xEF\xBB\xBF[$B]",
           "{\"decks\": [\nboss,\n$B\n]}",
           R"({
 "name": "}\"", // }
 "front": [
{"unit": "boss"}]
}
$B)",
           "\xC2\xA0$A\n\xE3\x80\x80\n$B",
       }) {
    SCOPED_TRACE(text);
    const Reading reading = ReadSkipping(text);
    EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss, kMidSoldier));
    EXPECT_THAT(reading.faults, IsEmpty());
    EXPECT_THAT(reading.warnings, IsEmpty());
  }
}

TEST(DeckFile, TwoSlashesBeforeUnitsAreADeck) {
  for (const char* line : {"// boss", "//boss", "  //  보스,", "// \"Boss\""}) {
    const Reading reading = ReadSkipping(absl::StrCat(line, "\nboss"));
    EXPECT_THAT(reading.decks, ElementsAre(kBackBoss, kFrontBoss)) << line;
    EXPECT_THAT(reading.warnings, IsEmpty());
  }
  EXPECT_THAT(ReadSkipping("// x(hp=1 attack=1 interval=1)").decks, SizeIs(1));
}

TEST(DeckFile, BesideJsonTheMeaningOfSuchALineIsTold) {
  Reading reading = ReadSkipping("$A\n// boss");
  EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss, kBackBoss));
  EXPECT_THAT(reading.warnings,
              ElementsAre(StartsWith(R"(f:2: "// boss" is read as a deck)")));
  reading = ReadSkipping("// boss\n[$A]");
  EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss));
  EXPECT_THAT(reading.warnings,
              ElementsAre(StartsWith(R"(f:1: "// boss" is read as a comm)")));
}

TEST(DeckFile, ACommentMayFollowALineOfNotation) {
  const Reading reading = ReadSkipping(
      "boss # strong\n/ soldier,\t# \"weak\"\n// boss #3\n// 2 * 3 + x @ noon");
  EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss, kMidSoldier, kBackBoss));
  EXPECT_THAT(reading.faults, IsEmpty());
  EXPECT_THAT(ReadSkipping("boss\nbos # strong").faults,
              ElementsAre(HasSubstr(R"(unknown unit "bos")")));
}

TEST(DeckFile, AMistypedBackLaneIsNoComment) {
  for (const char* line :
       {"// bos", "// bsos", "// boss*4", "// boss, nobody", "// salamander*2",
        "// salamander+magic_bullet", "// salamander @ trinity",
        "// x(hp=0 attack=1 interval=1)"}) {
    EXPECT_THAT(ReadSkipping(absl::StrCat("boss\n", line)).faults,
                ElementsAre(HasSubstr("start it with #")))
        << line;
  }
}

TEST(DeckFile, AFaultyDeckCostsOnlyItself) {
  struct Case {
    const char* text;
    const char* fault;
  };
  for (const auto& [text, fault] : {
           Case{R"({"weight": -1, "mid": [{"unit": "boss"}]})",
                "f:3:2: decks[1].weight: must be a number from 0 up"},
           Case{R"({"day": -1})", "f:3:2: decks[1].day: must be 0 or more"},
           Case{R"(  {"mid": [{"unit": "bos"}]})",
                "f:3:13: decks[1].mid[0].unit: unknown unit"},
           Case{R"({"frnt": []})", "f:3:2: decks[1]: unknown field"},
           Case{"{}", "f:3:1: decks[1]: a deck needs"},
           Case{R"({"front": [)", "f:3:12: the text ends too soon"},
           Case{R"({"front": [{"unit": "bo)", "f:3:21: this text is not clos"},
           Case{"{'front': []}", "f:3:2: expected a field name"},
           Case{"{\"name\": \"\xED\x95\xFF", "f:3:11: this is not UTF-8"},
           Case{"```json", "f:3:1: this is no deck; remove the Markdown fence"},
           Case{"boss / bos", "f:3:8: unknown unit"},
       }) {
    for (const char* form : {"\n$A\n@\n$B\n", "[\n$A,\n@\n$B\n]"}) {
      const std::string whole = absl::StrReplaceAll(form, {{"@", text}});
      SCOPED_TRACE(whole);
      const Reading reading = ReadSkipping(whole);
      EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss, kMidSoldier));
      EXPECT_THAT(reading.faults, ElementsAre(StartsWith(fault)));
    }
  }
}

TEST(DeckFile, ACutLineDoesNotTakeTheDecksAfterIt) {
  const Reading reading =
      ReadSkipping("{\"front\": [\n  $A\n  / soldier\n// boss\n]}");
  EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss, kMidSoldier, kBackBoss));
  EXPECT_THAT(reading.faults, ElementsAre(StartsWith("f:1:"), _));
}

TEST(DeckFile, ABrokenObjectOfSeveralLinesIsOneFault) {
  const Reading reading = ReadSkipping(
      "{\n  \"day\": 1\n  // boss\n  \"artifacts\": [\n    \"boss\"\n  "
      "]\n}\n$B");
  EXPECT_THAT(reading.decks, ElementsAre(kMidSoldier));
  EXPECT_THAT(reading.faults, ElementsAre(StartsWith("f:4:3: expected a com")));
}

TEST(DeckFile, AListThatIsCutOffIsNeverTakenAsWhole) {
  const std::string text = "{\"decks\": [\n$A,\n$B\n]}";
  for (size_t size = 0; size < text.size(); ++size) {
    const Reading reading = ReadSkipping(text.substr(0, size));
    EXPECT_TRUE(!reading.error.empty() || !reading.faults.empty()) << size;
  }
}

TEST(DeckFile, IsRefusedWhereItsDecksCannotBeToldApart) {
  EXPECT_THAT(ReadSkipping("[$A, $B").error, HasSubstr("is not closed"));
  EXPECT_THAT(ReadSkipping("[$A, {\"mid\": [, $B]").error, StartsWith("f:1:"));
  EXPECT_THAT(ReadSkipping("[$A, 3, $B]").error, HasSubstr("expected a deck"));
  EXPECT_THAT(ReadSkipping(R"({"decks": [$A], "more": [$B]})").error,
              HasSubstr("the only field"));
  EXPECT_THAT(ReadSkipping(R"({"deks": [$A]})").error,
              HasSubstr(R"(for "deks", did you mean "decks"?)"));
  EXPECT_THAT(ReadSkipping("$A\n/* $B").error, StartsWith("f:2:1: this comm"));
  EXPECT_THAT(ReadSkipping(Repeated("{/*\n", 1000)).error,
              HasSubstr("never closed"));
  EXPECT_EQ(ReadSkipping("# nothing\n[]").error, "f: holds no decks");
  EXPECT_THAT(ReadSkipping(std::string("PK\3\4\0\0boss", 10)).error,
              HasSubstr("is not a text file"));
}

TEST(DeckFile, ManyCutLinesAreEachSkipped) {
  const Reading reading = ReadSkipping(Repeated("{\"back\": [\n$A,\n", 200));
  EXPECT_THAT(reading.decks, SizeIs(200));
  EXPECT_THAT(reading.faults, SizeIs(200));
}

TEST(DeckFile, TheHandlersErrorEndsTheReading) {
  EXPECT_EQ(ReadDecks("boss\nboss*9\nx", "f", *catalog::BuiltIn(), {},
                      [](const DeckFault& fault) {
                        return absl::AbortedError(
                            std::string(fault.notation.substr(fault.offset)));
                      })
                .status(),
            absl::AbortedError("9"));
}

TEST(DeckFile, TheLimitCountsDecksAndFaultsButNoComments) {
  const DeckFileLimits two = {.max_decks = 2};
  EXPECT_THAT(ReadSkipping("// a note\n$A\n# b\n$B\n// more", two).decks,
              SizeIs(2));
  EXPECT_EQ(ReadSkipping("boss\n// boss\nboss", two).error,
            "f:3: more than 2 decks");
  const Reading reading = ReadSkipping("x\n{}\n$A", two);
  EXPECT_EQ(reading.error, "f:3: more than 2 decks");
  EXPECT_THAT(reading.faults, IsEmpty());
}

// Returns kFrontBoss in JSON, with `members` before its lane.
std::string BossWith(const std::string& members) {
  return "{" + members + R"(, "front": [{"unit": "boss"}]})";
}

TEST(BackendDump, ColumnsOfAnyValueArePassedOverAndListedOnce) {
  const std::string line = BossWith(
      R"("ts": "2026-01-05", "rating": -1.5e3, "ok": true, "guild": null,)"
      R"("meta": {"front": [{"unit": "nobody"}], "decks": [], "s": "}]"},)"
      R"("ts": 2, "deep": )" +
      Repeated("[", 200) + Repeated("]", 200));
  for (const char* form : {"@\n@\n$B", "[@,@,$B]", "[\n@,\n@,\n$B\n]"}) {
    const Reading reading =
        ReadSkipping(absl::StrReplaceAll(form, {{"@", line}}));
    EXPECT_THAT(reading.decks,
                ElementsAre(kFrontBoss, kFrontBoss, kMidSoldier));
    EXPECT_THAT(reading.faults, IsEmpty());
    EXPECT_THAT(reading.columns,
                ElementsAre("deep", "guild", "meta", "ok", "rating", "ts"));
  }
}

TEST(BackendDump, UsualColumnsAreNoSlips) {
  for (const std::string column :
       {"id",        "_id",        "uid",         "pid",         "ids",
        "player_id", "playerId",   "player_name", "played",      "plays",
        "layer",     "date",       "data",        "rank",        "rating",
        "win_rate",  "wins_total", "win",         "won",         "winner",
        "losses",    "coins",      "way",         "pay",         "mmr",
        "min",       "mode",       "level",       "created_at",  "tier",
        "season",    "game",       "time",        "height",      "bank",
        "pack",      "background", "backend",     "frontend",    "peak",
        "order_id",  "username",   "deck_id",     "day_of_week", "from",
        "s",         "점수"}) {
    for (const char* value : {"3", R"("x")", "[1]", R"([{"a": 1}])"}) {
      const Reading reading =
          ReadSkipping(BossWith(absl::StrCat("\"", column, "\": ", value)));
      EXPECT_THAT(reading.columns, ElementsAre(column)) << reading.error;
    }
  }
}

TEST(BackendDump, ASlipForOneOfOurFieldsIsAFault) {
  for (const auto& [slip, field] : std::map<std::string, std::string>{
           {"fornt", "front"},
           {"rfont", "front"},
           {"frint", "front"},
           {"FRONT", "front"},
           {"mdi", "mid"},
           {"bak", "back"},
           {"back ", "back"},
           {"Artifact", "artifacts"},
           {"artefact", "artifacts"},
           {"wieght", "weight"},
           {"weigth", "weight"},
           {"weights", "weight"},
           {"days", "day"},
           {"Day", "day"},
           {"wnis", "wins"},
           {"perk", "perks"},
           {"order", "orders"},
           {"Player", "player"},
           {"plyer", "player"},
           {"nmae", "name"},
           {"without-synergy", "without_synergies"}}) {
    EXPECT_THAT(
        ReadSkipping(BossWith("\"" + slip + "\": 1")).faults,
        ElementsAre(absl::StrCat("f:1:2: decks[0]: unknown field \"", slip,
                                 "\"; did you mean \"", field, "\"?")));
  }
}

TEST(BackendDump, UnitsUnderANameLikeALanesAreAFault) {
  const std::string units = R"(": [{"id": 1, "unit": "boss"}])";
  for (const char* slip : {"middle", "ront", "bacl", "back_lane"}) {
    EXPECT_THAT(ReadSkipping(BossWith(absl::StrCat("\"", slip, units))).faults,
                ElementsAre(HasSubstr("did you mean")))
        << slip;
  }
  EXPECT_THAT(ReadSkipping(BossWith("\"bench" + units)).columns,
              ElementsAre("bench"));
}

TEST(BackendDump, PlacementsAndPerksMayHaveColumnsButSettingsMayNot) {
  const Reading reading = ReadSkipping(
      R"({"front": [{"id": 7, "unit_id": "a", "unit": "boss", "slot": 0}],)"
      R"("perks": [{"perk": "whetstone", "id": 1}]})");
  EXPECT_THAT(reading.decks, ElementsAre("boss / - / - @+whetstone"));
  EXPECT_THAT(reading.columns,
              ElementsAre("perk.id", "placement.id", "placement.slot",
                          "placement.unit_id"));
  for (const char* members :
       {R"("star": 2)", R"("armour": "thorn_mail")", R"("hp": 9)",
        R"("bonus_atk": 9)", R"("custom": {"id": 1})"}) {
    EXPECT_THAT(ReadSkipping(absl::StrCat(R"({"mid": [{"unit": "boss", )",
                                          members, "}]}"))
                    .faults,
                ElementsAre(HasSubstr("unknown field")))
        << members;
  }
  EXPECT_THAT(ReadSkipping(BossWith(R"("orders": [{"id": 1}])")).faults,
              ElementsAre(HasSubstr("orders[0]: unknown field")));
}

TEST(BackendDump, AFaultAfterAColumnHasItsOwnPlace) {
  EXPECT_THAT(
      ReadSkipping(BossWith(R"("x": {"day": 1}, "player": 4, "day": -1)"))
          .faults,
      ElementsAre("f:1:32: decks[0].day: must be 0 or more"));
  EXPECT_THAT(
      ReadSkipping(BossWith(R"("x": 1, "day": "y")")).faults,
      ElementsAre(StartsWith("f:1:17: decks[0].day: expected a whole")));
}

TEST(BackendDump, ALineWithoutALaneIsAFault) {
  EXPECT_THAT(ReadSkipping(R"({"ts": 1, "team": $A})").faults,
              ElementsAre("f:1:1: decks[0]: a deck needs 1 to 12 placements, "
                          R"(not 0; it must have "front", "mid" or "back")"));
}

TEST(BackendDump, AWrapperMayHaveColumnsAroundItsList) {
  for (const char* text : {
           R"({"at": {"decks": [1]}, "decks": [$A, $B], "n": [2, {}]})",
           "{\n\"at\": 1,\n\"n\": 2,\n\"decks\": [\n$A,\n$B\n]\n}",
           "{\"decks\": [$A], \"at\": \"}\",}\n{\"n\": 1, \"decks\": [$B]}",
       }) {
    const Reading reading = ReadSkipping(text);
    EXPECT_THAT(reading.decks, ElementsAre(kFrontBoss, kMidSoldier)) << text;
    EXPECT_THAT(reading.columns, ElementsAre("at", "n")) << text;
  }
  EXPECT_THAT(ReadSkipping(R"({"old": [$A], "decks": [$B]})").error,
              StartsWith(R"(f:1:9: "old" holds more decks)"));
  EXPECT_THAT(ReadSkipping(R"({"decks": [], "n": [1)").error,
              StartsWith("f:1:22: the text ends too soon"));
  EXPECT_THAT(
      ReadSkipping(R"({"mid": [{"unit": "soldier"}], "decks": [1]})").decks,
      ElementsAre(kMidSoldier));
}

TEST(BackendDump, TheListOfColumnsIsBoundedAndPrintable) {
  std::string text = BossWith(R"("\u001b)" + std::string(999, 'x') + "\": 1");
  for (int i = 0; i < 150; ++i)
    text += BossWith(absl::StrCat("\"x", i, "\": 1"));
  const Reading reading = ReadSkipping(text);
  EXPECT_THAT(reading.decks, SizeIs(151));
  ASSERT_THAT(reading.columns, SizeIs(kMaxListedColumns));
  EXPECT_THAT(reading.columns[0], StartsWith("\\"));
  EXPECT_LT(reading.columns[0].size(), 80);
}

TEST(BackendDump, APlayerIsTextOrANumberOrNull) {
  EXPECT_THAT(ReadSkipping(BossWith(R"("player": "kim")") +
                           BossWith(R"("player": 76561198000000001)") +
                           BossWith(R"("player": null)"))
                  .players,
              ElementsAre("kim", "76561198000000001", ""));
  EXPECT_THAT(ReadSkipping(BossWith(R"("player": true)")).faults, SizeIs(1));
}

TEST(BackendDump, AWrittenWeightIsToldFromAMissingOne) {
  EXPECT_THAT(ReadSkipping(BossWith(R"("weight": 0)") + "\nboss\n$A" +
                           BossWith(R"("weight": null)") +
                           BossWith(R"("x": {"weight": 0})"))
                  .has_weight,
              ElementsAre(true, false, false, false, false));
}

TEST(GzippedDeckFile, IsReadThroughAllItsMembers) {
  const std::string bytes = Gzipped("boss\n/ sol") + Gzipped("") +
                            Gzipped("dier\r\n") + std::string(9, '\0');
  EXPECT_THAT(ReadSkipping(bytes).decks, ElementsAre(kFrontBoss, kMidSoldier));
}

TEST(GzippedDeckFile, IsRefusedWhenCutOrDamaged) {
  std::string bytes = Gzipped("boss\n/ soldier\n");
  for (size_t size = 2; size < bytes.size(); ++size) {
    EXPECT_EQ(ReadSkipping(bytes.substr(0, size)).error,
              "f: is a gzip file that was cut off");
  }
  EXPECT_THAT(ReadSkipping(bytes + "boss\n").error, HasSubstr("other data"));
  bytes[bytes.size() - 5] ^= 1;
  EXPECT_THAT(ReadSkipping(bytes).error, StartsWith("f: is a damaged gzip"));
}

TEST(GzippedDeckFile, TheLimitIsOnTheInflatedBytes) {
  const std::string half = Gzipped("boss\n" + std::string(99'995, ' '));
  EXPECT_THAT(ReadSkipping(half + half, {.max_bytes = 200'000}).decks,
              SizeIs(2));
  EXPECT_THAT(ReadSkipping(half + half, {.max_bytes = 199'999}).error,
              HasSubstr("longer than the limit of 199999 bytes"));
}

}  // namespace
}  // namespace lanesim::decks
