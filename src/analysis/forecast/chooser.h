/* Steers a world through each way that one step can go, as an odometer does: the last choice moves
 * on first, and those after it are found anew. */
#pragma once

#include <glib.h>

#include "runtime/world.h"

typedef struct
{
  NornWorld *world;
  GArray *choices;
  guint reached;      /* by the step in hand */
  GHashTable *dice;   /* their outcomes, by value */
  gboolean is_beaten; /* some dice have too many outcomes, or a fault among them */
} NornChooser;

/* It steers the world until it is cleared, and must not move meanwhile. */
void norn_chooser_init (NornChooser *self, NornWorld *world);
void norn_chooser_clear (NornChooser *self);

/* The next step goes as some answers say, and takes the first way at any further choice. */
void norn_chooser_follow (NornChooser *self, const guint32 *answers, guint count);
/* After a step: its probability; its answers, which are added to an array; and the next way that
 * it could have gone, if there is one. */
double norn_chooser_probability (const NornChooser *self);
void norn_chooser_list_answers (const NornChooser *self, GArray *answers);
gboolean norn_chooser_advance (NornChooser *self);
