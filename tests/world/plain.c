#include "plain.h"

#include <string.h>

typedef struct
{
  GRand *rand;
  GString *text;
} Maker;

static guint
below (Maker *self, guint limit)
{
  return (guint) g_rand_int_range (self->rand, 0, (gint32) limit);
}

/* One of the choices between slashes, with a random constant for each *. */
static char *
pick (Maker *self, const char *choices)
{
  g_auto (GStrv) all = g_strsplit (choices, "/", -1);
  char *chosen = g_strdup (all[below (self, g_strv_length (all))]);

  for (char *at = chosen; (at = strchr (at, '*')) != NULL;)
    *at = (char) ('A' + below (self, 3));
  return chosen;
}

static void
append_some (Maker *self, const char *choices, guint most)
{
  for (guint i = 1 + below (self, most); i > 0; i--)
    {
      g_autofree char *chosen = pick (self, choices);

      g_string_append_printf (self->text, "%s\n", chosen);
    }
}

static char *
write_rules (Maker *self)
{
  self->text = g_string_new (NULL);
  append_some (
      self,
      "d0(x) :- t0(x) & ~s0(x, *)./d0(y) :- d0(x) & s0(x, y)./d0(*) :- gold(n) & n > 2./"
      "d0(x) :- s0(x, y) & Count(y) > 1./d0(*) :- quest_status(Q1, Done)./"
      "d0(*) :- quest_status(Q2, Unreachable)./d0(*) :- happened(E1, ?)./d0(x) :- s0(*, x).",
      3);
  append_some (
      self, "t1(x) :- d0(x) & t0(x)./~t1(x) :- d0(x) & s0(x, ?)./~t1(*) :- t0(*)./d2(x) :- t1(x).",
      2);
  append_some (self, "d1(x) :- d0(x)./d1(x) :- t1(x)./d1(x) :- s0(x, ?) & ~d0(x)./d1(*) :- ~t1(*).",
               2);
  return g_string_free (self->text, FALSE);
}

static void
add_change (PlainDeed *deed, char *change)
{
  g_ptr_array_add (deed->changes, change);
}

/* The keys `effects` and `do`. */
static void
write_changes (Maker *self, PlainDeed *deed, gboolean has_cast)
{
  const char *joint = "";

  deed->changes = g_ptr_array_new_with_free_func (g_free);
  g_string_append (self->text, "'effects': {");
  for (guint tag = 0; tag < 3; tag++)
    if (below (self, 3) == 0)
      {
        g_string_append_printf (self->text, "'t%u': '", tag);
        for (guint i = 1 + below (self, 2); i > 0; i--)
          {
            guint kind = below (self, 4), label = below (self, 3);

            g_string_append_printf (self->text, "%.1s%c;", kind < 3 ? "++-" + kind : "",
                                    'a' + label);
            add_change (deed, g_strdup_printf ("%ct%u(%c)", ">><="[kind], tag, 'A' + label));
          }
        g_string_append (self->text, "', ");
      }
  if (below (self, 3) == 0)
    {
      g_autofree char *amount = pick (self, has_cast ? "1/-2/r" : "1/-1");

      g_string_append_printf (self->text, "'gold': '+= %s'", amount);
      add_change (deed, g_strconcat ("$", amount, NULL));
    }
  g_string_append (self->text, "}, 'do': [");
  for (guint i = below (self, 3); i > 0; i--, joint = ", ")
    {
      char *change =
          pick (self, has_cast ? "+s0(x, *)/+s0(*, x)/-s0(x, ?)/+t0(x)/-t0(x)/-t1(x)/+t1(x)"
                               : "+s0(*, *)/-s0(?, *)/+t0(*)/-t0(?)/-t1(*)");

      g_string_append_printf (self->text, "%s'%s'", joint, change);
      add_change (deed, change);
    }
  g_string_append (self->text, "]");
}

static char *
write_precondition (Maker *self)
{
  g_autofree char *tag = pick (self, "t0/t1/t2/d0");
  guint label = below (self, 3);

  switch (below (self, 8))
    {
    case 0:
      g_string_append_printf (self->text, "'preconditions': {'%s': '%c'}, ", tag, 'a' + label);
      return g_strdup_printf ("%s(%c)", tag, 'A' + label);
    case 1:
      g_string_append_printf (self->text, "'preconditions': {'%s': '!%c'}, ", tag, 'a' + label);
      return g_strdup_printf ("%s(?) & ~%s(%c)", tag, tag, 'A' + label);
    case 2:
      g_string_append_printf (self->text, "'preconditions': {'gold': '< %u'}, ", 2 * label);
      return g_strdup_printf ("gold(g) & g < %u", 2 * label);
    default:
      return g_strdup ("0 = 0");
    }
}

