#include "rules/naive.h"

#include <string.h>

#define GIVEN_RELATIONS 2
/* x, y and z are a rule's own, and w is that of a negation. */
#define VARIABLES 3
#define LOCAL 3
#define MAX_ROUNDS 200

typedef enum
{
  CONSTANT,
  VARIABLE,
  SUCCESSOR, /* v + 1, which may be no value of the world's */
  ROTATION,  /* Mod(v + 1, 4) */
  ANY,
} TermKind;

typedef struct
{
  TermKind kind;
  int value;
} Term;

typedef enum
{
  PATTERN,
  COMPARISON,
  ALL,
  SOME,
  ONE,
  NOT,
} ClauseKind;

typedef struct Clause Clause;
struct Clause
{
  ClauseKind kind;
  guint relation, count; /* or a comparison's operator; and its terms or parts */
  Term terms[2];
  Clause *parts[8];
  gboolean has_local;
};

struct NaiveRule
{
  Clause *head, *body;
  guint variables;
  gboolean overrides;
  int aggregate; /* of the last variable, in the head's second field; or -1 */
};

typedef struct
{
  GRand *rand;
  guint variables, head;
  gboolean is_layered;
} Maker;

/* A clause's distinct bindings, given its variables: whether one binds nothing more, and how many
 * others there are. */
typedef struct
{
  guint plain, extra;
} Matches;

static const char *const operators[] = { "<", "=", "!=", ">=" };
static const char *const aggregates[] = { "Sum", "Count", "Min", "Max" };

static guint
pick (Maker *self, guint count)
{
  return g_rand_int_range (self->rand, 0, (gint32) count);
}

static Clause *
new_clause (ClauseKind kind)
{
  return g_memdup2 (&(Clause){ kind }, sizeof (Clause));
}

static Clause *
add (Clause *clause, Clause *part)
{
  clause->parts[clause->count++] = part;
  return clause;
}

static Term
make_term (Maker *self, TermKind last)
{
  TermKind kind = pick (self, 3) > 0 ? VARIABLE : pick (self, last + 1);

  return (Term){ kind, (int) pick (self, kind == CONSTANT ? NAIVE_VALUES : self->variables) };
}

static Clause *
make_pattern (Maker *self, gboolean is_strict)
{
  Clause *pattern = new_clause (PATTERN);

  pattern->relation = pick (self, !self->is_layered ? MIN (self->head + 2, NAIVE_RELATIONS)
                                                    : self->head + !is_strict);
  pattern->count = 1 + (pick (self, 4) > 0);
  for (guint i = 0; i < 2; i++)
    pattern->terms[i] = make_term (self, ANY);
  return pattern;
}

/* One that has a variable as a field. */
static Clause *
make_binder (Maker *self, int variable, gboolean is_strict)
{
  Clause *pattern = make_pattern (self, is_strict);

  if (pick (self, 2))
    pattern->relation %= GIVEN_RELATIONS;
  pattern->terms[pick (self, pattern->count)] = (Term){ VARIABLE, variable };
  return pattern;
}

static Clause *
make_comparison (guint sign, Term left, Term right)
{
  return g_memdup2 (&(Clause){ COMPARISON, sign, 2, { left, right } }, sizeof (Clause));
}

static Clause *
make_filter (Maker *self, guint depth, gboolean is_strict, gboolean allows_local)
{
  ClauseKind kind = pick (self, depth > 0 ? NOT + 1 : COMPARISON + 1);
  Clause *clause, *inner;

  if (kind == PATTERN)
    return make_pattern (self, is_strict);
  if (kind == COMPARISON)
    {
      guint sign = pick (self, G_N_ELEMENTS (operators));
      Term left = make_term (self, ROTATION);

      return make_comparison (sign, left, make_term (self, ROTATION));
    }
  clause = new_clause (kind);
  if (kind != NOT)
    {
      for (guint count = 2 + pick (self, 2); count > 0; count--)
        add (clause, make_filter (self, depth - 1, is_strict || kind == ONE, allows_local));
      return clause;
    }
  clause->has_local = allows_local && pick (self, 2);
  if (!clause->has_local)
    return add (clause, make_filter (self, depth - 1, TRUE, allows_local));
  inner = add (new_clause (ALL), make_binder (self, LOCAL, TRUE));
  if (pick (self, 2))
    add (inner, make_binder (self, LOCAL, TRUE));
  if (pick (self, 2))
    add (inner, make_comparison (0, (Term){ VARIABLE, LOCAL }, make_term (self, ROTATION)));
  return add (clause, inner);
}

