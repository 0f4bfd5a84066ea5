#include "sim/base/text/digest.h"

#include <openssl/sha.h>

#include <array>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"

namespace lanesim::text {

std::string Digest(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         digest.data());
  return absl::BytesToHexString(
      {reinterpret_cast<const char*>(digest.data()), kDigestLength / 2});
}

}  // namespace lanesim::text
