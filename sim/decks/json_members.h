// Looks at the keys of a JSON object without reading it into a message. The
// text may go on after the object. All functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_JSON_MEMBERS_H_
#define LANESIM_SIM_DECKS_JSON_MEMBERS_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "sim/base/json/json_parser.h"

namespace lanesim::decks {

// Receives a key, and the rest of the text from the key's value on. It returns
// whether to go on.
using MemberVisitor =
    absl::FunctionRef<bool(const std::string& key, std::string_view value)>;

// Visits the members of the object with which `json` starts, and returns the
// syntax error that stopped it, if one did. It also stops at a value that is
// nested more than 64 deep, which is what a run of cut-off lines looks like.
std::optional<json::JsonSyntaxError> ForEachMember(std::string_view json,
                                                   MemberVisitor visit);

// Returns whether `json` starts with a list whose first element is an object
// that has one of `keys`.
bool ListsObjectsWith(std::string_view json,
                      absl::Span<const std::string_view> keys);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_JSON_MEMBERS_H_
