/* Shows in the editor what came of the claims, queries and rolls, and leads from there to why. */
#include <glib/gi18n.h>

#include "app/editor/dice-hover.h"
#include "app/forecast/same-game.h"
#include "app/window/window-private.h"
#include "compiler/review.h"

static const NornFinding *
finding_at (const NornCompilation *review, guint verdict)
{
  return &g_array_index (review->findings, NornFinding, verdict);
}

/* The latest compilation, if its findings are those of the playback's world. */
static NornCompilation *
get_review (NornWindow *self)
{
  NornCompilation *latest = norn_session_get_compilation (self->session);

  return latest != NULL && latest->findings != NULL
                 && norn_session_get_failure (self->session) == NULL
                 && latest->base == norn_playback_get_compilation (self->playback)
             ? latest
             : NULL;
}

/* One verdict for each statement of a file: its own, or else its first failure at a `verify`. */
static GArray *
choose_verdicts (const NornCompilation *review, guint file)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  GArray *verdicts = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; review != NULL && i < review->findings->len; i++)
    {
      NornSpan span = finding_at (review, i)->span;
      gpointer start = GUINT_TO_POINTER (span.start), place;

      if (span.file != file || span.start == span.end)
        continue;
      if (!g_hash_table_lookup_extended (places, start, NULL, &place))
        {
          g_hash_table_insert (places, start, GUINT_TO_POINTER (verdicts->len));
          g_array_append_val (verdicts, i);
        }
      else if (finding_at (review, g_array_index (verdicts, guint, GPOINTER_TO_UINT (place)))
                   ->holds)
        g_array_index (verdicts, guint, GPOINTER_TO_UINT (place)) = i;
    }
  return verdicts;
}

/* Each is marked at its first character, since one may lie within another. */
static void
add_unused (GArray *results, const NornForecast *forecast, const NornSource *source,
            const char *caption)
{
  guint file = norn_compilation_find_file (forecast->compilation, norn_source_path (source));
  g_autoptr (GHashTable) starts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < forecast->unused->len; i++)
    {
      NornSpan span = g_array_index (forecast->unused, NornUnused, i).source;
      NornEditorResult result = { .kind = NORN_EDITOR_RESULT_UNUSED, .detail = caption };

      if (span.file != file || span.line == 0
          || !g_hash_table_add (starts, GUINT_TO_POINTER (span.start)))
        continue;
      result.start = norn_source_position (source, span.start).offset;
      result.end = result.start + 1;
      g_array_append_val (results, result);
    }
}

/* Without a review, the file is left with no results. */
static void
show_file (NornWindow *self, const NornSource *source, const NornCompilation *review, guint file)
{
  g_autoptr (GArray) verdicts = choose_verdicts (review, file);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (NornEditorResult));
  NornEditorResult *results = (NornEditorResult *) g_array_set_size (all, verdicts->len)->data;
  g_autofree char *caption = self->coverage != NULL ? norn_forecast_caption (self->coverage) : NULL;

  for (guint i = 0; review != NULL && i < verdicts->len; i++)
    {
      const NornFinding *finding = finding_at (review, g_array_index (verdicts, guint, i));

      results[i] = (NornEditorResult){
        norn_source_position (source, finding->span.start).offset,
        norn_source_position (source, finding->span.end).offset,
        finding->kind != NORN_VERDICT_CLAIM ? NORN_EDITOR_RESULT_ANSWERS
        : finding->holds                    ? NORN_EDITOR_RESULT_PASSED
                                            : NORN_EDITOR_RESULT_FAILED,
        finding->summary,
        finding->detail,
      };
      if (results[i].kind == NORN_EDITOR_RESULT_PASSED)
        results[i].summary = NULL;
      else if (finding->is_recheck)
        {
          g_ptr_array_add (texts,
                           g_strdup_printf (_ ("At a later “verify”: %s"), finding->summary));
          results[i].summary = g_ptr_array_index (texts, texts->len - 1);
        }
    }
  if (review != NULL && self->coverage != NULL
      && norn_is_same_game (self->coverage->compilation, review))
    add_unused (all, self->coverage, source, caption);
  norn_editor_set_results (self->editor, norn_source_path (source), (NornEditorResult *) all->data,
                           all->len);
}

