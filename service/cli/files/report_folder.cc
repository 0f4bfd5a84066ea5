#include "service/cli/files/report_folder.h"

#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "service/cli/files/exploit_files.h"
#include "service/cli/files/meta_files.h"
#include "service/cli/files/table_files.h"
#include "service/cli/io/file_system.h"
#include "service/cli/print/meta_sheets.h"
#include "service/pages/page.h"
#include "sim/base/json/json_reader.h"

namespace lanesim::cli {

namespace fs = std::filesystem;

namespace {

// Releases differ in which characters they escape in Markdown, so summaries are
// compared without backslashes.
std::string WithoutBackslashes(std::string text) {
  std::erase(text, '\\');
  return text;
}

// Recognizes the unedited files of an earlier report. They can all be derived
// from the report's JSON, so each is compared with what that gives.
class ExistingReport {
 public:
  ExistingReport(const fs::path& folder, const std::string& json_name)
      : folder_(folder),
        json_name_(json_name),
        json_(OldOutputBytes(folder / json_name)),
        json_is_in_page_(JsonIsInPage()) {
    v1::MetaReport report;
    if (json_name != kMetaJsonName ||
        !json::ReadJson(json_, json_name, report).ok()) {
      return;
    }
    tables_ = FormatTables(MetaSheets(report));
    for (const bool korean : {false, true})
      summaries_.insert(WithoutBackslashes(MetaSummary(report, korean)));
  }

  bool IsUntouched(const std::string& name) const {
    const std::string bytes = OldOutputBytes(folder_ / name);
    if (name == json_name_ || name == kIndexName) return json_is_in_page_;
    if (name == kSummaryName)
      return summaries_.contains(WithoutBackslashes(bytes));
    if (const auto table = tables_.find(name); table != tables_.end())
      return bytes == table->second;
    // Any replay page counts, since lanesim 0.1 leaves stale ones in the
    // folder.
    return json_is_in_page_ &&
           (bytes == kUnrecordedPage || bytes == kKoreanUnrecordedPage ||
            pages::ExtractPageData(bytes).value_or("").starts_with(
                R"({"format_version":)"));
  }

 private:
  bool JsonIsInPage() const {
    const std::string page = OldOutputBytes(folder_ / kIndexName);
    const std::optional<std::string_view> data = pages::ExtractPageData(page);
    return data && json_ == std::string(*data) + "\n";
  }

  const fs::path folder_;
  const std::string json_name_;
  const std::string json_;
  const bool json_is_in_page_;
  // The tables and the summaries are empty unless this is a meta report.
  TableFiles tables_;
  std::set<std::string> summaries_;
};

// Returns whether `name` is that of a finding's replay, such as
// "replay-2-1.html".
bool IsEvidenceName(const std::string& name) {
  const std::vector<std::string> words =
      absl::StrSplit(name, absl::ByAnyChar("-."));
  int finding = 0;
  int battle = 0;
  return words.size() == 4 && absl::SimpleAtoi(words[1], &finding) &&
         absl::SimpleAtoi(words[2], &battle) &&
         name == absl::StrCat("replay-", finding, "-", battle, ".html");
}

// Returns whether `name` is that of an exploit's replay, such as
// "exploit-2.html".
bool IsExploitName(const std::string& name) {
  const std::vector<std::string> words =
      absl::StrSplit(name, absl::ByAnyChar("-."));
  int number = 0;
  return words.size() == 3 && absl::SimpleAtoi(words[1], &number) &&
         name == absl::StrCat("exploit-", number, ".html");
}

}  // namespace

FolderSpec ReportFolderSpec(const std::string& json_name) {
  return {.kind = fs::path(json_name).stem().string() + "-report",
          .has_name =
              [json_name](const std::string& name) {
                return name == kIndexName || name == json_name;
              },
          .recognize =
              [json_name](const fs::path& folder,
                          const std::vector<std::string>& names) {
                const ExistingReport report(folder, json_name);
                std::set<std::string> untouched;
                for (const std::string& name : names) {
                  if (report.IsUntouched(name)) untouched.insert(name);
                }
                return untouched;
              }};
}

FolderSpec ExploitsFolderSpec() {
  FolderSpec spec = ReportFolderSpec(kExploitsJsonName);
  spec.has_name = [of_any_report = spec.has_name](const std::string& name) {
    return of_any_report(name) || IsExploitName(name);
  };
  return spec;
}

FolderSpec MetaFolderSpec() {
  FolderSpec spec = ReportFolderSpec(kMetaJsonName);
  spec.has_name = [of_any_report = spec.has_name,
                   tables =
                       FormatTables(MetaSheets({}))](const std::string& name) {
    return of_any_report(name) || name == kSummaryName ||
           tables.contains(name) || IsEvidenceName(name) || IsExploitName(name);
  };
  spec.kind = "meta-report";
  spec.has_tables = true;
  return spec;
}

}  // namespace lanesim::cli
