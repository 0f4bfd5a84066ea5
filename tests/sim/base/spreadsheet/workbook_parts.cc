#include "tests/sim/base/spreadsheet/workbook_parts.h"

#include <zip.h>

#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

Parts WorkbookParts(std::string_view rows, std::string_view strings,
                    std::string_view styles) {
  return {
      {"_rels/.rels", R"(<Relationships>
         <Relationship Id="a" Type="r/officeDocument" Target="xl/book.xml"/>
       </Relationships>)"},
      {"xl/_rels/book.xml.rels", R"(<Relationships>
         <Relationship Id="a" Type="r/worksheet" Target="sheet.xml"/>
         <Relationship Id="b" Type="r/sharedStrings" Target="strings.xml"/>
         <Relationship Id="c" Type="r/styles" Target="styles.xml"/>
       </Relationships>)"},
      {"xl/book.xml",
       R"(<workbook><sheets><sheet name="units" r:id="a"/></sheets></workbook>)"},
      {"xl/sheet.xml", "<worksheet><sheetData>" + std::string(rows) +
                           "</sheetData></worksheet>"},
      {"xl/strings.xml", "<sst>" + std::string(strings) + "</sst>"},
      {"xl/styles.xml", "<styleSheet>" + std::string(styles) + "</styleSheet>"},
  };
}

std::string Zip(const Parts& parts) {
  zip_source_t* const buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* const archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, contents] : parts) {
    zip_source_t* const source =
        zip_source_buffer(archive, contents.data(), contents.size(), 0);
    const zip_int64_t index = zip_file_add(archive, name.c_str(), source, 0);
    if (index < 0) {
      zip_source_free(source);
      continue;
    }
    constexpr int kFastest = 1;
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, kFastest);
  }
  zip_close(archive);

  zip_stat_t stat;
  zip_source_stat(buffer, &stat);
  std::string bytes(stat.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

}  // namespace lanesim::spreadsheet
