// The files that commands read: a request, or decks. Errors name the file, the
// place and the cause. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_INPUT_H_
#define LANESIM_SERVICE_CLI_FILES_INPUT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/deck_file.h"

namespace lanesim::cli {

struct InputFile {
  // What errors call it.
  std::string name;
  std::string text;
};

// The path "-" means standard input.
absl::StatusOr<InputFile> ReadInput(const std::string& path, int64_t max_bytes);

// The mid-game decks that are built into the program.
InputFile BundledDecks();

// The most JSON worth reading for a request within `limits`.
int64_t MaxRequestText(const batch::Limits& limits);

// A request in proto3 JSON. ResourceExhausted, naming the flag, past a limit.
absl::StatusOr<v1::BatchSimulateRequest> ParseRequest(
    const InputFile& input, const batch::Limits& limits);

// If `error` opens with the path of a field of the request in `input`, puts
// that field's file, line and column before it.
absl::Status WithRequestPosition(const InputFile& input,
                                 const absl::Status& error);

inline constexpr int64_t kMaxDecksText = decks::DeckFileLimits().max_bytes;

// As ReadInput, but the `text` is the file's bytes as they are, which
// decks::ReadDecks inflates and decodes.
absl::StatusOr<InputFile> ReadDeckBytes(const std::string& path,
                                        int64_t max_bytes = kMaxDecksText);

// Reads a file of decks, and refuses it at its first faulty deck. Logs the
// reader's warnings.
absl::StatusOr<decks::DeckFile> ReadValidDecks(
    const InputFile& input, const catalog::Catalog& catalog,
    const decks::DeckFileLimits& limits);

// The same with the default limits, as a request that holds only the decks.
absl::StatusOr<v1::BatchSimulateRequest> ParseDecks(
    const InputFile& input, const catalog::Catalog& catalog);

// Two lines for an error: `line`, or the part of it around `offset`, and a
// caret under that place.
std::string CaretUnder(std::string_view line, size_t offset);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_INPUT_H_
