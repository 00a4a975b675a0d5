/* Writes values, facts and clauses in Entish. A value reads back as itself. */
#pragma once

#include "runtime/rules/syntax.h"

typedef struct
{
  const NornValues *values;
  NornChars text; /* not ended by a NUL */
  bool failed;    /* for lack of memory */
} NornPrinter;

void norn_print (NornPrinter *printer, const char *text);
void norn_print_span (NornPrinter *printer, const char *text, size_t length);
void norn_print_quoted (NornPrinter *printer, const char *text);
void norn_print_value (NornPrinter *printer, NornValue value);
/* Up to the first absent field. An unbound one is `?`. */
void norn_print_fact (NornPrinter *printer, NornValue relation, const NornValue *fields,
                      uint32_t count);
void norn_print_past_fact (NornPrinter *printer, NornValue time, NornValue relation,
                           const NornValue *fields, uint32_t count);
/* Variables that have a value in `slots`, which may be NULL, are filled in. */
void norn_print_node (NornPrinter *printer, const NornSyntax *syntax, const NornValue *slots,
                      uint32_t node);
/* The same for one part of a conjunction, with its `~` and any brackets. */
void norn_print_part (NornPrinter *printer, const NornSyntax *syntax, const NornValue *slots,
                      const NornPart *part);
/* The text so far, which the next print replaces. NULL means no memory. */
const char *norn_printer_take (NornPrinter *printer);
void norn_printer_free (NornPrinter *printer);

/* How Entish writes an operator or a function. */
const char *norn_op_text (NornOp op);
