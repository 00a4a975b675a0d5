/* Adds up the comings and goings of facts. */
#pragma once

#include "runtime/game/parcel.h"

typedef struct
{
  NornParcel *parcel; /* which hears of any lack of memory */
  NornPool facts;     /* a relation's name and then fields; the note is the sum */
  NornIndices entries;
} NornLedger;

typedef struct
{
  NornValue name;
  const NornValue *fields;
  uint32_t count;
  int32_t sum;
} NornLedgerLine;

/* Absent fields at the end do not count. */
void norn_ledger_add (NornLedger *self, NornValue name, const NornValue *fields, uint32_t count,
                      int32_t copies);
/* Leaves in `entries` those whose sum is not 0, in the order of their names and fields. */
void norn_ledger_close (NornLedger *self);
NornLedgerLine norn_ledger_line (const NornLedger *self, uint32_t index);
void norn_ledger_free (NornLedger *self);
