// Tests the short cuts of a study against playing every battle from messages.

#include <atomic>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/tables/load.h"
#include "sim/engine/limits.h"
#include "sim/meta/ladder.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/game_difference.h"
#include "sim/meta/what_if/tune.h"
#include "tests/sim/meta/test_ladders.h"
#include "tests/support/random_catalog.h"
#include "tests/support/random_inputs.h"

namespace lanesim::meta {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Holds a random game, and battles among its decks and their variants.
struct RandomGame {
  explicit RandomGame(random::Random& random)
      : runner(TestRunner(
            catalog::Catalog::Create(support::RandomCatalog(random)).value())),
        entries(runner.catalog->proto()) {
    const v1::Catalog& proto = runner.catalog->proto();
    runner.rules = support::RandomRules(random, proto);
    runner.rules.set_time_limit_ms(random.Between(2000, 8000));
    for (int i = 0; i < 10; ++i) {
      v1::Deck deck = support::PlausibleDeck(random, proto);
      if (random.OneIn(2)) support::AddPerks(random, proto, deck);
      AddVariants(list.AddDeck(std::move(deck)), random);
    }
    for (int deck = 0; deck < list.deck_count(); ++deck) {
      const int opponent = random.Below(list.deck_count());
      list.AddBattles(deck, opponent, random.Next(), 1 + deck % 2);
    }
  }

  void AddVariants(int deck, random::Random& random) {
    for (int i = 0; i < 3; ++i) {
      const auto [held, position] =
          random.Pick(entries.ListedIn(list.Original(deck)));
      if (catalog::PlacementCount(list.Original(deck)) > 1)
        list.AddVariant(deck, {{&entries[held], position, /*removes=*/true}});
      const Scale& scale = entries.ScaleOf(held);
      if (scale.by_removal || scale.stand_ins.empty()) continue;
      if (const int other = random.Pick(scale.stand_ins); other != held)
        list.AddVariant(deck, {{&entries[other], position}});
    }
    const catalog::CatalogEntry& any = entries[random.Below(entries.size())];
    if (any.kind == v1::ENTRY_KIND_SYNERGY)
      list.AddVariant(deck, {{&any, 0, /*removes=*/true}});
    const int artifacts = list.Original(deck).artifacts_size();
    if (any.kind == v1::ENTRY_KIND_ARTIFACT &&
        artifacts < engine::kMaxArtifacts)
      list.AddVariant(deck, {{&any, artifacts}, {&any, 0, /*removes=*/true}});
  }

  BatchRunner runner;
  MeasuredEntries entries;
  MatchupList list;
};

TEST(Variants, PlayTheSameAsEngineDataAndAsMessages) {
  for (int seed = 0; seed < 60; ++seed) {
    random::Random random(seed);
    const RandomGame game(random);
    BatchRunner by_requests = game.runner;
    by_requests.executor = nullptr;
    EXPECT_TRUE(game.runner.PlayBattles(game.list).value() ==
                by_requests.PlayBattles(game.list).value())
        << seed;
  }
}

using Number = std::pair<Message*, const FieldDescriptor*>;

void ListNumbers(Message& message, std::vector<Number>& numbers) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
      if (!field->is_repeated()) numbers.emplace_back(&message, field);
    } else if (field->cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE) {
      continue;
    } else if (!field->is_repeated()) {
      ListNumbers(*reflection.MutableMessage(&message, field), numbers);
    } else {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i)
        ListNumbers(*reflection.MutableRepeatedMessage(&message, field, i),
                    numbers);
    }
  }
}

