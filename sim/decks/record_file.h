// Holds the steps that the readers of deck files and of match logs share. All
// functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_RECORD_FILE_H_
#define LANESIM_SIM_DECKS_RECORD_FILE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "sim/decks/record_splitter.h"

namespace lanesim::decks {

// Returns the text of the file `name`, which may be gzipped and may then
// inflate to `max_bytes`. Some of its lines may not be UTF-8.
absl::StatusOr<std::string> DecodeRecordFile(std::string_view bytes,
                                             std::string_view name,
                                             int64_t max_bytes);

// Returns the fault of a segment that cannot be a record at all, such as one
// that is not UTF-8.
std::optional<text::FieldFault> SegmentFault(const Segment& segment,
                                             const RecordKind& kind);

// Returns "NAME:LINE:COLUMN: PATH: CAUSE" for a fault whose position counts
// from the start of its segment, which is at `start`.
std::string FaultMessage(std::string_view name, text::Position start,
                         const text::FieldFault& fault);

// Returns the error for a file without a good record. `first_fault` is empty if
// it has no faulty one either.
absl::Status NoGoodRecords(std::string_view name, const RecordKind& kind,
                           const std::string& first_fault);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_RECORD_FILE_H_