/* Verdicts go by number, which changes when a claim is written above the selected one. */
static void
follow_selection (NornWindow *self, const NornCompilation *review)
{
  guint32 verdict = norn_playback_get_selected_verdict (self->playback);
  const NornFinding *old;
  const NornSource *source;

  if (self->review == NULL || verdict >= self->review->findings->len)
    return;
  old = finding_at (self->review, verdict);
  source = norn_compilation_source (self->review, old->span.file);
  for (guint file = 0; file < review->sources->len; file++)
    if (g_str_equal (norn_source_path (norn_compilation_source (review, file)),
                     norn_source_path (source)))
      {
        g_autoptr (GArray) verdicts = choose_verdicts (review, file);
        guint end =
            norn_source_map (source, norn_compilation_source (review, file), old->span.end - 1);

        for (guint i = 0; i < verdicts->len; i++)
          {
            const NornFinding *finding = finding_at (review, g_array_index (verdicts, guint, i));

            if (finding->span.start <= end && end < finding->span.end
                && finding->kind != NORN_VERDICT_CHANGE)
              {
                self->keeps_source_still = TRUE;
                norn_playback_select_verdict (self->playback, g_array_index (verdicts, guint, i));
                self->keeps_source_still = FALSE;
                return;
              }
          }
      }
  norn_playback_select_verdict (self->playback, NORN_NONE);
}

void
norn_window_show_results (NornWindow *self)
{
  const NornCompilation *review = get_review (self);

  for (guint file = 0; review != NULL && file < review->sources->len; file++)
    show_file (self, norn_compilation_source (review, file), review, file);
}

static void
on_compiled (NornWindow *self)
{
  NornCompilation *review = get_review (self);

  for (guint file = 0; self->review != NULL && file < self->review->sources->len; file++)
    show_file (self, norn_compilation_source (self->review, file), NULL, file);
  if (review == NULL)
    return;
  norn_window_show_results (self);
  follow_selection (self, review);
  g_clear_pointer (&self->review, norn_compilation_unref);
  self->review = norn_compilation_ref (review);
}

/* A roll or a draw is explained through the first fact that it made. */
static void
explain (NornWindow *self, guint verdict)
{
  const NornFinding *finding = finding_at (self->review, verdict);
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornFacts *facts = verdict < norn_world_count_verdicts (world)
                         ? norn_world_verdict (world, verdict).facts
                         : NULL;

  if (finding->kind != NORN_VERDICT_CHANGE)
    norn_playback_select_verdict (self->playback, verdict);
  else if (facts != NULL && norn_facts_count (facts) > 0)
    norn_playback_select_clause (self->playback, norn_facts_read (facts, 0).text);
  else
    {
      norn_window_tell (self, finding->summary);
      return;
    }
  gtk_widget_set_visible (self->inspector, TRUE);
  gtk_stack_set_visible_child_name (self->inspector_stack, "why");
}

static void
on_result_activated (NornWindow *self, const char *path, guint index)
{
  const NornCompilation *review = self->review;

  if (review == NULL || review->base != norn_playback_get_compilation (self->playback))
    return;
  for (guint file = 0; file < review->sources->len; file++)
    if (g_str_equal (norn_source_path (norn_compilation_source (review, file)), path))
      {
        g_autoptr (GArray) verdicts = choose_verdicts (review, file);

        if (index < verdicts->len)
          explain (self, g_array_index (verdicts, guint, index));
      }
}

void
norn_window_add_results (NornWindow *self)
{
  norn_editor_set_hover_func (self->editor, norn_dice_hover, NULL);
  g_signal_connect_object (self->session, "compiled", G_CALLBACK (on_compiled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "result-activated", G_CALLBACK (on_result_activated), self,
                           G_CONNECT_SWAPPED);
}
