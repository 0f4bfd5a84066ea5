#include "service/cli/files/table_files.h"

#include <utility>

#include "service/cli/io/streams.h"
#include "sim/base/spreadsheet/csv.h"

namespace lanesim::cli {

TableFiles FormatTables(const std::vector<spreadsheet::Sheet>& sheets) {
  TableFiles tables;
  for (const spreadsheet::Sheet& sheet : sheets)
    tables[sheet.name + ".csv"] = spreadsheet::FormatCsv(sheet);
  return tables;
}

std::vector<FolderFile> FolderFilesOf(TableFiles tables) {
  std::vector<FolderFile> files;
  files.reserve(tables.size());
  for (auto& [name, bytes] : tables)
    files.push_back({name, ContentOf(std::move(bytes))});
  return files;
}

}  // namespace lanesim::cli
