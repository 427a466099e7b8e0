#ifndef LIBST_BASE_DIVISOR_H
#define LIBST_BASE_DIVISOR_H

#include "base/scalar.h"

/* The greatest, of two numbers that are not negative. With zero it is the other. */
static inline wide_int common_divisor(wide_int a, wide_int b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

#endif
