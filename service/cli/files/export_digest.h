// An export that is one file carries a digest of the rest of itself, so that
// the next export can tell whether somebody has edited it, even after a copy or
// a move. The digest goes where readers of the format do not look. Thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_EXPORT_DIGEST_H_
#define LANESIM_SERVICE_CLI_FILES_EXPORT_DIGEST_H_

#include <string>
#include <string_view>

namespace lanesim::cli {

enum class ExportFormat {
  // The last line of the opening comment, which a blank line must follow.
  kText,
  // JSON has no comments, so the digest's bits are spaces and tabs before the
  // closing brace.
  kJson,
  // The zip's comment, which must be empty.
  kWorkbook,
};

std::string WithDigest(std::string bytes, ExportFormat format);

// Whether `bytes` are exactly as WithDigest returned them.
bool MatchesItsDigest(std::string_view bytes, ExportFormat format);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_EXPORT_DIGEST_H_
