#include "service/load/players.h"

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/load/traffic.h"
#include "sim/catalog/builtin.h"
#include "sim/run/rulebook.h"
#include "sim/run/run.h"

namespace lanesim::load {
namespace {

using ::testing::HasSubstr;

v1::ApplyChoiceRequest ChoiceIn(const Request& request) {
  v1::ApplyChoiceRequest parsed;
  EXPECT_TRUE(parsed.ParseFromString(request.bytes +
                                     (request.shared ? *request.shared : "")));
  return parsed;
}

class PlayersTest : public testing::Test {
 protected:
  void Make(const PlayerOptions& options, const Decks& ladder = {}) {
    players_ = MakePlayers(rules_, ladder, options).value();
  }

  // Answers as a server does, and expects every choice to be legal.
  std::string Answer(const Request& request) const {
    if (request.kind == CallKind::kStartRun) {
      v1::StartRunRequest start;
      EXPECT_TRUE(start.ParseFromString(request.bytes));
      EXPECT_EQ(start.catalog_version(), rules_->catalog().version());
      v1::StartRunResponse response;
      *response.mutable_state() = run::Start(*rules_, start.seed(), {});
      return response.SerializeAsString();
    }
    const v1::ApplyChoiceRequest step = ChoiceIn(request);
    std::vector<run::Ghost> ghosts;
    ghosts.reserve(step.ghosts_size());
    for (const v1::Deck& deck : step.ghosts())
      ghosts.push_back({&deck, deck.day(), deck.wins()});
    v1::ApplyChoiceResponse response;
    *response.mutable_state() = step.state();
    run::EventCollector events(*response.mutable_events());
    EXPECT_EQ(run::Apply(*rules_, step.choice(), ghosts,
                         *response.mutable_state(), {&events}),
              absl::OkStatus());
    return response.SerializeAsString();
  }

  absl::StatusOr<int64_t> Play(const Request& request) {
    return players_->Finish(request.sender, Answer(request));
  }

