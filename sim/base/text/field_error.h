// Attaches the place of a fault to an absl::Status, so that a caller can use
// the place without parsing the message. All functions are thread-safe.
//
//   absl::Status error = FieldError(".stars", "must be 1 to 3, not 4");
//   error = WithinField("decks[7].back[0]", error);
//   error.message()       ->  decks[7].back[0].stars: must be 1 to 3, not 4
//   FaultOf(error)->path  ->  decks[7].back[0].stars

#ifndef LANESIM_SIM_BASE_TEXT_FIELD_ERROR_H_
#define LANESIM_SIM_BASE_TEXT_FIELD_ERROR_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/text/position.h"

namespace lanesim::text {

// A fault in one field of the input.
struct FieldFault {
  // Returns "PATH: CAUSE", or the cause alone if the path is empty.
  std::string ToString() const;

  // The path is empty for a fault of the input as a whole. A path that starts
  // with "." is relative to a message whose own path the caller knows.
  std::string path;
  std::string cause;
  // This is set only if the input was read from a text.
  std::optional<Position> position{};
  // These two are set for every fault that the API can report. `value` is what
  // the field holds, as text.
  v1::Reason reason = v1::REASON_UNSPECIFIED;
  std::string value{};
};

// Returns an error that carries the fault, with the message "PATH: CAUSE". The
// message has the colon even if `path` is empty, ready for WithinField.
absl::Status FieldError(
    absl::string_view path, absl::string_view cause,
    absl::StatusCode code = absl::StatusCode::kInvalidArgument);

// Returns the same error with a reason, as every error that the API can report
// must have. `value` is what the field holds. It may be any text, and is cut if
// it is long.
//
//   FieldError(v1::REASON_NUMBER_OUT_OF_RANGE, ".stars", 4, "must be 1 to 3")
absl::Status FieldError(
    v1::Reason reason, absl::string_view path, const absl::AlphaNum& value,
    absl::string_view cause,
    absl::StatusCode code = absl::StatusCode::kInvalidArgument);

// Gives `error` a reason, and keeps its code, its message, and the path and
// value that it may have. Returns OK if `error` is OK.
absl::Status WithReason(v1::Reason reason, absl::Status error);

// Returns REASON_UNSPECIFIED if `error` has no reason.
v1::Reason ReasonOf(const absl::Status& error);

// Returns the error "NAME: CAUSE" about a whole file or worksheet, with `name`
// escaped. The caller must escape any of the user's text in `cause`.
absl::Status FileError(
    std::string_view name, std::string_view cause,
    absl::StatusCode code = absl::StatusCode::kInvalidArgument);

// Attaches `fault` to an error whose message the caller has worded itself.
absl::Status WithFault(absl::Status error, const FieldFault& fault);

// Returns the fault that `error` carries, if any. Copying a status keeps the
// fault, but making a new status from its message does not.
std::optional<FieldFault> FaultOf(const absl::Status& error);

// Puts `outer` before both the relative path and the message of `error`.
// Returns OK if `error` is OK.
absl::Status WithinField(absl::string_view outer, const absl::Status& error);

// If the fault of `error` lies in the field `from`, such as "decks[0]", returns
// the same error about the field `to`. Otherwise returns `error`.
absl::Status RenameField(const absl::Status& error, std::string_view from,
                         std::string_view to);

// Returns the element of the top-level `list` in which the fault lies, if it
// lies in one: 7 for "decks" and the path "decks[7].back[0]".
std::optional<int64_t> FaultyElement(const absl::Status& error,
                                     absl::string_view list);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_FIELD_ERROR_H_
