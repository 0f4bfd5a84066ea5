// What the commands print with. commands_test.py runs the commands themselves.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/markdown.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/round_robin_results.h"
#include "service/cli/print/text_table.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/json/json_writer.h"
#include "sim/base/text/format.h"
#include "sim/base/text/unicode.h"
#include "sim/batch/response_reader.h"
#include "sim/batch/sink.h"
#include "sim/catalog/builtin.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::cli {
namespace {

namespace pb = ::google::protobuf;
using ::testing::HasSubstr;

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  EXPECT_TRUE(pb::TextFormat::ParseFromString(text, &message));
  return message;
}

WriteFunction AppendTo(std::string& text) {
  return [&text](std::string_view more) {
    text += more;
    return absl::OkStatus();
  };
}

void PrintAll(const v1::BatchSimulateResponse& response,
              BatchPrinter& printer) {
  printer.Begin(response.catalog_version(), response.rules_version(),
                response.base_catalog_version());
  EXPECT_TRUE(batch::ReadResponse(response, printer).ok());
  EXPECT_TRUE(printer.End().ok());
}

v1::BatchSimulateResponse SampleResponse() {
  return FromText<v1::BatchSimulateResponse>(R"pb(
    catalog_version: "abc"
    rules_version: 1
    results {
      wins_a: 1
      draws: 1
      total_duration_ms: 62000
      battles {
        outcome: OUTCOME_A_WINS
        end_reason: END_REASON_ELIMINATION
        duration_ms: 2000
        side_a {
          hp: 1670
          units { hp: 1670 attacks: 3 damage_dealt: 9007199254740993 }
          units {}
        }
        side_b { units { attacks: 2 } }
      }
      battles {
        outcome: OUTCOME_DRAW
        end_reason: END_REASON_TIME_LIMIT
        duration_ms: 60000
        side_a { hp: 1 }
        side_b { hp: 2 }
      }
    }
    results {
      error {
        code: 3
        message: "unknown \"마탄\" \\ \x1b"
        reason: REASON_UNKNOWN_ID
        field: "decks[0]"
        value: "마탄\n"
      }
    }
    results {
      wins_b: 1
      battles {
        outcome: OUTCOME_B_WINS
        end_reason: END_REASON_ELIMINATION
        side_a {}
        side_b { hp: 5 }
      }
    }
    results { wins_a: 4000 total_duration_ms: 6000000 }
  )pb");
}

v1::BatchSimulateRequest SampleRequest() {
  return FromText<v1::BatchSimulateRequest>(R"pb(
    decks {
      name: "마탄의 사수"
      back { custom {} }
      front { unit: "one_sin" stars: 2 }
    }
    decks {
      name: "a\nb"
      mid { unit: "scarecrow" }
    }
    matchups { deck_b: 1 seed: 18446744073709551615 count: 2 }
    matchups { deck_a: -1 }
    matchups { deck_a: 1 }
    matchups { count: 4000 }
  )pb");
}

TEST(JsonPrinter, AgreesWithProtobuf) {
  for (const v1::BatchSimulateResponse& response :
       {SampleResponse(), v1::BatchSimulateResponse()}) {
    std::string ours;
    PrintAll(response, *MakeJsonPrinter(AppendTo(ours)));

    v1::BatchSimulateResponse parsed;
    ASSERT_TRUE(pb::util::JsonStringToMessage(ours, &parsed).ok()) << ours;
    EXPECT_EQ(parsed.DebugString(), response.DebugString());

    // Parsing cannot tell a default that was left out, a camelCase name or an
    // unquoted 64-bit number. The same characters in another order can.
    const auto options = compat::SnakeCaseJson(/*defaults=*/true);
    std::string theirs;
    ASSERT_TRUE(pb::util::MessageToJsonString(response, &theirs, options).ok());
    absl::StrReplaceAll({{"\n", ""}, {"\\u001B", "\\u001b"}}, &ours);
    EXPECT_TRUE(std::ranges::is_permutation(ours, theirs)) << ours << theirs;
  }
}

