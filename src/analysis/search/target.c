#include "analysis/search/target.h"

#include <glib/gi18n-lib.h>

#include "compiler/build.h"
#include "compiler/lookup.h"
#include "compiler/names.h"
#include "compiler/quests/lookup.h"

static gboolean
read_outcome (NornTarget *self, const NornProgram *program, const char *text, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (NornRange range = program->events.at[self->event].outcomes; range.start < range.end;
       range.start++)
    g_ptr_array_add (names, (gpointer) norn_catalog_text (&program->catalog,
                                                          program->outcomes.at[range.start].name));
  self->outcome =
      g_strdup (norn_require_name (names, text, _ ("That event has no outcome “%s”."), error));
  return self->outcome != NULL;
}

static gboolean
read_arguments (NornTarget *self, const NornWorld *world, const char *text, GError **error)
{
  const NornProgram *program = norn_world_program (world);
  g_autofree NornPlay *play = NULL;
  NornOccurrence occurrence;

  if (norn_look_up_event (program, text, NULL) == self->event)
    return TRUE;
  if (norn_program_event_trigger (program, self->event) == NORN_TRIGGER_PLAYER)
    return (play = norn_look_up_play (world, text, FALSE, error)) != NULL
           && (self->play = norn_play_text (program, play)) != NULL;
  if (!norn_look_up_occurrence (world, text, &occurrence, error))
    return FALSE;
  self->storyline = g_strdup (norn_world_storyline (world, occurrence.storyline).name);
  return TRUE;
}

/* `error` is for when it is no clause either. */
static gboolean
read_fact (NornTarget *self, const NornWorld *world, const char *text, GError **error)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GError) no_clause = NULL, no_label = NULL;
  g_auto (NornEventOrLabel) subject = { 0 };
  g_autofree char *unknown = NULL;
  gboolean is_label = norn_look_up_subject (program, text, &subject, &no_label);

  self->kind = NORN_TARGET_CLAUSE;
  self->clause = norn_request_parse_clause (text, &no_clause);
  if (self->clause != NULL
      && (unknown = norn_request_check_relations (self->clause, world)) == NULL)
    return TRUE;
  self->kind = is_label ? NORN_TARGET_LABEL : NORN_TARGET_QUEST_FACT;
  self->tag = g_steal_pointer (&subject.tag);
  self->label = g_steal_pointer (&subject.label);
  if (is_label || norn_look_up_quest_fact (program, text, &self->fact, NULL))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       strpbrk (text, "(&|<>") == NULL && program->events.count > 0
                           ? no_label->message
                       : unknown != NULL ? unknown
                                         : no_clause->message);
  return FALSE;
}

/* A name in lower case is a relation's before it is an event's or a quest's. */
static gboolean
is_known_clause (const NornWorld *world, const char *text)
{
  g_autoptr (NornRequest) clause = norn_request_parse_clause (text, NULL);
  g_autofree char *unknown = clause != NULL ? norn_request_check_relations (clause, world) : NULL;

  return clause != NULL && unknown == NULL
         && norn_program_find_event (norn_world_program (world), text) == NORN_NONE;
}

static gboolean
read_target (NornTarget *self, const NornWorld *world, const char *text, GError **error)
{
  const NornProgram *program = norn_world_program (world);
  const char *slash = strrchr (text, '/');
  g_autofree char *head = slash != NULL ? g_strndup (text, slash - text) : NULL;

  if (g_str_equal (text, "<END>"))
    {
      self->kind = NORN_TARGET_ENDING;
      return TRUE;
    }
  if (is_known_clause (world, text))
    return read_fact (self, world, text, error);
  if (head != NULL && !g_str_has_suffix (text, ")")
      && norn_look_up_event (program, text, NULL) == NORN_NONE
      && (self->event = norn_look_up_called_event (world, head, NULL)) != NORN_NONE)
    return read_arguments (self, world, head, error)
           && read_outcome (self, program, slash + 1, error);
  if ((self->event = norn_look_up_called_event (world, text, NULL)) != NORN_NONE)
    return read_arguments (self, world, text, error);
  self->kind = NORN_TARGET_QUEST;
  return (strchr (text, '(') == NULL
          && (self->quest = norn_look_up_quest (program, text, NULL)) != NORN_NONE)
         || read_fact (self, world, text, error);
}

NornTarget *
norn_target_parse (const NornWorld *world, const char *text, GError **error)
{
  g_autoptr (NornTarget) self = g_new0 (NornTarget, 1);

  self->event = self->quest = NORN_NONE;
  return read_target (self, world, text, error) ? g_steal_pointer (&self) : NULL;
}

void
norn_target_free (NornTarget *target)
{
  g_free (target->outcome);
  g_free (target->storyline);
  g_free (target->play);
  g_clear_pointer (&target->clause, norn_request_free);
  g_free (target->tag);
  g_free (target->label);
  g_free (target);
}

static gboolean
allows (const char *wanted, const char *found)
{
  return wanted == NULL || g_strcmp0 (wanted, found) == 0;
}

static gboolean
has_occurred (const NornTarget *self, const NornWorld *world)
{
  NornPlace place = norn_world_place (world);

  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      NornOccurrence found = norn_world_occurrence (world, place, i);

      if (found.event == self->event && allows (self->outcome, found.outcome)
          && allows (self->storyline, norn_world_storyline (world, found.storyline).name)
          && (self->play == NULL
              || allows (self->play, norn_world_step_info (world, place).statement)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_label (const NornTarget *self, const NornWorld *world)
{
  gboolean holds = FALSE;
  NornLabels labels;

  norn_need_memory (norn_world_count_labels (world, NORN_NONE, &labels) == NORN_OK);
  for (gsize i = 0; i < labels.count; i++)
    holds |= g_str_equal (self->tag, labels.at[i].tag) && allows (self->label, labels.at[i].label);
  norn_world_free_labels (world, &labels);
  return holds;
}

NornStatus
norn_target_test (const NornTarget *target, NornWorld *world, gint64 budget)
{
  g_autoptr (NornFacts) facts = NULL;
  NornStatus status;
  gboolean holds;

  if (target->kind == NORN_TARGET_EVENT)
    holds = has_occurred (target, world);
  else if (target->kind == NORN_TARGET_ENDING)
    holds = norn_world_status (world) == NORN_ENDED;
  else if (target->kind == NORN_TARGET_QUEST)
    holds = norn_world_standing (world, target->quest).status == NORN_QUEST_DONE;
  else if (target->kind == NORN_TARGET_LABEL)
    holds = has_label (target, world);
  else if (target->kind == NORN_TARGET_QUEST_FACT)
    holds = norn_world_has_quest_fact (world, &target->fact);
  else if ((status = norn_world_query (world, target->clause, budget, &facts)) == NORN_OK)
    holds = norn_facts_matched (facts);
  else
    return status;
  return holds ? NORN_OK : NORN_NOT_ELIGIBLE;
}
