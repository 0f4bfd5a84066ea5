// Collects what is wrong with a catalog, and words it for people.
//
// Not thread-safe.

#ifndef LANESIM_SIM_CATALOG_FAULTS_H_
#define LANESIM_SIM_CATALOG_FAULTS_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "google/protobuf/message.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Says where a value came from, such as `units.txtpb:12:3` or `--set`.
using PlaceFinder = std::function<std::string(const Path&)>;

class Faults {
 public:
  // Faults past this many are only counted.
  static constexpr int kMaxListed = 100;

  struct Fault {
    Path path;
    std::string cause;
  };

  // A fault of the message `at` as a whole, or of one of its fields.
  void Add(const Node& at, std::string cause);
  void Add(const Node& at, Step step, std::string cause);
  void Add(const Node& at, const char* field, std::string cause);

  // Each of these adds a fault unless `at` meets the expectation.
  //
  // The int32 `field` is within the range, or is optional and absent.
  void ExpectRange(const Node& at, const char* field, int32_t min, int32_t max);
  // The list has that many elements.
  void ExpectSize(const Node& at, const char* list, int min, int max);
  // `field` is not at its default.
  void ExpectSet(const Node& at, const char* field);
  // No other fields are set. `what` is the kind of thing that `at` is.
  void ExpectOnly(const Node& at, absl::Span<const std::string_view> fields,
                  const std::string& what);
  // The string `field` is one of the ids of `table`.
  void ExpectId(const Node& at, const char* field, const IdTable& table);

  const std::vector<Fault>& listed() const { return listed_; }
  int64_t unlisted() const { return unlisted_; }

  // OK, or InvalidArgument with one line a fault: `PLACE: KEY: cause`. Without
  // `place_of` there is no PLACE.
  absl::Status ToStatus(const google::protobuf::Message& root,
                        const PlaceFinder& place_of) const;

 private:
  // Counts a fault for which the list has no room.
  bool Overflows();

  std::vector<Fault> listed_;
  int64_t unlisted_ = 0;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_FAULTS_H_