// Returns the catalog with one number changed in one of its parts, or null if
// that made it illegal.
SharedCatalog WithANumberChanged(v1::Catalog proto, const std::string& part,
                                 random::Random& random) {
  const FieldDescriptor& field =
      *v1::Catalog::descriptor()->FindFieldByName(part);
  const auto& reflection = *v1::Catalog::GetReflection();
  std::vector<Number> numbers;
  if (!field.is_repeated()) {
    if (reflection.HasField(proto, &field))
      ListNumbers(*reflection.MutableMessage(&proto, &field), numbers);
  } else if (const int size = reflection.FieldSize(proto, &field); size > 0) {
    ListNumbers(
        *reflection.MutableRepeatedMessage(&proto, &field, random.Below(size)),
        numbers);
  }
  if (numbers.empty()) return nullptr;
  const auto [parent, number] = random.Pick(numbers);
  const int32_t value = parent->GetReflection()->GetInt32(*parent, number);
  parent->GetReflection()->SetInt32(parent, number, value / 3 + 1);
  return catalog::Catalog::Create(std::move(proto)).value_or(nullptr);
}

TEST(GameDifference, ReusesOnlyResultsThatPlayingWouldGive) {
  int64_t known = 0;
  int differing = 0;
  for (int seed = 0; seed < 60; ++seed) {
    random::Random random(seed);
    const RandomGame game(random);
    const auto before = game.runner.PlayBattles(game.list).value();
    for (const char* part :
         {"units", "equipment", "artifacts", "synergies", "terrain", "statuses",
          "orders", "perks", "order_rules"}) {
      BatchRunner changed = game.runner;
      changed.catalog =
          WithANumberChanged(game.runner.catalog->proto(), part, random);
      if (changed.catalog == nullptr) continue;
      changed.on_known = [&](int64_t battles) { known += battles; };
      const auto played = changed.PlayBattles(game.list).value();
      differing += played == before ? 0 : 1;
      EXPECT_TRUE(GameDifference(game.runner, changed)
                      .PlayAgain(game.list, game.list, before)
                      .value() == played)
          << seed << " " << part;
    }
  }
  EXPECT_GT(known, 5000);
  EXPECT_GT(differing, 50);
}

TEST(GameDifference, SeesEveryNumberOfTheExampleSeason) {
  const BatchRunner before =
      TestRunner(tables::LoadCatalog("examples/season/tables", {}).value());
  v1::Catalog proto = before.catalog->proto();
  const v1::Ladder ladder = SampleLadder(proto, 90, /*seed=*/1).value();
  MatchupList list;
  for (const v1::Deck& deck : ladder.decks()) list.AddSharedDeck(deck);
  for (int deck = 3; deck < list.deck_count(); ++deck)
    list.AddBattles(deck, deck - 3, deck);
  const auto results = before.PlayBattles(list).value();
  std::vector<Number> numbers;
  const auto add_new = [&](auto& entries) {
    for (auto& entry : entries) {
      if (entry.origin() == v1::ORIGIN_ADDED) ListNumbers(entry, numbers);
    }
  };
  add_new(*proto.mutable_units());
  add_new(*proto.mutable_artifacts());
  int differing = 0;
  for (const auto& [parent, field] : numbers) {
    const int32_t value = parent->GetReflection()->GetInt32(*parent, field);
    parent->GetReflection()->SetInt32(parent, field, value / 3);
    BatchRunner after = before;
    after.catalog = catalog::Catalog::Create(proto).value_or(nullptr);
    parent->GetReflection()->SetInt32(parent, field, value);
    if (after.catalog == nullptr) continue;
    const auto played = after.PlayBattles(list).value();
    differing += played == results ? 0 : 1;
    EXPECT_TRUE(
        GameDifference(before, after).PlayAgain(list, list, results).value() ==
        played)
        << field->full_name();
  }
  EXPECT_GT(differing, 40);
}

TEST(GameDifference, FollowsEntriesThatMoveAndDecksAndRulesThatChange) {
  const BatchRunner before = TestRunner(TwinCatalog());
  v1::Catalog proto = CatalogWith(TwinCatalog(), "units.ash.hp=900")->proto();
  proto.mutable_units()->SwapElements(0, 2);
  BatchRunner after = TestRunner(catalog::Catalog::Create(proto).value());
  int64_t known = 0;
  after.on_known = [&](int64_t battles) { known = battles; };
  const auto list_with = [](const std::string& last) {
    MatchupList list;
    const v1::MetaJob job =
        JobOf(TwinCatalog(), {"birch", "ash", "cedar", last});
    for (const v1::Deck& deck : job.ladder().decks())
      list.AddBattles(0, list.AddDeck(deck), 0);
    return list;
  };
  const MatchupList earlier = list_with("birch");
  const MatchupList later = list_with("birch+sword");
  const auto results = before.PlayBattles(earlier).value();
  const auto play_again = [&] {
    return GameDifference(before, after).PlayAgain(later, earlier, results);
  };
  EXPECT_TRUE(play_again().value() == after.PlayBattles(later).value());
  EXPECT_EQ(known, 2);
  after.rules.set_time_limit_ms(1000);
  EXPECT_TRUE(play_again().value() == after.PlayBattles(later).value());
}

