/* On random projects and histories, `Was` must agree with rewinding: in questions, whether or not
 * the sources keep the relation, and in rules of each form. */
#include <string.h>

#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"

#define ACTIONS 90

typedef struct
{
  const char *name, *fields;
} Subject;

static const Subject subjects[] = {
  { "weather", "a" },     { "mood", "a" },       { "gold", "a" },    { "stock", "a, b" },
  { "dear", "a" },        { "level", "a" },      { "at", "a" },      { "seen", "a" },
  { "size", "a, b" },     { "feeling", "a, b" }, { "folk", "a, b" }, { "quest_status", "a, b" },
  { "happened", "a, b" },
};

static const double lags[] = { 0, 1, 2.5, 7 };

typedef struct
{
  GRand *rand;
  gboolean has_clock, is_kept[G_N_ELEMENTS (subjects)];
  NornCompilation *compilation;
  NornWorld *world;
  TestHeap heap;
} Trial;

static gboolean
chance (const Trial *self, double share)
{
  return g_rand_double (self->rand) < share;
}

static int
pick (const Trial *self, int count)
{
  return g_rand_int_range (self->rand, 0, count);
}

/* ---- Projects ---- */

static const char towns[] =
    "{'each': 'town(c)', 'starting_state': {'size': 'small'}, 'variables': {'folk': 1}, 'events': ["
    "{'name': 'Grow', 'effects': {'size': 'large', 'folk': '+= 1', 'feeling': '+proud'}},"
    "{'name': 'Shrink', 'effects': {'size': 'small', 'feeling': '-proud'}},"
    "{'name': 'Rest', 'weight': 2}]}";

static const char quests[] =
    "type Place\n object home : Place\n object ford : Place\n object mill : Place\n"
    "rel At(Place)\n rel Seen(Place)\n action Init:; add At(home)\n"
    "action Walk:; a : Place; b : Place; pre At(a); rem At(a); Seen(b); add At(b); Seen(a)\n"
    "main_quest Deliver:; goal:; At(mill); Seen(ford); actions:; Walk; objects:; Place\n";

static char *
write_events (const Trial *self)
{
  static const char *const leaps[] = { "+= 2", "-= 3", "+= 0.5", "= 1", "+= 0" };
  GString *text = g_string_new (self->has_clock ? "{'clock': 'year', " : "{");

  g_string_append_printf (text,
                          "'starting_state': {'weather': 'fair', 'mood': ['glad', 'glad']},"
                          " 'variables': {'gold': 3, 'year': %d}, 'events': [",
                          pick (self, 3));
  for (int i = 0; i < 2; i++)
    g_string_append_printf (text, "{'name': 'Leap%d', 'weight': %d, 'effects': {'year': '%s'}},", i,
                            -pick (self, 4), leaps[pick (self, G_N_ELEMENTS (leaps))]);
  if (chance (self, 0.5))
    g_string_append_printf (text,
                            "{'name': 'Skip', 'trigger': 'auto', 'when': 'year(y) & y = %d & %s',"
                            " 'effects': {'year': '%s', 'gold': '+= 1'}},",
                            pick (self, 6), chance (self, 0.5) ? "weather(Fair)" : "weather(?)",
                            leaps[pick (self, 3)]);
  if (chance (self, 0.3))
    g_string_append (text, "{'name': 'Feast', 'trigger': 'auto', 'effects': {'year': '+= 1'},"
                           " 'when': 'quest_status(Deliver, Done)'},");
  g_string_append (text,
                   "{'name': 'Storm', 'effects': {'weather': 'storm', 'mood': '-glad'}},"
                   "{'name': 'Calm', 'effects': {'weather': 'fair', 'mood': '+glad'}},"
                   "{'name': 'Sulk', 'weight': -1, 'effects': {'mood': 'grim'}},"
                   "{'name': 'Trade', 'when': 'stock(good, n)', 'roll': {'m': '1d3'},"
                   " 'do': ['-stock(good, n)', '+stock(good, m)'], 'outcomes': [{'name': 'Even'},"
                   " {'name': 'Gain', 'effects': {'gold': '= 1d4'}}]}]}");
  return g_string_free (text, FALSE);
}