/* Reads a fact whose first field is below the head's, so it makes no paradox by itself. */
static void
add_descent (Maker *self, NaiveRule *rule)
{
  Clause *pattern = make_pattern (self, FALSE);

  pattern->relation = rule->head->relation;
  pattern->terms[0] = (Term){ VARIABLE, 1 };
  rule->head->terms[0] = (Term){ VARIABLE, 0 };
  add (rule->body, make_comparison (0, pattern->terms[0], rule->head->terms[0]));
  add (rule->body,
       rule->overrides || rule->aggregate >= 0 ? pattern : add (new_clause (NOT), pattern));
}

NaiveRule *
naive_rule_new (GRand *rand, gboolean is_layered)
{
  NaiveRule *rule = g_new0 (NaiveRule, 1);
  Maker self = { rand };
  gboolean is_strict, descends = !is_layered && pick (&self, 3) > 0;

  self.is_layered = is_layered || descends;
  self.variables = rule->variables = 1 + descends + pick (&self, VARIABLES - descends);
  self.head = GIVEN_RELATIONS + pick (&self, 1 + pick (&self, NAIVE_RELATIONS - GIVEN_RELATIONS));
  rule->overrides = pick (&self, 6) == 0;
  rule->aggregate = !rule->overrides && pick (&self, 4) == 0 ? (int) pick (&self, 4) : -1;
  is_strict = rule->overrides || rule->aggregate >= 0 || (descends && pick (&self, 2));

  rule->head = make_pattern (&self, FALSE);
  rule->head->relation = self.head;
  for (guint i = 0; i < 2; i++)
    if (rule->head->terms[i].kind == SUCCESSOR
        || (rule->head->terms[i].kind == ANY && !rule->overrides))
      rule->head->terms[i] =
          (Term){ pick (&self, 2) ? ROTATION : VARIABLE, (int) pick (&self, self.variables) };
  if (rule->aggregate >= 0)
    {
      rule->head->count = 2;
      rule->head->terms[0] = (Term){ VARIABLE, 0 };
    }

  rule->body = new_clause (ALL);
  for (guint variable = 0; variable < self.variables; variable++)
    {
      Clause *binder = make_binder (&self, (int) variable, is_strict);

      if (pick (&self, 4) == 0)
        binder =
            add (add (new_clause (SOME), binder), make_binder (&self, (int) variable, is_strict));
      add (rule->body, binder);
    }
  if (descends)
    add_descent (&self, rule);
  for (guint count = pick (&self, 2) ? pick (&self, 4) : 0; count > 0; count--)
    add (rule->body, make_filter (&self, 2, is_strict, TRUE));
  for (guint i = rule->body->count; i > 1; i--)
    {
      Clause **one = &rule->body->parts[i - 1], **other = &rule->body->parts[pick (&self, i)],
             *kept = *one;

      *one = *other;
      *other = kept;
    }
  return rule;
}

static void
free_clause (Clause *clause)
{
  for (guint i = 0; clause->kind > COMPARISON && i < clause->count; i++)
    free_clause (clause->parts[i]);
  g_free (clause);
}

void
naive_rule_free (NaiveRule *rule)
{
  free_clause (rule->head);
  free_clause (rule->body);
  g_free (rule);
}

static void
append_term (GString *text, Term term)
{
  static const char *const formats[] = { "%c", "%c", "%c + 1", "Mod(%c + 1, 4)", "?" };

  g_string_append_printf (text, formats[term.kind],
                          (term.kind == CONSTANT ? "0123" : "xyzw")[term.value]);
}

