// Collects the faults of a catalog message, each with the path of its field,
// and words them for people.

#ifndef LANESIM_SIM_CATALOG_FAULTS_H_
#define LANESIM_SIM_CATALOG_FAULTS_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "google/protobuf/message.h"
#include "sim/catalog/fault_list.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Returns where a value came from, such as `units.txtpb:12:3` or `--set`.
using PlaceFinder = std::function<std::string(const Path&)>;

// Rewrites the line of an error that is about the value at a path. Returning ""
// leaves the line out of the error.
using LineEditor = std::function<std::string(const Path&, std::string line)>;

// Returns an editor that puts the value's place before the line, and then
// applies `then`. Either argument may be null.
LineEditor PrefixPlace(PlaceFinder place_of, LineEditor then = nullptr);

class Faults : public FaultList<Path> {
 public:
  // These add a fault of the message `at` as a whole, or of one of its fields.
  void Add(const Node& at, std::string cause);
  void Add(const Node& at, Step step, std::string cause);
  void Add(const Node& at, const char* field, std::string cause);

  // Adds a fault if the int32 `field` is outside the range. An optional field
  // may also be absent.
  void ExpectRange(const Node& at, const char* field, int32_t min, int32_t max);
  // Adds a fault unless `list` has `min` to `max` elements.
  void ExpectSize(const Node& at, const char* list, int min, int max);
  // Adds a fault if `field` is at its default.
  void ExpectSet(const Node& at, const char* field);
  // Adds a fault for each field that is set and is not among `fields`. The
  // fault says that the field does not belong to `what`.
  void ExpectOnly(const Node& at, absl::Span<const std::string_view> fields,
                  const std::string& what);
  // Adds a fault unless the string `field` is one of the ids in `table`.
  void ExpectId(const Node& at, const char* field, const IdTable& table);

  // Returns OK, or InvalidArgument with a line "KEY: CAUSE" for each fault,
  // passed through `edit`. The status carries the first, for text::FaultOf.
  absl::Status ToStatus(const google::protobuf::Message& root,
                        const LineEditor& edit) const;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_FAULTS_H_