TEST(Experiment, CountsKnownBattlesAmongItsBattles) {
  const v1::MetaJob job = SampledJob(150, 40'000);
  const SharedCatalog patched =
      CatalogWith(catalog::BuiltIn(), "units.der_freischutz.attack=20");
  const Population before = Population::Create(catalog::BuiltIn(), job).value();
  const Population after = Population::Create(patched, job).value();
  std::atomic<int64_t> played = 0;
  BatchRunner today = TestRunner(catalog::BuiltIn());
  today.on_played = [&](int64_t battles) { played += battles; };
  BatchRunner changed = today;
  changed.catalog = patched;
  const ExperimentPlan plan = PlanExperiment(before, patched->proto()).value();
  const v1::ExperimentReport report =
      ExperimentOnLadder(plan, {before, today}, {after, changed}, {}).value();
  EXPECT_EQ(report.battles(), 2 * plan.schedule.base_battles());
  EXPECT_EQ(report.battles() - report.known_battles(), played);
  EXPECT_GT(report.known_battles(), plan.schedule.base_battles() / 4);
  EXPECT_GT(report.changed_battles(), 0);
}

TEST(Schedule, SamplesAllButTheMainEntryUnlessTheBudgetIsAmple) {
  const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(50, 4));
  const Population population = Population::Create(TwinCatalog(), job).value();
  const int ash = population.entries().Find("ash").value();
  const auto schedule_for = [&](int64_t budget) {
    return Schedule::Create(population, budget, {.main_entry = ash}).value();
  };
  // Returns the battles of the removals of ash, or of all other entries.
  const auto removals = [&](const Schedule& schedule, bool of_ash) {
    int battles = 0;
    for (const int member : population.active_members()) {
      for (const VariantSet& set : schedule.VariantSetsOf(member)) {
        if ((set.holding.entry_index == ash) == of_ash)
          battles += set.removal_battles;
      }
    }
    return battles;
  };
  const Schedule ample = schedule_for(1'000'000'000);
  const int64_t in_full = ample.base_battles() + ample.paired_battles();
  const Schedule enough = schedule_for(in_full);
  EXPECT_EQ(removals(enough, true), removals(ample, true));
  EXPECT_LT(removals(enough, false), removals(ample, false));
  EXPECT_FALSE(schedule_for(in_full - 1).main_in_full());
}

TEST(Tune, MeasuresAValueAsIfItWereTheOnlyOne) {
  const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(50, 4));
  const Population population = Population::Create(TwinCatalog(), job).value();
  std::atomic<int64_t> played = 0;
  BatchRunner runner = TestRunner(TwinCatalog());
  runner.on_played = [&](int64_t battles) { played += battles; };
  const auto tuned = [&](int32_t from, int32_t to) {
    return Tune(population, runner,
                {.key = "units.ash.attack", .from = from, .to = to})
        .value();
  };
  const v1::TuneReport search = tuned(70, 150);
  EXPECT_EQ(search.battles() - search.known_battles(), played);
  EXPECT_GT(search.known_battles(), 0);
  const v1::TuneReport alone = tuned(150, 150);
  EXPECT_EQ(alone.known_battles(), 0);
  EXPECT_EQ(search.battles(), search.trials_size() * alone.battles());
  EXPECT_EQ(search.trials().rbegin()->DebugString(),
            alone.trials(0).DebugString());
}

}  // namespace
}  // namespace lanesim::meta
