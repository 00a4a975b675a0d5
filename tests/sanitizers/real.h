#pragma once

#include <dlfcn.h>

/* The library's own function, for one that has taken its place. */
#define REAL(name)                                                                                 \
  ({                                                                                               \
    static __typeof__ (name) *real;                                                                \
    real != NULL ? real : (real = dlsym (RTLD_NEXT, #name));                                       \
  })
