// Embeds a digest in an export that is a single file, so that the next export
// can tell whether somebody has edited it, even after a copy or a move. The
// digest goes where readers of the format do not look. All functions are
// thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_EXPORT_DIGEST_H_
#define LANESIM_SERVICE_CLI_FILES_EXPORT_DIGEST_H_

#include <string>
#include <string_view>

namespace lanesim::cli {

enum class ExportFormat {
  // The digest is the last line of the opening comment, which a blank line must
  // follow.
  kText,
  // JSON has no comments, so the digest's bits are spaces and tabs before the
  // closing brace.
  kJson,
  // The digest is the zip's comment, which must be empty beforehand.
  kWorkbook,
};

std::string WithDigest(std::string bytes, ExportFormat format);

// Returns whether `bytes` are exactly as WithDigest returned them.
bool MatchesItsDigest(std::string_view bytes, ExportFormat format);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_EXPORT_DIGEST_H_
