/* On random projects and histories, `Was` must agree with rewinding: in questions, whether or not
 * the sources keep the relation, and in rules of each form. */
#include <string.h>

#include "past/projects.h"
#include "support/bundles.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"

#define ACTIONS 90

static const double lags[] = { 0, 1, 2.5, 7 };

typedef struct
{
  GRand *rand;
  PastProject project;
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

static void
begin_trial (Trial *self, guint seed)
{
  *self = (Trial){ g_rand_new_with_seed (seed) };
  self->compilation = past_project_compile (self->rand, &self->project);
  test_assert_bundles (self->compilation, seed, 10);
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
  GPtrArray *facts[PAST_SUBJECTS]; /* the text of each one's fields */
} Moment;

static void
clear_moment (gpointer moment)
{
  for (guint i = 0; i < PAST_SUBJECTS; i++)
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
      moment.time = self->project.has_clock ? g_ascii_strtod (year->pdata[0], NULL) : place.step;
      if (find_moment (moments, moment.time) != NULL)
        continue;
      for (guint i = 0; i < PAST_SUBJECTS; i++)
        moment.facts[i] = list_fields (copy, past_subjects[i].name);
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
  g_string_replace (clause, "R", past_subjects[subject].name, 0);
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
      g_strdup_printf ("%g, %s(", moment != NULL ? moment->time : 0, past_subjects[subject].name);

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

  for (guint i = 0; i < PAST_SUBJECTS; i++)
    {
      check_questions (self, moments, i);
      if (self->project.is_kept[i])
        check_rules (self, moments, i);
    }
}

/* ---- Histories ---- */

static void
edit (const Trial *self)
{
  test_play (self->world, past_edits[pick (self, (int) g_strv_length ((char **) past_edits))]);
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
