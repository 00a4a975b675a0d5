/* Rows as spreadsheets copy them: cells between tabs, in quotes where they need them. */
#pragma once

#include <glib.h>

/* Of GStrv. The last line end makes no row. */
GPtrArray *norn_tsv_read (const char *text);
void norn_tsv_add_cell (GString *text, const char *cell);
