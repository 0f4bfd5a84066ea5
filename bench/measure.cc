// Takes the samples behind `tools/bench table`, and prints them as JSON.

#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "bench/measure_engine.h"
#include "bench/measure_service.h"
#include "bench/require.h"
#include "bench/workload.h"

namespace lanesim::bench {
namespace {

#ifdef __clang__
constexpr const char* kCompiler = __VERSION__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

Request FirstDecks(const std::string& workload, int count) {
  Request request = LoadWorkload(workload);
  while (request.decks_size() > count) request.mutable_decks()->RemoveLast();
  return request;
}

void Measure(const std::string& server_program, int turns, int decks) {
  std::vector<std::string> workloads;
  for (const char* name : kWorkloads) {
    absl::FPrintF(stderr, "bench: timing the %s workload\n", name);
    workloads.push_back(absl::StrFormat(
        R"("%s":%s)", name, MeasureEngine(FirstDecks(name, decks), turns)));
  }
  absl::FPrintF(stderr, "bench: timing the service\n");
  absl::PrintF(R"({"compiler":"%s","workloads":{%s},"service":%s})"
               "\n",
               kCompiler, absl::StrJoin(workloads, ","),
               MeasureService(FirstDecks("mid", decks), turns, server_program));
}

}  // namespace
}  // namespace lanesim::bench

int main(int argc, char** argv) {
  using lanesim::bench::CountOf;
  lanesim::bench::Require(argc == 4,
                          "usage: measure METERED_SERVER TURNS MAX_DECKS");
  lanesim::bench::Measure(argv[1], CountOf(argv[2], "TURNS"),
                          CountOf(argv[3], "MAX_DECKS"));
  return 0;
}
