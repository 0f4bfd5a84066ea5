#include "service/cli/catalog_export_command.h"

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/output.h"
#include "service/cli/io/write_file.h"
#include "service/cli/print/message_json.h"
#include "sim/catalog/text_export.h"
#include "sim/sheets/read.h"
#include "sim/sheets/write.h"
#include "sim/tables/to_sheets.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

struct ExportOptions {
  std::string out;
  CatalogChoice catalog;
};

absl::Status WriteCatalog(const v1::Catalog& catalog, const std::string& out) {
  const std::string extension =
      absl::AsciiStrToLower(std::filesystem::path(out).extension().string());
  if (extension == ".txtpb")
    return WriteFile(out, catalog::ExportText(catalog));
  if (extension == ".json") return WriteFile(out, MessageJson(catalog) + "\n");
  if (extension == ".xlsx") {
    return sheets::WriteWorkbook(tables::ToSheets(catalog), out);
  }
  // Nobody who writes one of these wants a folder of that name.
  std::error_code then_no_folder;
  if (out.empty() || out == "-" ||
      (sheets::HoldsSheets(out) &&
       !std::filesystem::is_directory(out, then_no_folder))) {
    return absl::InvalidArgumentError(
        "--out: give a folder for CSV tables, or a file that ends in .xlsx, "
        ".txtpb or .json, not " +
        text::Quote(out));
  }
  return sheets::WriteCsvFolder(tables::ToCsvSheets(catalog), out);
}

absl::Status RunCatalogExport(const ExportOptions& options) {
  const auto catalog = options.catalog.Load();
  if (!catalog.ok()) return catalog.status();
  absl::Status written = WriteCatalog((*catalog)->proto(), options.out);
  if (!written.ok()) return written;
  return Print(absl::StrCat("Wrote catalog ", (*catalog)->version(), " to ",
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
          "fault.",
      .examples = {"lanesim catalog export --out tables",
                   "lanesim catalog export --out catalog.xlsx",
                   "lanesim catalog export --catalog tables --out live.txtpb"},
      .flags = {Required(TextFlag("--out", "PATH",
                                  "A folder for CSV tables, or a file that "
                                  "ends in .xlsx, .txtpb or .json",
                                  options->out)),
                CatalogFlag(options->catalog), SetFlag(options->catalog)},
      .run = [options] { return RunCatalogExport(*options); },
  };
}

}  // namespace lanesim::cli
