/* English articles, plurals and past tenses. Each text ends in a NUL; one without a word is printed
 * as it is. */
#pragma once

#include "runtime/rules/print.h"

/* "an hour", "a unicorn", "an 8". */
void norn_print_with_article (NornPrinter *printer, const char *text);
/* Of the last word, or of the first: "grey wolves", "cups of tea". */
void norn_print_plural (NornPrinter *printer, const char *text, bool of_first);
/* Of the first word that is no adverb: "quietly took over". */
void norn_print_past (NornPrinter *printer, const char *text);
