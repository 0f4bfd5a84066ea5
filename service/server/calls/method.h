// The methods of BattleService and RunService.

#ifndef LANESIM_SERVICE_SERVER_CALLS_METHOD_H_
#define LANESIM_SERVICE_SERVER_CALLS_METHOD_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace lanesim::server {

inline constexpr char kBattleServiceName[] = "lanesim.v1.BattleService";
inline constexpr char kRunServiceName[] = "lanesim.v1.RunService";

enum class Method : uint8_t {
  kBatchSimulate,
  kStreamBatch,
  kSimulate,
  kVerifyReplay,
  kValidateDecks,
  kGetCatalog,
  kOdds,
  // The methods from here on belong to RunService.
  kStartRun,
  kListChoices,
  kApplyChoice,
  kSimulateRuns,
};
inline constexpr std::array kMethodNames = {
    "BatchSimulate", "StreamBatch", "Simulate",    "VerifyReplay",
    "ValidateDecks", "GetCatalog",  "Odds",        "StartRun",
    "ListChoices",   "ApplyChoice", "SimulateRuns"};

constexpr const char* NameOf(Method method) {
  return kMethodNames[static_cast<size_t>(method)];
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_METHOD_H_
