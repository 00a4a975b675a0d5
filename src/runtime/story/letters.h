/* Capitals and word breaks in any script. The table is the runtime's own, so that a story reads the
 * same on every platform and in every locale. Each text ends in a NUL. */
#pragma once

#include "runtime/rules/print.h"

/* Reads one character and moves past it. A stray byte counts as U+FFFD. */
uint32_t norn_read_character (const char **text);
/* The form that begins a word, or the character itself. */
uint32_t norn_character_capital (uint32_t character);
/* Where the first word begins, after any spaces and punctuation. */
const char *norn_skip_punctuation (const char *text);
/* Where the next space or punctuation is, or the end. */
const char *norn_skip_letters (const char *text);

void norn_print_capitalized (NornPrinter *printer, const char *text, bool every_word);
/* NewKyiv and New_Kyiv as "New Kyiv". What Entish could not write as a constant stays as it is. */
void norn_print_as_words (NornPrinter *printer, const char *name);
