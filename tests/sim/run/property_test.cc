// Whatever is chosen, in whatever economy, a run stays sound.

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "sim/batch/executor.h"
#include "sim/catalog/placements.h"
#include "sim/meta/report/run_stats.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/check_state.h"
#include "sim/run/holdings.h"
#include "sim/run/log.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

using Inventory = std::map<std::string, int64_t>;

int64_t CopiesIn(int stars) { return std::array{1, 3, 9}[stars - 1]; }

Inventory Held(const v1::RunView& view) {
  Inventory held = {{"gold ", view.gold()}};
  for (const v1::Placement* unit : OwnedUnits(view)) {
    held["unit " + unit->unit()] += CopiesIn(StarsOf(*unit));
    for (const std::string* item : catalog::SlotsOf(*unit))
      held["equipment " + *item] += item->empty() ? 0 : 1;
  }
  for (const std::string& id : view.spare_equipment())
    ++held["equipment " + id];
  for (const auto* list : {&view.deck().artifacts(), &view.spare_artifacts()}) {
    for (const std::string& id : *list) ++held["artifact " + id];
  }
  std::erase_if(held, [](const auto& each) { return each.second == 0; });
  return held;
}

// Works out what the run should hold, from its events alone.
class Bookkeeper final : public Listener {
 public:
  void Hear(const v1::RunView& /*view*/, const News& news) override {
    const std::string id(news.id);
    if (news.kind == v1::RUN_EVENT_KIND_GOLD) books["gold "] += news.amount;
    if (news.kind == v1::RUN_EVENT_KIND_EQUIPMENT)
      books["equipment " + id] += news.amount;
    if (news.kind == v1::RUN_EVENT_KIND_ARTIFACT)
      books["artifact " + id] += news.amount;
    if (news.kind == v1::RUN_EVENT_KIND_UNIT)
      books["unit " + id] +=
          (news.amount > 0 ? 1 : -1) * CopiesIn(std::abs(news.amount));
    std::erase_if(books, [](const auto& each) { return each.second == 0; });
  }

  Inventory books;
};

// Returns a random choice, which is usually illegal.
v1::RunChoice WildChoice(const Rulebook& rules, const v1::RunView& view,
                         random::Random& random) {
  v1::RunChoice choice =
      Choice(static_cast<v1::Move>(random.Between(0, v1::Move_MAX + 1)));
  if (random.Percent(50)) choice.set_index(random.Between(-1, 13));
  if (random.Percent(20)) choice.set_id(rules.Draw(v1::WARE_EQUIPMENT, random));
  if (random.Percent(20)) choice.set_points(random.Between(-2, 9));
  if (choice.move() != v1::MOVE_ARRANGE) return choice;
  *choice.mutable_deck() = view.deck();
  if (random.Percent(50))
    *choice.mutable_deck()->add_back() = catalog::PlacementAt(view.deck(), 0);
  if (random.Percent(50))
    choice.mutable_deck()->add_artifacts(rules.Draw(v1::WARE_ARTIFACT, random));
  return choice;
}

// Notes the moves that it made in `made`.
void PlaySoundly(const Rulebook& rules, uint64_t seed,
                 std::set<v1::Move>& made) {
  SCOPED_TRACE(seed);
  const auto bot = MakeBot(seed % 4 == 0 ? "greedy" : "random", rules).value();
  BotContext context = {random::Random(seed)};
  Bookkeeper keeper;
  v1::RunTerms terms;
  terms.set_gems(70);
  v1::RunState state = Start(rules, seed, terms, {&keeper});
  for (int steps = 0; state.view().phase() != v1::PHASE_OVER; ++steps) {
    ASSERT_LT(steps, 20'000);
    ASSERT_FALSE(ListChoices(rules, state.view()).empty());
    const std::string before = state.SerializeAsString();
    const bool wild = context.random.Percent(30);
    const v1::RunChoice choice =
        wild ? WildChoice(rules, state.view(), context.random)
             : bot->Choose(state.view(), context).choice;
    v1::RunState retried;
    ASSERT_TRUE(retried.ParseFromString(before));
    const absl::Status status = Apply(rules, choice, {}, state, {&keeper});
    ASSERT_EQ(Apply(rules, choice, {}, retried), status);
    ASSERT_TRUE(state.SerializeAsString() ==
                (status.ok() ? retried.SerializeAsString() : before));
    ASSERT_TRUE(status.ok() || wild) << status;
    if (status.ok()) made.insert(choice.move());
    ASSERT_EQ(CheckState(rules, state), absl::OkStatus());
    ASSERT_EQ(Held(state.view()), keeper.books) << choice.DebugString();
  }
}

TEST(RandomChoices, LoseNothingDoubleNothingAndNeverGetStuck) {
  std::set<v1::Move> made;
  const auto rich =
      RulesWith({"economy.lives=40", "economy.start_gold=100000",
                 "economy.start_units=12", "economy.growth.hour_experience=200",
                 "economy.growth.max_level=100"});
  const auto poor = RulesWith({"economy.start_gold=0", "economy.start_units=1",
                               "economy.growth.perks_per_kind=0",
                               "economy.shop.offers=20", "economy.days=2"});
  for (uint64_t seed = 0; seed < 40; ++seed) {
    PlaySoundly(BuiltInRules(), seed, made);
    PlaySoundly(*poor, seed, made);
    if (seed < 4) PlaySoundly(*rich, seed, made);
  }
  EXPECT_EQ(made.size(), v1::Move_MAX);
}

TEST(Hoarding, EndsInGoldAndNotInAStateThatIsRefused) {
  TestRun run(1, 1, 5);
  for (int i = 0; i < 2500; ++i) run.Give(v1::WARE_EQUIPMENT, "dagger_common");
  EXPECT_EQ(run.view().spare_equipment_size(), kMaxSpare);
  EXPECT_GE(run.view().gold(), 1500 * 30);
  EXPECT_EQ(CheckState(run.rules, run.state), absl::OkStatus());
}

TEST(Discounts, NeverMakeResellingPay) {
  v1::RunTerms terms;
  terms.set_shop_discount_pct(100);
  int offers = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const v1::RunState state = Start(BuiltInRules(), seed, terms);
    for (const v1::Offer& offer : state.view().offers()) {
      EXPECT_EQ(offer.price(),
                BuiltInRules().SellingPrice(offer.ware(), offer.id()));
      ++offers;
    }
  }
  EXPECT_GT(offers, 0);
}

