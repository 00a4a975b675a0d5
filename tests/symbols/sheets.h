/* A whole project in one text. A line "== name" begins each file, ' stands for ", and ‸ marks the
 * cursor. */
#pragma once

#include "compiler/symbols/index.h"

typedef struct
{
  GPtrArray *sources;
  guint file, byte; /* of the cursor */
} TestSheet;

TestSheet test_sheet_read (const char *text);
void test_sheet_clear (TestSheet *sheet);
/* As such a text. */
char *test_sheet_write (const GPtrArray *sources);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TestSheet, test_sheet_clear)
