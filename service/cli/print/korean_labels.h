// Names a catalog's numbers in Korean, for patch notes. All functions are
// thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_KOREAN_LABELS_H_
#define LANESIM_SERVICE_CLI_PRINT_KOREAN_LABELS_H_

#include <string>
#include <string_view>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/path.h"

namespace lanesim::cli {

// Returns the word for a field or a list, such as "공격력" for `attack`. A
// field that has none, as most of the economy's do, keeps its name.
std::string KoreanField(std::string_view name);

// Names the number at `path` within its entry, as in "능력(8초마다) 피해량".
std::string KoreanLabel(const v1::Catalog& catalog, const catalog::Path& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_KOREAN_LABELS_H_
