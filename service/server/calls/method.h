// The methods of BattleService, RunService and AccountService.

#ifndef LANESIM_SERVICE_SERVER_CALLS_METHOD_H_
#define LANESIM_SERVICE_SERVER_CALLS_METHOD_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace lanesim::server {

inline constexpr char kBattleServiceName[] = "lanesim.v1.BattleService";
inline constexpr char kRunServiceName[] = "lanesim.v1.RunService";
inline constexpr char kAccountServiceName[] = "lanesim.v1.AccountService";

enum class Method : uint8_t {
  kBatchSimulate,
  kStreamBatch,
  kSimulate,
  kVerifyReplay,
  kValidateDecks,
  kGetCatalog,
  kOdds,
  // The next four methods belong to RunService.
  kStartRun,
  kListChoices,
  kApplyChoice,
  kSimulateRuns,
  // The methods from here on belong to AccountService.
  kCreateAccount,
  kViewAccount,
  kApplyAction,
};
inline constexpr std::array kMethodNames = {
    "BatchSimulate", "StreamBatch", "Simulate",     "VerifyReplay",
    "ValidateDecks", "GetCatalog",  "Odds",         "StartRun",
    "ListChoices",   "ApplyChoice", "SimulateRuns", "CreateAccount",
    "ViewAccount",   "ApplyAction"};

constexpr const char* NameOf(Method method) {
  return kMethodNames[static_cast<size_t>(method)];
}

constexpr const char* ServiceNameOf(Method method) {
  if (method >= Method::kCreateAccount) return kAccountServiceName;
  return method >= Method::kStartRun ? kRunServiceName : kBattleServiceName;
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_METHOD_H_
