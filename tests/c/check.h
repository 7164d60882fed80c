/* Checks that end the program at the first failure. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "lifelet.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK_EQUAL(found, wanted) check_equal(found, wanted, #found, __LINE__)
#define CHECK(condition) CHECK_EQUAL(!!(condition), 1)
#define OK(call) CHECK_EQUAL(call, LIFELET_STATUS_OK)

static inline void check_equal(long found, long wanted, const char *code, int line) {
  if (found != wanted) {
    fprintf(stderr, "line %d: %s is %ld, and not %ld\n", line, code, found, wanted);
    exit(EXIT_FAILURE);
  }
}

#endif
