// Reports an error inside a response, where it does not fail the call.

#ifndef LANESIM_SIM_BASE_TEXT_FAULT_MESSAGE_H_
#define LANESIM_SIM_BASE_TEXT_FAULT_MESSAGE_H_

#include <string>
#include <utility>

#include "absl/status/status.h"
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

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_FAULT_MESSAGE_H_
