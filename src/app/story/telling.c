#include "app/story/telling.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "compiler/review.h"

/* Laying out more would stall the window. */
#define MAX_SHOWN_BYTES 4000
#define CATCH_UP_SLICE 500000
/* A second or two. */
#define CONDITION_BUDGET 200000000

/* A line of a step: what the player did, or one of its occurrences. */
static void
add_line (NornTelling *self, GString *lines, const NornProse *prose, NornSpan name)
{
  guint32 start;

  if (prose->length == 0)
    return;
  start = (guint32) g_string_append (lines, lines->len > 0 ? "\n" : "")->len;
  g_string_append_len (lines, prose->text, (gssize) prose->length);
  if (prose->is_written)
    self->kind = NORN_TELLING_PROSE;
  else
    g_array_append_val (self->pieces, ((NornPiece){ start, lines->len, name }));
  for (const NornPiece *at = prose->pieces; at < prose->pieces + prose->piece_count; at++)
    g_array_append_val (self->pieces,
                        ((NornPiece){ start + at->start, start + at->end, at->source }));
}

/* For a step that is no event. A tick reads as the new time. */
static NornStatus
add_deed (NornTelling *self, GString *lines, const NornWorld *world, NornTeller *teller)
{
  const NornProgram *program = norn_world_program (world);
  NornStepInfo step = norn_world_step_info (world, norn_world_place (world));
  g_autofree char *title = NULL;
  NornStatus status = NORN_OK;
  NornProse prose = { "" };
  NornMove move;

  if (step.kind == NORN_STEP_TICK)
    status = norn_teller_name (teller, norn_program_clock (program), CONDITION_BUDGET, &prose);
  else if (step.kind == NORN_STEP_MOVED && norn_program_read_move (program, step.statement, &move))
    status = norn_teller_name_move (teller, &move, CONDITION_BUDGET, &prose);
  if (step.kind == NORN_STEP_TICK)
    title = g_strdup_printf (C_ ("clock", "%s %.15g"), prose.text,
                             norn_world_time (world, norn_world_place (world)));
  else if (!prose.is_written)
    title = norn_step_title (world, step);
  if (title != NULL)
    prose = (NornProse){ title, strlen (title) };
  add_line (self, lines, &prose, (NornSpan){ 0 });
  return status;
}

/* What has no text goes by its display name. */
static NornStatus
tell_step (NornTelling *self, GString *lines, const NornWorld *world, NornTeller *teller)
{
  NornPlace place = norn_world_place (world);
  NornStatus status = NORN_OK;

  self->kind = NORN_TELLING_NAME;
  if (norn_step_first_auto (world, place) == 0 && place.step > 0)
    status = add_deed (self, lines, world, teller);
  for (guint32 i = 0; status == NORN_OK && i < norn_world_count_occurrences (world, place); i++)
    {
      guint32 event = norn_world_occurrence (world, place, i).event;
      NornProse prose;

      status = norn_teller_tell_occurrence (teller, i, 0, CONDITION_BUDGET, &prose);
      add_line (self, lines, &prose, norn_world_program (world)->events.at[event].name_span);
    }
  return status;
}

/* Gives the kind and the pieces to `self`, and the text to `lines`. */
static NornStatus
ask (NornTelling *self, GString *lines, const NornWorld *world, NornTeller *teller,
     NornAsking asking)
{
  NornStatus status;
  NornProse prose;

  g_string_truncate (lines, 0);
  g_array_set_size (self->pieces, 0);
  if (asking.kind == NORN_ASK_STEP)
    return tell_step (self, lines, world, teller);
  if (asking.kind == NORN_ASK_VARIANT)
    status = norn_teller_preview (teller, asking.wording, asking.variant, CONDITION_BUDGET, &prose);
  else if (asking.kind == NORN_ASK_OCCURRENCE)
    status = norn_teller_tell_occurrence (teller, asking.occurrence, asking.variant,
                                          CONDITION_BUDGET, &prose);
  else
    status = norn_teller_describe (teller, asking.variant, CONDITION_BUDGET, &prose);
  self->kind = asking.kind == NORN_ASK_OCCURRENCE && !prose.is_written ? NORN_TELLING_NAME
                                                                       : NORN_TELLING_PROSE;
  self->has_stand_ins = prose.has_stand_ins;
  add_line (self, lines, &prose, (NornSpan){ 0 });
  return status;
}

