/* What the lanes and the bands are both drawn with, for the length of one snapshot. */
#pragma once

#include "app/timeline/lanes-view.h"
#include "app/widgets/drawing.h"

#define NORN_PEN_ICON_SIZE 12.0F
#define NORN_PEN_ICON_ROOM (NORN_PEN_ICON_SIZE + 4)

typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  const NornLanesView *view;
  float width, height;
  guint32 first_step, last_step; /* on screen */
  PangoLayout *layout;
  GdkRGBA text, accent, accent_fill, on_accent, success, warning, error;
} NornPen;

NornPen norn_pen_make (GtkWidget *widget, GtkSnapshot *snapshot, const NornLanesView *view);
/* For a branch with other columns. It shares the layout, so the copy is not to be cleared. */
NornPen norn_pen_with_view (NornPen self, const NornLanesView *view);
void norn_pen_clear (NornPen *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornPen, norn_pen_clear)

/* In the widget, and never far outside it. */
float norn_pen_cell_start (const NornPen *self, guint32 step);
float norn_pen_cell_end (const NornPen *self, double step);
float norn_pen_column_start (const NornPen *self, guint column);
float norn_pen_column_end (const NornPen *self, guint column);
/* How many cells or columns lie between the ruler's numbers. */
guint32 norn_pen_ruler_interval (const NornPen *self);
/* Of a cell before the playhead, or after it. */
GdkRGBA norn_pen_shade (const NornPen *self, gboolean is_lived);

/* To what lies right of and below a point, until gtk_snapshot_pop(). */
void norn_pen_clip (const NornPen *self, float left, float top);
void norn_pen_fill (const NornPen *self, GdkRGBA colour, float x, float y, float width,
                    float height);
/* `outline` may be NULL. */
void norn_pen_box (const NornPen *self, graphene_rect_t box, GdkRGBA colour,
                   const GdkRGBA *outline);
float norn_pen_measure (const NornPen *self, const char *text);
/* As many lines as fit, centred down the box. */
void norn_pen_write (const NornPen *self, const char *text, GdkRGBA colour, graphene_rect_t box,
                     PangoAlignment alignment);
/* These two draw at the start of `box`, and take their room out of that. */
void norn_pen_write_line (const NornPen *self, const char *text, GdkRGBA colour,
                          graphene_rect_t *box);
void norn_pen_icon (const NornPen *self, const char *name, GdkRGBA colour, graphene_rect_t *box);
