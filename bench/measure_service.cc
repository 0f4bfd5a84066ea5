#include "bench/measure_service.h"

#include <cstdint>
#include <ctime>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "bench/baselines.h"
#include "bench/require.h"
#include "bench/server_process.h"
#include "bench/stopwatch.h"
#include "service/server/options.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "tests/reference/battle.h"
#include "tests/support/unary_client.h"

namespace lanesim::bench {
namespace {

constexpr int64_t kSmallSample = 1024;
// The growth figures take seconds, so only one turn in this many measures them.
constexpr int kTurnsPerGrowth = 2;

using Samples = std::map<std::string, std::vector<double>>;

Request AtDetail(Request request, v1::Detail detail) {
  request.set_detail(detail);
  request.set_max_response_bytes(server::Options().calls.max_response_bytes);
  return request;
}

// Repeats the request's matchups `rounds` times, each time with new seeds.
Request Repeated(const Request& once, int rounds) {
  Request request = once;
  for (int round = 1; round < rounds; ++round) {
    for (v1::Matchup matchup : once.matchups()) {
      matchup.set_seed(matchup.seed() + round * once.matchups_size());
      *request.add_matchups() = matchup;
    }
  }
  return request;
}

Request WithCount(Request request, uint32_t count) {
  for (v1::Matchup& matchup : *request.mutable_matchups()) {
    matchup.set_count(count);
  }
  return request;
}

double CpuNsEach(int64_t count, auto work) {
  return static_cast<double>(Time(work, CLOCK_THREAD_CPUTIME_ID)) / count;
}

double DeckSetUpNs(const Request& decks) {
  const auto catalog = catalog::BuiltIn();
  const engine::Setting setting(catalog->content(), engine::Rules());
  return CpuNsEach(decks.decks_size(), [&] {
    for (const v1::Deck& deck : decks.decks()) {
      engine::SetUp(setting, ValueOf(catalog::ResolveDeck(*catalog, deck)));
    }
  });
}

// A server that has answered one small call, and a client of it.
class WarmServer {
 public:
  WarmServer(const std::string& program, const Request& decks)
      : process_(program), client_(process_.address()) {
    Call(Sample(decks, 1));
  }

  // Returns the server's CPU time per matchup, less the time spent on battles.
  // Each matchup must have a count of 1.
  double AddedCpuNs(const Request& request) {
    const ServerUsage before = process_.Usage();
    Call(request);
    const ServerUsage after = process_.Usage();
    Require(after.battles - before.battles == request.matchups_size(),
            "the server's meter has missed battles");
    const int64_t added = (after.cpu_ns - after.battles_cpu_ns) -
                          (before.cpu_ns - before.battles_cpu_ns);
    return static_cast<double>(added) / request.matchups_size();
  }

  double CpuNs(const Request& request) {
    const int64_t before = process_.Usage().cpu_ns;
    Call(request);
    return static_cast<double>(process_.Usage().cpu_ns - before);
  }

  void Call(const Request& request) {
    Require(client_.BatchSimulate(request).status());
  }
  int64_t PeakKib() { return process_.Usage().peak_kib; }

 private:
  ServerProcess process_;
  support::UnaryClient client_;
};

void AppendSamples(std::string* json, const Samples::value_type& figure) {
  absl::StrAppendFormat(json, R"("%s":[%s])", figure.first,
                        absl::StrJoin(figure.second, ","));
}

}  // namespace

std::string MeasureService(const Request& decks, int turns,
                           const std::string& server_program) {
  const Request totals = AtDetail(EveryPair(decks), v1::DETAIL_TOTALS);
  const Request battles = AtDetail(totals, v1::DETAIL_BATTLES);
  const Request few = Sample(decks, kSmallSample);
  const std::map<std::string, Request> growth = {
      {"matchups_x1", battles},
      {"matchups_x10", Repeated(battles, 10)},
      {"count_x1", WithCount(few, 10)},
      {"count_x100", WithCount(few, 1000)},
  };
  const Baselines baselines(few);
  WarmServer server(server_program, decks);
  server.Call(battles);

  Samples samples;
  for (int turn = 0; turn < turns; ++turn) {
    samples["added_totals_ns"].push_back(server.AddedCpuNs(totals));
    samples["reference_battle_ns"].push_back(CpuNsEach(
        few.matchups_size(),
        [&] { baselines.PlayReference(reference::Clock::kJumping); }));
    samples["deck_set_up_ns"].push_back(DeckSetUpNs(decks));
    samples["added_battles_ns"].push_back(server.AddedCpuNs(battles));
    if (turn % kTurnsPerGrowth != 0) continue;
    for (const auto& [name, request] : growth) {
      WarmServer fresh(server_program, decks);
      samples[name + "_idle_kib"].push_back(fresh.PeakKib());
      samples[name + "_ns"].push_back(fresh.CpuNs(request));
      samples[name + "_peak_kib"].push_back(fresh.PeakKib());
    }
  }
  return absl::StrFormat(R"({"matchups":%d,"samples":{%s}})",
                         totals.matchups_size(),
                         absl::StrJoin(samples, ",", AppendSamples));
}

}  // namespace lanesim::bench