static char *
write_rules (const Trial *self)
{
  GString *text = g_string_new ("town(Ash). town(Elm). stock(Ore, 1). stock(Salt, 2).\n"
                                "lag(0). lag(1). lag(2.5). lag(7).\n"
                                "dear(g) :- stock(g, n) & n < 3. ~dear(Ore) :- weather(Storm).\n"
                                "risk(1 / n) :- stock(Wool, n).\n");

  g_string_append (text,
                   self->has_clock ? "now(n) :- year(n).\n" : "now(Max(t)) :- Was(t, lag(0)).\n");
  g_string_append (text, self->is_kept[5]
                             ? "level(Mod(k + g, 5)) :- now(n) & Was(n - 1, level(k)) & gold(g).\n"
                               "level(0) :- now(n) & ~Was(n - 1, level).\n"
                             : "level(Mod(g, 2)) :- gold(g).\n");
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    if (self->is_kept[i])
      {
        g_autoptr (GString) probes =
            g_string_new ("all_R(t, F) :- Was(t, R(F)).\n"
                          "second_R(F) :- Was(2, R(F)).\n"
                          "late_R(d, F) :- lag(d) & now(n) & Was(n - d, R(F)).\n"
                          "many_R(d, Count()) :- t = n - d & Was(t, R) & now(n) & lag(d).\n"
                          "none_R(t) :- lag(t) & ~Was(t, R).\n");

        g_string_replace (probes, "F", subjects[i].fields, 0);
        g_string_replace (probes, "R", subjects[i].name, 0);
        g_string_append (text, probes->str);
      }
  return g_string_free (text, FALSE);
}

/* Takes `text`. */
static NornSource *
new_source (const char *path, char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return norn_source_new (path, bytes);
}

static void
begin_trial (Trial *self, guint seed)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_autofree char *events = NULL;
  double share;

  *self = (Trial){ g_rand_new_with_seed (seed) };
  self->has_clock = chance (self, 0.7);
  share = pick (self, 3) / 2.5;
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    self->is_kept[i] = chance (self, share);
  events = write_events (self);
  g_ptr_array_add (sources, new_source ("events.json", test_json (events)));
  g_ptr_array_add (sources, new_source ("towns.json", test_json (towns)));
  g_ptr_array_add (sources, new_source ("quests.quest", test_quest_source (quests)));
  g_ptr_array_add (sources, new_source ("rules.ent", write_rules (self)));
  self->compilation = norn_compile (sources);
  if (self->compilation->errors > 0)
    g_error ("%s", test_review (self->compilation));
  g_assert_cmpint (norn_world_new (self->compilation->program,
                                   &(NornWorldConfig){ test_heap_allocator (&self->heap), seed },
                                   &self->world),
                   ==, NORN_OK);
}

static void
end_trial (Trial *self)
{
  norn_world_free (self->world);
  g_assert_cmpuint (self->heap.in_use, ==, 0);
  norn_compilation_unref (self->compilation);
  g_rand_free (self->rand);
}

/* ---- Rewinding ---- */

typedef struct
{
  double time;
  GPtrArray *facts[G_N_ELEMENTS (subjects)]; /* the text of each one's fields */
} Moment;

static void
clear_moment (gpointer moment)
{
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    g_ptr_array_unref (((Moment *) moment)->facts[i]);
}

static gint
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* What stands between the outer brackets of each match. */
static GPtrArray *
list_fields (NornWorld *world, const char *clause)
{
  g_autoptr (NornRequest) request = test_clause (clause);
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (NornFacts) facts = NULL;

  g_assert_cmpint (norn_world_query (world, request, NORN_UNLIMITED, &facts), ==, NORN_OK);
  for (guint32 i = 0; i < norn_facts_count (facts); i++)
    {
      const char *fields = strchr (norn_facts_read (facts, i).text, '(') + 1;

      g_ptr_array_add (texts, g_strndup (fields, strlen (fields) - 1));
    }
  return texts;
}

