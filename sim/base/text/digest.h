// Names content by a short hash. Thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_DIGEST_H_
#define LANESIM_SIM_BASE_TEXT_DIGEST_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace lanesim::text {

inline constexpr size_t kDigestLength = 16;

// Returns the first kDigestLength hexadecimal digits of the SHA-256 of `bytes`.
std::string Digest(std::string_view bytes);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_DIGEST_H_
