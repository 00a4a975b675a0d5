/* The story laid out as one paragraph for each step. Only paragraphs near the screen are measured,
 * so a place on the sheet is a step and a share of its height, and never a count of pixels. */
#pragma once

#include <gtk/gtk.h>

#include "app/story/narration.h"

#define NORN_SHEET_PADDING 2

typedef struct
{
  GtkWidget *widget;
  NornNarration *narration;
  guint32 first, steps; /* the first and the last that it has */
  int width;            /* of the text */
  GHashTable *layouts;  /* by step */
} NornSheet;

/* Step 0 is told only if an `auto` event occurs in it. */
guint32 norn_sheet_find_first (const NornWorld *world);
/* Call it when the width, the font or the tellings have changed. */
void norn_sheet_forget (NornSheet *sheet);
/* Empty for a step that has yet to be told. */
PangoLayout *norn_sheet_layout (NornSheet *sheet, guint32 step);
int norn_sheet_height (NornSheet *sheet, guint32 step);
/* The place so many pixels below another, or above it. It is from the first step to one past the
 * last. */
double norn_sheet_travel (NornSheet *sheet, double place, double pixels);

/* A step's sentences, as a new array of NornRange of bytes, without the spaces around them. */
GArray *norn_sheet_list_sentences (NornSheet *sheet, guint32 step);
