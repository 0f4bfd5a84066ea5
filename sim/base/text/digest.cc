#include "sim/base/text/digest.h"

#include <openssl/sha.h>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"

namespace lanesim::text {

std::string Digest(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         digest.data());
  std::string digits;
  for (size_t i = 0; i < kDigestLength / 2; ++i)
    absl::StrAppendFormat(&digits, "%02x", digest[i]);
  return digits;
}

}  // namespace lanesim::text
