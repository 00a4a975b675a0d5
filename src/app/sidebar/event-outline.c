#include "app/sidebar/event-outline.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"

static void
add (GArray *entries, NornEventEntryKind kind, const char *text, guint32 event, NornSpan span)
{
  g_array_append_vals (entries, &(NornEventEntry){ kind, text, event, span }, 1);
}

/* An event stays if one of its outcomes passes the filter. */
static void
add_event (GArray *entries, const NornProgram *program, guint32 index, const char *folded)
{
  const NornEvent *event = &program->events.at[index];
  gboolean passes = norn_search_matches (folded, norn_program_event_name (program, index));
  guint first = entries->len;

  add (entries, NORN_ENTRY_OF_EVENT, norn_program_event_name (program, index), index, event->span);
  for (guint32 i = event->outcomes.start; i < event->outcomes.end; i++)
    {
      const NornEventOutcome *outcome = &program->outcomes.at[i];
      const char *name = norn_catalog_text (&program->catalog, outcome->name);

      if (passes || norn_search_matches (folded, name))
        add (entries, NORN_ENTRY_OF_OUTCOME, name, NORN_NONE, outcome->span);
    }
  if (!passes && entries->len == first + 1)
    g_array_set_size (entries, first);
}

/* `*heading` is added before the first name that passes, and then cleared. */
static void
add_name (GArray *entries, const char **heading, const char *name, NornSpan span,
          const char *folded)
{
  if (!norn_search_matches (folded, name))
    return;
  if (*heading != NULL)
    add (entries, NORN_ENTRY_OF_HEADING, g_steal_pointer (heading), NORN_NONE, span);
  add (entries, NORN_ENTRY_OF_NAME, name, NORN_NONE, span);
}

GArray *
norn_outline_events (const NornProgram *program, const char *folded)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (NornEventEntry));
  const char *variables = _ ("Variables"), *grammar = _ ("Grammar");

  if (program == NULL)
    return entries;
  for (guint32 event = 0; event < program->events.count; event++)
    add_event (entries, program, event, folded);
  for (guint32 i = 0; i < program->starting_state.count; i++)
    {
      const NornEffect *start = &program->starting_state.at[i];
      const char *tag = norn_catalog_name (&program->catalog, start->tag);

      if (norn_is_variable (program, tag))
        add_name (entries, &variables, tag, start->span, folded);
    }
  for (guint32 i = 0; i < program->grammar.texts.count; i++)
    {
      const NornStoryText *text = &program->grammar.texts.at[i];

      if (text->symbol != NORN_NONE)
        add_name (
            entries, &grammar,
            norn_catalog_text (&program->catalog, program->grammar.symbols.at[text->symbol].name),
            text->span, folded);
    }
  return entries;
}

void
norn_fill_event_row (NornRow *row, const NornWorld *world, const NornEventEntry *entry)
{
  row->text = g_strdup (entry->text);
  if (entry->kind == NORN_ENTRY_OF_HEADING)
    row->style = "section";
  else if (entry->kind == NORN_ENTRY_OF_OUTCOME)
    row->style = "evidence";
  else if (entry->kind == NORN_ENTRY_OF_EVENT
           && norn_world_is_eligible (world, NORN_MAIN, entry->event))
    row->note = norn_chance_text (norn_world_probability (world, NORN_MAIN, entry->event));
  else if (entry->kind == NORN_ENTRY_OF_EVENT)
    row->style = "quiet";
}