static void
append_clause (GString *text, const Clause *clause)
{
  if (clause->kind == PATTERN)
    g_string_append_printf (text, "r%u", clause->relation);
  g_string_append (text, clause->kind == NOT ? "~(" : "(");
  for (guint i = 0; i < clause->count; i++)
    {
      if (i > 0)
        g_string_append_printf (text, " %s ",
                                clause->kind == COMPARISON
                                    ? operators[clause->relation]
                                    : (const char *[]){ ",", "", "&", "|", "^", "" }[clause->kind]);
      if (clause->kind > COMPARISON)
        append_clause (text, clause->parts[i]);
      else
        append_term (text, clause->terms[i]);
    }
  g_string_append_c (text, ')');
}

char *
naive_rule_text (const NaiveRule *rule, gboolean is_whole)
{
  GString *text = g_string_new (rule->overrides ? "~" : "");

  if (rule->aggregate >= 0)
    g_string_append_printf (text, rule->aggregate < 2 ? "r%u(x, Mod(%s(%c), 4))" : "r%u(x, %s(%c))",
                            rule->head->relation, aggregates[rule->aggregate],
                            "xyz"[rule->variables - 1]);
  else
    append_clause (text, rule->head);
  g_string_append (text, " :- ");
  if (!is_whole)
    g_string_truncate (text, 0);
  append_clause (text, rule->body);
  return g_string_free (text, FALSE);
}

/* `second` is -1 for a fact of one field. */
static guint
fact_of (guint relation, int first, int second)
{
  return relation * NAIVE_FACTS_PER_RELATION + first * (NAIVE_VALUES + 1) + second + 1;
}

char *
naive_fact_text (guint fact)
{
  guint relation = fact / NAIVE_FACTS_PER_RELATION, second = fact % (NAIVE_VALUES + 1);

  return g_strdup_printf (second > 0 ? "r%u(%u, %u)" : "r%u(%u)", relation,
                          fact % NAIVE_FACTS_PER_RELATION / (NAIVE_VALUES + 1), second - 1);
}

guint
naive_find_fact (const char *text)
{
  return fact_of (text[1] - '0', text[3] - '0', text[4] == ',' ? text[6] - '0' : -1);
}

char *
naive_facts_text (const NaiveFacts *facts)
{
  GString *text = g_string_new (NULL);

  for (guint fact = 0; fact < NAIVE_FACTS; fact++)
    if (facts->has[fact])
      {
        g_autofree char *one = naive_fact_text (fact);

        g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", one);
      }
  return g_string_free (text, FALSE);
}

static int
value_of (Term term, const int *values)
{
  if (term.kind == CONSTANT || term.kind == ANY)
    return term.value;
  return term.kind == ROTATION ? (values[term.value] + 1) % NAIVE_VALUES
                               : values[term.value] + (term.kind == SUCCESSOR);
}

static gboolean
fits (const Clause *pattern, const int *values, guint fact)
{
  int fields[] = { (int) fact % NAIVE_FACTS_PER_RELATION / (NAIVE_VALUES + 1),
                   (int) fact % (NAIVE_VALUES + 1) - 1 };

  for (guint i = 0; i < MIN (pattern->count, G_N_ELEMENTS (fields)); i++)
    if (fields[i] < 0
        || (pattern->terms[i].kind != ANY && fields[i] != value_of (pattern->terms[i], values)))
      return FALSE;
  return TRUE;
}

#define for_facts_of(fact, pattern)                                                                \
  for (guint fact = fact_of ((pattern)->relation, 0, -1);                                          \
       (fact) < fact_of ((pattern)->relation + 1, 0, -1); (fact)++)

static gboolean
compares (const Clause *comparison, const int *values)
{
  int order = value_of (comparison->terms[0], values) - value_of (comparison->terms[1], values);

  return (gboolean[]){ order < 0, order == 0, order != 0, order >= 0 }[comparison->relation];
}

static guint
total (Matches matches)
{
  return matches.plain + matches.extra;
}

