#include "service/cli/files/export_digest.h"

#include <bitset>
#include <cstddef>

#include "sim/base/text/digest.h"

namespace lanesim::cli {
namespace {

constexpr std::string_view kDigestComment = "# lanesim-digest: ";
// A zip ends in the length of its comment, and then the comment.
constexpr size_t kZipLengthBytes = 2;

// Returns the text to insert into `bytes`. Its length depends only on the
// format.
std::string DigestText(std::string_view bytes, ExportFormat format) {
  const std::string digest = text::Digest(bytes);
  if (format != ExportFormat::kJson)
    return std::string(kDigestComment) + digest + "\n";
  return std::bitset<4 * text::kDigestLength>(std::stoull(digest, nullptr, 16))
      .to_string(' ', '\t');
}

// Returns the offset at which the digest ends or, if there is none yet, at
// which it is inserted.
size_t DigestEnd(std::string_view bytes, ExportFormat format) {
  if (format == ExportFormat::kText) return bytes.find("\n\n") + 1;
  return format == ExportFormat::kJson ? bytes.rfind('}') : bytes.size();
}

}  // namespace

std::string WithDigest(std::string bytes, ExportFormat format) {
  if (format == ExportFormat::kWorkbook) {
    bytes[bytes.size() - kZipLengthBytes] =
        static_cast<char>(DigestText("", format).size());
  }
  bytes.insert(DigestEnd(bytes, format), DigestText(bytes, format));
  return bytes;
}

bool MatchesItsDigest(std::string_view bytes, ExportFormat format) {
  const size_t size = DigestText("", format).size();
  const size_t end = DigestEnd(bytes, format);
  if (end < size || end > bytes.size()) return false;
  return bytes.substr(end - size, size) ==
         DigestText(std::string(bytes).erase(end - size, size), format);
}

}  // namespace lanesim::cli