TEST(JsonPrinter, PrintsAReplayThatReadsBackTheSame) {
  v1::BatchSimulateResponse response = SampleResponse();
  v1::Replay& replay =
      *response.mutable_results(0)->mutable_battles(0)->mutable_replay();
  // Set to zero or to nothing is not the same as unset.
  replay = FromText<v1::Replay>(R"pb(
    inputs {
      deck_a {
        name: "\"<\n\000밤😀"
        weight: 0.1
        front { custom {} }
      }
      rules {}
      seed: 18446744073709551615
      catalog {
        units {
          abilities {
            chance_pct: 0
            conditions { distinct_grades: 0 }
          }
          abilities {
            to { filter { interval_at_most_ms: 0 } }
            conditions {}
          }
          abilities { conditions { own_lane: LANE_UNSPECIFIED } }
        }
      }
    }
    events { damage { stopped: -9007199254740993 } })pb");
  const pb::OneofDescriptor& kinds = *v1::Event::descriptor()->oneof_decl(0);
  for (int i = 0; i < kinds.field_count(); ++i) {
    v1::Event::GetReflection()->MutableMessage(replay.add_events(),
                                               kinds.field(i));
  }

  std::string json;
  PrintAll(response, *MakeJsonPrinter(AppendTo(json)));
  EXPECT_THAT(json,
              HasSubstr(R"({"time_ms":0,"source":0,"target":0,"death":{}})"));
  v1::BatchSimulateResponse read;
  ASSERT_EQ(json::ReadJson(json, "printed", read), absl::OkStatus());
  EXPECT_EQ(read.DebugString(), response.DebugString());
}

TEST(TablePrinter, GivesEachMatchupARow) {
  v1::BatchSimulateRequest request = SampleRequest();
  request.set_detail(v1::DETAIL_TOTALS);
  std::string text;
  PrintAll(SampleResponse(), *MakeTablePrinter(request, AppendTo(text)));
  EXPECT_EQ(text, R"(Catalog abc, rules version 1

Deck         Front / mid / back
마탄의 사수  one_sin*2 / - / custom(hp=0 attack=0 interval=0)
a\nb         - / scarecrow / -

Matchup  Side A       Side B       Battles  A won  B won  Draws  Mean time
      0  마탄의 사수  a\nb               2      1      0      1   31.000 s
      1  deck -1      마탄의 사수  error: unknown "마탄" \ \u001b
      2  a\nb         마탄의 사수        1      0      1      0    0.000 s
      3  마탄의 사수  마탄의 사수    4,000  4,000      0      0    1.500 s

In all, 4,003 battles: A won 4,001, B won 1, 1 draw
)");
}

