// The files that commands read: a request, or decks. Errors name the file, the
// place and the cause. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_FILES_INPUT_H_
#define LANESIM_SERVICE_CLI_FILES_INPUT_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

struct Input {
  // What errors call it.
  std::string name;
  std::string text;
};

// The path "-" means standard input.
absl::StatusOr<Input> ReadInput(const std::string& path, int64_t max_bytes);

// The mid-game decks that are built into the program.
Input BundledDecks();

// The most JSON worth reading for a request within `limits`.
int64_t MaxRequestText(const batch::Limits& limits);

// A request in proto3 JSON. ResourceExhausted, naming the flag, past a limit.
absl::StatusOr<v1::BatchSimulateRequest> ParseRequest(
    const Input& input, const batch::Limits& limits);

// If `error` opens with the path of a field of the request in `input`, puts
// that field's file, line and column before it.
absl::Status PlaceInRequest(const Input& input, const absl::Status& error);

inline constexpr int64_t kMaxDecksText = 256 << 20;
inline constexpr int kMaxDecksInFile = 1'000'000;

// A request that holds only the decks of `input`, which is {"decks": [...]}, a
// bare array or one deck per line. There is at least one, and all are legal in
// `catalog`.
absl::StatusOr<v1::BatchSimulateRequest> ParseDecks(
    const Input& input, const catalog::Catalog& catalog);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_INPUT_H_
