// Holds what the summary and the notes of a BalanceReport share. The names hold
// users' text, so the caller must escape them. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_BALANCE_WORDS_H_
#define LANESIM_SERVICE_CLI_PRINT_BALANCE_WORDS_H_

#include <string>

#include "lanesim/v1/balance.pb.h"
#include "lanesim/v1/estimate.pb.h"

namespace lanesim::cli {

// Returns whether the edit is a factor on a pattern or a group.
bool IsScaling(const v1::BalanceEdit& edit);

// Returns the name of an entry, an archetype or a tier of monsters.
std::string SubjectWords(const v1::EntryName& name, bool korean);

// Returns a phrase such as "the median battle time on days 16-20".
std::string FigureWords(const v1::FigureName& figure, bool korean);

// Formats a value of the metric, as in "9.5 s", "61.0%" or "+2.1 points".
std::string FigureValue(const std::string& metric, double value, bool korean);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BALANCE_WORDS_H_