  const std::shared_ptr<const run::Rulebook> rules_ =
      run::Rulebook::Create(catalog::BuiltIn()).value();
  std::unique_ptr<Traffic> players_;
};

TEST_F(PlayersTest, APlayerPlaysRunAfterRunWithGhostsOfEachDay) {
  Make({.players = 1, .ghosts = 3, .seed = 1});
  std::map<CallKind, int> calls;
  std::set<std::string> starts;
  for (int call = 0; call < 3000; ++call) {
    const Request request = players_->Next();
    ++calls[request.kind];
    const bool pvp = request.kind == CallKind::kPvpStep;
    ASSERT_EQ(Play(request).value(), pvp || request.kind == CallKind::kPveStep);
    if (request.kind == CallKind::kStartRun) {
      EXPECT_TRUE(starts.insert(request.bytes).second);
      continue;
    }
    const v1::ApplyChoiceRequest step = ChoiceIn(request);
    EXPECT_EQ(pvp, step.choice().move() == v1::MOVE_FIGHT_GHOST);
    EXPECT_EQ(step.ghosts_size(), pvp ? 3 : 0);
    for (const v1::Deck& ghost : step.ghosts())
      EXPECT_EQ(ghost.day(), step.state().view().day());
  }
  EXPECT_GT(calls[CallKind::kStartRun], 3);
  // Each day has one battle of each kind.
  EXPECT_NEAR(calls[CallKind::kPveStep], calls[CallKind::kPvpStep], 1);
}

TEST_F(PlayersTest, PlayersBeginOnManyDaysAndShareEachDaysGhosts) {
  Make({.mix = StepMix::kOnlyPvp, .players = 60, .ghosts = 5, .seed = 2});
  std::map<int, const std::string*> lists;
  std::set<std::string> steps;
  for (int call = 0; call < 120; ++call) {
    const Request request = players_->Next();
    ASSERT_EQ(request.kind, CallKind::kPvpStep);
    const int day = ChoiceIn(request).state().view().day();
    EXPECT_EQ(lists.emplace(day, request.shared.get()).first->second,
              request.shared.get());
    steps.insert(request.bytes);
    EXPECT_EQ(Play(request).value(), 1);
  }
  EXPECT_EQ(steps.size(), 60U);
  EXPECT_GT(lists.size(), 12U);
}

TEST_F(PlayersTest, ALadderSuppliesItsDaysAndSnapshotsTheRest) {
  Decks ladder;
  for (int i = 0; i < 20; ++i) {
    v1::Deck& deck = *ladder.Add();
    deck.add_front()->set_unit("one_sin");
    deck.set_name(std::to_string(i));
    // Day 1 has more decks than a step takes, and day 2 has fewer.
    deck.set_day(i < 17 ? 1 : 2);
  }
  Make({.mix = StepMix::kOnlyPvp, .players = 100, .ghosts = 6, .seed = 3},
       ladder);
  std::map<int, std::set<std::string>> names;
  for (int call = 0; call < 100; ++call) {
    const v1::ApplyChoiceRequest step = ChoiceIn(players_->Next());
    EXPECT_EQ(step.ghosts_size(), 6);
    for (const v1::Deck& ghost : step.ghosts())
      names[ghost.day()].insert(ghost.name() + ghost.player());
  }
  EXPECT_EQ(names[1].size(), 6U);
  EXPECT_THAT(names[1], testing::Each(testing::MatchesRegex("[0-9]+")));
  EXPECT_THAT(names[2], testing::ElementsAre("17", "18", "19"));
  EXPECT_EQ(names[3].size(), 6U);
  EXPECT_THAT(names[3], testing::Each(HasSubstr("player-")));
}

TEST_F(PlayersTest, AFailedStepIsSentAgain) {
  Make({.players = 1, .ghosts = 1, .seed = 4});
  const Request first = players_->Next();
  const absl::Status busy = absl::ResourceExhaustedError("busy");
  EXPECT_EQ(players_->Finish(first.sender, busy).status(), busy);
  const Request again = players_->Next();
  EXPECT_EQ(again.bytes, first.bytes);
  ASSERT_TRUE(Play(again).ok());
  EXPECT_NE(players_->Next().bytes, first.bytes);
}

TEST_F(PlayersTest, APlayerJoinsWhenAllAreWaiting) {
  for (const StepMix mix : {StepMix::kWholeRuns, StepMix::kOnlyPvp}) {
    Make({.mix = mix, .players = 1, .ghosts = 1, .seed = 5});
    const Request first = players_->Next();
    const Request second = players_->Next();
    EXPECT_NE(second.sender, first.sender);
    EXPECT_EQ(second.kind, mix == StepMix::kOnlyPvp ? CallKind::kPvpStep
                                                    : CallKind::kStartRun);
    EXPECT_TRUE(Play(second).ok());
    EXPECT_EQ(players_->Next().sender, second.sender);
  }
}

TEST_F(PlayersTest, AStandInFailsAStepOnlyIfGhostsWereSent) {
  for (const int ghosts : {0, 1}) {
    Make({.mix = StepMix::kOnlyPvp, .ghosts = ghosts, .seed = 6});
    Request request = players_->Next();
    request.shared = nullptr;
    EXPECT_EQ(Play(request).ok(), ghosts == 0);
  }
}

TEST_F(PlayersTest, AWrongResponseIsAnError) {
  Make({.players = 1, .seed = 7});
  const auto error_for = [&](const std::string& response) {
    const int sender = players_->Next().sender;
    return players_->Finish(sender, response).status().ToString();
  };
  EXPECT_THAT(error_for("\xff"), HasSubstr("malformed"));
  v1::ApplyChoiceResponse response;
  *response.mutable_state() = run::Start(*rules_, 1, {});
  response.mutable_state()->mutable_view()->add_draft("no_such_perk");
  EXPECT_THAT(error_for(response.SerializeAsString()),
              HasSubstr("cannot play the server's run"));
}

}  // namespace
}  // namespace lanesim::load
