/* The explanation of whatever is selected, asked again whenever it may have changed. The last one
 * stays until the next is ready, so that views do not flicker.
 *
 * Signals:
 *   "answered" (gboolean has_new_subject)  the last answer has been replaced, perhaps by none
 *   "delayed"                              the next one is slow to come
 */
#pragma once

#include <gtk/gtk.h>

#include "app/model/question.h"
#include "app/model/subject.h"

#define NORN_TYPE_INQUIRY (norn_inquiry_get_type ())
G_DECLARE_FINAL_TYPE (NornInquiry, norn_inquiry, NORN, INQUIRY, GObject)

/* It asks only while `view` is on screen. Dispose of it with the view. */
NornInquiry *norn_inquiry_new (NornPlayback *playback, GtkWidget *view);

/* From now on it is about this quest, whatever is selected. */
void norn_inquiry_pin (NornInquiry *self, const NornSubject *subject);

/* Until the selection changes, it is about the selected event in the storyline that a call such as
 * `Famine (Vega)` names, which need not have begun. NULL ends that. */
void norn_inquiry_ask_of_call (NornInquiry *self, const char *call);
/* That call, or NULL. */
const char *norn_inquiry_get_call (NornInquiry *self);

/* What the answer is about. */
const NornSubject *norn_inquiry_get_subject (NornInquiry *self);
/* NULL without an answer. It lasts until "answered" has next been emitted. */
NornReason *norn_inquiry_get_reason (NornInquiry *self);
NornCompilation *norn_inquiry_get_compilation (NornInquiry *self);
/* The world in which the reason can be opened, or NULL if that has moved on. */
NornWorld *norn_inquiry_get_world (NornInquiry *self);
/* Why the answer is missing or out of date, or NULL. */
const char *norn_inquiry_get_excuse (NornInquiry *self);
/* For a claim or query, a sentence on where in the text it is explained; else NULL. */
const char *norn_inquiry_get_caption (NornInquiry *self);
