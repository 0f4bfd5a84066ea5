// Reports an error inside a response, where it does not fail the call.

#ifndef LANESIM_SIM_BASE_TEXT_FAULT_MESSAGE_H_
#define LANESIM_SIM_BASE_TEXT_FAULT_MESSAGE_H_

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/strip.h"
#include "sim/base/text/field_error.h"

namespace lanesim::text {

// Sets the `message`, `reason`, `field` and `value` of a v1::DeckFault or a
// v1::MatchupError from `error`. It leaves the other fields as they are.
void WriteFault(const absl::Status& error, auto& message) {
  FieldFault fault = FaultOf(error).value_or(FieldFault());
  message.set_message(std::string(error.message()));
  message.set_reason(fault.reason);
  message.set_field(std::move(fault.path));
  message.set_value(std::move(fault.value));
}

// Returns an error that another process has sent, with the fault that came
// beside its code and message.
inline absl::Status ReadFault(absl::Status error, v1::Reason reason,
                              const std::string& field,
                              const std::string& value) {
  if (reason == v1::REASON_UNSPECIFIED && field.empty()) return error;
  const std::string cause(absl::StripPrefix(error.message(), field + ": "));
  return WithFault(
      std::move(error),
      {.path = field, .cause = cause, .reason = reason, .value = value});
}

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_FAULT_MESSAGE_H_
