// Keeps the list of a backend's own columns, which a reader has passed over.
// The list is sorted and has no repeats. All functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_IGNORED_COLUMNS_H_
#define LANESIM_SIM_DECKS_IGNORED_COLUMNS_H_

#include <string>
#include <string_view>

#include "google/protobuf/repeated_ptr_field.h"

namespace lanesim::decks {

using ColumnList = google::protobuf::RepeatedPtrField<std::string>;

// A list that has this many columns takes no more.
inline constexpr int kMaxListedColumns = 100;

// Adds a column's name, escaped and cut to 64 characters.
void AddColumn(std::string_view name, ColumnList& list);

// Adds the columns of another list.
void MergeColumns(const ColumnList& from, ColumnList& list);

// Returns a line for the log that names the columns. `list` must not be empty.
std::string ColumnsNote(const ColumnList& list);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_IGNORED_COLUMNS_H_
