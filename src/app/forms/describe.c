/* Chooses a file's describer, and puts the compiler's problems under the rows that they are of. */
#include "app/forms/events/json-forms.h"
#include "app/forms/quests/quest-forms.h"
#include "app/forms/rules/rule-form.h"
#include "compiler/project.h"

/* Each takes a pass over the text. */
#define MAX_MAPPED 100

static NornFormRow *
find_smallest_row (const NornForm *form, NornSpan span)
{
  NornFormRow *best = NULL;

  for (guint i = 0; i < form->rows->len; i++)
    {
      NornFormRow *row = g_ptr_array_index (form->rows, i);

      if (row->start <= span.start && span.start < row->end
          && (best == NULL || row->end - row->start <= best->end - best->start))
        best = row;
    }
  return best;
}

static void
add_problem (NornForm *form, const NornDiagnostic *problem)
{
  NornFormRow *row = find_smallest_row (form, problem->span);
  gboolean is_error = problem->severity == NORN_SEVERITY_ERROR;

  if (row == NULL || (row->problem != NULL && (row->is_error || !is_error)))
    return;
  row->problem = problem->message;
  row->is_error = is_error;
}

/* The text that all rows lie in. */
static NornSpan
find_extent (const NornForm *form)
{
  NornSpan extent = { .start = G_MAXUINT32 };

  for (guint i = 0; i < form->rows->len; i++)
    {
      const NornFormRow *row = g_ptr_array_index (form->rows, i);

      if (row->start < row->end)
        extent.start = MIN (extent.start, row->start);
      extent.end = MAX (extent.end, row->end);
    }
  return extent;
}

/* Those of an older text stay meanwhile, so that rows do not jump at every edit. */
static void
add_problems (NornForm *form, const NornCompilation *latest, guint file)
{
  const NornSource *source = form->scene.source, *compiled = norn_compilation_source (latest, file);
  NornSpan extent = find_extent (form);
  guint end = norn_source_map (source, compiled, extent.end);
  guint start = norn_source_map (source, compiled, MIN (extent.start, extent.end));
  gboolean is_current = norn_source_equal (compiled, source);

  for (guint i = 0, mapped = 0; i < latest->diagnostics->len && mapped < MAX_MAPPED; i++)
    {
      NornDiagnostic problem = g_array_index (latest->diagnostics, NornDiagnostic, i);

      if (problem.span.file != file || problem.span.start < start || problem.span.start > end)
        continue;
      if (!is_current)
        problem.span.start = norn_source_map (compiled, source, problem.span.start);
      mapped += !is_current;
      add_problem (form, &problem);
    }
}

NornForm *
norn_form_describe (const NornFormScene *scene)
{
  NornForm *form = norn_form_new (scene);
  guint file = scene->latest != NULL
                   ? norn_sources_find (scene->latest->sources, norn_source_path (scene->source))
                   : NORN_NONE;
  NornLanguage language = norn_language_of (norn_source_path (scene->source));

  if (language == NORN_LANGUAGE_QUEST)
    norn_describe_quests (form);
  else if (norn_has_rules (norn_source_path (scene->source)))
    norn_describe_rules (form);
  else if (language == NORN_LANGUAGE_SCRIPT)
    norn_describe_script (form);
  else if (language == NORN_LANGUAGE_JSON)
    norn_form_describe_json (form);
  if (file != NORN_NONE)
    add_problems (form, scene->latest, file);
  return form;
}
