// The program's release number, for `--version` and /metrics.

#ifndef LANESIM_SERVICE_SERVER_BUILD_INFO_H_
#define LANESIM_SERVICE_SERVER_BUILD_INFO_H_

#include <string_view>

namespace lanesim::server {

// Returns MAJOR.MINOR.PATCH.
constexpr std::string_view Release() { return "0.2.0"; }

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_BUILD_INFO_H_
