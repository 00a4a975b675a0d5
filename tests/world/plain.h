/* Random projects in three languages, and the plain reading of their steps: a bag of stated facts,
 * from which a world of rules alone is built anew for every question.
 *
 * The constants are A, B and C. `t0` is a tag and a relation of quests, `t1` a tag that rules may
 * give or override, and `t2` a tag that nothing else reads. `s0` has two fields and is the quests'
 * too. Only rules give `d0`, which events test, and `d1`, which quests do.
 */
#pragma once

#include <glib.h>

#define PLAIN_EVENTS 7
#define PLAIN_ACTIONS 4
#define PLAIN_QUESTS 3

/* Conditions are Entish clauses. A change is a sign and a fact: + and - as in `do`; > adds a copy,
 * < removes one, = leaves only this one, and $ adds its expression to `gold`. */
typedef struct
{
  char *condition;
  GPtrArray *changes;
} PlainDeed;

typedef struct
{
  PlainDeed deed, outcomes[2];
  guint n_outcomes;
  char *modifier;
} PlainJoinedEvent;

typedef struct
{
  char *events_text, *rules_text, *quests_text;
  char *rules;                           /* without the stated facts */
  GPtrArray *start;                      /* changes */
  PlainJoinedEvent events[PLAIN_EVENTS]; /* named E0 and so on; outcomes O0 and O1 */
  PlainDeed actions[PLAIN_ACTIONS];      /* named M0 and so on, with the parameters x and y */
  char *goals[PLAIN_QUESTS];             /* of Q0 and so on */
} PlainProject;

PlainProject *plain_project_new (GRand *rand);
void plain_project_free (PlainProject *project);

/* A bag maps each stated fact to its copies. */
GHashTable *plain_bag_new (void);
GHashTable *plain_bag_copy (GHashTable *bag);
/* `cast` is as "x = A, n = 2". */
char *plain_fill_in (const char *text, const char *cast);
void plain_apply (GHashTable *bag, const GPtrArray *changes, const char *cast);
/* The rules and the bag, as Entish. */
char *plain_source (const PlainProject *project, GHashTable *bag);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlainProject, plain_project_free)
