/* Explanations for a game: found from a pattern, traced, and copied out. */
#include "runtime/game/detour.h"
#include "runtime/game/parcel.h"
#include "runtime/game/phrasing.h"

static void
pack_reason (NornParcel *parcel, const NornReason *reason, NornWhy *why)
{
  const NornProgram *program = parcel->world->program;
  NornWhy *because;

  *why = (NornWhy){ reason->holds, norn_parcel_text (parcel, reason->text), "", reason->source.line,
                    reason->step };
  if (reason->source.line > 0)
    why->file = norn_parcel_text (parcel, norn_program_file_name (program, reason->source.file));
  for (const NornReason *child = reason->first_child; child != NULL; child = child->next)
    why->because_count++;
  why->because = because = norn_parcel_take (parcel, why->because_count, sizeof *because);
  for (const NornReason *child = reason->first_child; child != NULL && because != NULL;
       child = child->next)
    pack_reason (parcel, child, because++);
}

/* Takes `reason`, which `status` came with. */
static void
pack_tree (NornParcel *parcel, NornStatus status, NornReason *reason)
{
  NornWhy *root = status == NORN_OK ? norn_parcel_take (parcel, 1, sizeof *root) : NULL;

  if (root != NULL)
    pack_reason (parcel, reason, root);
  norn_reason_free (parcel->world, reason);
}

static NORN_APART NornStatus
explain_fact (const NornPhrasing *phrasing, NornReason **out_reason)
{
  NornWorld *world = phrasing->world;
  NornFactPattern pattern;
  NornStatus status = norn_phrasing_as_fact (phrasing, &pattern);
  NornRequest *request;

  if (status != NORN_OK)
    return status;
  if ((request = norn_request_from_pattern (world, NORN_STATEMENT_QUERY, &pattern)) == NULL)
    return NORN_NO_MEMORY;
  status = norn_why_clause (world, request, NORN_UNLIMITED, world->config.translate, out_reason);
  norn_request_free (request);
  return status;
}

static NORN_APART NornStatus
explain_move (const NornPhrasing *phrasing, NornReason **out_reason)
{
  NornWorld *world = phrasing->world;
  NornPlay play;
  NornMove move;

  if (norn_phrasing_as_play (phrasing, &play))
    return norn_why_play (world, &play, NORN_UNLIMITED, world->config.translate, out_reason);
  return norn_phrasing_as_move (phrasing, &move)
             ? norn_why_move (world, &move, world->config.translate, out_reason)
             : NORN_INVALID;
}

static NORN_APART NornStatus
explain_event (const NornPhrasing *phrasing, NornReason **out_reason)
{
  NornWorld *world = phrasing->world;
  const NornProgram *program = world->program;
  uint32_t event = norn_program_find_event (program, norn_phrasing_head (phrasing)), ruleset;
  const char *texts[NORN_MAX_FIELDS];
  NornValue binding[NORN_MAX_FIELDS];
  NornStatus status;
  uint32_t storyline;

  if (event == NORN_NONE)
    return NORN_INVALID;
  if (phrasing->count == 0)
    return norn_why_event (world, NORN_NONE, event, world->config.translate, out_reason);
  ruleset = program->events.at[event].ruleset;
  if (phrasing->count != norn_range_length (program->rulesets.at[ruleset].variables))
    return NORN_INVALID;
  for (uint32_t i = 0; i < phrasing->count; i++)
    if ((texts[i] = norn_phrasing_field (phrasing, i)) == NULL)
      return NORN_INVALID;
  if ((status = norn_phrasing_as_values (phrasing, binding)) != NORN_OK)
    return status;
  storyline = norn_storyline_find (world, ruleset, binding);
  return storyline != NORN_NONE
             ? norn_why_event (world, storyline, event, world->config.translate, out_reason)
             : norn_why_no_storyline (world, event, texts, world->config.translate, out_reason);
}

static NornStatus
explain_quest (const NornPhrasing *phrasing, NornReason **out_reason)
{
  const NornWorld *world = phrasing->world;
  uint32_t quest = norn_program_find_quest (world->program, norn_phrasing_head (phrasing));

  return quest != NORN_NONE && phrasing->count == 0
             ? norn_why_quest (world, quest, NORN_UNLIMITED, world->config.translate, out_reason)
             : NORN_INVALID;
}

static NornStatus
explain (NornParcel *parcel, const NornPhrasing *phrasing, uint32_t step, NornWhyKind kind)
{
  NornWorld *world = parcel->world;
  NornReason *reason = NULL;
  NornDetour detour;
  NornStatus status = norn_detour_begin (&detour, world, step);

  if (status == NORN_OK)
    status = kind == NORN_WHY_FACT    ? explain_fact (phrasing, &reason)
             : kind == NORN_WHY_MOVE  ? explain_move (phrasing, &reason)
             : kind == NORN_WHY_EVENT ? explain_event (phrasing, &reason)
             : kind == NORN_WHY_QUEST ? explain_quest (phrasing, &reason)
                                      : NORN_INVALID;
  if (status == NORN_OK)
    status = norn_reason_trace (world, reason, NORN_UNLIMITED, world->config.translate);
  pack_tree (parcel, status, reason);
  return norn_detour_end (&detour, status);
}

NornStatus
norn_world_why (NornWorld *world, uint32_t step, NornWhyKind kind, NornWhy **out_why,
                const char *pattern, ...)
{
  NornParcel parcel = norn_parcel_new (world);
  NornPhrasing phrasing;
  NornStatus status;
  va_list arguments;

  va_start (arguments, pattern);
  status = norn_phrasing_read (&phrasing, world, kind != NORN_WHY_FACT, pattern, &arguments);
  va_end (arguments);
  if (status == NORN_OK)
    status = explain (&parcel, &phrasing, step, kind);
  norn_phrasing_free (&phrasing);
  *out_why = norn_parcel_finish (&parcel, &status);
  return status;
}

NornStatus
norn_world_why_fault (NornWorld *world, NornWhy **out_why)
{
  NornParcel parcel = norn_parcel_new (world);
  NornReason *reason = NULL;
  NornStatus status = norn_why_fault (world, world->config.translate, &reason);

  pack_tree (&parcel, status, reason);
  *out_why = norn_parcel_finish (&parcel, &status);
  return status;
}
