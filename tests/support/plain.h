/* Random rulesets, and the plainest possible reading of them: lists that are searched, and every
 * event tested afresh. It shares nothing with the compiler or the runtime. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

#define PLAIN_MAX_PARTS 3

/* Tags are t0, t1 and so on; labels are a, b and so on; events are e0, e1 and so on. */
typedef struct
{
  char sign; /* in a test, one of " !*0"; in an effect, one of " +-0". 0 names no label */
  char label;
} PlainPart;

typedef struct
{
  guint tag, count;
  PlainPart parts[PLAIN_MAX_PARTS];
  double weight; /* of an influence */
} PlainPhrase;

typedef struct
{
  GArray *preconditions, *effects, *influences; /* of PlainPhrase */
  double weight;
  int unique; /* -1 if not given */
  gboolean ends;
} PlainEvent;

typedef struct
{
  guint tags, labels, count;
  PlainEvent *events;
  double stability;
  gboolean repeating;
  char **start; /* by tag, its labels */
} PlainRuleset;

typedef struct
{
  const PlainRuleset *ruleset;
  GString **lists; /* by tag, its labels */
  GArray **steps;  /* by tag, the step that set each */
  gboolean *occurred;
  gboolean ended, no_repeat;
  guint step;
} PlainWorld;

PlainRuleset *plain_ruleset_new (GRand *rand, guint events, guint tags, double weight_scale);
void plain_ruleset_free (PlainRuleset *ruleset);
char *plain_ruleset_to_json (const PlainRuleset *ruleset);

PlainWorld *plain_world_new (const PlainRuleset *ruleset, gboolean no_repeat);
PlainWorld *plain_world_copy (const PlainWorld *world);
void plain_world_free (PlainWorld *world);
gboolean plain_is_eligible (const PlainWorld *world, guint index);
/* By event. */
double *plain_probabilities (const PlainWorld *world);
void plain_occur (PlainWorld *world, guint index);
void plain_edit (PlainWorld *world, guint tag, PlainPart effect);
/* As test_state() gives it. */
char *plain_state (const PlainWorld *world, gboolean steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlainRuleset, plain_ruleset_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlainWorld, plain_world_free)
