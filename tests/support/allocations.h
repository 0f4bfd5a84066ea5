// Counts heap allocations. Linking this in hooks the whole program's allocator.

#ifndef LANESIM_TESTS_SUPPORT_ALLOCATIONS_H_
#define LANESIM_TESTS_SUPPORT_ALLOCATIONS_H_

#include <cstdint>

namespace lanesim::support {

// Returns a count that goes up by one for each block that the calling thread
// takes, through `new` or through malloc, calloc, realloc or aligned_alloc.
// Only differences mean anything.
int64_t AllocationCount();

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_ALLOCATIONS_H_
