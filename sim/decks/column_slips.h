// Tells a backend's own column from a slip for one of lanesim's fields. A slip
// must not be passed over, since the deck would silently lose a part.
// docs/decks.md states the rules for users. All functions are thread-safe.
//
//   FieldMistypedAs(deck, "fornt")   ->  front
//   FieldMistypedAs(deck, "rating")  ->  null

#ifndef LANESIM_SIM_DECKS_COLUMN_SLIPS_H_
#define LANESIM_SIM_DECKS_COLUMN_SLIPS_H_

#include <string_view>

#include "google/protobuf/descriptor.h"

namespace lanesim::decks {

// Returns the field of `type` that `column` misspells, or else null.
const google::protobuf::FieldDescriptor* FieldMistypedAs(
    const google::protobuf::Descriptor& type, std::string_view column);

// Returns the lane, or the placement's number, whose name is loosely like
// `column`, as "mid" is like "middle", or else null. Such a column is a slip
// only if its value fits the field.
const google::protobuf::FieldDescriptor* FieldResembling(
    const google::protobuf::Descriptor& type, std::string_view column);

// Returns whether the JSON value with which `value` starts could belong in
// `field`, which FieldResembling returned.
bool ValueFits(const google::protobuf::FieldDescriptor& field,
               std::string_view value);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_COLUMN_SLIPS_H_
