/* What each file should hold, in its tab and on disk. A tab's text may change only for a reason:
 * a patch, whose result is worked out here; an undo or redo, to a text that the file once had; a
 * reload; or input to the editor. Unsaved text may go only by Discard. Anything else fails the
 * test.
 */
#pragma once

#include "app/editor/document.h"

void test_ledger_start (void);
/* As another program would. Whether the file has a BOM is settled by its first text. */
void test_ledger_write (const char *path, const char *text, gboolean has_bom);
/* NULL for a file that is unknown, or has gone. */
const char *test_ledger_text (const char *path);

/* Until the next check, the editor that has the focus may change its text. */
void test_ledger_allow_input (void);
/* These must have come true by the next check. */
void test_ledger_expect_text (const char *path, const char *text);
void test_ledger_expect_nothing (const char *path);
void test_ledger_expect_saved (NornDocument *document);

/* Waits for loads, patches and saves, and fails unless every tab and file is then as it should be.
 */
void test_ledger_check (void);
/* Waits until the document's unsaved text would outlive a crash. */
void test_ledger_check_draft (NornDocument *document);
/* How many changes of each kind were checked. */
char *test_ledger_summarize (void);
