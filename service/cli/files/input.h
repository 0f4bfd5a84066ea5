// Reads the requests and the files of decks that commands take. Errors name the
// file, the position and the cause. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_INPUT_H_
#define LANESIM_SERVICE_CLI_FILES_INPUT_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/deck_file.h"

namespace lanesim::cli {

struct InputFile {
  // Returns the name without its folder, so that a report does not depend on
  // where it was made.
  std::string NameInReports() const;

  // The name by which errors refer to the file.
  std::string name;
  std::string text;
};

// Reads a text file and decodes it to UTF-8. The path "-" means standard input.
absl::StatusOr<InputFile> ReadInput(const std::string& path, int64_t max_bytes);

// Returns the most bytes of JSON to read for a request within `limits`.
int64_t MaxRequestText(const batch::Limits& limits);

// Parses a request in proto3 JSON. If it exceeds a limit, returns
// ResourceExhausted and names the flag that raises the limit.
absl::StatusOr<v1::BatchSimulateRequest> ParseRequest(
    const InputFile& input, const batch::Limits& limits);

// If `error` is about a field of the request in `input`, puts that field's
// file, line and column before its message.
absl::Status WithRequestPosition(const InputFile& input,
                                 const absl::Status& error);

inline constexpr int64_t kMaxDecksText = decks::DeckFileLimits().max_bytes;

// Reads a file of decks, or standard input for "-". The result's `text` holds
// the raw bytes, since decks::ReadDecks decompresses and decodes them.
absl::StatusOr<InputFile> ReadDeckBytes(const std::string& path,
                                        int64_t max_bytes = kMaxDecksText);

// Parses the decks in `input`, and logs warnings. Fails at the first bad deck.
absl::StatusOr<decks::DeckFile> ReadValidDecks(
    const InputFile& input, const catalog::Catalog& catalog,
    const decks::DeckFileLimits& limits);

// Returns a request with only the decks in `input`, under the default limits.
absl::StatusOr<v1::BatchSimulateRequest> ParseDecks(
    const InputFile& input, const catalog::Catalog& catalog);

// Returns a request with the mid-game decks that are built into the program,
// refitted to the catalog's limit on a lane.
absl::StatusOr<v1::BatchSimulateRequest> BundledDecks(
    const std::shared_ptr<const catalog::Catalog>& catalog);

// Logs the first few of the `faults` that were skipped, and then their `count`,
// as in "skipped 12 broken decks". It logs nothing if there are none.
void LogSkipped(const google::protobuf::RepeatedPtrField<std::string>& faults,
                int64_t count, const char* noun);

// Returns two lines for an error message: `line`, shortened around `offset` if
// it is long, and a caret under that offset.
std::string CaretUnder(std::string_view line, size_t offset);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_INPUT_H_
