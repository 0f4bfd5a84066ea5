// Recording: random battles, batches, and battles that are too long.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/executor.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/replay/excerpt.h"
#include "sim/replay/format.h"
#include "sim/replay/prepared_inputs.h"
#include "sim/replay/read.h"
#include "sim/replay/replay_catalog.h"
#include "sim/replay/replay_recorder.h"
#include "sim/replay/verify.h"
#include "tests/sim/engine/match.h"
#include "tests/sim/engine/samples.h"
#include "tests/sim/replay/fixtures.h"
#include "tests/support/random_inputs.h"
#include "tests/support/simulate.h"

namespace lanesim::replay {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

// The result, worked out from the replay alone.
v1::BattleResult ResultFromEvents(const v1::Replay& replay) {
  const auto& units = replay.final_state().units();
  const auto side_of = [&](int32_t id) {
    return units[id - kFirstUnit].side();
  };
  std::vector<v1::UnitResult> by_id(kFirstUnit + units.size());
  for (const v1::Event& event : replay.events()) {
    int32_t id = event.source();
    if (event.has_attack()) by_id[id].set_attacks(by_id[id].attacks() + 1);
    if (!event.has_damage()) continue;
    while (id >= kFirstUnit && units[id - kFirstUnit].summoner() != 0)
      id = units[id - kFirstUnit].summoner();
    if (id >= kFirstUnit && side_of(id) != side_of(event.target())) {
      by_id[id].set_damage_dealt(by_id[id].damage_dealt() +
                                 event.damage().lost());
    }
  }

  const v1::Event& last = *replay.events().rbegin();
  v1::BattleResult result;
  result.set_outcome(last.end().outcome());
  result.set_end_reason(last.end().end_reason());
  result.set_duration_ms(last.time_ms());
  result.mutable_side_a()->set_hp(last.end().hp_a());
  result.mutable_side_b()->set_hp(last.end().hp_b());
  for (const v1::UnitState& unit : units) {
    if (unit.summoner() != 0) continue;
    by_id[unit.id()].set_hp(unit.hp());
    *(unit.side() == v1::SIDE_A ? result.mutable_side_a()
                                : result.mutable_side_b())
         ->add_units() = by_id[unit.id()];
  }
  return result;
}

bool HoldsAbility(const auto& entries, const v1::Cause& cause) {
  return std::ranges::any_of(entries, [&](const auto& entry) {
    return entry.id() == cause.entry() &&
           std::ranges::count(entry.abilities(), cause.ability(),
                              &v1::Ability::id) == 1;
  });
}

// Whether the replay's own entries hold what the event's cause names.
bool CauseIsKnown(const v1::Replay& replay, const v1::Event& event) {
  const v1::Catalog& catalog = replay.inputs().catalog();
  const v1::Cause& cause = event.cause();
  if (cause.via() == v1::VIA_ATTACK || cause.via() == v1::VIA_ENERGY) {
    return cause.entry() ==
           replay.final_state().units(event.source() - kFirstUnit).unit();
  }
  switch (cause.kind()) {
    case v1::ENTRY_KIND_UNIT:
      return HoldsAbility(catalog.units(), cause);
    case v1::ENTRY_KIND_EQUIPMENT:
      return HoldsAbility(catalog.equipment(), cause);
    case v1::ENTRY_KIND_ARTIFACT:
      return HoldsAbility(catalog.artifacts(), cause);
    case v1::ENTRY_KIND_PERK:
      return HoldsAbility(catalog.perks(), cause);
    case v1::ENTRY_KIND_SYNERGY:
      return HoldsAbility(catalog.synergies(), cause);
    case v1::ENTRY_KIND_TERRAIN:
      return HoldsAbility(catalog.terrain(), cause);
    case v1::ENTRY_KIND_ORDER:
      return event.has_order()
                 ? std::ranges::count(catalog.orders(), cause.entry(),
                                      &v1::Order::id) == 1
                 : HoldsAbility(catalog.orders(), cause);
    case v1::ENTRY_KIND_STATUS:
      return std::ranges::count(catalog.statuses(), cause.entry(),
                                &v1::Status::id) == 1;
    default:
      return event.has_end();
  }
}

void ExpectRoundTrips(const v1::Replay& replay) {
  const std::string binary = replay.SerializeAsString();
  std::string json;
  ASSERT_TRUE(google::protobuf::util::MessageToJsonString(replay, &json).ok());
  for (const std::string& bytes : {binary, json})
    EXPECT_TRUE(ParseReplay(bytes, "f").value().SerializeAsString() == binary);
}

// Returns the bytes that the recording itself writes, before anything parses
// them. Its battle pauses as often as it can, and `pauses` counts how often.
std::string RecordBytes(const std::shared_ptr<const catalog::Catalog>& catalog,
                        const v1::ReplayInputs& inputs, int& pauses) {
  const engine::Setting setting(
      catalog->content(),
      catalog::ResolveRules(*catalog, inputs.rules()).value());
  PreparedInputs prepared(std::make_shared<ReplayCatalog>(catalog), setting,
                          inputs.rules());
  const auto set_up = [&](int32_t index, const v1::Deck& deck) {
    return prepared.SetUp(index, deck,
                          catalog::ResolveDeck(*catalog, deck).value());
  };
  const engine::Lineup a = set_up(0, inputs.deck_a());
  const engine::Lineup b = set_up(1, inputs.deck_b());
  engine::Battle battle;
  const auto recording = prepared.Begin({0, a}, {1, b}, inputs.seed(), battle);
  for (int64_t work = 1; !recording->Run(work); work = 1) ++pauses;
  return recording->Take();
}

class RandomReplays : public testing::Test {
 protected:
  void Check(const engine_test::Match& match) {
    const absl::StatusOr<v1::Replay> replay =
        ReplayRecorder(match.catalog)
            .Record(match.a, match.b, match.rules, match.seed);
    if (absl::IsOutOfRange(replay.status())) return;
    ASSERT_EQ(replay.status(), absl::OkStatus());
    ++recorded_;
    unseen_.See(*replay);
    // The recording writes the bytes that protobuf itself would.
    int pauses = 0;
    EXPECT_TRUE(RecordBytes(match.catalog, replay->inputs(), pauses) ==
                replay->SerializeAsString());
    EXPECT_TRUE(Excerpt(*match.catalog, replay->inputs()).SerializeAsString() ==
                replay->inputs().catalog().SerializeAsString());

    const v1::VerifyReplayResponse found =
        Verify(*replay, *match.catalog).value();
    ASSERT_EQ(found.verdict(), v1::VERDICT_VALID) << found.DebugString();
    EXPECT_TRUE(found.catalog().same_version());
    EXPECT_TRUE(found.catalog().entries_match());
    EXPECT_EQ(engine_test::Text(ResultFromEvents(*replay)),
              engine_test::Text(engine_test::PlayFast(match)));
    for (const v1::Event& event : replay->events()) {
      ASSERT_TRUE(CauseIsKnown(*replay, event)) << event.DebugString();
      ++by_via_.at(event.cause().via());
    }
    // JSON is slow, so the long ones are left out.
    if (match.seed % 4 == 0 && replay->events_size() < 1'000)
      ExpectRoundTrips(*replay);
  }

  int recorded_ = 0;
  UnseenKinds unseen_;
  std::array<int64_t, v1::Via_ARRAYSIZE> by_via_ = {};
};

TEST_F(RandomReplays, OfTheBuiltInCatalogVerify) {
  engine_test::ForBuiltInMatches(1'200, [&](auto& match) { Check(match); });
  EXPECT_GE(recorded_, 1'200);
}

TEST_F(RandomReplays, OfRandomCatalogsVerify) {
  engine_test::ForRandomCatalogMatches(1'000,
                                       [&](auto& match) { Check(match); });
  EXPECT_GE(recorded_, 950);
  EXPECT_THAT(unseen_.names(), IsEmpty());
  EXPECT_THAT(by_via_, testing::Each(testing::Gt(0)));
}

TEST(Replays, RefuseANameThatIsNotUtf8) {
  v1::Deck deck;
  deck.set_name("caf\xe9");
  deck.add_front()->set_unit(catalog::BuiltIn()->proto().units(0).id());
  const absl::Status error =
      ReplayRecorder(catalog::BuiltIn()).Record(deck, deck, {}, 0).status();
  EXPECT_TRUE(absl::IsInvalidArgument(error)) << error;
  EXPECT_THAT(std::string(error.message()), HasSubstr("not UTF-8"));
}

TEST(BatchReplays, AreTheRecordersOnAnyNumberOfThreads) {
  constexpr int kDecks = 12;
  random::Random random(4);
  const v1::Catalog& content = catalog::BuiltIn()->proto();
  v1::BatchSimulateRequest request;
  request.set_detail(v1::DETAIL_REPLAY);
  *request.mutable_rules() = support::RandomRules(random, content);
  for (int i = 0; i < kDecks; ++i) {
    *request.add_decks() = support::PlausibleDeck(random, content);
    v1::Matchup& matchup = *request.add_matchups();
    matchup.set_deck_a(i);
    matchup.set_deck_b(random.Between(0, kDecks - 1));
    matchup.set_seed(random.Next());
    matchup.set_count(i == 3 ? 70 : 2);
  }

  const ReplayRecorder recorder(catalog::BuiltIn());
  for (const int threads : {1, 3}) {
    const v1::BatchSimulateResponse response =
        support::Simulate(*batch::MakeTbbExecutor(threads), catalog::BuiltIn(),
                          request)
            .value();
    ASSERT_EQ(response.results_size(), kDecks);
    for (int i = 0; const v1::Matchup& matchup : request.matchups()) {
      const auto& battles = response.results(i++).battles();
      ASSERT_EQ(battles.size(), matchup.count());
      for (uint64_t seed = matchup.seed();
           const v1::BattleResult& battle : battles) {
        const v1::Replay replay = recorder
                                      .Record(request.decks(matchup.deck_a()),
                                              request.decks(matchup.deck_b()),
                                              request.rules(), seed++)
                                      .value();
        v1::BattleResult expected = ResultFromEvents(replay);
        *expected.mutable_replay() = replay;
        ASSERT_TRUE(battle.SerializeAsString() == expected.SerializeAsString())
            << "matchup " << i - 1 << " on " << threads << " threads";
      }
    }
  }
}

// Two units that swing 24,000 times in all, and hurt nobody.
v1::ReplayInputs Stalemate(const std::string& id = "pacifist") {
  v1::ReplayInputs inputs = InputsOf(R"pb(
    rules { time_limit_ms: 600000 min_attack_interval_ms: 50 }
    catalog { units { hp: 1000 interval_ms: 50 } })pb");
  inputs.mutable_catalog()->mutable_units(0)->set_id(id);
  inputs.mutable_deck_a()->add_front()->set_unit(id);
  *inputs.mutable_deck_b() = inputs.deck_a();
  return inputs;
}

TEST(LongBattles, AreTheSameBytesWhereverTheyPause) {
  const v1::ReplayInputs inputs = Stalemate();
  int pauses = 0;
  const std::string bytes = RecordBytes(
      catalog::Catalog::Create(inputs.catalog()).value(), inputs, pauses);
  EXPECT_GT(pauses, 100);
  EXPECT_TRUE(bytes == RecordInputs(inputs).value().SerializeAsString());
}

TEST(LongBattles, KeepOnlyTheEventsThatAShortReplayIsComparedWith) {
  const v1::ReplayInputs inputs = Stalemate();
  const v1::Replay kept =
      ReplayRecorder(catalog::Catalog::Create(inputs.catalog()).value())
          .Record(inputs.deck_a(), inputs.deck_b(), inputs.rules(),
                  inputs.seed(), {}, /*kept_events=*/10)
          .value();
  ASSERT_EQ(kept.events_size(), 11);
  EXPECT_TRUE(kept.events(10).has_end());

  v1::Replay cut = RecordInputs(inputs).value();
  cut.mutable_events()->DeleteSubrange(10, cut.events_size() - 10);
  const v1::Mismatch mismatch =
      Verify(cut, *catalog::BuiltIn()).value().mismatch();
  EXPECT_EQ(mismatch.field(), "events[10]");
  EXPECT_EQ(mismatch.recorded(), "absent");
}

TEST(LongBattles, GetNoVerdictAfterAStop) {
  const v1::Replay replay = RecordInputs(Stalemate()).value();
  std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(absl::IsCancelled(
      Verify(replay, *catalog::BuiltIn(), stop.get_token()).status()));
}

void ExpectTooLong(const v1::ReplayInputs& inputs, const std::string& limit) {
  const absl::Status error = RecordInputs(inputs).status();
  EXPECT_TRUE(absl::IsOutOfRange(error)) << error;
  EXPECT_THAT(std::string(error.message()), HasSubstr(limit));
}

TEST(LongBattles, AreRecordedUpToTheLimitOnEvents) {
  v1::ReplayInputs inputs = Stalemate();
  inputs.mutable_deck_a()->MergeFrom(inputs.deck_b());
  inputs.mutable_deck_a()->MergeFrom(inputs.deck_b());
  inputs.mutable_deck_a()->MergeFrom(inputs.deck_b());
  // Five attacks and five blows every 50 ms, and then the end.
  inputs.mutable_rules()->set_time_limit_ms(kMaxEvents / 10 * 50);
  ExpectTooLong(inputs, "100000 events");
  inputs.mutable_rules()->set_time_limit_ms(kMaxEvents / 10 * 50 - 1);
  const v1::Replay longest = RecordInputs(inputs).value();
  EXPECT_EQ(longest.events_size(), kMaxEvents - 9);
  EXPECT_EQ(Verify(longest, *catalog::BuiltIn()).value().verdict(),
            v1::VERDICT_VALID);
}

// Recorded to its end, this would take 10 GB.
TEST(LongBattles, StopAtTheLimitOnBytes) {
  ExpectTooLong(Stalemate(std::string(200'000, 'x')),
                absl::StrCat(kMaxBytes, " bytes"));
}

TEST(LongBattles, StopWhenRollsFailUnseen) {
  v1::ReplayInputs inputs = Stalemate();
  v1::Unit& unit = *inputs.mutable_catalog()->mutable_units(0);
  unit.set_interval_ms(600'000);
  for (int i = 0; i < 8; ++i) {
    v1::Ability& ability = *unit.add_abilities();
    ability.set_id(absl::StrCat("rare_", i));
    ability.set_on(v1::TRIGGER_TIMER);
    ability.set_every_ms(100);
    ability.set_chance_pct(1);
    v1::Effect& effect = *ability.add_effects();
    effect.set_action(v1::ACTION_PULL);
    effect.mutable_to()->set_who(v1::WHO_SELF);
  }
  for (int i = 1; i < 12; ++i)
    inputs.mutable_deck_a()->MergeFrom(inputs.deck_b());
  *inputs.mutable_deck_b() = inputs.deck_a();
  ExpectTooLong(inputs, "steps of the engine");
}

TEST(LongBattles, StopWhenPassivesSwitchUnseen) {
  v1::ReplayInputs inputs = Stalemate();
  inputs.mutable_catalog()->mutable_units(0)->set_attack(600);
  *inputs.mutable_catalog()->mutable_units(0)->mutable_abilities() =
      InputsOf(R"pb(
        catalog {
          units {
            abilities {
              id: "mend"
              on: TRIGGER_HIT
              effects {
                action: ACTION_HEAL
                amount: 600
                to { who: WHO_SELF }
              }
            }
          }
        })pb")
          .catalog()
          .units(0)
          .abilities();
  for (int i = 0; i < 32; ++i) {
    v1::Synergy& synergy = *inputs.mutable_catalog()->add_synergies();
    synergy.set_id(absl::StrCat("synergy_", i));
    v1::Ability& ability = *synergy.add_abilities();
    ability.set_id("hurt");
    ability.mutable_passive()->set_cooldown_pct(1);
    ability.mutable_to()->set_who(v1::WHO_ALLIES);
    ability.set_while_hp_at_most_pct(50);
  }
  ExpectTooLong(inputs, "changes to units");
}

}  // namespace
}  // namespace lanesim::replay
