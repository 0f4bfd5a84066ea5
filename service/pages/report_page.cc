#include "service/pages/report_page.h"

#include <string>

#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.h"
#include "service/pages/page.h"
#include "service/pages/report_markup.h"
#include "service/pages/report_script.h"
#include "service/pages/report_style.h"

namespace lanesim::pages {

PageWriter ReportPage(const google::protobuf::Message& report, bool korean) {
  const std::string markup =
      absl::StrReplaceAll(std::string(ReportMarkup()),
                          {{"{{lang}}", korean ? "ko" : "en"},
                           {"{{type}}", report.GetDescriptor()->name()}});
  return AssemblePage({markup, ReportStyle(), ReportScript()}, report);
}

}  // namespace lanesim::pages
