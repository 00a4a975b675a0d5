/* Tells the most pressing thing about a document's file or draft, and offers the ways forward. */
#pragma once

#include <adwaita.h>

#include "app/editor/document.h"

#define NORN_TYPE_EDITOR_NOTICE_BAR (norn_editor_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (NornEditorNoticeBar, norn_editor_notice_bar, NORN, EDITOR_NOTICE_BAR, AdwBin)

/* Call once. */
void norn_editor_notice_bar_set_document (NornEditorNoticeBar *self, NornDocument *document);
