// A report as one self-contained page. Thread-safe.

#ifndef LANESIM_SERVICE_PAGES_REPORT_PAGE_H_
#define LANESIM_SERVICE_PAGES_REPORT_PAGE_H_

#include <string>

#include "google/protobuf/message.h"

namespace lanesim::pages {

// `report` is of a type that report/main.js knows.
std::string ReportPage(const google::protobuf::Message& report, bool korean);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_REPORT_PAGE_H_
