// The methods of BattleService.

#ifndef LANESIM_SERVICE_SERVER_CALLS_METHOD_H_
#define LANESIM_SERVICE_SERVER_CALLS_METHOD_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace lanesim::server {

inline constexpr char kServiceName[] = "lanesim.v1.BattleService";

enum class Method : uint8_t {
  kBatchSimulate,
  kStreamBatch,
  kSimulate,
  kVerifyReplay,
  kValidateDecks,
  kGetCatalog,
};
inline constexpr std::array kMethodNames = {"BatchSimulate", "StreamBatch",
                                            "Simulate",      "VerifyReplay",
                                            "ValidateDecks", "GetCatalog"};

constexpr const char* NameOf(Method method) {
  return kMethodNames[static_cast<size_t>(method)];
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_METHOD_H_