static Matches
match (const Clause *clause, int *values, const NaiveFacts *premises, const NaiveFacts *world)
{
  Matches found = { clause->kind == ALL || clause->kind == NOT };
  guint holding = 0;

  if (clause->kind == COMPARISON)
    return (Matches){ compares (clause, values) };
  if (clause->kind == PATTERN)
    {
      gboolean has_any =
          clause->terms[0].kind == ANY || clause->terms[clause->count - 1].kind == ANY;

      for_facts_of (fact, clause)
        if (premises->has[fact] && fits (clause, values, fact))
          ++*(has_any || (clause->count == 1 && fact % (NAIVE_VALUES + 1) > 0) ? &found.extra
                                                                               : &found.plain);
      return found;
    }
  for (int local = 0; clause->kind == NOT && local < (clause->has_local ? NAIVE_VALUES : 1);
       local++)
    {
      values[LOCAL] = clause->has_local ? local : values[LOCAL];
      found.plain &= total (match (clause->parts[0], values, world, world)) == 0;
    }
  for (guint i = 0; clause->kind == ONE && i < clause->count; i++)
    holding |= (total (match (clause->parts[i], values, world, world)) > 0) << i;
  for (guint i = 0; clause->kind != NOT && i < clause->count; i++)
    {
      Matches part = match (clause->parts[i], values, premises, world);

      if (clause->kind == ALL)
        found = (Matches){ found.plain & part.plain,
                           total (found) * total (part) - (found.plain & part.plain) };
      else if ((holding & ~(1U << i)) == 0)
        found = (Matches){ found.plain | part.plain, found.extra + part.extra };
    }
  return found;
}

/* Goes through all values of a rule's variables, from all 0. False at the end. */
static gboolean
next_values (const NaiveRule *rule, int *values)
{
  for (guint i = 0; i < rule->variables; i++)
    if ((values[i] = (values[i] + 1) % NAIVE_VALUES) > 0)
      return TRUE;
  return FALSE;
}

static void
mark_head (const NaiveRule *rule, const int *values, NaiveFacts *out)
{
  const Clause *head = rule->head;

  for_facts_of (fact, head)
    if (rule->aggregate >= 0
            ? (int) fact % NAIVE_FACTS_PER_RELATION / (NAIVE_VALUES + 1) == values[0]
            : fits (head, values, fact)
                  && (rule->overrides || head->count == 2 || fact % (NAIVE_VALUES + 1) == 0))
      out->has[fact] = TRUE;
}

/* By the value of the last variable. Returns how many there are in all. */
static guint
count_members (const NaiveRule *rule, const NaiveFacts *world, int group, guint *members)
{
  int values[LOCAL + 1] = { 0 };
  guint count = 0;

  do
    {
      guint found = values[0] == group ? total (match (rule->body, values, world, world)) : 0;

      members[values[rule->variables - 1]] += found;
      count += found;
    }
  while (next_values (rule, values));
  return count;
}

guint
naive_count_members (const NaiveRule *rule, const NaiveFacts *world, guint fact)
{
  return rule->aggregate >= 0
             ? count_members (rule, world,
                              (int) fact % NAIVE_FACTS_PER_RELATION / (NAIVE_VALUES + 1),
                              (guint[NAIVE_VALUES]){ 0 })
             : 0;
}

void
naive_rule_apply (const NaiveRule *rule, const NaiveFacts *premises, const NaiveFacts *world,
                  NaiveFacts *out)
{
  int values[LOCAL + 1] = { 0 };

  for (int group = 0; rule->aggregate >= 0 && group < NAIVE_VALUES; group++)
    {
      guint members[NAIVE_VALUES] = { 0 };
      guint results[] = { 0, count_members (rule, world, group, members), NAIVE_VALUES, 0 };

      for (guint value = 0; value < NAIVE_VALUES; value++)
        if (members[value] > 0)
          {
            results[0] += value * members[value];
            results[2] = MIN (results[2], value);
            results[3] = value;
          }
      if (results[1] > 0)
        out->has[fact_of (rule->head->relation, group,
                          (int) results[rule->aggregate] % NAIVE_VALUES)] = TRUE;
    }
  do
    if (rule->aggregate < 0 && total (match (rule->body, values, premises, world)) > 0)
      mark_head (rule, values, out);
  while (rule->aggregate < 0 && next_values (rule, values));
}

gboolean
naive_body_holds (const NaiveRule *rule, const NaiveFacts *world)
{
  int values[LOCAL + 1] = { 0 };

  do
    if (total (match (rule->body, values, world, world)) > 0)
      return TRUE;
  while (next_values (rule, values));
  return FALSE;
}