static const Moment *
find_moment (const GArray *moments, double time)
{
  for (guint i = 0; i < moments->len; i++)
    if (g_array_index (moments, Moment, i).time == time)
      return &g_array_index (moments, Moment, i);
  return NULL;
}

/* The present first, and then the last step of each other time. */
static GArray *
rewind_world (const Trial *self)
{
  GArray *moments = g_array_new (FALSE, FALSE, sizeof (Moment));
  NornPlace place = norn_world_place (self->world);
  NornWorld *copy;

  g_array_set_clear_func (moments, clear_moment);
  g_assert_cmpint (norn_world_copy (self->world, &copy), ==, NORN_OK);
  do
    {
      g_autoptr (GPtrArray) year = NULL;
      Moment moment;

      norn_world_seek (copy, place);
      g_assert_cmpint (test_catch_up (copy, NORN_UNLIMITED), ==, NORN_OK);
      year = list_fields (copy, "year");
      moment.time = self->has_clock ? g_ascii_strtod (year->pdata[0], NULL) : place.step;
      if (find_moment (moments, moment.time) != NULL)
        continue;
      for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
        moment.facts[i] = list_fields (copy, subjects[i].name);
      g_array_append_val (moments, moment);
    }
  while (place.step-- > 0);
  norn_world_free (copy);
  return moments;
}

/* ---- Comparing ---- */

static char *
join_sorted (GPtrArray *texts)
{
  g_ptr_array_sort (texts, compare_texts);
  g_ptr_array_add (texts, NULL);
  return g_strjoinv ("; ", (char **) texts->pdata);
}

/* `form` has the subject's name for R. It empties `expected`. */
static void
expect (const Trial *self, const char *form, guint subject, GPtrArray *expected)
{
  g_autoptr (GString) clause = g_string_new (form);
  g_autoptr (GPtrArray) found = NULL;
  g_autofree char *wanted = NULL, *actual = NULL;

  g_ptr_array_sort (expected, compare_texts);
  for (guint i = expected->len; i-- > 1;)
    if (g_str_equal (expected->pdata[i], expected->pdata[i - 1]))
      g_ptr_array_remove_index (expected, i);
  wanted = join_sorted (expected);
  g_string_replace (clause, "R", subjects[subject].name, 0);
  found = list_fields (self->world, clause->str);
  actual = join_sorted (found);
  if (strcmp (actual, wanted) != 0)
    g_error ("%s at step %u gives\n%s\nand not\n%s", clause->str,
             norn_world_place (self->world).step, actual, wanted);
  g_ptr_array_set_size (expected, 0);
}

/* Adds the subject's facts of a moment, which may be NULL, each between two texts. A probe, which
 * has no text after them, takes two fields at most. */
static guint
add_facts (GPtrArray *texts, const Moment *moment, guint subject, const char *before,
           const char *after)
{
  guint count = moment != NULL ? moment->facts[subject]->len : 0;

  for (guint i = 0; i < count; i++)
    {
      const char *fields = moment->facts[subject]->pdata[i], *comma = strchr (fields, ',');
      const char *end = *after == '\0' && comma != NULL ? strchr (comma + 1, ',') : NULL;

      g_ptr_array_add (
          texts, g_strdup_printf ("%s%.*s%s", before,
                                  (int) (end != NULL ? (gsize) (end - fields) : strlen (fields)),
                                  fields, after));
    }
  return count;
}

static void
add_asked (GPtrArray *texts, const Moment *moment, guint subject)
{
  g_autofree char *before =
      g_strdup_printf ("%g, %s(", moment != NULL ? moment->time : 0, subjects[subject].name);

  add_facts (texts, moment, subject, before, ")");
}

static void
check_questions (const Trial *self, const GArray *moments, guint subject)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  double time = g_array_index (moments, Moment, 0).time - pick (self, 12) / 2.0;
  g_autofree char *form = g_strdup_printf ("Was(%g, R)", time);

  for (guint i = 0; i < moments->len; i++)
    add_asked (texts, &g_array_index (moments, Moment, i), subject);
  expect (self, "Was(t, R)", subject, texts);
  add_asked (texts, find_moment (moments, time), subject);
  expect (self, form, subject, texts);
}

