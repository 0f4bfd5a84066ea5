#include "sim/describe/event_sentences.h"

#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/describe/summary.h"

namespace lanesim::describe {
namespace {

// Returns an event that unit 3, with an item's ability, does to unit 4.
v1::Event EventWith(const std::string& kind) {
  v1::Event event;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"(source: 3 target: 4
         cause { via: VIA_ABILITY kind: ENTRY_KIND_EQUIPMENT
                 entry: "wand" ability: "zap" })" +
          kind,
      &event));
  return event;
}

std::string WithNames(const std::string& sentence, const v1::Event& event,
                      const std::string& source_name = "Ram") {
  std::vector<OwnerSummary> owners(3);
  owners.push_back({.side = v1::SIDE_A, .name = source_name});
  owners.push_back({.side = v1::SIDE_B, .name = "Wall"});
  return FillNames(sentence, event, owners);
}

TEST(EventSentences, EveryKindOfEventHasASentence) {
  const auto& kinds = *v1::Event::descriptor()->FindOneofByName("kind");
  for (const SentenceStyle style :
       {SentenceStyle::kTimeline, SentenceStyle::kStandalone}) {
    for (int index = 0; index < kinds.field_count(); ++index) {
      const std::string kind(kinds.field(index)->name());
      const v1::Event event = EventWith(kind + " {}");
      const std::string sentence =
          WithNames(EventSentences({}, style).Next(event), event);
      EXPECT_NE(sentence, "") << kind << " needs a case in event_sentences.cc";
      // A brace is an unknown placeholder. The replay page stores sentences
      // without escaping, so it could not hold the other characters.
      EXPECT_EQ(sentence.find_first_of("{}#<\n"), std::string::npos)
          << kind << ": " << sentence;
    }
  }
}

TEST(EventSentences, EveryKindOfEventHasAKoreanSentence) {
  const auto& kinds = *v1::Event::descriptor()->FindOneofByName("kind");
  for (int index = 0; index < kinds.field_count(); ++index) {
    const std::string kind(kinds.field(index)->name());
    const v1::Event event = EventWith(kind + " {}");
    const std::string sentence =
        WithNames(absl::StrReplaceAll(
                      EventSentences({}, SentenceStyle::kKorean).Next(event),
                      {{"|이/가}", "}"}, {"|을/를}", "}"}}),
                  event);
    EXPECT_NE(sentence, "") << kind << " needs a case in korean_sentences.cc";
    EXPECT_EQ(sentence.find_first_of("{}#<\n"), std::string::npos)
        << kind << ": " << sentence;
  }
}

TEST(EventSentences, KoreanGivesTheSameFigures) {
  EventSentences sentences({}, SentenceStyle::kKorean);
  EXPECT_EQ(sentences.Next(EventWith(R"(stat_change {
              before { max_hp: 900 interval_ms: 1500 }
              after { max_hp: 1200 interval_ms: 1000 } hp: 1200 })")),
            "{target}의 최대 HP 900 → 1,200, 공격 간격 1.5초 → 1초, "
            "HP 1,200/1,200 ({ability})");
  EXPECT_EQ(
      sentences.Next(EventWith(
          "damage { raw: 50 stopped: 10 capped: 8 absorbed: 5 hp: 1173 }")),
      "{target|이/가} 32의 피해를 입음 ({ability}, 방어력 적용 전 50, "
      "상한 적용 전 40, 보호막 흡수 5), HP 1,173/1,200");
  EXPECT_EQ(sentences.Next(EventWith(R"(end { outcome: OUTCOME_B_WINS
              end_reason: END_REASON_TIME_LIMIT hp_a: 5 hp_b: 7 })")),
            "시간 초과로 B 승리, 남은 HP는 A 5 대 B 7");
}

TEST(EventSentences, OnlyAStandaloneSentenceNamesTheCause) {
  EventSentences timeline({}, SentenceStyle::kTimeline);
  EventSentences standalone({}, SentenceStyle::kStandalone);
  const v1::Event ward = EventWith("ward { wards: 2 }");
  EXPECT_EQ(timeline.Next(ward), "{target} now has 2 wards");
  EXPECT_EQ(standalone.Next(ward), "{target} now has 2 wards ({ability})");
  const v1::Event death = EventWith("death {}");
  EXPECT_EQ(timeline.Next(death), "{target} dies");
  EXPECT_EQ(standalone.Next(death), "{target} dies, killed by {source}");
}

TEST(EventSentences, QuotesTheLatestMaxHp) {
  EventSentences sentences({}, SentenceStyle::kTimeline);
  EXPECT_EQ(sentences.Next(EventWith(
                "summon { lane: LANE_MID hp: 900 stats { max_hp: 900 } }")),
            "{target} joins the mid lane, HP 900/900");
  EXPECT_EQ(sentences.Next(EventWith(R"(stat_change {
              before { max_hp: 900 } after { max_hp: 1200 } hp: 1200 })")),
            "{target}: max HP 900 -> 1,200, HP 1,200/1,200");
  EXPECT_EQ(sentences.Next(EventWith(
                "damage { raw: 50 stopped: 10 absorbed: 5 hp: 1165 }")),
            "{target} takes 40 damage (50 before defense, 5 into shields), "
            "HP 1,165/1,200");
}

TEST(FillNames, ReplacesEachPlaceholder) {
  EXPECT_EQ(WithNames("{source} {target} {side} {entry} {cause} {status}",
                      EventWith(R"(status_ended { status: "burn" })")),
            "Ram (A) Wall (B) A wand equipment wand (zap) burn");
  v1::Event refused = EventWith(R"(summon_refused { unit: "imp" })");
  EXPECT_EQ(WithNames("{unit} {ability}", refused), "imp equipment wand (zap)");
  refused.mutable_cause()->set_kind(v1::ENTRY_KIND_UNIT);
  EXPECT_EQ(WithNames("{ability}", refused), "zap");
}

TEST(FillNames, LeavesANameThatLooksLikeAPlaceholder) {
  EXPECT_EQ(WithNames("{source} attacks {target}", EventWith("attack {}"),
                      "{target}"),
            "{target} (A) attacks Wall (B)");
}

}  // namespace
}  // namespace lanesim::describe
