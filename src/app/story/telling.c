#include "app/story/telling.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "compiler/review.h"

/* Laying out more would stall the window. */
#define MAX_SHOWN_BYTES 4000
#define CATCH_UP_SLICE 500000
/* A second or two. */
#define CONDITION_BUDGET 200000000

static NornStatus
ask (NornTeller *teller, NornAsking asking, NornProse *out_prose)
{
  if (asking.kind == NORN_ASK_VARIANT)
    return norn_teller_preview (teller, asking.wording, asking.variant, CONDITION_BUDGET,
                                out_prose);
  if (asking.kind == NORN_ASK_OCCURRENCE)
    return norn_teller_tell_occurrence (teller, asking.occurrence, asking.variant, CONDITION_BUDGET,
                                        out_prose);
  return (asking.kind == NORN_ASK_STEP ? norn_teller_tell : norn_teller_describe) (
      teller, asking.variant, CONDITION_BUDGET, out_prose);
}

/* Takes `text`. */
static void
set_text (NornTelling *self, NornTellingKind kind, char *text, NornSpan source)
{
  self->kind = kind;
  self->text = text;
  g_array_append_val (self->pieces, ((NornPiece){ 0, strlen (text), source }));
}

static void
keep_prose (NornTelling *self, const NornProse *prose, gboolean is_whole)
{
  gsize length = prose->length;

  if (!is_whole && length > MAX_SHOWN_BYTES)
    length = g_utf8_find_prev_char (prose->text, prose->text + MAX_SHOWN_BYTES) - prose->text;
  self->text =
      g_strdup_printf ("%.*s%s", (int) length, prose->text, length < prose->length ? "…" : "");
  self->has_stand_ins = prose->has_stand_ins;
  for (guint i = 0; i < prose->piece_count && prose->pieces[i].start <= length; i++)
    g_array_append_val (self->pieces, prose->pieces[i]);
}

static void
keep_fault (NornTelling *self, const NornWorld *world, const NornTeller *teller)
{
  g_auto (NornDiagnostics) problems = { 0 };
  const NornDiagnostic *fault;

  norn_diagnostics_init (&problems);
  norn_report_story_fault (&problems, world, teller);
  fault = &g_array_index (problems.list, NornDiagnostic, 0);
  set_text (self, NORN_TELLING_FAULT, g_strdup_printf ("%s. %s", fault->message, fault->repair),
            fault->span);
}

static void
keep_name (NornTelling *self, const NornWorld *world)
{
  NornStepInfo step = norn_world_step_info (world, norn_world_place (world));

  set_text (self, NORN_TELLING_NAME, norn_step_title (world, step),
            step.event != NORN_NONE ? norn_world_program (world)->events.at[step.event].name_span
                                    : (NornSpan){ 0 });
}

NornTelling *
norn_telling_new (NornHeldWorld *held, NornTeller *teller, NornAsking asking, gint64 deadline)
{
  NornWorld *world = held->world;
  NornStatus status, progress = NORN_OK;
  NornTelling *self;
  NornProse prose;

  /* Quests are planned only if settled rules prove not to be enough. */
  while ((status = ask (teller, asking, &prose)) == NORN_UNSETTLED
         && (progress == NORN_OK || progress == NORN_BUDGET_SPENT))
    {
      if (progress == NORN_BUDGET_SPENT && g_get_monotonic_time () > deadline)
        return NULL;
      progress = (norn_world_is_settled (world) ? norn_world_catch_up
                                                : norn_world_settle) (world, CATCH_UP_SLICE);
    }
  self = g_new0 (NornTelling, 1);
  self->pieces = g_array_new (FALSE, FALSE, sizeof (NornPiece));
  self->compilation = norn_compilation_ref (held->compilation);
  if (status == NORN_FAULT && progress != NORN_FAULT)
    keep_fault (self, world, teller);
  else if (status != NORN_OK)
    set_text (self, NORN_TELLING_FAULT,
              g_strdup (status == NORN_BUDGET_SPENT
                            ? _ ("The conditions of this text take too long to match.")
                            : _ ("This cannot be told, since the rules have not settled.")),
              (NornSpan){ 0 });
  else if (asking.kind == NORN_ASK_STEP && !prose.is_written)
    keep_name (self, world);
  else
    keep_prose (self, &prose, asking.is_whole);
  if (asking.kind == NORN_ASK_OCCURRENCE && status == NORN_OK && !prose.is_written)
    self->kind = NORN_TELLING_NAME;
  return self;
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
