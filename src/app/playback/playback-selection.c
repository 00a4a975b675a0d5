/* What the designer has chosen: the selection, the realm on show and the init action. All are kept
 * by name. */
#include "app/playback/playback-private.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"
#include "runtime/ties/overlap.h"

static const NornProgram *
program_of (NornPlayback *self)
{
  return self->compilation->program;
}

/* Takes `subject`. */
static void
set_selection (NornPlayback *self, NornSubject *subject)
{
  g_autoptr (NornSubject) old = self->selection;

  self->selection = subject;
  if (subject->quest != NULL)
    {
      norn_subject_free (self->last_quest);
      self->last_quest = norn_subject_copy (subject);
    }
  /* A main label, such as the year, is in sight whichever storyline is selected. */
  if (subject->ruleset != NULL && (subject->event != NULL || *subject->ruleset != '\0'))
    norn_playback_keep_storyline (self, subject->ruleset, subject->storyline);
  if (!norn_subject_equal (subject, old))
    g_signal_emit_by_name (self, "selection-changed");
  norn_playback_tell_storyline (self);
}

static NornSubject *
new_blank (void)
{
  return norn_subject_copy (&NORN_NO_SUBJECT);
}

/* The selected event may be the one whose name is being typed. */
void
norn_playback_follow_selection (NornPlayback *self, const NornProgram *program)
{
  guint32 event = norn_playback_get_selected_event (self);

  if (event != NORN_NONE)
    event = norn_program_follow_event (program, program_of (self), event);
  if (event == NORN_NONE)
    return;
  g_free (self->selection->event);
  self->selection->event = g_strdup (norn_program_event_name (program, event));
}

/* What the program lacks for now is not selected. */
NornSubject *
norn_subject_new (NornPlayback *playback)
{
  const NornSubject *selection = playback->selection;
  NornQuestFact fact;
  NornMove move;
  gboolean is_lacking =
      (selection->event != NULL && norn_playback_get_selected_event (playback) == NORN_NONE)
      || (selection->quest != NULL && norn_playback_get_selected_quest (playback) == NORN_NONE)
      || (selection->move != NULL && !norn_playback_get_selected_move (playback, &move))
      || (selection->quest_fact != NULL
          && !norn_playback_get_selected_quest_fact (playback, &fact));
  NornSubject *subject = is_lacking ? new_blank () : norn_subject_copy (selection);

  if (subject->event != NULL || subject->tag != NULL)
    norn_subject_set_storyline (subject, playback->world,
                                norn_playback_get_storyline_of_selection (playback));
  return subject;
}

void
norn_subject_select (const NornSubject *self, NornPlayback *playback)
{
  set_selection (playback, norn_subject_copy (self));
}

guint32
norn_playback_get_selected_event (NornPlayback *self)
{
  return self->selection->event != NULL
             ? norn_program_find_event (program_of (self), self->selection->event)
             : NORN_NONE;
}

/* `play` may be NULL. */
static void
select_event_of (NornPlayback *self, guint32 storyline, guint32 event, const NornPlay *play)
{
  NornSubject *subject = new_blank ();

  if (event != NORN_NONE)
    subject->event = g_strdup (norn_program_event_name (program_of (self), event));
  norn_subject_set_storyline (subject, self->world, storyline);
  if (play != NULL)
    {
      subject->play = norn_play_text (program_of (self), play);
      for (guint i = 0; i < norn_program_count_params (program_of (self), event); i++)
        subject->arguments[i] = g_strdup (play->arguments[i]);
    }
  set_selection (self, subject);
}

void
norn_playback_select_event (NornPlayback *self, guint32 event)
{
  select_event_of (self, norn_playback_find_storyline_for (self, event), event, NULL);
}

void
norn_playback_select_occurrence (NornPlayback *self, NornPlace place, guint32 index)
{
  NornOccurrence occurrence = norn_world_occurrence (self->world, place, index);
  gboolean is_play = index == 0 && place.step > 0
                     && norn_world_step_info (self->world, place).kind == NORN_STEP_PLAYED;
  NornPlay play = is_play ? norn_world_step_play (self->world, place) : (NornPlay){ 0 };

  select_event_of (self, occurrence.storyline, occurrence.event, is_play ? &play : NULL);
}

