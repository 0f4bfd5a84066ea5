#include "tests/support/allocations.h"

#include <cerrno>
#include <cstddef>
#include <cstdint>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LANESIM_SANITIZER_OWNS_HEAP
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LANESIM_SANITIZER_OWNS_HEAP
#endif
#endif

namespace lanesim::support {
namespace {

thread_local int64_t allocation_count = 0;

}  // namespace

int64_t AllocationCount() { return allocation_count; }

// The names below are fixed by the libraries that call or define them.
// NOLINTBEGIN
extern "C" {

#ifdef LANESIM_SANITIZER_OWNS_HEAP

// The sanitizer calls this after each allocation.
void __sanitizer_malloc_hook(const volatile void*, size_t) {
  ++allocation_count;
}

#else

// glibc lets a program replace these, and `new` goes through them.
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

void* malloc(size_t size) noexcept {
  ++allocation_count;
  return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) noexcept {
  ++allocation_count;
  return __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) noexcept {
  ++allocation_count;
  return __libc_realloc(block, size);
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  ++allocation_count;
  return __libc_memalign(alignment, size);
}

int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
  *block = aligned_alloc(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}

#endif

}  // extern "C"
// NOLINTEND

}  // namespace lanesim::support
