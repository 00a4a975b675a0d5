/* Random rules over a tiny world, and their meaning found the plain way: by trying every value of
 * every variable, again and again until nothing changes. It shares no code with the engine.
 *
 * Fields are the numbers below NAIVE_VALUES. The relations are r0 to r5, with facts of one field
 * or two, and no rule gives the first two.
 */
#pragma once

#include <glib.h>

#define NAIVE_VALUES 4
#define NAIVE_RELATIONS 6
#define NAIVE_FACTS_PER_RELATION (NAIVE_VALUES * (NAIVE_VALUES + 1))
#define NAIVE_FACTS (NAIVE_RELATIONS * NAIVE_FACTS_PER_RELATION)

/* Facts are numbered in the order in which the engine lists them. */
typedef struct
{
  gboolean has[NAIVE_FACTS];
} NaiveFacts;

typedef struct NaiveRule NaiveRule;

/* With `is_layered`, a negation or aggregate reads only relations below its head's. */
NaiveRule *naive_rule_new (GRand *rand, gboolean is_layered);
void naive_rule_free (NaiveRule *rule);
/* The rule, or only its body. */
char *naive_rule_text (const NaiveRule *rule, gboolean is_whole);
char *naive_fact_text (guint fact);
guint naive_find_fact (const char *text);
char *naive_facts_text (const NaiveFacts *facts);

/* What a rule gives or overrides, when its patterns match `premises`, and all under a negation or
 * an aggregate is judged by `world`. */
void naive_rule_apply (const NaiveRule *rule, const NaiveFacts *premises, const NaiveFacts *world,
                       NaiveFacts *out);
gboolean naive_body_holds (const NaiveRule *rule, const NaiveFacts *world);
/* How many members an aggregate has for a fact's group; 0 for a rule without one. */
guint naive_count_members (const NaiveRule *rule, const NaiveFacts *world, guint fact);
/* False if it never comes to rest. */
gboolean naive_solve (GPtrArray *rules, const NaiveFacts *stated, NaiveFacts *out);
/* Whether some fact could depend on itself through a negation, an override or an aggregate. */
gboolean naive_has_cycle (GPtrArray *rules, const NaiveFacts *stated);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NaiveRule, naive_rule_free)
