#include "app/sidebar/event-outline.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "app/model/storylines.h"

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

/* A ruleset whose name passes the filter keeps all its events. */
static void
add_ruleset (GArray *entries, const NornProgram *program, guint32 index, const char *folded)
{
  const NornRuleset *ruleset = &program->rulesets.at[index];
  const char *name = norn_program_ruleset_name (program, index);
  gboolean passes = index != NORN_MAIN && norn_search_matches (folded, name);
  guint first = entries->len;
  NornEventEntry heading = { NORN_ENTRY_OF_RULESET,
                             index != NORN_MAIN ? name : _ ("Main storyline"), NORN_NONE,
                             ruleset->span, index };

  for (guint32 event = ruleset->events.start; event < ruleset->events.end; event++)
    if (program->events.at[event].ruleset == index)
      add_event (entries, program, event, passes ? "" : folded);
  if (program->rulesets.count == 1 || (!passes && entries->len == first))
    return;
  if (index == NORN_MAIN)
    heading.span = g_array_index (entries, NornEventEntry, first).span;
  g_array_insert_val (entries, first, heading);
}

/* `*heading` is added before the first name that passes, and then cleared. */
static void
add_name (GArray *entries, const char **heading, const char *name, const char *note, NornSpan span,
          const char *folded)
{
  if (!norn_search_matches (folded, name))
    return;
  if (*heading != NULL)
    add (entries, NORN_ENTRY_OF_HEADING, g_steal_pointer (heading), NORN_NONE, span);
  g_array_append_val (
      entries, ((NornEventEntry){ NORN_ENTRY_OF_NAME, name, NORN_NONE, span, .note = note }));
}

static const char *
note_variable (const NornProgram *program, const NornEffect *start)
{
  if (start->ruleset != NORN_MAIN)
    return norn_program_ruleset_name (program, start->ruleset);
  return start->tag == program->clock ? _ ("clock") : NULL;
}

GArray *
norn_outline_events (const NornProgram *program, const char *folded)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (NornEventEntry));
  const char *variables = _ ("Variables"), *grammar = _ ("Grammar");

  if (program == NULL)
    return entries;
  for (guint32 ruleset = 0; ruleset < program->rulesets.count; ruleset++)
    add_ruleset (entries, program, ruleset, folded);
  for (guint32 i = 0; i < program->starting_state.count; i++)
    {
      const NornEffect *start = &program->starting_state.at[i];
      const char *tag = norn_catalog_name (&program->catalog, start->tag);

      if (norn_is_variable (program, tag))
        add_name (entries, &variables, tag, note_variable (program, start), start->span, folded);
    }
  for (guint32 i = 0; i < program->grammar.texts.count; i++)
    {
      const NornStoryText *text = &program->grammar.texts.at[i];

      if (text->symbol != NORN_NONE)
        add_name (
            entries, &grammar,
            norn_catalog_text (&program->catalog, program->grammar.symbols.at[text->symbol].name),
            NULL, text->span, folded);
    }
  return entries;
}

/* The odds are those of the storyline that its ruleset's heading names. */
static void
fill_event (NornRow *row, NornPlayback *playback, guint32 event)
{
  const NornWorld *world = norn_playback_get_world (playback);
  guint32 storyline = norn_playback_find_storyline_for (playback, event);
  NornEventTrigger trigger = norn_program_event_trigger (norn_world_program (world), event);
  gboolean is_eligible = storyline != NORN_NONE && norn_world_is_eligible (world, storyline, event);

  row->style = is_eligible ? NULL : "quiet";
  if (trigger != NORN_TRIGGER_CHANCE)
    row->note = g_strdup (trigger == NORN_TRIGGER_PLAYER ? _ ("player") : _ ("auto"));
  else if (is_eligible)
    row->note = norn_chance_text (norn_world_probability (world, storyline, event));
}

static char *
name_storyline (NornPlayback *playback, guint32 ruleset)
{
  guint32 storyline = norn_playback_find_storyline_in (playback, ruleset);

  return storyline != NORN_NONE
             ? norn_storyline_title (norn_playback_get_world (playback), storyline)
             : g_strdup (_ ("no storyline"));
}

void
norn_fill_event_row (NornRow *row, NornPlayback *playback, const NornEventEntry *entry)
{
  row->text = g_strdup (entry->text);
  if (entry->kind == NORN_ENTRY_OF_EVENT)
    fill_event (row, playback, entry->event);
  else if (entry->kind == NORN_ENTRY_OF_NAME)
    row->note = g_strdup (entry->note);
  else
    row->style = entry->kind == NORN_ENTRY_OF_OUTCOME ? "evidence" : "section";
  if (entry->kind == NORN_ENTRY_OF_RULESET && entry->ruleset != NORN_MAIN)
    row->note = name_storyline (playback, entry->ruleset);
}
