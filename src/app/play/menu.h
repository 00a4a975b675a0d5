/* Lays a scene's choices out as a list of bounded length: headings, the first few choices of each
 * group, a way to more, and last those that are unavailable.
 *
 * A move changes which others are legal, and the pointer is still on it. So an item can be *held*:
 * it and all before it keep their places, one that is no longer offered stays as gone, and a
 * newcomer that would come before it goes into such a gap or further down. */
#pragma once

#include "app/play/choices.h"

typedef enum
{
  NORN_ITEM_HEADING, /* each group has one, but only that of a long group shows */
  NORN_ITEM_CHOICE,
  NORN_ITEM_BLANKS, /* a choice with something to type */
  NORN_ITEM_UNAVAILABLE,
  NORN_ITEM_MORE,
} NornItemKind;

typedef struct
{
  NornItemKind kind;
  char *key;              /* unlike any other's */
  NornChoiceGroup *group; /* NULL for the item that leads to more groups */
  NornChoice *choice;     /* or NULL */
  guint hidden;           /* how many more there are */
  gboolean is_folded;     /* a heading's choices are hidden, or no more will be shown */
  gboolean is_gone;
  gboolean is_bare; /* a heading is only a gap */
} NornItem;

typedef struct NornMenu NornMenu;

NornMenu *norn_menu_new (void);
void norn_menu_free (NornMenu *self);
/* `held` is the key of one of the present items, or NULL. The result, of NornItem, lasts until the
 * next. */
const GArray *norn_menu_lay_out (NornMenu *self, const GPtrArray *groups, const char *held);
/* Folds or unfolds a heading's group, or shows more, from the next layout on. */
void norn_menu_toggle (NornMenu *self, const NornItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornMenu, norn_menu_free)