/* Takes `text`. */
static void
set_fault (NornTelling *self, char *text, NornSpan source)
{
  self->kind = NORN_TELLING_FAULT;
  self->text = text;
  g_array_set_size (self->pieces, 0);
  g_array_append_val (self->pieces, ((NornPiece){ 0, strlen (text), source }));
}

static void
keep_lines (NornTelling *self, const GString *lines, gboolean is_whole)
{
  gsize length = lines->len;
  guint kept = 0;

  if (!is_whole && length > MAX_SHOWN_BYTES)
    length = g_utf8_find_prev_char (lines->str, lines->str + MAX_SHOWN_BYTES) - lines->str;
  self->text = g_strdup_printf ("%.*s%s", (int) length, lines->str, length < lines->len ? "…" : "");
  while (kept < self->pieces->len && g_array_index (self->pieces, NornPiece, kept).start <= length)
    kept++;
  g_array_set_size (self->pieces, kept);
}

static void
keep_fault (NornTelling *self, const NornWorld *world, const NornTeller *teller)
{
  g_auto (NornDiagnostics) problems = { 0 };
  const NornDiagnostic *fault;

  norn_diagnostics_init (&problems);
  norn_report_story_fault (&problems, world, teller);
  fault = &g_array_index (problems.list, NornDiagnostic, 0);
  set_fault (self, g_strdup_printf ("%s. %s", fault->message, fault->repair), fault->span);
}

NornTelling *
norn_telling_new (NornHeldWorld *held, NornTeller *teller, NornAsking asking, gint64 deadline)
{
  NornWorld *world = held->world;
  NornStatus status, progress = NORN_OK;
  g_autoptr (NornTelling) self = g_new0 (NornTelling, 1);
  g_autoptr (GString) lines = g_string_new (NULL);

  self->pieces = g_array_new (FALSE, FALSE, sizeof (NornPiece));
  self->compilation = norn_compilation_ref (held->compilation);
  /* Quests are planned only if settled rules prove not to be enough. */
  while ((status = ask (self, lines, world, teller, asking)) == NORN_UNSETTLED
         && (progress == NORN_OK || progress == NORN_BUDGET_SPENT))
    {
      if (progress == NORN_BUDGET_SPENT && g_get_monotonic_time () > deadline)
        return NULL;
      progress = (norn_world_is_settled (world) ? norn_world_catch_up
                                                : norn_world_settle) (world, CATCH_UP_SLICE);
    }
  if (status == NORN_FAULT && progress != NORN_FAULT)
    keep_fault (self, world, teller);
  else if (status != NORN_OK)
    set_fault (self,
               g_strdup (status == NORN_BUDGET_SPENT
                             ? _ ("The conditions of this text take too long to match.")
                             : _ ("This cannot be told, since the rules have not settled.")),
               (NornSpan){ 0 });
  else
    keep_lines (self, lines, asking.is_whole);
  return g_steal_pointer (&self);
}

void
norn_telling_free (NornTelling *telling)
{
  if (telling == NULL)
    return;
  g_free (telling->text);
  g_array_unref (telling->pieces);
  norn_compilation_unref (telling->compilation);
  g_free (telling);
}

NornSpan
norn_telling_find_source (const NornTelling *telling, guint start, guint end)
{
  NornSpan whole = { 0 }, first = { 0 };

  for (guint i = 0; i < telling->pieces->len; i++)
    {
      const NornPiece *piece = &g_array_index (telling->pieces, NornPiece, i);

      if (piece->start <= start && end <= piece->end)
        whole = piece->source;
      if (first.line == 0 && start < piece->end)
        first = piece->source;
    }
  return whole.line > 0 ? whole : first;
}
