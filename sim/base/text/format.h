// Formats numbers and durations for people to read. All functions are
// thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_FORMAT_H_
#define LANESIM_SIM_BASE_TEXT_FORMAT_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace lanesim::text {

// Formats 1234567 as "1,234,567".
std::string FormatInteger(int64_t number);

// Formats a number with its noun, as in "1 deck" and "2,000 decks".
std::string FormatCount(int64_t number, std::string_view noun);

// Formats a duration for a sentence: in seconds, exactly, and without trailing
// zeros. 1500 gives "1.5 s", and 2000000 gives "2,000 s".
std::string FormatDuration(int64_t milliseconds);
// Does the same in Korean, where 1500 gives "1.5초".
std::string FormatKoreanDuration(int64_t milliseconds);

// Formats a duration for a column: in seconds, rounded to `decimals` places,
// and without commas. With three places, 1500 gives "1.500 s".
std::string FormatDuration(double milliseconds, int decimals);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_FORMAT_H_
