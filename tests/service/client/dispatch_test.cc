#include "service/client/dispatch.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/retry_policy.h"
#include "service/client/step_map.h"
#include "service/client/stream_reader.h"
#include "service/client/stream_transport.h"
#include "service/client/sub_batch.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"
#include "sim/batch/response_encoder.h"
#include "sim/batch/sink.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "tests/service/client/fake_servers.h"

namespace lanesim::client {
namespace {

using ::std::chrono_literals::operator""ms;
using ::std::chrono_literals::operator""s;
using ::testing::HasSubstr;
using StreamMessage = v1::StreamBatchResponse;

// Returns `text` as a request, with two decks whose battles are short and one
// invalid deck.
v1::BatchSimulateRequest WithDecks(const std::string& text) {
  v1::BatchSimulateRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"pb(decks { front { unit: "one_sin" } }
           decks { back { unit: "der_freischutz" weapon: "magic_bullet" } }
           decks { front { unit: "nobody" } })pb" +
          text,
      &request));
  return request;
}

// Returns a request whose seeds wrap around, with a bad deck and bad indexes.
v1::BatchSimulateRequest Assorted(v1::Detail detail, int scale) {
  v1::BatchSimulateRequest request = WithDecks(R"pb(
    matchups { deck_b: 1 seed: 18446744073709551600 count: 70 }
    matchups { deck_a: 2 count: 500 }
    matchups { seed: 3 }
    matchups { deck_a: 1 deck_b: 9 }
    matchups { deck_a: 1 seed: 8 count: 41 }
    matchups { deck_a: -1 count: 90 })pb");
  request.set_detail(detail);
  for (v1::Matchup& matchup : *request.mutable_matchups()) {
    matchup.set_count(matchup.count() * scale);
  }
  return request;
}

StreamTransport::Event Broken() {
  return {.status = absl::UnavailableError("reset")};
}

// Returns a FakeServer::tamper that changes each message from index `from` on.
auto Rewrite(int from, const std::function<void(StreamMessage&)>& change) {
  return [from, change](Events& events) {
    for (int i = from; i < std::ssize(events) - 1; ++i) {
      StreamMessage answer;
      ASSERT_TRUE(answer.ParseFromString(events[i].message.value_or("")));
      change(answer);
      events[i].message = answer.SerializeAsString();
    }
  };
}

// Encodes its results. Flush passes their size in bytes to `on_flush`, and
// returns that function's status.
class EncodingSink final : public batch::Sink {
 public:
  explicit EncodingSink(const batch::Plan& plan)
      : encoder_(plan, std::numeric_limits<int32_t>::max()) {}

  void OnReplay(std::string_view bytes) override { encoder_.OnReplay(bytes); }
  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    encoder_.OnBattle(result, units);
  }
  void OnMatchup(const batch::Totals& all) override { encoder_.OnMatchup(all); }
  void OnError(const absl::Status& error) override { encoder_.OnError(error); }
  absl::Status Flush() override {
    if (!on_flush) return absl::OkStatus();
    return on_flush(encoder_.ended_bytes() + encoder_.open_bytes());
  }

  std::string Take() {
    v1::BatchSimulateResponse response;
    EXPECT_TRUE(response.ParseFromString(encoder_.Take()));
    return response.SerializeAsString();
  }

  std::function<absl::Status(int64_t)> on_flush;

 private:
  batch::ResponseEncoder encoder_;
};

class DispatchTest : public testing::Test {
 protected:
  FakeServer& server(int index) { return fakes_->servers[index]; }
  void Use(int servers) { fakes_ = std::make_unique<FakeServers>(servers); }
  void TamperWithAll(const std::function<void(Events&)>& tamper) {
    for (FakeServer& each : fakes_->servers) each.tamper = tamper;
  }