gboolean
norn_playback_get_selected_play (NornPlayback *self, NornPlay *out_play)
{
  return self->world != NULL
         && norn_subject_find_play (self->selection, program_of (self), out_play);
}

void
norn_playback_select_play (NornPlayback *self, const NornPlay *play)
{
  select_event_of (self, norn_playback_find_storyline_for (self, play->event), play->event, play);
}

/* Another stands in while the world lacks the selection's own. */
guint32
norn_playback_get_storyline_of_selection (NornPlayback *self)
{
  guint32 storyline =
      self->world != NULL ? norn_subject_find_storyline (self->selection, self->world) : NORN_NONE;

  if (storyline != NORN_NONE)
    return storyline;
  return self->selection->tag != NULL
             ? norn_playback_find_storyline_with (self, self->selection->tag)
             : norn_playback_find_storyline_for (self, norn_playback_get_selected_event (self));
}

gboolean
norn_playback_get_selected_label (NornPlayback *self, const char **out_tag, const char **out_label)
{
  *out_tag = self->selection->tag;
  *out_label = self->selection->label;
  return self->selection->tag != NULL;
}

void
norn_playback_select_label (NornPlayback *self, const char *tag, const char *label)
{
  norn_playback_select_label_of (self, norn_playback_find_storyline_with (self, tag), tag, label);
}

void
norn_playback_select_label_of (NornPlayback *self, guint32 storyline, const char *tag,
                               const char *label)
{
  NornSubject *subject = new_blank ();

  if (tag != NULL)
    norn_subject_set_storyline (subject, self->world,
                                norn_overlap_find_live_storyline (self->world, storyline));
  subject->tag = g_strdup (tag);
  subject->label = g_strdup (label);
  set_selection (self, subject);
}

const char *
norn_playback_get_selected_clause (NornPlayback *self)
{
  return self->selection->clause;
}

void
norn_playback_select_clause (NornPlayback *self, const char *clause)
{
  NornSubject *subject = new_blank ();

  subject->clause = g_strdup (clause);
  set_selection (self, subject);
}

guint32
norn_playback_get_selected_verdict (NornPlayback *self)
{
  return self->selection->verdict;
}

void
norn_playback_select_verdict (NornPlayback *self, guint32 verdict)
{
  NornSubject *subject = new_blank ();

  subject->verdict = verdict;
  set_selection (self, subject);
}

/* Takes `subject`. */
static void
select_in_realm (NornPlayback *self, NornSubject *subject, const NornDeclaration *declared)
{
  norn_playback_set_realm (self, declared->realm);
  set_selection (self, subject);
}

guint32
norn_playback_get_selected_quest (NornPlayback *self)
{
  return self->world != NULL ? norn_subject_find_quest (self->selection, program_of (self))
                             : NORN_NONE;
}

void
norn_playback_select_quest (NornPlayback *self, guint32 quest)
{
  if (quest == NORN_NONE)
    set_selection (self, new_blank ());
  else
    select_in_realm (self, norn_subject_new_for_quest (program_of (self), quest),
                     &program_of (self)->questbook.quests.at[quest].declared);
}

gboolean
norn_playback_get_selected_move (NornPlayback *self, NornMove *out_move)
{
  return self->selection->move != NULL
         && norn_program_read_move (program_of (self), self->selection->move, out_move);
}

void
norn_playback_select_move (NornPlayback *self, const NornMove *move)
{
  NornSubject *subject = new_blank ();

  subject->move = norn_move_text (program_of (self), move);
  select_in_realm (self, subject, &program_of (self)->questbook.actions.at[move->action].declared);
}

gboolean
norn_playback_get_selected_quest_fact (NornPlayback *self, NornQuestFact *out_fact)
{
  return self->selection->quest_fact != NULL
         && norn_look_up_quest_fact (program_of (self), self->selection->quest_fact, out_fact,
                                     NULL);
}

void
norn_playback_select_quest_fact (NornPlayback *self, const NornQuestFact *fact)
{
  NornSubject *subject = new_blank ();

  subject->quest_fact = norn_quest_fact_text (program_of (self), fact);
  select_in_realm (self, subject,
                   &program_of (self)->questbook.relations.at[fact->relation].declared);
}