static void
write_event (Maker *self, PlainJoinedEvent *event, guint index)
{
  gboolean has_cast = below (self, 2) == 0;
  g_autofree char *when =
      pick (self, has_cast ? "t0(x)/s0(x, ?) & ~d0(x)/s0(*, x)/d1(x) | t1(x)/s0(x, y) & x != y"
                           : "~d1(*)/~quest_status(Q0, Done)/~happened(E2, ?)/~s0(*, *)");
  g_autofree char *precondition = NULL;

  g_string_append_printf (self->text, "{'name': 'E%u', 'when': '%s', ", index, when);
  precondition = write_precondition (self);
  event->deed.condition = g_strdup_printf ("%s & (%s)", precondition, when);
  event->modifier =
      pick (self, "d0(?)/s0(*, z) & t0(z)/gold(n) & n > 1/quest_status(?, Unreachable)");
  g_string_append_printf (self->text, "%s'modifiers': [{'when': '%s', 'weight': 1}], ",
                          has_cast ? "'roll': {'r': '1d3'}, " : "", event->modifier);
  write_changes (self, &event->deed, has_cast);
  event->n_outcomes = below (self, 3) == 0 ? 2 : 0;
  g_string_append (self->text, ", 'outcomes': [");
  for (guint i = 0; i < event->n_outcomes; i++)
    {
      event->outcomes[i].condition =
          pick (self, has_cast ? "r > 1/d0(x)/~t0(x)/s0(x, z)" : "d0(?)/~t0(*)/t1(z)");
      g_string_append_printf (self->text, "{'name': 'O%u', 'when': '%s', ", i,
                              event->outcomes[i].condition);
      write_changes (self, &event->outcomes[i], has_cast);
      g_string_append (self->text, "}, ");
    }
  g_string_append (self->text, "]},\n");
}

/* Writes `~s0(A, x)` as `~S0(a, x)`. */
static void
write_statement (Maker *self, const char *fact)
{
  g_string_append (self->text, "; ");
  for (const char *at = fact; *at != '\0'; at++)
    g_string_append_c (self->text,
                       g_ascii_isdigit (at[1]) ? g_ascii_toupper (*at) : g_ascii_tolower (*at));
}

static char *
write_conditions (Maker *self, const char *choices)
{
  GString *clause = g_string_new (NULL);

  for (guint i = 1 + below (self, 2); i > 0; i--)
    {
      g_autofree char *condition = pick (self, choices);

      write_statement (self, condition);
      g_string_append_printf (clause, "%s%s", condition, i > 1 ? " & " : "");
    }
  return g_string_free (clause, FALSE);
}

static void
write_action (Maker *self, PlainDeed *action, guint index)
{
  g_string_append_printf (self->text, "action M%u:; x : T; y : T; pre", index);
  action->condition = write_conditions (self, "t0(x)/t0(x)/s0(x, y)/d1(x)/~d1(y)/~d1(x)/~t0(y)");
  action->changes = g_ptr_array_new_with_free_func (g_free);
  for (const char *sign = "-+"; *sign != '\0'; sign++)
    {
      g_autofree char *fact = pick (self, "t0(x)/t0(y)/s0(x, y)/s0(y, x)");

      g_string_append (self->text, *sign == '-' ? "; rem" : "; add");
      write_statement (self, fact);
      add_change (action, g_strdup_printf ("%c%s", *sign, fact));
    }
  g_string_append (self->text, "\n");
}

static char *
write_quests (Maker *self, PlainProject *project)
{
  self->text = g_string_new ("type T\n object a : T\n object b : T\n object c : T\n"
                             "rel T0(T)\n rel S0(T, T)\n rel D1(T)\n"
                             "action Init:; add S0(a, b); T0(c)\n");
  for (guint i = 0; i < PLAIN_ACTIONS; i++)
    write_action (self, &project->actions[i], i);
  for (guint i = 0; i < PLAIN_QUESTS; i++)
    {
      g_string_append_printf (self->text, "main_quest Q%u:%s%s; goal:", i,
                              below (self, 3) > 0 ? "; options:; reopens" : "",
                              below (self, 3) == 0 ? "; preconditions:; D1(b)" : "");
      project->goals[i] = write_conditions (self, "s0(A, C)/s0(B, A)/d1(*)/s0(C, B)/t0(B)/~d1(*)");
      g_string_append (self->text, "; actions:");
      for (guint j = 0; j < PLAIN_ACTIONS; j++)
        g_string_append_printf (self->text, j != i ? "; M%u" : "", j);
      g_string_append (self->text, "; objects:; T\n");
    }
  return g_string_free (self->text, FALSE);
}

