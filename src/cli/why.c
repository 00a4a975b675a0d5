#include <glib/gi18n.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"

#define MAX_DEPTH 1000
/* Why something is absent leads to what else is, and that need not end. */
#define MAX_ABSENCES 4
/* A fact may follow from its own past for as long as the history is. */
#define MAX_FLASHBACKS 8
/* A reason of an earlier step is opened by going there and back. This many steps, in all. */
#define MAX_TRAVEL 100000

typedef struct
{
  NornWorld *world;
  GHashTable *opened;
  guint64 travel;
} Opener;

/* What lies between the root and a reason. */
typedef struct
{
  guint depth, absences, flashbacks;
  guint32 as_of;
} Path;

static void
add_reason (JsonBuilder *builder, const NornWorld *world, const NornReason *reason)
{
  const NornProgram *program = norn_world_program (world);
  g_autofree char *source = NULL;

  if (reason->source.line > 0)
    source = g_strdup_printf ("%s:%u", norn_program_file_name (program, reason->source.file),
                              reason->source.line);
  norn_add_boolean (builder, "holds", reason->holds);
  norn_add_string (builder, "text", reason->text);
  norn_add_string (builder, "source", source);
  if (reason->fact != NULL)
    norn_add_string (builder, "fact", reason->fact);
  if (reason->can_open)
    norn_add_boolean (builder, "abridged", TRUE);
  if (reason->step != NORN_NONE)
    norn_add_int (builder, "step", reason->step);
  if (reason->event != NORN_NONE)
    norn_add_string (builder, "event", norn_program_event_name (program, reason->event));
  if (reason->storyline != NORN_MAIN && reason->storyline != NORN_NONE)
    norn_add_string (builder, "storyline", norn_world_storyline (world, reason->storyline).name);
  if (reason->quest != NORN_NONE)
    norn_add_string (builder, "quest", norn_program_quest_name (program, reason->quest));

  json_builder_begin_array (json_builder_set_member_name (builder, "children"));
  for (const NornReason *child = reason->first_child; child != NULL; child = child->next)
    {
      add_reason (json_builder_begin_object (builder), world, child);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

/* A fact is explained once, but one that is only stated is told of wherever it comes. Only the
 * nearest miss leads on to further absences. */
static NornStatus
open_all (Opener *self, NornReason *reason, Path path)
{
  g_autofree char *key =
      reason->fact != NULL ? g_strdup_printf ("%u %d%s", reason->as_of, reason->kind, reason->fact)
                           : NULL;
  guint32 distance = reason->can_open ? norn_world_place (self->world).step - reason->as_of : 0;
  gboolean is_absence = reason->kind == NORN_REASON_ABSENCE;
  NornStatus status = NORN_OK;

  path = (Path){ path.depth + 1, path.absences + is_absence,
                 path.flashbacks + (reason->as_of < path.as_of), reason->as_of };
  if (path.depth > MAX_DEPTH || reason->kind == NORN_REASON_PROSPECT
      || (is_absence && path.absences > MAX_ABSENCES) || path.flashbacks > MAX_FLASHBACKS
      || (distance > 0 && self->travel > MAX_TRAVEL)
      || (key != NULL && g_hash_table_contains (self->opened, key)))
    return NORN_OK;
  self->travel += distance;
  if (reason->can_open)
    status = norn_reason_open (self->world, reason, NORN_UNLIMITED, norn_translate);
  if (key != NULL && reason->first_child != NULL
      && (reason->first_child->next != NULL || reason->first_child->quest != NORN_NONE))
    g_hash_table_add (self->opened, g_steal_pointer (&key));
  for (NornReason *child = reason->first_child; child != NULL && status == NORN_OK;
       child = child->next)
    {
      status = open_all (self, child, path);
      if (is_absence && child->kind == NORN_REASON_RULE)
        path.absences = MAX_ABSENCES;
    }
  return status;
}

/* Takes `reason`, which `status` came with. */
static NornExit
print_tree (const NornContext *context, NornWorld *world, NornStatus status, NornReason *reason,
            guint32 event)
{
  g_autoptr (GHashTable) opened = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (status == NORN_OK)
    status = open_all (&(Opener){ world, opened }, reason, (Path){ .as_of = reason->as_of });
  if (status == NORN_OK && context->options->json)
    {
      g_autoptr (JsonBuilder) builder = norn_begin_json ();

      norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
      if (event != NORN_NONE && reason->storyline != NORN_NONE)
        json_builder_add_double_value (json_builder_set_member_name (builder, "probability"),
                                       norn_world_probability (world, reason->storyline, event));
      add_reason (builder, world, reason);
      norn_print_json (builder);
    }
  else if (status == NORN_OK)
    norn_print_reason (stdout, norn_world_program (world), reason);
  norn_reason_free (world, reason);
  return norn_conclude (world, status);
}

/* The claim or query that `FILE:LINE` names, where the file's name may be only its end. */
static guint32
find_verdict (const NornWorld *world, const char *text)
{
  for (guint32 i = norn_world_count_verdicts (world); i-- > 0;)
    {
      NornVerdict verdict = norn_world_verdict (world, i);
      g_autofree char *place = g_strdup_printf (
          "%s:%u", norn_program_file_name (norn_world_program (world), verdict.source.file),
          verdict.source.line);

      if (verdict.kind != NORN_VERDICT_CHANGE && strchr (text, ':') != NULL
          && g_str_has_suffix (place, text))
        return i;
    }
  return NORN_NONE;
}

static NornExit
explain_verdict (const NornContext *context, guint32 verdict)
{
  NornWorldConfig config = norn_world_config (context->world);
  g_autoptr (NornWorld) world = NULL;
  NornReason *reason = NULL;
  NornStatus status;

  config.stops_at_verdict = verdict + 1;
  status = norn_world_new (context->compilation->program, &config, &world);
  if (status != NORN_OK)
    return norn_conclude (world, status);
  status = norn_world_settle (world, NORN_UNLIMITED);
  if (status == NORN_OK)
    status = norn_why_verdict (world, NORN_UNLIMITED, norn_translate, &reason);
  return print_tree (context, world, status, reason, NORN_NONE);
}

static NornExit
explain_clause (const NornContext *context, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) clause = norn_read_clause (context, text, &error);
  NornReason *reason;
  NornStatus status;

  if (clause == NULL)
    return norn_fail (error);
  status = norn_why_clause (context->world, clause, NORN_UNLIMITED, norn_translate, &reason);
  return print_tree (context, context->world, status, reason, NORN_NONE);
}

static NornExit
explain_quests (NornContext *context, const NornQuestSubject *subject)
{
  NornExit result = norn_take_steps (context, 0);
  NornReason *reason;
  NornStatus status;

  if (result == NORN_EXIT_SUCCESS && subject->kind == NORN_DECLARED_QUEST)
    result = norn_plan_quests (context->world);
  if (result != NORN_EXIT_SUCCESS)
    return result;
  norn_note_idle_quests (context);
  status = norn_why_quest_subject (context->world, subject, NORN_UNLIMITED, &reason);
  return print_tree (context, context->world, status, reason, NORN_NONE);
}

/* A clause over relations that the world knows, or NULL. */
static NornRequest *
read_known_clause (const NornWorld *world, const char *text)
{
  g_autoptr (NornRequest) clause = norn_request_parse_clause (text, NULL);
  g_autofree char *unknown = clause != NULL ? norn_request_check_relations (clause, world) : NULL;

  return unknown == NULL ? g_steal_pointer (&clause) : NULL;
}

static gboolean
is_spelt_as_quests_do (const NornProgram *program, const char *text,
                       const NornQuestSubject *subject)
{
  g_autofree char *written =
      subject->kind == NORN_DECLARED_QUEST    ? norn_quest_text (program, subject->quest)
      : subject->kind == NORN_DECLARED_ACTION ? norn_move_text (program, &subject->move)
                                              : norn_quest_fact_text (program, &subject->fact);
  gsize length = strcspn (written, "(");

  return strcspn (text, "(") == length && strncmp (text, written, length) == 0;
}

static NornExit
explain_play (NornContext *context, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree NornPlay *play = norn_look_up_play (context->world, text, TRUE, &error);
  NornReason *reason;
  NornStatus status;

  if (play == NULL)
    return norn_fail (error);
  status = norn_why_play (context->world, play, NORN_UNLIMITED, norn_translate, &reason);
  return print_tree (context, context->world, status, reason, play->event);
}

/* An event by its name alone, where it sums up several storylines; or with its storyline or its
 * arguments, which the steps may have brought. */
static NornExit
explain_call (NornContext *context, const char *text, guint32 event)
{
  const NornProgram *program = context->compilation->program;
  gboolean is_bare = norn_look_up_event (program, text, NULL) == event;
  NornExit result = norn_take_steps (context, 0);
  g_autoptr (GError) error = NULL;
  NornOccurrence occurrence;
  NornReason *reason;
  NornStatus status;

  if (result != NORN_EXIT_SUCCESS)
    return result;
  if (!is_bare && norn_program_event_trigger (program, event) == NORN_TRIGGER_PLAYER)
    return explain_play (context, text);
  if (norn_look_up_occurrence (context->world, text, &occurrence, &error) || is_bare)
    status = norn_why_event (context->world, occurrence.storyline, event, norn_translate, &reason);
  else if ((status = norn_explain_missing_storyline (context->world, text, &reason))
           == NORN_INVALID)
    return norn_fail (error);
  return print_tree (context, context->world, status, reason, event);
}

static NornExit
explain_label (NornContext *context, const NornEventOrLabel *subject)
{
  NornExit result = norn_take_steps (context, 0);

  if (result != NORN_EXIT_SUCCESS)
    return result;
  return print_tree (context, context->world, NORN_OK,
                     norn_explain (context->world, NORN_NONE, subject->tag, subject->label),
                     NORN_NONE);
}

/* Such a tag has a binding before its label, as in `settlement(Tau, City)`. */
static gboolean
is_of_storylines (const NornProgram *program, const NornEventOrLabel *subject)
{
  const NornTie *tie =
      norn_ties_find (&program->ties, &program->ties.by_tag,
                      norn_catalog_find_relation (&program->catalog, subject->tag));

  return tie != NULL && tie->bindings > 1;
}

static NornExit
explain_rules (NornContext *context, const char *text, guint32 verdict)
{
  NornExit result = norn_take_steps (context, 0);

  if (result != NORN_EXIT_SUCCESS)
    return result;
  return verdict != NORN_NONE ? explain_verdict (context, verdict) : explain_clause (context, text);
}

static gboolean
is_call_as_spelt (const NornProgram *program, const char *text, guint32 event)
{
  return event != NORN_NONE && g_str_has_prefix (text, norn_program_event_name (program, event))
         && g_str_has_suffix (text, ")") && !g_unichar_islower (g_utf8_get_char (text));
}

/* Such as `Famin(Tau)`, which the rules would take for a function. */
static gboolean
is_only_a_call (const char *text)
{
  return g_regex_match_simple ("^\\p{Lu}[^()]*\\([^()]*\\)$", text, 0, 0);
}

/* A name as it is spelt in one language comes before a name that only has its words in another. */
NornExit
norn_command_why (NornContext *context)
{
  const NornProgram *program = context->compilation->program;
  g_autofree char *text = norn_argument_text (context->options->operands[2]);
  g_auto (NornEventOrLabel) subject = { 0 };
  g_autoptr (GError) no_event = NULL, no_call = NULL, no_quest = NULL;
  guint32 verdict = find_verdict (context->world, text);
  guint32 called = norn_look_up_called_event (context->world, text, &no_call);
  NornQuestSubject of_quests;
  gboolean is_of_events = norn_look_up_subject (program, text, &subject, &no_event);
  gboolean is_of_quests = program->questbook.realms.count > 0
                          && norn_look_up_quest_subject (program, text, &of_quests, &no_quest);
  g_autoptr (NornRequest) clause = read_known_clause (context->world, text);
  gboolean may_be_clause =
      norn_world_count_relations (context->world) > 0 && strchr (text, '(') != NULL;

  if (verdict == NORN_NONE && is_call_as_spelt (program, text, called))
    return explain_call (context, text, called);
  if (verdict == NORN_NONE && norn_program_find_event (program, text) != NORN_NONE)
    return explain_call (context, text, subject.event);
  if (verdict != NORN_NONE || (clause != NULL && !norn_request_is_loose (clause, program))
      || (clause != NULL && may_be_clause && is_of_events && subject.tag != NULL
          && is_of_storylines (program, &subject)))
    return explain_rules (context, text, verdict);
  if (is_of_quests && (!is_of_events || is_spelt_as_quests_do (program, text, &of_quests)))
    return explain_quests (context, &of_quests);
  if (is_of_events ? subject.event != NORN_NONE : called != NORN_NONE)
    return explain_call (context, text, is_of_events ? subject.event : called);
  if (is_of_events)
    return explain_label (context, &subject);
  if (clause != NULL)
    return explain_rules (context, text, NORN_NONE);

  if (no_quest != NULL
      && (no_quest->code != G_IO_ERROR_NOT_FOUND || (program->events.count == 0 && !may_be_clause)))
    return norn_fail (no_quest);
  if (g_regex_match_simple ("\\.\\w+:\\d+$", text, 0, 0))
    {
      norn_print_note (_ ("No claim or query starts at %s."), text);
      return NORN_EXIT_CONTENT;
    }
  if (program->events.count == 0 || (may_be_clause && !is_only_a_call (text)))
    return explain_rules (context, text, NORN_NONE);
  norn_fail (is_only_a_call (text) && may_be_clause ? no_call : no_event);
  return no_quest != NULL ? norn_fail (no_quest) : NORN_EXIT_CONTENT;
}
