// Writes a catalog in the text format, so that a reader can tell whether the
// file is complete: a comment at the top announces another at the end. Being
// comments, they disturb neither other readers of the format nor a person who
// edits the file. Both functions are thread-safe.

#ifndef LANESIM_SIM_CATALOG_TEXT_EXPORT_H_
#define LANESIM_SIM_CATALOG_TEXT_EXPORT_H_

#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

std::string ExportText(const v1::Catalog& catalog);

// Returns InvalidArgument if `text`, from the file `name`, has the opening
// comment but not the closing one.
absl::Status CheckExportIsComplete(const std::string& text,
                                   const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TEXT_EXPORT_H_
