// A short name for some bytes. Thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_DIGEST_H_
#define LANESIM_SIM_BASE_TEXT_DIGEST_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace lanesim::text {

inline constexpr size_t kDigestLength = 16;

// The first hexadecimal digits of their SHA-256.
std::string Digest(std::string_view bytes);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_DIGEST_H_
