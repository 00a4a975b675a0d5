#include "app/editor/problem-set.h"

#include <glib/gi18n.h>

#include "app/editor/ranges.h"

#define MAX_DESCRIBED 5

struct NornProblemSet
{
  NornEditorProblem *problems; /* errors, then warnings */
  guint count;
  GStringChunk *strings;
};

static void
clear_set (gpointer data)
{
  NornProblemSet *self = data;

  g_free (self->problems);
  g_string_chunk_free (self->strings);
}

static void
append_problem (NornProblemSet *self, NornEditorProblem problem)
{
  problem.end = MAX (problem.start, problem.end);
  problem.message = g_string_chunk_insert (self->strings, problem.message);
  if (problem.repair != NULL)
    problem.repair = g_string_chunk_insert (self->strings, problem.repair);
  self->problems[self->count++] = problem;
}

static void
append_escaped (GString *markup, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *escaped = g_markup_escape_text (valid, -1);

  g_string_append (markup, escaped);
}

NornProblemSet *
norn_problem_set_new (const NornEditorProblem *problems, guint count)
{
  NornProblemSet *self = g_rc_box_new0 (NornProblemSet);

  self->problems = g_new (NornEditorProblem, count);
  self->strings = g_string_chunk_new (4096);
  for (guint i = 0; i < count; i++)
    if (problems[i].is_error)
      append_problem (self, problems[i]);
  for (guint i = 0; i < count; i++)
    if (!problems[i].is_error)
      append_problem (self, problems[i]);
  return self;
}

NornProblemSet *
norn_problem_set_ref (NornProblemSet *self)
{
  return g_rc_box_acquire (self);
}

void
norn_problem_set_unref (NornProblemSet *self)
{
  g_rc_box_release_full (self, clear_set);
}

void
norn_problem_set_follow_edit (NornProblemSet *self, guint offset, guint removed, guint added)
{
  for (guint i = 0; i < self->count; i++)
    norn_range_follow_edit (&self->problems[i].start, &self->problems[i].end, offset, removed,
                            added);
}

GPtrArray *
norn_problem_set_find (NornProblemSet *self, guint start, guint end, guint limit)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < self->count && found->len < limit; i++)
    if (self->problems[i].start <= end && self->problems[i].end >= start)
      g_ptr_array_add (found, &self->problems[i]);
  return found;
}

char *
norn_problem_set_describe (NornProblemSet *self, guint start, guint end)
{
  g_autoptr (GPtrArray) found = norn_problem_set_find (self, start, end, G_MAXUINT);
  GString *markup;

  if (found->len == 0)
    return NULL;

  markup = g_string_new (NULL);
  for (guint i = 0; i < MIN (found->len, MAX_DESCRIBED); i++)
    {
      const NornEditorProblem *problem = g_ptr_array_index (found, i);

      g_string_append (markup, i > 0 ? "\n\n<b>" : "<b>");
      append_escaped (markup, problem->is_error ? _ ("Error:") : _ ("Warning:"));
      g_string_append (markup, "</b> ");
      append_escaped (markup, problem->message);
      if (problem->repair != NULL)
        {
          g_string_append (markup, "\n<i>");
          append_escaped (markup, problem->repair);
          g_string_append (markup, "</i>");
        }
    }
  if (found->len > MAX_DESCRIBED)
    {
      guint rest = found->len - MAX_DESCRIBED;
      g_autofree char *more =
          g_strdup_printf (ngettext ("%u more problem", "%u more problems", rest), rest);

      g_string_append (markup, "\n\n");
      append_escaped (markup, more);
    }
  return g_string_free (markup, FALSE);
}
