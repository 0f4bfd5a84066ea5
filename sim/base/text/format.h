// Numbers as people read them. Thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_FORMAT_H_
#define LANESIM_SIM_BASE_TEXT_FORMAT_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace lanesim::text {

// 1234567 as "1,234,567".
std::string FormatInteger(int64_t number);

// 1 as "1 deck", and 2000 as "2,000 decks".
std::string FormatCount(int64_t number, std::string_view noun);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_FORMAT_H_