PlainProject *
plain_project_new (GRand *rand)
{
  static const char *const start[] = { ">t0(A)",    ">t0(A)", ">t1(B)",    ">t2(C)", "+gold(1)",
                                       "+s0(A, B)", "+t0(C)", "+s0(B, C)", "-t1(B)" };
  PlainProject *project = g_new0 (PlainProject, 1);
  Maker self = { rand };

  project->start = g_ptr_array_new ();
  for (guint i = 0; i < G_N_ELEMENTS (start); i++)
    g_ptr_array_add (project->start, (gpointer) start[i]);
  project->rules = write_rules (&self);
  project->rules_text = g_strconcat (project->rules, "s0(B, C). ~t1(B).", NULL);
  project->quests_text = write_quests (&self, project);
  self.text = g_string_new (
      "{'starting_state': {'t0': ['a', 'a'], 't1': 'b', 't2': 'c'}, 'variables': {'gold': 1}, 'events': [\n");
  for (guint i = 0; i < PLAIN_EVENTS; i++)
    write_event (&self, &project->events[i], i);
  project->events_text = g_string_free (g_string_append (self.text, "]}"), FALSE);
  return project;
}

static void
clear_deed (PlainDeed *deed)
{
  g_free (deed->condition);
  g_ptr_array_unref (deed->changes);
}

void
plain_project_free (PlainProject *project)
{
  for (guint i = 0; i < PLAIN_EVENTS; i++)
    {
      clear_deed (&project->events[i].deed);
      for (guint j = 0; j < project->events[i].n_outcomes; j++)
        clear_deed (&project->events[i].outcomes[j]);
      g_free (project->events[i].modifier);
    }
  for (guint i = 0; i < PLAIN_ACTIONS; i++)
    clear_deed (&project->actions[i]);
  for (guint i = 0; i < PLAIN_QUESTS; i++)
    g_free (project->goals[i]);
  g_ptr_array_unref (project->start);
  g_free (project->events_text);
  g_free (project->rules_text);
  g_free (project->quests_text);
  g_free (project->rules);
  g_free (project);
}

GHashTable *
plain_bag_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
set_copies (GHashTable *bag, const char *fact, gint copies)
{
  if (copies > 0)
    g_hash_table_insert (bag, g_strdup (fact), GINT_TO_POINTER (copies));
  else
    g_hash_table_remove (bag, fact);
}

GHashTable *
plain_bag_copy (GHashTable *bag)
{
  GHashTable *copy = plain_bag_new ();
  GHashTableIter iter;
  gpointer fact, copies;

  for (g_hash_table_iter_init (&iter, bag); g_hash_table_iter_next (&iter, &fact, &copies);)
    set_copies (copy, fact, GPOINTER_TO_INT (copies));
  return copy;
}

/* Variables are single letters. */
char *
plain_fill_in (const char *text, const char *cast)
{
  GString *filled = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at++)
    {
      gboolean is_variable = !g_ascii_isalnum (at[1]) && (at == text || !g_ascii_isalnum (at[-1]));
      const char *binding = is_variable ? strstr (cast, (char[]){ *at, ' ', '=', '\0' }) : NULL;

      if (binding != NULL)
        g_string_append_len (filled, binding + 4, (gssize) strcspn (binding + 4, ","));
      else
        g_string_append_c (filled, *at);
    }
  return g_string_free (filled, FALSE);
}

static gboolean
matches (gpointer fact, gpointer copies, gpointer pattern)
{
  return g_pattern_match_simple (pattern, fact);
}

static void
add_gold (GHashTable *bag, gint amount)
{
  g_autofree char *fact = NULL;
  GHashTableIter iter;
  gpointer old;

  for (g_hash_table_iter_init (&iter, bag); g_hash_table_iter_next (&iter, &old, NULL);)
    if (g_str_has_prefix (old, "gold("))
      {
        amount += (gint) g_ascii_strtoll ((char *) old + strlen ("gold("), NULL, 10);
        g_hash_table_iter_remove (&iter);
      }
  fact = g_strdup_printf ("gold(%d)", amount);
  set_copies (bag, fact, 1);
}

void
plain_apply (GHashTable *bag, const GPtrArray *changes, const char *cast)
{
  for (guint i = 0; i < changes->len; i++)
    {
      const char *change = g_ptr_array_index (changes, i);
      g_autofree char *fact = plain_fill_in (change + 1, cast);
      gint copies = GPOINTER_TO_INT (g_hash_table_lookup (bag, fact));

      if (*change == '=')
        g_hash_table_foreach_remove (bag, matches, (char[]){ fact[0], fact[1], '*', '\0' });
      if (*change == '$')
        add_gold (bag, (gint) g_ascii_strtoll (fact, NULL, 10));
      else if (*change == '-')
        g_hash_table_foreach_remove (bag, matches, fact);
      else
        set_copies (bag, fact,
                    *change == '>'   ? copies + 1
                    : *change == '<' ? copies - 1
                    : *change == '+' ? MAX (copies, 1)
                                     : 1);
    }
}

char *
plain_source (const PlainProject *project, GHashTable *bag)
{
  GString *text = g_string_new (project->rules);
  GHashTableIter iter;
  gpointer fact;

  for (g_hash_table_iter_init (&iter, bag); g_hash_table_iter_next (&iter, &fact, NULL);)
    g_string_append_printf (text, "%s.\n", (char *) fact);
  return g_string_free (text, FALSE);
}