/* All that follows, if `guess` is taken for whatever is negated, overridden or aggregated. */
static NaiveFacts
follow (GPtrArray *rules, const NaiveFacts *stated, const NaiveFacts *guess)
{
  NaiveFacts overridden = { 0 }, facts = *stated, before;

  for (guint i = 0; i < rules->len; i++)
    if (((NaiveRule *) g_ptr_array_index (rules, i))->overrides)
      naive_rule_apply (g_ptr_array_index (rules, i), guess, guess, &overridden);
  for (gboolean is_first = TRUE;; is_first = FALSE)
    {
      for (guint fact = 0; fact < NAIVE_FACTS; fact++)
        facts.has[fact] &= !overridden.has[fact];
      if (!is_first && memcmp (&facts, &before, sizeof facts) == 0)
        return facts;
      before = facts;
      for (guint i = 0; i < rules->len; i++)
        if (!((NaiveRule *) g_ptr_array_index (rules, i))->overrides)
          naive_rule_apply (g_ptr_array_index (rules, i), &before, guess, &facts);
    }
}

/* Each round gets one more layer of facts right, whatever it starts from. */
gboolean
naive_solve (GPtrArray *rules, const NaiveFacts *stated, NaiveFacts *out)
{
  *out = *stated;
  for (guint round = 0; round < MAX_ROUNDS; round++)
    {
      NaiveFacts guess = *out;

      *out = follow (rules, stated, &guess);
      if (memcmp (out, &guess, sizeof guess) == 0)
        return TRUE;
    }
  return FALSE;
}

/* `needs` is by fact: 1 for a plain dependence, and 2 for a strict one. */
static void
find_needs (const Clause *clause, int *values, guint8 strength, guint8 *needs)
{
  if (clause->kind == PATTERN)
    for_facts_of (fact, clause)
      needs[fact] |= fits (clause, values, fact) ? strength : 0;
  for (guint i = 0; clause->kind > COMPARISON && i < clause->count; i++)
    for (int local = 0; local < (clause->has_local ? NAIVE_VALUES : 1); local++)
      {
        values[LOCAL] = clause->has_local ? local : values[LOCAL];
        find_needs (clause->parts[i], values, clause->kind >= ONE ? 2 : strength, needs);
      }
}

/* Whether the parts that no rule can change hold. */
static gboolean
may_apply (const NaiveRule *rule, int *values, const NaiveFacts *stated)
{
  for (guint i = 0; i < rule->body->count; i++)
    {
      const Clause *part = rule->body->parts[i];

      if ((part->kind == COMPARISON || (part->kind == PATTERN && part->relation < GIVEN_RELATIONS))
          && total (match (part, values, stated, stated)) == 0)
        return FALSE;
    }
  return TRUE;
}

gboolean
naive_has_cycle (GPtrArray *rules, const NaiveFacts *stated)
{
  guint8 needs[NAIVE_FACTS][NAIVE_FACTS] = { 0 };

  for (guint i = 0; i < rules->len; i++)
    {
      const NaiveRule *rule = g_ptr_array_index (rules, i);
      int values[LOCAL + 1] = { 0 };

      do
        {
          NaiveFacts heads = { 0 };

          mark_head (rule, values, &heads);
          for (guint fact = 0; fact < NAIVE_FACTS; fact++)
            if (heads.has[fact] && may_apply (rule, values, stated))
              find_needs (rule->body, values, rule->overrides || rule->aggregate >= 0 ? 2 : 1,
                          needs[fact]);
        }
      while (next_values (rule, values));
    }
  for (guint via = 0; via < NAIVE_FACTS; via++)
    for (guint from = 0; from < NAIVE_FACTS; from++)
      for (guint to = 0; needs[from][via] != 0 && to < NAIVE_FACTS; to++)
        needs[from][to] |= needs[via][to] != 0 ? needs[from][via] | needs[via][to] : 0;
  for (guint fact = 0; fact < NAIVE_FACTS; fact++)
    if (needs[fact][fact] & 2)
      return TRUE;
  return FALSE;
}
