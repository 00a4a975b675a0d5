/* A designer's text as parts of a C or C++ source. Text must be UTF-8. */
#pragma once

#include <glib.h>

/* A string literal, in ASCII, whose bytes are the text's whatever the compiler's character sets. */
void norn_c_append_string (GString *code, const char *text);
/* The same for use within a comment, where letters of any script stay readable. */
void norn_c_append_quotation (GString *code, const char *text);

/* A name's words in capitals, joined by underscores, to follow a prefix in an identifier. Latin
 * letters lose their accents, and those of other scripts are written as \u0416, which a compiler
 * takes for the letter itself. It may be empty. */
char *norn_c_spell (const char *name);
/* A project's name as the start of identifiers, in lower-case ASCII. */
char *norn_c_stem (const char *name);
