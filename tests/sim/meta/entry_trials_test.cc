#include "sim/meta/what_if/entry_trials.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/what_if/experiment.h"
#include "tests/sim/meta/test_ladders.h"
#include "tests/support/proto_text.h"

namespace lanesim::meta {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// `elm` is a fourth twin, and `giant` beats them all.
SharedCatalog GrownCatalog() {
  return CatalogFromText(ProtoText(TwinCatalog()->proto()) + R"pb(
    units {
      id: "elm"
      grade: GRADE_HE
      tags: "dealer"
      playable: true
      hp: 300
      attack: 60
      interval_ms: 900
    }
    units {
      id: "giant"
      grade: GRADE_ALEPH
      tags: "tank"
      playable: true
      hp: 90000
      attack: 900
      interval_ms: 900
    }
    units { id: "sapling" hp: 1 interval_ms: 900 }
    equipment { id: "cloak" slot: SLOT_ARMOR }
    artifacts { id: "idol" }
    perks {
      id: "grit"
      tier: 1
      tags: "defense"
      abilities {
        id: "a"
        passive { hp: 1 }
        to { who: WHO_ALLIES }
      }
    }
  )pb");
}

class EntryTrialsTest : public testing::Test {
 protected:
  absl::StatusOr<std::vector<EntryTrial>> Try(
      const std::vector<std::string>& wanted) {
    job_ = plain_;
    return TryEntries(wanted, today_, *grown_, job_);
  }

  absl::StatusOr<v1::ExperimentReport> Judge(
      const std::vector<std::string>& wanted, const std::string& lines) {
    const std::vector<EntryTrial> trials = Try(wanted).value();
    const auto after = Population::CreateLike(today_, grown_, job_).value();
    const auto criteria = ReadExperimentCriteria(lines, "c", false).value();
    return ExperimentOnLadder(
        PlanExperiment(today_, grown_->proto(), criteria).value(),
        {today_, TestRunner(twins_)}, {after, TestRunner(grown_)}, criteria,
        trials);
  }

  std::string LineOf(int member) const {
    return decks::DeckLine(job_.ladder().decks(member));
  }

 private:
  const SharedCatalog twins_ = TwinCatalog();
  const SharedCatalog grown_ = GrownCatalog();
  const v1::MetaJob plain_ = JobOf(twins_, TwinLadder(120, 3), 100'000);
  const Population today_ = Population::Create(twins_, plain_).value();
  v1::MetaJob job_;
};

TEST_F(EntryTrialsTest, EveryKindOfNewEntryGetsDecksOfItsOwn) {
  const std::vector<std::string> keys =
      NewEntries(TwinCatalog()->proto(), GrownCatalog()->proto());
  EXPECT_THAT(keys, ElementsAre("units.elm", "units.giant", "equipment.cloak",
                                "artifacts.idol", "perks.grit"));
  std::set<int> members;
  const std::vector<EntryTrial> trials = Try(keys).value();
  for (const EntryTrial& trial : trials) {
    EXPECT_EQ(trial.tried.decks(), 12);
    EXPECT_EQ(trial.tried.replaced().empty(),
              trial.tried.entry().kind() != "unit");
    for (const int member : trial.members)
      EXPECT_THAT(LineOf(member), HasSubstr(trial.tried.entry().id()));
    members.insert(trial.members.begin(), trial.members.end());
  }
  EXPECT_EQ(members.size(), 60);
}

TEST_F(EntryTrialsTest, ANamedEntryGivesWayOnlyInDecksThatLackTheTriedOne) {
  const EntryTrial trial = Try({"ash=birch"}).value().at(0);
  ASSERT_EQ(trial.tried.replaced_size(), 1);
  EXPECT_EQ(trial.tried.replaced(0).id(), "birch");
  EXPECT_GT(trial.members.size(), 10);
  for (const int member : trial.members) {
    const std::string line = LineOf(member);
    EXPECT_EQ(line.find("ash"), line.rfind("ash"));
  }
  EXPECT_TRUE(Try({"sword=sabre"}).value().at(0).members.empty());
}

TEST_F(EntryTrialsTest, SlipsAreNamed) {
  for (const auto& [wanted, cause] : std::map<std::string, std::string>{
           {"gaint", "did you mean"},
           {"elm=", "unknown entry"},
           {"elm=elm", "only of another unit"},
           {"cloak=sword", "only of another armor, not of equipment.sword"}})
    EXPECT_THAT(Try({wanted}).status().message(), HasSubstr(cause));
  EXPECT_EQ(
      Judge({"elm"}, "pass if trial_score of giant > 1%").status().message(),
      "c:1: trial_score needs --try to put unit.giant into some decks");
}

TEST_F(EntryTrialsTest, ATwinChangesNothingAndAGiantWinsEveryBattle) {
  const v1::ExperimentReport report =
      Judge({"elm", "giant"},
            "pass if trial_score_change of elm within 1%\n"
            "pass if trial_score of giant > 90%\n"
            "pass if value_over_par of elm within 5%\n"
            "pass if value_over_par_change of elm > 0%")
          .value();
  EXPECT_EQ(report.criteria(0).found().value(), 0);
  EXPECT_EQ(report.criteria(2).found().value(), 1);
  for (int i = 0; i < 5; ++i)
    EXPECT_EQ(report.criteria(i).status(), "met") << i;
  // Today's game has no such entry, so its value has no change.
  EXPECT_FALSE(report.criteria(5).has_found());
  EXPECT_EQ(report.verdict(), "inconclusive");
}

}  // namespace
}  // namespace lanesim::meta
