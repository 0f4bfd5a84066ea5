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

TEST(EventSentences, WordEnergyAurasTauntsDodgesAndExecutions) {
  EventSentences english({}, SentenceStyle::kStandalone);
  EventSentences korean({}, SentenceStyle::kKorean);
  const v1::Event summon = EventWith("summon { pool { max_energy: 1000 } }");
  english.Next(summon);
  korean.Next(summon);
  const std::vector<std::vector<std::string>> cases = {
      {"energy { reason: ENERGY_REASON_EFFECT change: -15 energy: 5 }",
       "{target} loses 15 energy, now 5/1,000 ({ability})",
       "{target|이/가} 에너지 15 상실 ({ability}), 현재 5/1,000"},
      {"energy { reason: ENERGY_REASON_PAID change: -60 spent: 60 }",
       "{target} pays 60 energy, now 0/1,000 ({ability})",
       "{target|이/가} 에너지 60 소모, 현재 0/1,000"},
      {"energy { reason: ENERGY_REASON_FREE_CAST_USED spent: 60 free_casts: 1 "
       "}",
       "{target} pays with a free cast worth 60 energy, and has 1 free cast "
       "left "
       "({ability})",
       "{target|이/가} 에너지 60 대신 무료 시전을 사용, 남은 무료 시전 1회"},
      {"energy { reason: ENERGY_REASON_FREE_CASTS_GAINED free_casts: 2 }",
       "{target} now has 2 free casts ({ability})",
       "{target|이/가} 무료 시전을 얻음 ({ability}), 현재 2회"},
      {"attack { crit: true taunted: true }",
       "{source} attacks {target} with a crit, drawn by taunt",
       "{source|이/가} {target|을/를} 공격 (치명타, 도발에 이끌림)"},
      {"dodge { raw: 30 }",
       "{target} dodges 30 damage from {source} ({ability})",
       "{target|이/가} {source}의 공격을 회피 ({ability}, 피한 피해 30)"},
      {"damage { raw: 45 lost: 45 executed: true }",
       "{target} is executed, and loses its last 45 HP ({ability})",
       "{source|이/가} {target|을/를} 처형 ({ability}, 잃은 HP 45)"},
      {"aura { ended: true }", "{target} loses {ability}, an aura of {source}",
       "{target|이/가} {source}의 {ability} 오라를 잃음"},
  };
  for (const std::vector<std::string>& row : cases) {
    EXPECT_EQ(english.Next(EventWith(row[0])), row[1]);
    EXPECT_EQ(korean.Next(EventWith(row[0])), row[2]);
  }

  v1::Event hit =
      EventWith("energy { reason: ENERGY_REASON_HIT change: 5 energy: 9 }");
  hit.mutable_cause()->set_via(v1::VIA_ENERGY);
  EXPECT_EQ(english.Next(hit),
            "{target} gains 5 energy by being hit, now 9/1,000");
  EXPECT_EQ(korean.Next(hit),
            "{target|이/가} 피격으로 에너지 5 획득, 현재 9/1,000");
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