/* NULL if the plan has no such step. */
static char *
write_plan_step (NornPlayback *self, guint32 quest, guint32 index)
{
  NornPlan plan = norn_world_standing (self->world, quest).plan;
  NornMove move;

  if (index >= plan.length || norn_world_quest_waits (self->world, quest))
    return NULL;
  move = norn_world_plan_move (self->world, plan, index);
  return norn_move_text (program_of (self), &move);
}

guint32
norn_playback_get_selected_plan_step (NornPlayback *self)
{
  const NornSubject *selection = self->selection;
  guint32 quest = norn_playback_get_selected_quest (self);
  g_autofree char *move = NULL;

  if (quest == NORN_NONE || selection->place.branch != norn_world_place (self->world).branch
      || selection->place.step != norn_world_place (self->world).step)
    return NORN_NONE;
  move = write_plan_step (self, quest, selection->plan_step);
  return g_strcmp0 (move, selection->move) == 0 ? selection->plan_step : NORN_NONE;
}

void
norn_playback_select_plan_step (NornPlayback *self, guint32 quest, guint32 index)
{
  NornSubject *subject = norn_subject_new_for_quest (program_of (self), quest);

  subject->move = write_plan_step (self, quest, index);
  if (subject->move != NULL)
    {
      subject->plan_step = index;
      subject->place = norn_world_place (self->world);
    }
  select_in_realm (self, subject, &program_of (self)->questbook.quests.at[quest].declared);
}

/* Main quests come first: one that this step lost, then one under way, then any that has opened. */
static guint
rate_quest (const NornWorld *world, guint32 quest)
{
  NornStanding standing = norn_world_standing (world, quest);
  guint rating = standing.status != NORN_QUEST_INACTIVE;

  if (standing.status == NORN_QUEST_REACHABLE || standing.status == NORN_QUEST_UNKNOWN)
    rating = 2;
  else if (standing.status == NORN_QUEST_UNREACHABLE && standing.since > 0
           && standing.since == norn_world_place (world).step)
    rating = 3;
  return rating + (norn_world_program (world)->questbook.quests.at[quest].is_main ? 5 : 1);
}

guint32
norn_playback_get_shown_quest (NornPlayback *self)
{
  guint32 realm = norn_playback_get_realm (self), shown;
  const NornQuestbook *book;
  guint best = 0;

  if (self->world == NULL)
    return NORN_NONE;
  book = &program_of (self)->questbook;
  shown = norn_subject_find_quest (self->last_quest, program_of (self));
  if (shown != NORN_NONE && book->quests.at[shown].declared.realm == realm)
    return shown;
  shown = NORN_NONE;
  for (guint32 quest = 0; quest < book->quests.count; quest++)
    if (book->quests.at[quest].declared.realm == realm && rate_quest (self->world, quest) > best)
      {
        shown = quest;
        best = rate_quest (self->world, quest);
      }
  return shown;
}

guint32
norn_playback_get_realm (NornPlayback *self)
{
  guint32 realm = self->world != NULL ? norn_find_realm (program_of (self), self->realm) : 0;

  return realm != NORN_NONE ? realm : 0;
}

void
norn_playback_set_realm (NornPlayback *self, guint32 realm)
{
  if (realm == norn_playback_get_realm (self))
    return;
  g_free (self->realm);
  self->realm = g_strdup (norn_realm_name (program_of (self), realm));
  norn_playback_emit_changed (self);
}

void
norn_playback_keep_init (NornPlayback *self, const NornProgram *program, const NornMove *init)
{
  /* Another start mostly opens other quests. */
  g_clear_pointer (&self->last_quest->quest, g_free);
  g_free (self->init);
  self->init = init != NULL ? norn_move_text (program, init) : NULL;
}

gboolean
norn_playback_find_init (NornPlayback *self, const NornProgram *program, NornMove *out_init)
{
  g_autoptr (GArray) candidates = NULL;

  if (self->init != NULL && norn_program_read_move (program, self->init, out_init))
    return TRUE;
  *out_init = (NornMove){ 0 };
  if (program->questbook.inits.count > 0)
    return FALSE;
  candidates = norn_list_init_actions (program);
  if (candidates->len > 0)
    out_init->action = g_array_index (candidates, guint32, 0);
  return candidates->len > 0;
}

gboolean
norn_playback_get_init (NornPlayback *self, NornMove *out_init)
{
  return self->world != NULL && norn_playback_find_init (self, program_of (self), out_init);
}
