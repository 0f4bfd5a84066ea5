// Checks the fields of a stored message, and keeps the first error.
//
//   FieldChecker check("state.view", v1::REASON_CORRUPT_STATE);
//   check.Range({"bench", 2, ".stars"}, 4, 0, 3);
//   check.status()  ->  state.view.bench[2].stars: must be 0 to 3, not 4

#ifndef LANESIM_SIM_RUN_FIELD_CHECKER_H_
#define LANESIM_SIM_RUN_FIELD_CHECKER_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/text/field_error.h"

namespace lanesim::run {

// Not thread-safe.
class FieldChecker {
 public:
  // Names a field, or an element of a list, or a field of that element.
  struct Field {
    const char* name;
    int index = -1;
    const char* within = "";
  };

  // `path` names the message. Every error is InvalidArgument, with `reason`.
  FieldChecker(std::string path, v1::Reason reason)
      : path_(std::move(path)), reason_(reason) {}

  const absl::Status& status() const { return status_; }

  // `value` is what the field holds.
  void Expect(bool holds, Field field, const auto& value,
              const auto&... cause) {
    if (!holds && status_.ok())
      status_ = text::FieldError(reason_, PathOf(field), value,
                                 absl::StrCat(cause...));
  }
  void Range(Field field, int64_t value, int64_t min, int64_t max) {
    Expect(value >= min && value <= max, field, value, "must be ", min, " to ",
           max, ", not ", value);
  }
  void Length(const char* list, int size, int most) {
    Expect(size <= most, {list}, size, "may hold at most ", most);
  }
  // Takes the result of another check, whose path is relative to `field`.
  void Add(Field field, const absl::Status& result) {
    if (!result.ok() && status_.ok())
      status_ =
          text::WithReason(reason_, text::WithinField(PathOf(field), result));
  }

 private:
  std::string PathOf(Field field) const {
    return absl::StrCat(
        path_, ".", field.name,
        field.index < 0 ? "" : absl::StrCat("[", field.index, "]"),
        field.within);
  }

  std::string path_;
  v1::Reason reason_;
  absl::Status status_;
};

// Checks the `format_version` of the message at `path`, where `known` is the
// version that this release writes.
inline absl::Status CheckFormatUpTo(uint32_t known, uint32_t format_version,
                                    const std::string& path) {
  FieldChecker check(path, format_version == 0 ? v1::REASON_CORRUPT_STATE
                                               : v1::REASON_NEWER_FORMAT);
  check.Expect(format_version != 0, {"format_version"}, 0, "is missing");
  check.Expect(format_version <= known, {"format_version"}, format_version,
               "format ", format_version, " needs a newer lanesim");
  return check.status();
}

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_FIELD_CHECKER_H_
