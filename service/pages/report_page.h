// A report as one self-contained page. Thread-safe.

#ifndef LANESIM_SERVICE_PAGES_REPORT_PAGE_H_
#define LANESIM_SERVICE_PAGES_REPORT_PAGE_H_

#include "google/protobuf/message.h"
#include "service/pages/page.h"

namespace lanesim::pages {

// `report` is of a type that report/main.js knows. It must outlive the page.
PageWriter ReportPage(const google::protobuf::Message& report, bool korean);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_REPORT_PAGE_H_