  // Dispatches `request`. If that succeeds, it also checks that the sink got
  // the same results as from a local job.
  absl::Status Play(const v1::BatchSimulateRequest& request) {
    const auto plan =
        batch::Plan::Create(catalog::BuiltIn(), request, {}).value();
    std::vector<std::string> versions;
    int64_t progress = 0;
    options_.on_versions = [&](const ServerVersions& given) {
      versions.push_back(given.catalog);
      EXPECT_EQ(given.base_catalog, plan->base_version());
    };
    options_.on_progress = [&](int64_t steps) { progress += steps; };
    EncodingSink remote(*plan);
    remote.on_flush = on_flush_;
    absl::Status status = DispatchBatch(*fakes_, request, remote, options_);
    EXPECT_EQ(fakes_->open_count(), 0);
    if (!status.ok()) return status;

    EncodingSink local(*plan);
    EXPECT_TRUE(batch::RunJob(*batch::MakeTbbExecutor(1), plan, local).ok());
    EXPECT_TRUE(remote.Take() == local.Take());
    EXPECT_THAT(versions, testing::ElementsAre(plan->catalog().version()));
    EXPECT_EQ(progress, plan->steps().size());
    return status;
  }

  void ExpectPlays(const v1::BatchSimulateRequest& request) {
    EXPECT_EQ(Play(request), absl::OkStatus());
  }

  void ExpectFails(const v1::BatchSimulateRequest& request,
                   const std::string& text) {
    EXPECT_THAT(Play(request).ToString(), HasSubstr(text));
  }

  std::unique_ptr<FakeServers> fakes_ = std::make_unique<FakeServers>(3);
  RemoteBatchOptions options_;
  std::function<absl::Status(int64_t)> on_flush_;
  const v1::BatchSimulateRequest usual_ = Assorted(v1::DETAIL_BATTLES, 100);
};

TEST_F(DispatchTest, GivesWhatTheProcessGivesAtEveryDetail) {
  for (const v1::Detail detail :
       {v1::DETAIL_UNSPECIFIED, v1::DETAIL_TOTALS, v1::DETAIL_BATTLES,
        v1::DETAIL_UNITS, v1::DETAIL_REPLAY}) {
    Use(3);
    ExpectPlays(Assorted(detail, detail == v1::DETAIL_REPLAY ? 1 : 100));
    for (const FakeServer& each : fakes_->servers) {
      EXPECT_FALSE(each.requests.empty());
    }
  }
}

TEST_F(DispatchTest, PlaysAllPairsAndEmptyBatches) {
  ExpectPlays(WithDecks("all_pairs { seed: 5 count: 700 rounds: 3 }"));
  ExpectPlays(WithDecks("all_pairs { rounds: 400 }"));
  ExpectPlays(WithDecks(""));
  v1::BatchSimulateRequest no_decks;
  no_decks.mutable_all_pairs();
  server(0).tamper = server(1).tamper = [](Events& all) { all = {Broken()}; };
  ExpectPlays(no_decks);
}

