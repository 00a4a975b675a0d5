/* The widget for one row of a NornRowList:  arrow  icon  text/detail  note  aside  link  button */
#pragma once

#include <adwaita.h>

#include "app/widgets/cells.h"

/* Rows of a tree are indented no further than this. */
#define NORN_ROW_MAX_DEPTH 12
/* To find its least width, a wrapping label would lay out each letter on a line of its own. */
#define NORN_MIN_WRAPPED_CHARS 6

/* A row's part in a tree. */
typedef enum
{
  NORN_TWIG_NONE,
  NORN_TWIG_LEAF,
  NORN_TWIG_CLOSED,
  NORN_TWIG_OPEN,
} NornTwig;

/* All of it is plain text, and all of it may be NULL. The `char *` fields are owned. */
typedef struct
{
  char *text, *detail, *note, *tooltip;
  const char *icon, *icon_label;
  const char *style; /* one CSS class for the row; see style.css */
  guint depth;
  char *link; /* a small text button */
  const char *link_tooltip;
  const char *button_icon, *button_label;
  gboolean is_heading;   /* it cannot be activated */
  gboolean always_wraps; /* even in a long list */
  gboolean is_whole;     /* a long text is not cut short */
  NornTwig twig;
  guint mark_start, mark_end; /* bytes of `text` that stand out */
  GArray *cells; /* owned, from norn_row_cells_new(). They are shown in place of `text` */
  const char *aside_icon,
      *aside_label; /* a button that shows only under the pointer or the focus */
} NornRow;

void norn_row_clear (NornRow *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornRow, norn_row_clear)

/* Signals: "link-clicked", "button-clicked" and "aside-clicked". */
#define NORN_TYPE_ROW_VIEW (norn_row_view_get_type ())
G_DECLARE_FINAL_TYPE (NornRowView, norn_row_view, NORN, ROW_VIEW, GtkBox)

GtkWidget *norn_row_view_new (void);
/* A row that does not wrap is cut short, and has its whole text for a tooltip. */
void norn_row_view_show (NornRowView *self, const NornRow *row, gboolean wraps);

/* Whether a row's text answers a search. `folded` comes from norn_search_fold(). */
char *norn_search_fold (const char *text);
gboolean norn_search_matches (const char *folded, const char *text);
