#include "service/bindings/c/errors.h"

#include <cstdint>
#include <exception>
#include <new>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/text/field_error.h"

namespace lanesim::bindings {
namespace {

// It takes no memory to return this one, and it is never freed.
lanesim_error out_of_memory = {LANESIM_RESOURCE_EXHAUSTED,
                               "REASON_REQUEST_TOO_LARGE", "", "",
                               "there is not enough memory"};

// An error, and the texts that it points to.
class OwnedError : public lanesim_error {
 public:
  explicit OwnedError(const absl::Status& status)
      : lanesim_error{.code = status.raw_code()},
        fault_(text::FaultOf(status).value_or(text::FieldFault())),
        message_(status.message()) {
    // The readers of files and of JSON give most of their errors no reason.
    const bool is_malformed =
        fault_.reason == v1::REASON_UNSPECIFIED && !absl::IsInternal(status);
    reason_ = v1::Reason_Name(is_malformed ? v1::REASON_MALFORMED_REQUEST
                                           : fault_.reason);
    reason = reason_.c_str();
    path = fault_.path.c_str();
    value = fault_.value.c_str();
    message = message_.c_str();
  }

 private:
  const text::FieldFault fault_;
  const std::string message_;
  std::string reason_;
};

absl::Status StatusOfCall(absl::FunctionRef<absl::Status()> call) {
  try {
    return call();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& exception) {
    return absl::InternalError(exception.what());
  }
}

}  // namespace

lanesim_error* ErrorOfCall(absl::FunctionRef<absl::Status()> call) noexcept {
  try {
    const absl::Status status = StatusOfCall(call);
    return status.ok() ? nullptr : new OwnedError(status);
  } catch (const std::exception&) {
    return &out_of_memory;
  }
}

void FreeError(lanesim_error* error) {
  if (error != &out_of_memory) delete static_cast<OwnedError*>(error);
}

absl::Status CheckNotNull(const void* pointer, absl::string_view name) {
  if (pointer != nullptr) return absl::OkStatus();
  return text::FieldError(v1::REASON_MISSING_FIELD, name, "", "is NULL");
}

absl::Status CheckRange(int64_t number, absl::string_view name, int64_t least,
                        int64_t most) {
  if (number >= least && number <= most) return absl::OkStatus();
  return text::FieldError(
      v1::REASON_NUMBER_OUT_OF_RANGE, name, number,
      absl::StrCat("must be ", least, " to ", most, ", not ", number));
}

}  // namespace lanesim::bindings
