// Writes a catalog in the text format, so that a reader can tell whether all of
// it arrived. A comment at the top announces one at the end. Both are only
// comments, so that any other reader of the format takes the file, and so that
// it may be edited anywhere. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_TEXT_EXPORT_H_
#define LANESIM_SIM_CATALOG_TEXT_EXPORT_H_

#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

std::string ExportText(const v1::Catalog& catalog);

// InvalidArgument if `text`, which errors call `name`, has the first of the two
// comments and not the second.
absl::Status CheckExportIsComplete(const std::string& text,
                                   const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TEXT_EXPORT_H_