TEST_F(DispatchTest, SendsEachMatchupOnceAndOnlyTheDecksInUse) {
  v1::BatchSimulateRequest request = WithDecks("detail: DETAIL_TOTALS");
  for (int i = 0; i < 50'000; ++i) request.add_matchups()->set_seed(i);
  ExpectPlays(request);
  int sent = 0;
  for (const FakeServer& each : fakes_->servers) {
    for (const v1::StreamBatchRequest& part : each.requests) {
      sent += part.batch().matchups_size();
      EXPECT_EQ(part.batch().decks(1).ByteSizeLong(), 0);
    }
  }
  EXPECT_EQ(sent, 50'000);
}

TEST_F(DispatchTest, ResumesStreamsThatBreakAnywhere) {
  v1::BatchSimulateRequest large_replays = WithDecks(R"pb(
    detail: DETAIL_REPLAY
    matchups { count: 20 }
    matchups { deck_b: 1 count: 3 }
    matchups { deck_a: 7 })pb");
  large_replays.mutable_decks(1)->mutable_name()->assign(3 << 20, 'x');
  std::mt19937 random(1);
  for (int round = 0; round < 8; ++round) {
    Use(1 + round % 3);
    TamperWithAll([&random](Events& events) {
      if (random() % 3 == 0) return;
      events.resize(random() % events.size());
      events.push_back(Broken());
    });
    // The first stream must not break, or the batch would give up at once.
    const auto tamper = server(0).tamper;
    server(0).tamper = [&](Events& events) {
      if (fakes_->opened > 0) tamper(events);
    };
    ExpectPlays(round % 2 == 0 ? large_replays
                               : Assorted(v1::DETAIL_UNITS, 500));
  }
}

TEST_F(DispatchTest, ResumesFromTheLastPositionWithThePin) {
  Use(1);
  StreamMessage last;
  server(0).tamper = [&](Events& events) {
    if (fakes_->opened > 0) return;
    ASSERT_GT(events.size(), 3);
    ASSERT_TRUE(last.ParseFromString(events[1].message.value_or("")));
    events = {events[0], events[1], Broken()};
  };
  v1::BatchSimulateRequest request =
      WithDecks("detail: DETAIL_REPLAY matchups { count: 16 }");
  request.mutable_decks(0)->mutable_name()->assign(100'000, 'x');
  ExpectPlays(request);
  const v1::StreamBatchRequest& again = server(0).requests.at(1);
  EXPECT_GT(again.start().battle(), 0);
  EXPECT_EQ(again.start().battle(), last.next().battle());
  EXPECT_EQ(again.batch().catalog_version(), catalog::BuiltIn()->version());
}

TEST_F(DispatchTest, CutsStreamsToFitAServersLimits) {
  server(1).limits.max_battles = 300;
  ExpectPlays(usual_);
  for (FakeServer& each : fakes_->servers) each.limits.max_decks = 2;
  ExpectFails(usual_, "RESOURCE_EXHAUSTED: the request has 3 decks");
}

TEST_F(DispatchTest, WaitsForAsLongAsABusyServerAsks) {
  Use(1);
  server(0).tamper = [&](Events& events) {
    if (fakes_->opened >= 10) return;
    events = {
        {.status = absl::ResourceExhaustedError("busy"), .retry_after = 700ms}};
  };
  ExpectPlays(usual_);
  for (int i = 0; i < 10; ++i) {
    EXPECT_EQ(server(0).asked_at[i + 1] - server(0).asked_at[i], 701ms);
  }
}

TEST_F(DispatchTest, BacksOffWithoutShrinkingWhenARefusalGivesNoReason) {
  Use(1);
  server(0).tamper = [&](Events& events) {
    if (fakes_->opened < 15)
      events = {{.status = absl::ResourceExhaustedError("")}};
  };
  ExpectPlays(usual_);
  EXPECT_EQ(server(0).requests[15].SerializeAsString(),
            server(0).requests[0].SerializeAsString());
  EXPECT_GE(server(0).asked_at[15] - server(0).asked_at[14], 500ms);
}

TEST_F(DispatchTest, GivesUpOnEndlessRefusalsOnlyAfterTheUsualTime) {
  Use(1);
  server(0).tamper = [](Events& events) {
    events = {{.status = absl::ResourceExhaustedError("no buffers")}};
  };
  ExpectFails(usual_, "the last error was: no buffers");
  EXPECT_GE(fakes_->now, RetryPolicy::kDefaultLimit);
  EXPECT_LT(fakes_->now, 2 * RetryPolicy::kDefaultLimit);
}

TEST_F(DispatchTest, WaitsLongForABusyServerUnlessGivenALimit) {
  const auto busy_until = [&](StreamTransport::Time end) {
    Use(1);
    server(0).tamper = [this, end](Events& events) {
      if (fakes_->now >= end) return;
      events = {
          {.status = absl::ResourceExhaustedError("busy"), .retry_after = 30s}};
    };
  };
  busy_until(RetryPolicy::kLimitWhileBusy / 2);
  ExpectPlays(usual_);
  busy_until(2 * RetryPolicy::kLimitWhileBusy);
  ExpectFails(usual_, "gave up after 3600000 ms");
  options_.give_up_after = 200s;
  busy_until(300s);
  ExpectFails(usual_, "gave up after 200000 ms");
}

TEST_F(DispatchTest, ResumesAStreamThatMustMakeRoomWithoutShrinking) {
  Use(1);
  const v1::BatchSimulateRequest request =
      WithDecks("detail: DETAIL_REPLAY matchups { deck_b: 1 count: 16 }");
  server(0).tamper = [&](Events& events) {
    if (fakes_->opened >= 20) return;
    events.resize(1);
    events.push_back(
        {.status = absl::ResourceExhaustedError("busy"), .retry_after = 20s});
  };
  ExpectPlays(request);
  EXPECT_EQ(server(0).requests.size(), 21);
  EXPECT_EQ(server(0).requests.back().end().matchup(), 1);
}

TEST_F(DispatchTest, PinsTheCatalogThatItsChangesApplyTo) {
  v1::BatchSimulateRequest request = usual_;
  request.add_catalog_changes("units.one_sin.hp=77");
  // These changes would hide the difference from any check of the result alone.
  server(1).catalog = catalog::Load("", {"units.one_sin.hp=5"}).value();
  ExpectPlays(request);
  EXPECT_EQ(server(1).requests.at(0).batch().catalog_version(),
            catalog::BuiltIn()->version());
}

TEST_F(DispatchTest, RefusesChangesThatGiveAnotherCatalogThanTheRecipeSays) {
  options_.catalog = {.base_version = catalog::BuiltIn()->version(),
                      .version = "other"};
  options_.catalog->changes.Add("units.one_sin.hp=77");
  ExpectFails(usual_, "and the batch has catalog \"other\" (changed from");
}

TEST_F(DispatchTest, NumbersBadRulesAsTheRequestDoes) {
  v1::BatchSimulateRequest request = WithDecks("");
  for (int i = 0; i < 3000; ++i) {
    v1::Rules& rules = *request.add_matchups()->mutable_rules();
    rules.set_time_limit_ms(i % 7 == 0 ? -i - 1 : i);
  }
  ExpectPlays(request);
  EXPECT_GT(fakes_->opened, 1);
}

TEST_F(DispatchTest, PassesOverOtherCatalogsAndOtherRules) {
  server(1).catalog = catalog::Load("", {"units.one_sin.hp=1"}).value();
  server(2).tamper = Rewrite(0, [](StreamMessage& answer) {
    answer.set_rules_version(answer.rules_version() + 1);
    for (auto& result : *answer.mutable_results()) result.set_draws(9);
  });
  ExpectPlays(usual_);
  EXPECT_FALSE(server(2).requests.empty());
}

TEST_F(DispatchTest, LooksForTheRequestsPinAndSaysIfNoServerHasIt) {
  v1::BatchSimulateRequest request = usual_;
  request.set_catalog_version(catalog::BuiltIn()->version());
  server(0).catalog = server(1).catalog =
      catalog::Load("", {"units.one_sin.hp=1"}).value();
  ExpectPlays(request);
  server(2).catalog = server(0).catalog;
  const StreamTransport::Time before = fakes_->now;
  ExpectFails(request, "FAILED_PRECONDITION: no server at the fakes can play");
  EXPECT_LT(fakes_->now - before, 5s);
}

TEST_F(DispatchTest, FailsFastIfNoServerIsReached) {
  TamperWithAll([](Events& events) { events = {Broken()}; });
  ExpectFails(usual_, "UNAVAILABLE: cannot reach a server at the fakes: reset");
  EXPECT_LT(fakes_->now, 1s);
}

TEST_F(DispatchTest, BacksOffAndThenGivesUp) {
  Use(1);
  options_.give_up_after = 60s;
  TamperWithAll([&](Events& events) {
    if (fakes_->opened > 0) events = {Broken()};
  });
  ExpectFails(usual_,
              "gave up after 60000 ms without a result from the fakes; the "
              "last error was: reset");
  EXPECT_GE(fakes_->now, 60s);
  EXPECT_LT(fakes_->now, 61s);
  // There are four slots, and the back-off of each grows to over half a second.
  EXPECT_LT(fakes_->opened, 4 * 130);
}

TEST_F(DispatchTest, GivesUpOnAStreamThatFallsSilent) {
  server(1).tamper = [](Events& events) { events.resize(1); };
  ExpectFails(usual_, "gave up after 120000 ms");
}

TEST_F(DispatchTest, ASlowSinkIsNoReasonToGiveUpButAFailedOneIs) {
  on_flush_ = [&](int64_t) {
    fakes_->now += 1000s;
    return absl::OkStatus();
  };
  ExpectPlays(usual_);
  on_flush_ = [](int64_t) { return absl::DataLossError("disk full"); };
  ExpectFails(usual_, "DATA_LOSS: disk full");
}

TEST_F(DispatchTest, BoundsTheResultsThatWaitForASlowServer) {
  options_.max_waiting_bytes = 200'000;
  server(0).pace = 1s;
  int64_t delivered = 0;
  int64_t most_waiting = 0;
  on_flush_ = [&](int64_t bytes) {
    most_waiting = std::max(most_waiting, fakes_->bytes_sent - delivered);
    delivered = bytes;
    return absl::OkStatus();
  };
  ExpectPlays(WithDecks("matchups { deck_b: 1 count: 100000 }"));
  EXPECT_GT(delivered, 1'000'000);
  EXPECT_GT(most_waiting, 100'000);
  EXPECT_LT(most_waiting, 400'000);
}

TEST_F(DispatchTest, StopsAStreamWhoseResultsOverflow) {
  options_.max_waiting_bytes = 1 << 20;
  server(0).pace = 1s;
  v1::BatchSimulateRequest request = WithDecks(R"pb(
    detail: DETAIL_REPLAY
    matchups { count: 16 }
    matchups { deck_b: 1 count: 16 })pb");
  request.mutable_decks(1)->mutable_name()->assign(600'000, 'x');
  int64_t sent_before_the_first = 0;
  on_flush_ = [&](int64_t) {
    if (sent_before_the_first == 0) sent_before_the_first = fakes_->bytes_sent;
    return absl::OkStatus();
  };
  ExpectPlays(request);
  EXPECT_LT(sent_before_the_first, 3 << 20);
}

TEST_F(DispatchTest, KeepsEveryServerBusy) {
  const auto time_on = [&](int servers) {
    Use(servers);
    for (FakeServer& each : fakes_->servers) each.limits.max_battles = 256;
    ExpectPlays(WithDecks("detail: DETAIL_TOTALS matchups { count: 100000 }"));
    return fakes_->now;
  };
  EXPECT_LT(time_on(8) * 7, time_on(1));
}

TEST_F(DispatchTest, SharesOutWhatAStragglerHasLeft) {
  server(0).tamper = [&](Events& events) {
    if (fakes_->opened > 0) return;
    // The server keeps sending, but is slow to reach its first result.
    events.insert(events.begin(), 3000, StreamTransport::Event(events.front()));
  };
  v1::BatchSimulateRequest request = WithDecks(
      "detail: DETAIL_REPLAY matchups { count: 16 } matchups { deck_a: 1 "
      "deck_b: 1 count: 50 }");
  request.mutable_decks(0)->mutable_name()->assign(300'000, 'x');
  ExpectPlays(request);
  EXPECT_EQ(fakes_->closed, 1);
}

TEST_F(DispatchTest, AFinalErrorComesInItsTurnWithTheRequestsNumber) {
  server(0).pace = 1s;
  server(1).tamper = [](Events& events) {
    events = {{.status = text::FieldError("matchups[1]", "too long",
                                          absl::StatusCode::kOutOfRange)}};
  };
  int64_t delivered = 0;
  on_flush_ = [&](int64_t bytes) {
    delivered = bytes;
    return absl::OkStatus();
  };
  ExpectFails(WithDecks("matchups { count: 1024 } matchups {} matchups {}"),
              "OUT_OF_RANGE: matchups[2]: too long");
  EXPECT_GT(delivered, 1024);
}

TEST_F(DispatchTest, RefusesAnswersThatBreakTheProtocol) {
  const auto first = [](StreamMessage& answer) -> v1::MatchupResult& {
    return *answer.mutable_results(0);
  };
  const std::multimap<std::string, std::function<void(StreamMessage&)>> lies = {
      {"follow on", [](StreamMessage& a) { a.mutable_start()->set_battle(1); }},
      {"follow on", [](StreamMessage& a) { a.mutable_next()->set_battle(1); }},
      {"follow on",
       [](StreamMessage& a) { a.mutable_next()->set_matchup(-1); }},
      {"follow on",
       [](StreamMessage& a) {
         a.mutable_next()->set_matchup(0);
         a.mutable_next()->set_battle(5);
       }},
      {"no battle", [](StreamMessage& a) { a.clear_next(); }},
      {"versions change", [](StreamMessage& a) { a.set_catalog_version("x"); }},
      {"no catalog", [](StreamMessage& a) { a.clear_catalog_version(); }},
      {"with results", [](StreamMessage& a) { a.set_replay_part("x"); }},
      {"has no `field`",
       [](StreamMessage& a) {
         a.mutable_results(1)->mutable_error()->clear_field();
       }},
      {"not match", [](StreamMessage& a) { a.add_results(); }},
      {"not match",
       [](StreamMessage& a) { a.mutable_results()->RemoveLast(); }},
      {"not match",
       [](StreamMessage& a) {
         a.mutable_results(1)->mutable_error()->set_code(0);
       }},
      {"not match",
       [&](StreamMessage& a) { *a.mutable_results(1) = first(a); }},
      {"not match", [&](StreamMessage& a) { first(a).set_draws(9); }},
      {"not match", [&](StreamMessage& a) { first(a).add_battles(); }},
      {"not match",
       [&](StreamMessage& a) { first(a).set_total_duration_ms(1); }},
      {"not match",
       [&](StreamMessage& a) {
         first(a).mutable_battles(0)->mutable_replay();
       }},
  };
  const v1::BatchSimulateRequest request =
      WithDecks("matchups { count: 5 } matchups { deck_a: 9 count: 5 }");
  for (const auto& [complaint, lie] : lies) {
    TamperWithAll(Rewrite(1, lie));
    ExpectFails(request, complaint);
  }
  TamperWithAll([](Events& events) { events[1].message = "\xff"; });
  ExpectFails(request, "INTERNAL: a server's answer is wrong: it is malformed");
  TamperWithAll([](Events& events) { events.erase(events.begin() + 1); });
  ExpectFails(request, "ends before its last result");
  TamperWithAll([](Events& events) {
    StreamMessage part;
    part.mutable_replay_part()->assign(1 << 20, 'x');
    const std::string head = events[0].message.value_or("");
    events.assign(40, {.message = head + part.SerializeAsString()});
  });
  ExpectFails(request, "a replay is too large");
}

TEST(SubBatchTest, GivesAServersErrorTheBatchsNumbering) {
  const v1::BatchSimulateRequest request =
      WithDecks("matchups {} matchups {} matchups {}");
  const StepMap step_map(request);
  const auto at = [](const char* path) {
    return text::FieldError(v1::REASON_UNKNOWN_ID, path, "x", "bad");
  };
  const SubBatch later(step_map, {1, 3});
  EXPECT_EQ(SubBatch(step_map, {0, 3}).Renumber(at("matchups[1].deck_a")),
            at("matchups[1].deck_a"));
  EXPECT_EQ(later.Renumber(at("matchups[1].deck_a")), at("matchups[2].deck_a"));
  EXPECT_EQ(later.Renumber(at("decks[1].name")), at("decks[1].name"));
  const absl::Status plain = absl::InvalidArgumentError("matchups[1]: words");
  EXPECT_EQ(later.Renumber(plain), plain);
}

TEST(StepMapTest, CountsPastThirtyTwoBits) {
  const v1::BatchSimulateRequest request =
      WithDecks("all_pairs { seed: 1 count: 1000 rounds: 4000000000 }");
  EXPECT_EQ(CountSteps(request).value_or(0), 36'000'000'000'000);
  const StepMap step_map(request);
  const v1::Matchup last =
      step_map.MatchupNumbered(step_map.matchup_count() - 2);
  EXPECT_EQ(last.deck_a(), 2);
  EXPECT_EQ(last.deck_b(), 1);
  EXPECT_EQ(last.seed(), 35'999'999'998'001);
}

}  // namespace
}  // namespace lanesim::client
