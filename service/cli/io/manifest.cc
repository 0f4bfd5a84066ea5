#include "service/cli/io/manifest.h"

#include <fcntl.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <memory>
#include <system_error>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "sim/base/file/file.h"

namespace lanesim::cli {

Manifest ReadManifest(const std::filesystem::path& folder) {
  constexpr int64_t kMaxBytes = 16 << 20;
  const std::filesystem::path path = folder / kManifestName;
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return {};
  const std::string text = file::ReadTextFile(path, kMaxBytes).value_or("");
  Manifest manifest;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const std::vector<std::string> words =
        absl::StrSplit(line, absl::MaxSplits(' ', 2));
    if (words.size() == 3 && words[0].size() == 2 * SHA256_DIGEST_LENGTH)
      manifest[words[2]] = {.digest = words[0], .kind = words[1]};
  }
  return manifest;
}

std::string ManifestText(const Manifest& manifest) {
  std::string text =
      "# lanesim wrote these files, and replaces them while they are "
      "unchanged.\n";
  for (const auto& [name, entry] : manifest)
    absl::StrAppend(&text, entry.digest, " ", entry.kind, " ", name, "\n");
  return text;
}

std::string FileDigest(int descriptor) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(
      EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), EVP_sha256());
  std::array<char, 1 << 16> block;
  off_t offset = 0;
  while (const ssize_t count =
             pread(descriptor, block.data(), block.size(), offset)) {
    if (count < 0) return "";
    EVP_DigestUpdate(context.get(), block.data(), count);
    offset += count;
  }
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  EVP_DigestFinal(context.get(),
                  reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return absl::BytesToHexString(digest);
}

std::string FileDigest(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return "";
  std::string digest = FileDigest(descriptor);
  close(descriptor);
  return digest;
}

}  // namespace lanesim::cli
