/* Reads the rows of sections. */
#pragma once

#include "runtime/bundle/layout.h"

typedef struct
{
  NornDecoder decoder;
  NornProgram *program;
  uint32_t counts[NORN_N_COUNTS];
  NornIndices pooled; /* the values, in the order of the file */
  bool lacks_memory;  /* that fails the decoder too */
} NornLoader;

/* Fills all of `count` rows, which are of no use if the decoder fails. */
void norn_load_rows (NornLoader *loader, NornBundleSection section, void *rows, uint32_t count);
/* The value that a number of the file stands for. */
NornValue norn_load_value (NornLoader *loader, uint64_t stored);