TEST(TablePrinter, ShowsBattlesAndUnits) {
  v1::BatchSimulateRequest request = SampleRequest();
  request.set_detail(v1::DETAIL_UNITS);
  std::string text;
  PrintAll(SampleResponse(), *MakeTablePrinter(request, AppendTo(text)));
  EXPECT_THAT(text, HasSubstr(R"(
Matchup 0: 마탄의 사수 (A) against a\nb (B)
                  Seed  Winner  Ended by          Time      A's HP      B's HP
  18446744073709551615  A       elimination    2.000 s       1,670           0
        Side  Unit          HP  Attacks                 Damage
        A     one_sin*2  1,670        3  9,007,199,254,740,993
        A     custom         0        0                      0
        B     scarecrow      0        2                      0
                     0  draw    time limit    60.000 s           1           2
  2 battles: A won 1, B won 0, 1 draw

Matchup 1: deck -1 (A) against 마탄의 사수 (B)
  error: unknown)"));
}

TEST(OutputBuffer, KeepsOrderAcrossManyWrites) {
  std::string text;
  std::string want;
  OutputBuffer out(AppendTo(text));
  for (int64_t i = 0; i < 50'000; ++i) {
    const int64_t number = std::numeric_limits<int64_t>::min() + i;
    const std::string piece(i == 777 ? 100'000 : i % 7, 'x');
    out << number << piece;
    want += std::to_string(number) + piece;
  }
  EXPECT_LE(want.size() - text.size(), 1 << 16) << "it holds back too much";
  EXPECT_TRUE(out.Flush().ok());
  EXPECT_TRUE(text == want);
}

TEST(OutputBuffer, StopsAtTheFirstError) {
  int writes = 0;
  OutputBuffer out([&writes](std::string_view /*text*/) {
    return ++writes == 1 ? absl::DataLossError("full") : absl::OkStatus();
  });
  out << "a" << std::string(100'000, 'b') << "c";
  EXPECT_EQ(out.Flush(), absl::DataLossError("full"));
  EXPECT_EQ(writes, 1);
}

TEST(TextTable, MeasuresAsATerminalDoes) {
  EXPECT_EQ(text::DisplayWidth("ab한글é"), 7);
  EXPECT_EQ(text::DisplayWidth("\u1112\u1161\u11AB"), 2)
      << "한, as macOS spells it";
}

TEST(TextTable, GroupsDigits) {
  EXPECT_EQ(text::FormatInteger(999), "999");
  EXPECT_EQ(text::FormatInteger(-100'000), "-100,000");
  EXPECT_EQ(ThroughputText(3000, 1.5),
            "3,000 battles in 1.500 s: 2,000 a second");
}

TEST(RoundRobinResults, CreditsSideAOverSeveralRounds) {
  RoundRobinResults results(2);
  for (int64_t wins = 1; wins <= 128; wins *= 2) {
    results.OnMatchup({.wins_a = wins, .wins_b = 1});
  }
  EXPECT_EQ(results.by_deck()[0].wins_a, 1 + 2 + 16 + 32);
  EXPECT_EQ(results.total(), (batch::Totals{.wins_a = 255, .wins_b = 8}));
  EXPECT_THAT(results.Format(SampleRequest()),
              HasSubstr("1  a\\nb         98.1%  204      0     4  "
                        "- / scarecrow / -\n"));

  results.OnError(absl::InvalidArgumentError("bad"));
  EXPECT_EQ(results.Flush(), absl::InvalidArgumentError("bad"));
}

// Protobuf's own text for the whole message is the reference.
void ExpectSameJsonInPieces(const pb::Message& message) {
  for (const bool defaults : {true, false}) {
    const auto options = compat::SnakeCaseJson(defaults);
    std::string whole;
    ASSERT_TRUE(pb::util::MessageToJsonString(message, &whole, options).ok());
    for (const size_t piece_bytes : {0, 40, 1000}) {
      std::string joined;
      json::WriteJson(message, [&](std::string_view piece) { joined += piece; },
                      {.defaults = defaults, .piece_bytes = piece_bytes});
      EXPECT_EQ(joined, whole) << piece_bytes;
    }
  }
}

TEST(WriteJson, GivesProtobufsBytesWhateverThePieces) {
  ExpectSameJsonInPieces(catalog::BuiltIn()->proto());
  const auto deck = FromText<v1::Deck>(R"pb(
    name: "\\\"},{[\"front\":<\\"
    front { unit: "one_sin" }
    back { custom { name: "]" hp: 900 attack: 9 interval_ms: 500 } })pb");
  ExpectSameJsonInPieces(replay::ReplayRecorder(catalog::BuiltIn())
                             .Record(deck, deck, {}, 1)
                             .value());
}

TEST(WriteJson, KeepsNullsAndNumbersWhateverThePieces) {
  v1::CatalogDiffOutput diff;
  v1::CatalogDiffOutput::Note& note = *diff.add_notes();
  *note.add_changes()->mutable_percent() = NumberOrNull(std::nullopt);
  *note.add_changes()->mutable_percent() = NumberOrNull(-6.5);
  ExpectSameJsonInPieces(diff);
  EXPECT_EQ(JsonWithoutDefaults(note),
            R"({"changes":[{"percent":null},{"percent":-6.5}]})");
}

TEST(MessageJson, PrintsACountBeyond32BitsAsAWholeNumber) {
  v1::BenchOutput bench;
  bench.set_total_duration_ms(JsonCount(600'000'000'000'000));
  EXPECT_EQ(JsonWithoutDefaults(bench),
            R"({"total_duration_ms":600000000000000})");
}

TEST(MarkdownText, LeavesPlainWordsAndIds) {
  for (const char* plain : {"Der Freischütz (der_freischutz)", "+5 HP. 1.5 s!",
                            "-6.7%", "마탄의 사수: 1,200"}) {
    EXPECT_EQ(MarkdownText(plain), plain);
  }
}

TEST(MarkdownText, EscapesWhatCouldBeMarkup) {
  EXPECT_EQ(MarkdownText("<b> ![a](b) *c* _d_ __e__ `f` ~g~ &amp; $h$ a|b \\"),
            R"(\<b\> !\[a\](b) \*c\* \_d\_ \_\_e\_\_ \`f\` \~g\~ \&amp; )"
            R"(\$h\$ a\|b \\)");
  EXPECT_EQ(MarkdownText("https://a.b WWW.a.b @all"),
            R"(https\://a.b WWW\.a.b \@all)");
  EXPECT_EQ(MarkdownText("a\n# b"), R"(a\\n\# b)");
  EXPECT_EQ(MarkdownText("12. a"), R"(12\. a)");
  EXPECT_EQ(MarkdownText("1) a"), R"(1\) a)");
  EXPECT_EQ(MarkdownText("- a"), R"(\- a)");
  EXPECT_EQ(MarkdownText("---"), R"(\---)");
  EXPECT_EQ(MarkdownText("  a"), "&#32;&#32;a");
}

}  // namespace
}  // namespace lanesim::cli
