// Writes a report as one self-contained HTML page, with the scripts in report/.

#ifndef LANESIM_SERVICE_PAGES_REPORT_PAGE_H_
#define LANESIM_SERVICE_PAGES_REPORT_PAGE_H_

#include "google/protobuf/message.h"
#include "service/pages/page.h"

namespace lanesim::pages {

// Returns a writer for the page that shows `report`, which must be a
// MetaReport, an ExperimentReport or a RunsReport, and must outlive the writer.
// The function is thread-safe.
PageWriter ReportPage(const google::protobuf::Message& report, bool korean);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_REPORT_PAGE_H_