TEST(AnotherEconomy, RefusesPerksThatItWouldNotHaveGiven) {
  const TestRun run(1, 1, 5, "one_sin @+whetstone*4 @+keen_eye");
  EXPECT_EQ(CheckState(run.rules, run.state), absl::OkStatus());
  for (const char* limit :
       {"economy.growth.max_perk_level=3", "economy.growth.perks_per_kind=1"})
    EXPECT_TRUE(CheckState(*RulesWith({limit}), run.state)
                    .message()
                    .find("deck.perks") != absl::string_view::npos)
        << limit;
}

struct Played {
  v1::RunsReport report;
  std::shared_ptr<Simulation> simulation;
};

Played Simulated(int count, int threads,
                 const std::vector<std::string>& bots = {}) {
  v1::SimulateRunsRequest request;
  request.set_count(count);
  request.set_ghosts_per_day(count < 1000 ? 20 : 0);
  for (const std::string& bot : bots) request.add_bots(bot);
  meta::RunStats stats;
  const auto simulation =
      Simulation::Create(
          RulesWith(), request,
          {.logged_run = 5,
           .on_run = std::bind_front(&meta::RunStats::Add, &stats)})
          .value();
  EXPECT_TRUE(simulation->Run(*batch::MakeTbbExecutor(threads)).ok());
  return {stats.Report(*simulation), simulation};
}

TEST(Simulation, IsTheSameForAnyThreadsAndKeepsToItsPool) {
  const Played one = Simulated(90, 1);
  EXPECT_EQ(one.report.SerializeAsString(),
            Simulated(90, 7).report.SerializeAsString());
  EXPECT_EQ(one.simulation->pool().Of(1).size(), 20);
  EXPECT_LT(one.report.stand_in_share(), 0.1);
  // A run does not meet itself.
  EXPECT_EQ(Simulated(1, 1).report.stand_in_share(), 1);
}

TEST(Simulation, IsTheSameForAnyThreadsOnceThePoolsAreFull) {
  const int count = kWaveRuns + 60;
  const Played one = Simulated(count, 1, {"random"});
  EXPECT_FALSE(one.simulation->pool().HasRoom(1));
  EXPECT_EQ(one.report.SerializeAsString(),
            Simulated(count, 5, {"random"}).report.SerializeAsString());
}

TEST(Log, PlaysAgainExactlyAndShowsAnEdit) {
  v1::RunLog log = Simulated(12, 2).simulation->log();
  EXPECT_EQ(log.bot(), "search");
  EXPECT_EQ(FirstDifference(BuiltInRules(), log).value(), "");
  EXPECT_FALSE(log.steps(1).reason().empty());
  log.mutable_steps()
      ->rbegin()
      ->mutable_events(0)
      ->mutable_battle()
      ->set_duration_ms(1);
  EXPECT_EQ(FirstDifference(BuiltInRules(), log).value(),
            absl::StrCat("steps[", log.steps_size() - 1,
                         "]: its events are not those of its choice"));
  EXPECT_FALSE(
      FirstDifference(*RulesWith({"economy.shop.price_multiple=4"}), log).ok());
}

double TriedWinRate(const v1::RunsReport& report, v1::MonsterTier tier,
                    int first_day, int last_day) {
  double tried = 0;
  double won = 0;
  for (const v1::PveStats& each : report.pve()) {
    if (each.tier() != tier || each.day() < first_day || each.day() > last_day)
      continue;
    tried += each.tried();
    won += each.tried() * each.tried_win_rate();
  }
  return won / tried;
}

TEST(TheGame, IsSane) {
  // These runs take more than one wave.
  const v1::RunsReport report = Simulated(kWaveRuns + 352, 2).report;
  const auto rate = std::bind_front(TriedWinRate, report);
  EXPECT_GT(rate(v1::MONSTER_TIER_BRONZE, 1, 30),
            rate(v1::MONSTER_TIER_SILVER, 1, 30) + 0.05);
  EXPECT_GT(rate(v1::MONSTER_TIER_SILVER, 1, 30),
            rate(v1::MONSTER_TIER_GOLD, 1, 30) + 0.05);
  for (const v1::MonsterTier tier :
       {v1::MONSTER_TIER_SILVER, v1::MONSTER_TIER_GOLD}) {
    EXPECT_GT(rate(tier, 1, 10), rate(tier, 11, 20));
    EXPECT_GT(rate(tier, 11, 20), rate(tier, 21, 30));
  }
  for (const v1::BotStats& bot : report.bots()) {
    if (bot.bot() == "random") continue;
    EXPECT_GT(bot.days().low(), report.bots(0).days().high()) << bot.bot();
    EXPECT_GE(bot.survival(29), 0.02) << bot.bot();
    EXPECT_GT(bot.with_tier_4(), 0) << bot.bot();
  }
}

}  // namespace
}  // namespace lanesim::run
