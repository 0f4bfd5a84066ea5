// Cuts a failing random input down to one that a person can read.

#ifndef LANESIM_TESTS_SUPPORT_SHRINK_H_
#define LANESIM_TESTS_SUPPORT_SHRINK_H_

#include <functional>

#include "google/protobuf/message.h"

namespace lanesim::support {

// Removes fields and list elements from `message`, at any depth, and keeps each
// removal after which `still_fails` holds. That function must return false for
// an input that is no longer valid. Returns whether anything was removed; one
// removal may allow another, so call it until nothing is.
bool Shrink(google::protobuf::Message& message,
            const std::function<bool()>& still_fails);

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_SHRINK_H_
