#include "sim/meta/matches/match_log.h"

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"

namespace lanesim::meta {
namespace {

using ::testing::StartsWith;

// Returns a line in which a boss meets a boss whose deck also has `members`.
std::string MatchAgainst(const std::string& members) {
  return absl::Substitute(
      R"({"deck_a": {$0}, "deck_b": {$0, $1}, "seed": 0, "outcome": 3})"
      "\n",
      R"("front": [{"unit": "boss"}])", members);
}

TEST(MatchLog, KeepsADeckOnceWhateverItsLabels) {
  MatchLog log(*catalog::BuiltIn(), {});
  ASSERT_EQ(log.Read(MatchAgainst(R"("name": "x", "wins": 2, "weight": 0)") +
                         MatchAgainst(R"("player": 1)"),
                     "f"),
            absl::OkStatus());
  EXPECT_EQ(log.matches().size(), 2);
  EXPECT_EQ(log.decks().size(), 2);
}

TEST(MatchLog, TheLimitOnMatchesCountsBrokenLinesAndAllFiles) {
  const std::string line = MatchAgainst(R"("day": 1)");
  MatchLog log(*catalog::BuiltIn(), {}, {.file = {.max_matches = 2}});
  EXPECT_EQ(log.Read(absl::StrCat(line, line, line), "f"),
            absl::ResourceExhaustedError("f:3: more than 2 matches"));
  EXPECT_EQ(log.Read(line + "// A comment.\nbroken", "g"), absl::OkStatus());
  EXPECT_EQ(log.Read(line, "h"),
            absl::ResourceExhaustedError(
                "h: the logs together have more than 2 matches"));
}

TEST(MatchLog, OnlyDecksWithoutAPlayerCountTowardsTheirLimit) {
  MatchLog log(*catalog::BuiltIn(), {}, {.max_anonymous_decks = 2});
  std::string lines;
  for (const char* members : {R"("day": 1)", R"("player": 1)", R"("day": 1)",
                              R"("player": 2)", R"("day": 2)"}) {
    lines += MatchAgainst(members);
  }
  EXPECT_THAT(std::string(log.Read(lines, "f").message()),
              StartsWith("f:5: more than 2 different decks name no player"));
}

}  // namespace
}  // namespace lanesim::meta
