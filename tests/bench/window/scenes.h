/* Each scene uses a window that has come to rest, and prints its figures. */
#pragma once

#include "app/window/window-private.h"
#include "meter.h"
#include "support/driver.h"

/* On a busy machine a scene takes longer than a test may. */
#undef TEST_PATIENCE
#define TEST_PATIENCE (10 * G_TIME_SPAN_MINUTE)

/* edits.c */
void scene_edits (NornWindow *window);
/* facts.c: for a project whose first rule file states `sale` */
void scene_facts (NornWindow *window);
void scene_table (NornWindow *window);
/* graph.c */
void scene_graph (NornWindow *window);
/* history.c */
void scene_typing (NornWindow *window);
void scene_history (NornWindow *window);
void scene_statements (NornWindow *window);
void scene_forecast (NornWindow *window);
/* views.c */
void scene_views (NornWindow *window);
