#include "app/model/refusal.h"

#include "app/widgets/drawing.h"
#include "compiler/build.h"
#include "compiler/language.h"

#define MAX_LINES 3

/* Below a failed test or a missing fact come its causes, which are more than a player asks for. */
static void
gather (const NornReason *reason, GPtrArray *lines)
{
  guint before = lines->len;

  if (reason->kind == NORN_REASON_NOTE || reason->kind == NORN_REASON_RULE)
    for (const NornReason *part = reason->first_child; part != NULL; part = part->next)
      if (!part->holds && part->kind != NORN_REASON_PROSPECT && part->kind != NORN_REASON_ORIGIN)
        gather (part, lines);
  if (lines->len == before && before <= MAX_LINES)
    g_ptr_array_add (lines, before < MAX_LINES ? norn_shorten (reason->text) : g_strdup ("…"));
}

/* Takes `reason`. */
static char *
sum_up (const NornWorld *world, NornReason *reason)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (!reason->holds)
    gather (reason, lines);
  norn_reason_free (world, reason);
  return lines->len > 0 ? g_strjoinv ("\n", (char **) lines->pdata) : NULL;
}

char *
norn_explain_refused_move (const NornWorld *world, const NornMove *move)
{
  NornReason *reason;

  norn_need_memory (norn_why_move (world, move, norn_translate, &reason) == NORN_OK);
  return sum_up (world, reason);
}

char *
norn_explain_refused_play (NornWorld *world, const NornPlay *play, gint64 budget)
{
  NornReason *reason;
  NornStatus status = norn_why_play (world, play, budget, norn_translate, &reason);

  norn_need_memory (status != NORN_NO_MEMORY);
  return status == NORN_OK ? sum_up (world, reason) : NULL;
}
