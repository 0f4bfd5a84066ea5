// `lanesim catalog export` writes a catalog as tables, or as one file.

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/export_digest.h"
#include "service/cli/files/table_files.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/file_system.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "sim/base/spreadsheet/read.h"
#include "sim/base/spreadsheet/workbook.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/tables/to_sheets.h"
#include "sim/catalog/text_export.h"

namespace lanesim::cli {
namespace {

struct ExportOptions {
  std::string out;
  bool force = false;
  CatalogOptions catalog;
};

absl::Status ExportFile(const std::string& bytes, ExportFormat format,
                        const std::string& out, Outputs& outputs) {
  const auto is_untouched = [&bytes, format](const std::string& path) {
    const std::string old = OldOutputBytes(path);
    return old == bytes || MatchesItsDigest(old, format);
  };
  RETURN_IF_ERROR(outputs.Plan(
      {.files = {
           {out, {.makes_folders = true, .is_untouched = is_untouched}}}}));
  return outputs.WriteFile(out, ContentOf(WithDigest(bytes, format)));
}

absl::Status ExportFolder(const v1::Catalog& catalog, const std::string& out,
                          Outputs& outputs) {
  const TableFiles tables = FormatTables(tables::ToCsvSheets(catalog));
  const FolderSpec spec = {
      .kind = "export",
      .has_name =
          [&](const std::string& name) { return tables.contains(name); },
      // A file may be replaced if it already holds the bytes that would be
      // written.
      .recognize =
          [&](const std::filesystem::path& folder,
              const std::vector<std::string>& names) {
            std::set<std::string> same;
            for (const std::string& name : names) {
              if (OldOutputBytes(folder / name) == tables.at(name))
                same.insert(name);
            }
            return same;
          },
      .has_tables = true};
  RETURN_IF_ERROR(outputs.Plan({.folder = {out, spec}}));
  return outputs.WriteFolder(FolderFilesOf(tables));
}

absl::Status WriteCatalog(const v1::Catalog& catalog, const std::string& out,
                          Outputs& outputs) {
  const std::string extension =
      absl::AsciiStrToLower(std::filesystem::path(out).extension().string());
  if (extension == ".txtpb")
    return ExportFile(catalog::ExportText(catalog), ExportFormat::kText, out,
                      outputs);
  if (extension == ".json") {
    return ExportFile(MessageJson(catalog) + "\n", ExportFormat::kJson, out,
                      outputs);
  }
  if (extension == ".xlsx") {
    ASSIGN_OR_RETURN(
        const std::string book,
        spreadsheet::FormatWorkbook(tables::ToSheets(catalog), out));
    return ExportFile(book, ExportFormat::kWorkbook, out, outputs);
  }
  // A user who gives "-" or a name such as "units.csv" does not want a folder
  // of that name.
  std::error_code ignored;
  if (out.empty() || out == "-" ||
      (spreadsheet::IsSpreadsheetPath(out) &&
       !std::filesystem::is_directory(out, ignored))) {
    return absl::InvalidArgumentError(
        "--out: give a folder for CSV tables, or a file that ends in .xlsx, "
        ".txtpb or .json, not " +
        text::Quote(out));
  }
  return ExportFolder(catalog, out, outputs);
}

absl::Status RunCatalogExport(const ExportOptions& options) {
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  RETURN_IF_ERROR(WriteCatalog(catalog->proto(), options.out, outputs));
  return Print(absl::StrCat("Wrote catalog ", catalog->version(), " to ",
                            text::Escape(options.out), "\n"));
}

}  // namespace

Command CatalogExportCommand() {
  const auto options = std::make_shared<ExportOptions>();
  return {
      .name = "export",
      .summary = "Write the catalog as tables for a spreadsheet",
      .details =
          "--catalog reads the result back. It is a whole catalog, with any "
          "overlay and --set applied. Nothing is written if the catalog has a "
          "fault, or if a file that was edited is in the way.",
      .examples = {"lanesim catalog export --out tables",
                   "lanesim catalog export --out catalog.xlsx",
                   "lanesim catalog export --catalog tables --out live.txtpb"},
      .flags = {Required(TextFlag("--out", "PATH",
                                  "A folder for CSV tables, or a file that "
                                  "ends in .xlsx, .txtpb or .json",
                                  options->out)),
                ForceFlag(options->force), CatalogFlags(options->catalog)},
      .run = [options] { return RunCatalogExport(*options); },
  };
}

}  // namespace lanesim::cli