static void
check_rules (const Trial *self, const GArray *moments, guint subject)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) counts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) gaps = g_ptr_array_new_with_free_func (g_free);
  double now = g_array_index (moments, Moment, 0).time;

  for (guint i = 0; i < moments->len; i++)
    {
      g_autofree char *before = g_strdup_printf ("%g, ", g_array_index (moments, Moment, i).time);

      add_facts (texts, &g_array_index (moments, Moment, i), subject, before, "");
    }
  expect (self, "all_R", subject, texts);
  add_facts (texts, find_moment (moments, 2), subject, "", "");
  expect (self, "second_R", subject, texts);
  for (guint i = 0; i < G_N_ELEMENTS (lags); i++)
    {
      g_autofree char *before = g_strdup_printf ("%g, ", lags[i]);
      guint count = add_facts (texts, find_moment (moments, now - lags[i]), subject, before, "");
      const Moment *then = find_moment (moments, lags[i]);

      if (count > 0)
        g_ptr_array_add (counts, g_strdup_printf ("%s%u", before, count));
      if (then == NULL || then->facts[subject]->len == 0)
        g_ptr_array_add (gaps, g_strdup_printf ("%g", lags[i]));
    }
  expect (self, "late_R", subject, texts);
  expect (self, "many_R", subject, counts);
  expect (self, "none_R", subject, gaps);
}

static void
check (const Trial *self)
{
  g_autoptr (GArray) moments = rewind_world (self);

  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    {
      check_questions (self, moments, i);
      if (self->is_kept[i])
        check_rules (self, moments, i);
    }
}

/* ---- Histories ---- */

/* Some are refused, one as a fault of the rules. A longer fact makes the net anew. */
static void
edit (const Trial *self)
{
  static const char *const edits[] = {
    "stock(Wool, 0)",   "stock(Wool, 2)",   "~stock(Wool)",     "town(Oak)",
    "~town(Elm)",       "year(4)",          "Walk(home, ford)", "Walk(ford, mill)",
    "Walk(ford, home)", "Walk(mill, home)", "town(Ash, Old)",   "feeling(Ash, Sad)",
    "size(Oak, Ruin)",  "size(Oak, Small)", "~size(Oak)",
  };

  test_play (self->world, edits[pick (self, G_N_ELEMENTS (edits))]);
}

static void
replace_world (Trial *self, NornWorld *world)
{
  norn_world_free (self->world);
  self->world = world;
}

static void
act (Trial *self)
{
  guint32 branch = pick (self, (int) norn_world_count_branches (self->world));
  int length = (int) norn_world_branch (self->world, branch).length, kind = pick (self, 100);
  NornWorld *copy;

  if (kind < 70)
    norn_world_run (self->world, 1 + pick (self, 4), NULL);
  else if (kind < 90)
    edit (self);
  else if (kind < 96)
    norn_world_seek (self->world,
                     (NornPlace){ branch, length - pick (self, MIN (length, 20) + 1) });
  else if (kind < 98 && norn_world_copy (self->world, &copy) == NORN_OK)
    replace_world (self, copy);
  else if (kind == 98)
    replace_world (self, test_replay (self->world, self->compilation, 7));
  else if (chance (self, 0.3))
    norn_world_restart (self->world, pick (self, 1000));
}

static void
test_was_agrees_with_rewinding (void)
{
  for (guint seed = 1; seed <= test_count_programs (24); seed++)
    {
      Trial trial;

      g_test_message ("Seed %u", seed);
      begin_trial (&trial, seed);
      for (guint i = 0; i <= ACTIONS; i++)
        {
          g_assert_cmpint (test_catch_up (trial.world, chance (&trial, 0.2) ? 50 : NORN_UNLIMITED),
                           ==, NORN_OK);
          if (i == ACTIONS || chance (&trial, 0.03))
            check (&trial);
          act (&trial);
        }
      end_trial (&trial);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/past/was-agrees-with-rewinding", test_was_agrees_with_rewinding);
  return g_test_run ();
}
