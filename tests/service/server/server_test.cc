// Tests the server and the C++ clients in one process, on loopback.

#include "service/server/server.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/remote_batch.h"
#include "service/client/target.h"
#include "service/load/scrape_metrics.h"
#include "service/net/address.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/batch/response_encoder.h"
#include "sim/catalog/builtin.h"
#include "tests/support/simulate.h"
#include "tests/support/unary_client.h"

namespace lanesim::server {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

Options OnFreePorts() {
  return {.listen = "127.0.0.1:0",
          .metrics_listen = "127.0.0.1:0",
          .threads = 2,
          .shutdown_grace = std::chrono::milliseconds(50)};
}

std::unique_ptr<Server> StartServer(const Options& options = OnFreePorts()) {
  return Server::Start(options, catalog::BuiltIn()).value();
}

// Returns a request whose seeds wrap around, with a bad deck and bad indexes.
v1::BatchSimulateRequest MixedRequest() {
  v1::BatchSimulateRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"pb(decks {
             front { unit: "one_sin" }
             back { unit: "der_freischutz" weapon: "magic_bullet" }
           }
           decks { front { unit: "scarecrow" stars: 2 } }
           decks { front { unit: "nobody" } }
           matchups { deck_b: 1 seed: 18446744073709551600 count: 70 }
           matchups { deck_a: 2 count: 500 }
           matchups { seed: 3 }
           matchups { deck_a: 1 deck_b: 9 }
           matchups { deck_a: 1 seed: 8 count: 41 }
           matchups { deck_a: -1 count: 90 })pb",
      &request));
  return request;
}

std::string InProcess(const v1::BatchSimulateRequest& request) {
  return support::Simulate(*batch::MakeTbbExecutor(1), catalog::BuiltIn(),
                           request)
      .value()
      .DebugString();
}

// Returns the response that RunRemote gives its sink, as text, or its error.
std::string Remotely(const Server& server,
                     const v1::BatchSimulateRequest& request) {
  const auto plan = batch::Plan::Create(catalog::BuiltIn(), request, {});
  batch::ResponseEncoder encoder(*plan.value(),
                                 std::numeric_limits<int32_t>::max());
  std::vector<std::string> versions;
  const absl::Status status = client::RunRemote(
      client::ParseTarget(server.address()).value(), request, encoder,
      {.on_versions = [&](const client::ServerVersions& sent) {
        versions.push_back(sent.catalog);
      }});
  if (!status.ok()) return status.ToString();
  EXPECT_THAT(versions, testing::ElementsAre(catalog::BuiltIn()->version()));
  v1::BatchSimulateResponse response;
  EXPECT_TRUE(response.ParseFromString(encoder.Take()));
  return response.DebugString();
}

TEST(AddressTest, ReadsWhatItWrites) {
  for (const char* text : {"localhost:0", "127.0.0.1:65535", "[::1]:80"}) {
    EXPECT_EQ(net::ParseAddress(text).value().ToString(), text);
  }
  EXPECT_EQ(net::ParseAddress("[::1]:80").value().host, "::1");
}

TEST(AddressTest, RefusesEverythingElse) {
  for (const char* text :
       {"", "80", ":80", "localhost", "localhost:", "localhost:65536",
        "localhost:-1", "localhost:80s", "localhost: 80", "::1:80", "[x]:80",
        "[]:80", "http://localhost:80", "a,b:80", "a\r\nb:80"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(net::ParseAddress(text).status()))
        << text;
  }
}

TEST(ServerTest, RefusesOptionsOutOfRange) {
  std::vector<Options> bad(4, OnFreePorts());
  bad[0].threads = -1;
  bad[1].calls.max_response_bytes = 0;
  bad[2].calls.limits.max_request_bytes = int64_t{1} << 31;
  bad[3].metrics_listen = "9464";
  for (const Options& options : bad) {
    EXPECT_TRUE(absl::IsInvalidArgument(
        Server::Start(options, catalog::BuiltIn()).status()));
  }
}

TEST(ServerTest, AnswersConcurrentCallsAsTheProcessDoes) {
  const std::unique_ptr<Server> server = StartServer();
  support::UnaryClient client(server->address());
  const v1::BatchSimulateRequest request = MixedRequest();
  const std::string expected = InProcess(request);
  std::vector<std::jthread> callers(4);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&] {
      for (int i = 0; i < 25; ++i) {
        EXPECT_EQ(client.BatchSimulate(request).value().DebugString(),
                  expected);
      }
    });
  }
  callers.clear();
  EXPECT_THAT(load::ScrapeMetrics(server->metrics_address()).value(),
              HasSubstr("\nlanesim_batch_battles_sum 11200\n"));
}

TEST(ServerTest, ClosesBothPortsAndCanStartOnThemAgain) {
  const std::unique_ptr<Server> server = StartServer();
  const Options same = {.listen = server->address(),
                        .metrics_listen = server->metrics_address()};
  ASSERT_TRUE(support::UnaryClient(same.listen).BatchSimulate({}).ok());
  ASSERT_TRUE(load::ScrapeMetrics(same.metrics_listen).ok());

  server->Shutdown();
  EXPECT_TRUE(absl::IsUnavailable(
      support::UnaryClient(same.listen).BatchSimulate({}).status()));
  EXPECT_TRUE(
      absl::IsUnavailable(load::ScrapeMetrics(same.metrics_listen).status()));
  EXPECT_EQ(StartServer(same)->address(), same.listen);
}

TEST(RunRemoteTest, GivesTheSameResultsHoweverItMustSplit) {
  v1::BatchSimulateRequest request = MixedRequest();
  for (const int64_t cap : {30, 100, 1 << 20}) {
    Options options = OnFreePorts();
    options.calls.limits.max_battles = cap;
    const std::unique_ptr<Server> server = StartServer(options);
    for (const v1::Detail detail :
         {v1::DETAIL_TOTALS, v1::DETAIL_BATTLES, v1::DETAIL_UNITS}) {
      request.set_detail(detail);
      EXPECT_EQ(Remotely(*server, request), InProcess(request)) << cap;
    }
    EXPECT_EQ(Remotely(*server, {}), InProcess({}));
  }
}

TEST(RunRemoteTest, GivesUpWhenNotOneBattleFits) {
  Options options = OnFreePorts();
  options.calls.limits.max_decks = 1;
  EXPECT_THAT(Remotely(*StartServer(options), MixedRequest()),
              StartsWith("RESOURCE_EXHAUSTED"));
}

}  // namespace
}  // namespace lanesim::server
