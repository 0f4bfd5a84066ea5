// Formats the differences between two catalogs as Markdown that also reads well
// as plain text. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_PATCH_NOTES_H_
#define LANESIM_SERVICE_CLI_PRINT_PATCH_NOTES_H_

#include <string>
#include <vector>

#include "sim/describe/changes.h"
#include "sim/describe/diff.h"

namespace lanesim::cli {

// Returns "added", "changed" or "removed".
std::string NoteVerb(const describe::PatchNote& note);

// Formats the relative change, as in " (-6.7%)". Returns "" if it is too small
// to show.
std::string PercentSuffix(const describe::Change& change);

// Lists the notes, with a heading for each of the catalog's lists. `marks`
// opens those headings, as "##" does. `korean` must be the notes' language.
std::string PatchNoteSections(const std::vector<describe::PatchNote>& notes,
                              const char* marks, bool korean);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_PATCH_NOTES_H_
