// The checks of the tests in C. They report each case as GoogleTest does, so
// that tools/test counts it.

#ifndef LANESIM_TESTS_SERVICE_BINDINGS_C_CHECK_H_
#define LANESIM_TESTS_SERVICE_BINDINGS_C_CHECK_H_

// NOLINTBEGIN(modernize-*): this is C.

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                            \
  do {                                                              \
    if (condition) break;                                           \
    printf("%s:%d: %s is false\n", __FILE__, __LINE__, #condition); \
    exit(1);                                                        \
  } while (0)

#define RUN(test)                       \
  do {                                  \
    printf("[ RUN      ] %s\n", #test); \
    fflush(stdout);                     \
    test();                             \
    printf("[       OK ] %s\n", #test); \
  } while (0)

// NOLINTEND(modernize-*)

#endif  // LANESIM_TESTS_SERVICE_BINDINGS_C_CHECK_H_
