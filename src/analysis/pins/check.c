#include "analysis/pins/check.h"

#include <glib/gi18n-lib.h>

#include "analysis/pins/expectations.h"
#include "analysis/pins/replay.h"
#include "compiler/conflicts.h"
#include "compiler/edits/patch.h"
#include "compiler/histories/pin-names.h"
#include "compiler/project.h"

static void
free_result (gpointer data)
{
  NornPinResult *result = data;

  g_free (result->name);
  g_free (result->message);
  g_clear_pointer (&result->pin, norn_pin_free);
  g_free (result);
}

static NornPinVerdict
judge (const NornPin *pin, const NornProgram *program, guint32 *out_step,
       NornDiagnostics *diagnostics, GCancellable *cancellable)
{
  g_autoptr (NornWorld) world = norn_pin_make_world (pin, program, diagnostics);
  NornPinVerdict verdict = NORN_PIN_PASSES;

  *out_step = world != NULL ? norn_pin_replay (pin, world, diagnostics, cancellable) : 0;
  if (*out_step != NORN_NONE)
    return NORN_PIN_BREAKS;
  for (guint i = 0; i < pin->expectations->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const NornExpectation *expectation = &g_array_index (pin->expectations, NornExpectation, i);
      g_autofree char *why = norn_expectation_judge (expectation, world);
      g_autofree char *text = norn_expectation_describe (expectation);

      if (why == NULL)
        continue;
      norn_error (diagnostics, expectation->span, why,
                  _ ("At the end of “%s”, this no longer holds: %s"), pin->name, text);
      verdict = NORN_PIN_MISSES;
    }
  return verdict;
}

static const NornDiagnostic *
find_error (const NornDiagnostics *diagnostics)
{
  for (guint i = 0; i < diagnostics->list->len; i++)
    if (g_array_index (diagnostics->list, NornDiagnostic, i).severity == NORN_SEVERITY_ERROR)
      return &g_array_index (diagnostics->list, NornDiagnostic, i);
  return NULL;
}

static NornPinResult *
check_file (const NornCompilation *compilation, guint file, const GPtrArray *renamings,
            NornDiagnostics *diagnostics, GCancellable *cancellable)
{
  const NornSource *source = norn_compilation_source (compilation, file);
  NornPinResult *result = g_new (NornPinResult, 1);
  g_auto (NornDiagnostics) own = { 0 };
  const NornDiagnostic *error;

  norn_diagnostics_init (&own);
  *result = (NornPinResult){ file, .pin = norn_pin_read (source, file, &own),
                             .verdict = NORN_PIN_DAMAGED, .step = NORN_NONE };
  result->name = result->pin != NULL ? g_strdup (result->pin->name)
                                     : g_filename_display_basename (norn_source_path (source));
  if (result->pin != NULL)
    {
      norn_pin_follow_renamed (result->pin, compilation, renamings);
      result->verdict = judge (result->pin, compilation->program, &result->step, &own, cancellable);
    }
  norn_explain_conflicts (&own, compilation->sources);
  if ((error = find_error (&own)) != NULL)
    {
      result->message = g_strdup (error->message);
      result->span = error->span;
    }
  norn_diagnostics_move (diagnostics, &own);
  return result;
}

GPtrArray *
norn_check_pins (const NornCompilation *compilation, NornDiagnostics *diagnostics,
                 GCancellable *cancellable)
{
  GPtrArray *results = g_ptr_array_new_with_free_func (free_result);
  g_autoptr (GPtrArray) renamings = NULL;

  for (guint file = 0;
       file < compilation->sources->len && !g_cancellable_is_cancelled (cancellable); file++)
    if (norn_is_history (norn_source_path (norn_compilation_source (compilation, file))))
      {
        if (renamings == NULL)
          renamings = norn_list_renamed (compilation);
        g_ptr_array_add (results,
                         check_file (compilation, file, renamings, diagnostics, cancellable));
      }
  return results;
}

gboolean
norn_pin_verify (const NornPin *pin, const NornProgram *program, GError **error)
{
  g_auto (NornDiagnostics) problems = { 0 };
  guint32 step;

  norn_diagnostics_init (&problems);
  return judge (pin, program, &step, &problems, NULL) == NORN_PIN_PASSES
         || norn_refuse_edit (error, "%s. %s", find_error (&problems)->message,
                              find_error (&problems)->repair);
}
