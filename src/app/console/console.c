#include "app/console/console.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/console/console-rules.h"
#include "app/console/event-lines.h"
#include "app/console/quest-lines.h"
#include "app/model/contents.h"
#include "app/model/idle.h"
#include "app/model/refusal.h"
#include "compiler/lookup.h"

struct _NornConsole
{
  GObject parent_instance;
  NornSession *session;
  NornPlayback *playback;
  NornTranscript transcript;
  NornConsoleRules *rules;

  GQueue waiting; /* of lines */
  guint next_source;
  /* What the present line waits for. */
  GCancellable *asking;
  gboolean awaits_step, awaits_rules;
  char *clause; /* of its question, or its dice */
  gboolean is_claim;
  gboolean awaits_order; /* a move or an event */
  char *move;            /* or forced event; NULL for a draw */
  gboolean is_round;     /* in place of a draw */
  gboolean awaits_news;
  NornPlace moved; /* where that is to be made, or the step whose news is awaited */
};

G_DEFINE_FINAL_TYPE (NornConsole, norn_console, G_TYPE_OBJECT)

enum
{
  BUSY_CHANGED,
  EXPLAINED,
  WATCHED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void go_on (NornConsole *self);

static void
say (NornConsole *self, NornPrintKind kind, const char *text)
{
  norn_transcribe (&self->transcript, (NornPrinted){ kind, text });
}

/* What follows `word` and a space, if the line begins so; else NULL. `why(x)` is a fact. */
static const char *
skip_word (const char *line, const char *word)
{
  const char *rest = g_str_has_prefix (line, word) ? line + strlen (word) : NULL;

  if (rest == NULL || (*rest != '\0' && *rest != ' ' && !g_str_equal (rest, ".")))
    return NULL;
  return rest + strspn (rest, g_str_equal (rest, ".") ? "." : " ");
}

static char *
copy_clause (const NornRequest *request)
{
  const char *text = norn_request_text (request), *rest = skip_word (text, "ergo");

  if (*text == '?' || g_str_has_prefix (text, "∴"))
    rest = g_utf8_next_char (text);
  return g_strchug (g_strdup (rest != NULL ? rest : text));
}

static void
explain (NornConsole *self, const char *clause)
{
  norn_playback_select_clause (self->playback, clause);
  g_signal_emit (self, signals[EXPLAINED], 0);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornAnswer) answer = norn_ask_finish (result);
  NornConsole *self = data;

  if (answer == NULL)
    return;
  g_clear_object (&self->asking);
  if (answer->fault != NULL)
    say (self, NORN_PRINT_ERROR, answer->fault);
  else if (!norn_facts_matched (answer->facts))
    norn_transcribe (&self->transcript,
                     (NornPrinted){ NORN_PRINT_FAILS, self->is_claim ? _ ("Fails") : _ ("No match"),
                                    .clause = self->clause });
  else if (self->is_claim
           || norn_facts_count (answer->facts) + norn_facts_count_results (answer->facts) == 0)
    norn_transcribe (&self->transcript,
                     (NornPrinted){ NORN_PRINT_HOLDS, _ ("Holds"), .clause = self->clause });
  else
    norn_transcribe_facts (&self->transcript, answer->facts);
  if (self->is_claim && answer->fault == NULL)
    explain (self, self->clause);
  go_on (self);
}

/* Takes `request`. */
static void
ask (NornConsole *self, NornRequest *request)
{
  g_free (self->clause);
  self->clause = copy_clause (request);
  self->is_claim = norn_request_kind (request) == NORN_REQUEST_CLAIM;
  self->asking = g_cancellable_new ();
  norn_ask_async (self->playback, NORN_QUESTION_FACTS, request, self->asking, on_answered, self);
}

static gboolean
is_at (const NornWorld *world, NornPlace place)
{
  return norn_world_place (world).branch == place.branch
         && norn_world_place (world).step == place.step;
}

/* A step's news waits for the plans after it. */
static void
tell_news (NornConsole *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);

  self->awaits_news &= is_at (world, self->moved);
  if (self->awaits_news && norn_world_is_planned (world))
    {
      self->awaits_news = FALSE;
      norn_transcribe_quest_news (&self->transcript, world);
    }
}

static void
tell_step (NornConsole *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);

  norn_transcribe_step (&self->transcript, world);
  self->moved = norn_world_place (world);
  self->awaits_news = TRUE;
  tell_news (self);
}

static gboolean
on_proposal_ended (NornConsole *self, const char *refusal)
{
  gboolean is_ours = self->awaits_step;

  self->awaits_step = FALSE;
  if (is_ours && refusal != NULL)
    say (self, NORN_PRINT_ERROR, refusal);
  else if (is_ours)
    tell_step (self);
  go_on (self);
  return is_ours;
}

static void
on_counted (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornDistribution) odds = norn_ask_odds_finish (result, &error);
  NornConsole *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->asking);
  if (odds != NULL)
    norn_transcribe (&self->transcript,
                     (NornPrinted){ NORN_PRINT_ODDS, self->clause, .odds = odds });
  else
    say (self, NORN_PRINT_ERROR, error->message);
  go_on (self);
}

static void
count_odds (NornConsole *self, const char *dice)
{
  g_free (self->clause);
  self->clause = g_strdup (dice);
  self->asking = g_cancellable_new ();
  norn_ask_odds_async (dice, self->asking, on_counted, self);
}

static void
run_entish (NornConsole *self, const char *text, gboolean explains)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request =
      (explains ? norn_request_parse_clause : norn_request_parse) (text, &error);
  g_autofree char *warning = NULL, *clause = NULL;

  if (request == NULL || world == NULL)
    {
      say (self, NORN_PRINT_ERROR,
           request == NULL ? error->message
                           : _ ("There is no world yet. Mend the errors in the text."));
      return;
    }
  /* The compiler warns of a rule's relations, and knows that its head may be new. */
  if (norn_request_kind (request) == NORN_REQUEST_SOURCE)
    {
      norn_console_rules_try (self->rules, norn_request_text (request));
      return;
    }
  if ((warning = norn_request_check_relations (request, world)) != NULL)
    say (self, NORN_PRINT_WARNING, warning);
  if (explains)
    {
      clause = copy_clause (request);
      norn_transcribe (
          &self->transcript,
          (NornPrinted){ NORN_PRINT_NOTE, _ ("The Why pane explains it."), .clause = clause });
      explain (self, clause);
    }
  else if (norn_request_kind (request) == NORN_REQUEST_STEP)
    {
      self->awaits_step = TRUE;
      norn_playback_propose (self->playback, request);
    }
  else
    ask (self, g_steal_pointer (&request));
}

static gboolean
order_waits (NornConsole *self)
{
  return self->move != NULL
             ? g_strcmp0 (self->move, norn_playback_get_waiting_step (self->playback)) == 0
             : norn_playback_get_playing (self->playback);
}

static gboolean
was_taken (NornConsole *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornPlace place = norn_world_place (world);
  g_autofree char *event = NULL;
  NornStepInfo step;

  if (self->is_round ? place.step <= self->moved.step : place.step != self->moved.step + 1)
    return FALSE;
  step = norn_world_step_info (world, place);
  if (self->move == NULL)
    return step.event != NORN_NONE || step.kind == NORN_STEP_TICK;
  if (step.event != NORN_NONE)
    event = norn_occurrence_text (world, place, 0);
  return g_strcmp0 (event != NULL ? event : step.statement, self->move) == 0;
}

/* All but the last, which is told in full. */
static void
list_turns (NornConsole *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornPlace place = norn_world_place (world);
  guint32 count = place.step - self->moved.step - 1;

  for (guint32 i = 0; i < MIN (count, NORN_TRANSCRIPT_MAX_LINES); i++)
    {
      g_autofree char *text = NULL;

      place.step = self->moved.step + 1 + i;
      if (norn_world_count_occurrences (world, place) == 0)
        continue;
      text = norn_occurrence_text (world, place, 0);
      norn_transcribe (&self->transcript,
                       (NornPrinted){ NORN_PRINT_ANSWER, text, .subject = text });
    }
  norn_transcribe_rest (&self->transcript, count);
}

static void
follow_order (NornConsole *self)
{
  if (self->awaits_order && !order_waits (self))
    {
      self->awaits_order = FALSE;
      if (was_taken (self))
        {
          list_turns (self);
          tell_step (self);
        }
      else if (self->move != NULL)
        norn_transcribe_text (&self->transcript, NORN_PRINT_ERROR, _ ("%s was not applied."),
                              self->move);
      else
        say (self, NORN_PRINT_ERROR, _ ("No event occurred."));
    }
  tell_news (self);
}

static void
on_text_renamed (NornConsole *self, const NornRenaming *renaming)
{
  norn_console_rules_follow (self->rules, renaming);
}

static void
on_history_changed (NornConsole *self)
{
  if (!self->awaits_order && !self->awaits_news)
    return;
  follow_order (self);
  go_on (self);
}

/* Takes `text`. */
static void
begin_order (NornConsole *self, char *text)
{
  g_free (self->move);
  self->move = text;
  self->is_round = FALSE;
  self->awaits_news = FALSE;
  self->moved = norn_world_place (norn_playback_get_world (self->playback));
}

static void
await_order (NornConsole *self)
{
  self->awaits_order = TRUE;
  follow_order (self);
  if (self->awaits_order && !norn_world_is_planned (norn_playback_get_world (self->playback)))
    say (self, NORN_PRINT_NOTE, _ ("The move waits until the quests are planned."));
}

static void
apply_move (NornConsole *self, const NornMove *move)
{
  begin_order (self,
               norn_move_text (norn_playback_get_compilation (self->playback)->program, move));
  norn_playback_apply_move (self->playback, move);
  await_order (self);
}

static gboolean
has_events (NornConsole *self)
{
  return norn_contains_event_files (norn_playback_get_compilation (self->playback));
}

static void
take_turns (NornConsole *self, gboolean is_round)
{
  begin_order (self, NULL);
  self->is_round = is_round;
  (is_round ? norn_playback_pass_rounds : norn_playback_run) (self->playback, 1);
  await_order (self);
}

static void
point_to_why_pane (NornConsole *self, const char *subject)
{
  norn_transcribe (
      &self->transcript,
      (NornPrinted){ NORN_PRINT_NOTE, _ ("The Why pane explains it."), .subject = subject });
  g_signal_emit (self, signals[EXPLAINED], 0);
}

/* False if nothing is known to stand in its way. */
static gboolean
refuse_play (NornConsole *self, const NornPlay *play, const char *text)
{
  g_autofree char *obstacle = norn_explain_refused_play (
      norn_playback_get_held_world (self->playback)->world, play, NORN_QUICK_BUDGET);
  g_autofree char *message = g_strdup_printf (_ ("%s cannot be applied here."), text);

  if (obstacle != NULL)
    norn_transcribe (&self->transcript,
                     (NornPrinted){ NORN_PRINT_ERROR, message, obstacle, .subject = text });
  return obstacle != NULL;
}

static void
run_event (NornConsole *self, const char *text, gboolean explains)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_auto (NornEventLine) line = { NULL };
  g_autoptr (GError) error = NULL;

  if (!norn_read_event_line (world, text, explains, &line, &error))
    say (self, NORN_PRINT_ERROR, error->message);
  else if (explains)
    {
      norn_select_event_line (self->playback, &line);
      point_to_why_pane (self, text);
    }
  else if (line.play == NULL || !refuse_play (self, line.play, text))
    {
      begin_order (self, norn_event_line_text (world, &line));
      if (line.play != NULL)
        norn_playback_apply_play (self->playback, line.play);
      else
        norn_playback_force_in (self->playback, line.occurrence.storyline, line.occurrence.event);
      await_order (self);
    }
}

static void
run_line (NornConsole *self, const char *text, gboolean explains)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autoptr (GError) error = NULL;
  NornQuestSubject subject;

  if (norn_is_event_line (world, text))
    run_event (self, text, explains);
  else if (!norn_read_quest_line (self->playback, text, &subject, &error))
    run_entish (self, text, explains);
  else if (error != NULL)
    say (self, NORN_PRINT_ERROR, error->message);
  else if (explains)
    {
      norn_select_quest_subject (self->playback, &subject);
      point_to_why_pane (self, text);
    }
  else if (subject.kind == NORN_DECLARED_ACTION && norn_world_allows_move (world, &subject.move))
    apply_move (self, &subject.move);
  else
    norn_transcribe_quest_subject (&self->transcript, world, &subject);
}

static void
watch (NornConsole *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) clause = norn_request_parse_clause (text, &error);

  say (self, clause != NULL ? NORN_PRINT_NOTE : NORN_PRINT_ERROR,
       clause != NULL ? _ ("The Watch pane follows it.") : error->message);
  if (clause != NULL)
    g_signal_emit (self, signals[WATCHED], 0, text);
}

static void
run (NornConsole *self, const char *line)
{
  const char *rest;

  say (self, NORN_PRINT_INPUT, line);
  if (g_strcmp0 (skip_word (line, "help"), "") == 0 || g_strcmp0 (skip_word (line, "why"), "") == 0
      || g_strcmp0 (skip_word (line, "odds"), "") == 0)
    norn_transcribe_help (&self->transcript, norn_playback_get_compilation (self->playback));
  else if (g_strcmp0 (skip_word (line, "clear"), "") == 0)
    say (self, NORN_PRINT_CLEAR, "");
  else if (g_strcmp0 (skip_word (line, "rules"), "") == 0)
    norn_console_rules_list (self->rules);
  else if ((rest = skip_word (line, "forget")) != NULL)
    norn_console_rules_forget (self->rules, rest);
  else if (has_events (self) && g_strcmp0 (skip_word (line, "step"), "") == 0)
    take_turns (self, FALSE);
  else if (has_events (self) && g_strcmp0 (skip_word (line, "round"), "") == 0)
    take_turns (self, TRUE);
  else if (has_events (self) && (rest = skip_word (line, "force")) != NULL)
    run_event (self, rest, FALSE);
  else if ((rest = skip_word (line, "odds")) != NULL)
    count_odds (self, rest);
  else if ((rest = skip_word (line, "watch")) != NULL)
    watch (self, rest);
  else if ((rest = skip_word (line, "why")) != NULL)
    run_line (self, rest, TRUE);
  else
    run_line (self, line, FALSE);
}

static gboolean
is_occupied (NornConsole *self)
{
  return self->asking != NULL || self->awaits_step || self->awaits_rules || self->awaits_order;
}

/* A line would see the wrong world before a compilation or another view's step has ended. */
static gboolean
can_begin (NornConsole *self)
{
  return !is_occupied (self) && !norn_playback_has_proposal (self->playback)
         && norn_session_has_caught_up (self->session);
}

static void
on_next (gpointer data)
{
  NornConsole *self = data;
  g_autofree char *line = can_begin (self) ? g_queue_pop_head (&self->waiting) : NULL;

  self->next_source = 0;
  if (line != NULL)
    run (self, line);
  go_on (self);
}

static void
go_on (NornConsole *self)
{
  self->awaits_rules = !norn_console_rules_judge (self->rules);
  if (self->next_source == 0 && self->waiting.length > 0 && can_begin (self))
    self->next_source = norn_idle_add_once (on_next, self);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

static void
norn_console_finalize (GObject *object)
{
  NornConsole *self = NORN_CONSOLE (object);

  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
  g_clear_handle_id (&self->next_source, g_source_remove);
  g_queue_clear_full (&self->waiting, g_free);
  norn_console_rules_free (self->rules);
  g_object_unref (self->session);
  g_free (self->clause);
  g_free (self->move);
  G_OBJECT_CLASS (norn_console_parent_class)->finalize (object);
}

static void
norn_console_class_init (NornConsoleClass *class)
{
  static const char *const signal_names[] = { "busy-changed", "explained" };

  G_OBJECT_CLASS (class)->finalize = norn_console_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (signal_names); i++)
    signals[i] = g_signal_new (signal_names[i], NORN_TYPE_CONSOLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  signals[WATCHED] = g_signal_new ("watched", NORN_TYPE_CONSOLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_console_init (NornConsole *self)
{
}

NornConsole *
norn_console_new (NornSession *session, NornTranscript transcript)
{
  NornConsole *self = g_object_new (NORN_TYPE_CONSOLE, NULL);

  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  self->transcript = transcript;
  self->rules = norn_console_rules_new (session, &self->transcript);
  g_signal_connect_object (self->playback, "text-renamed", G_CALLBACK (on_text_renamed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "compiled", G_CALLBACK (go_on), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "proposal-ended", G_CALLBACK (on_proposal_ended), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_history_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
norn_console_submit (NornConsole *self, const char *line)
{
  g_queue_push_tail (&self->waiting, g_strstrip (g_strdup (line)));
  go_on (self);
}

gboolean
norn_console_is_busy (NornConsole *self)
{
  return is_occupied (self) || self->waiting.length > 0;
}

void
norn_console_stop (NornConsole *self)
{
  if (self->asking != NULL || self->waiting.length > 0)
    say (self, NORN_PRINT_NOTE, _ ("Stopped."));
  g_queue_clear_full (&self->waiting, g_free);
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
  norn_console_rules_abandon (self->rules);
  if (self->awaits_step)
    norn_playback_drop_proposal (self->playback);
  /* Any seek drops a step that waits. */
  if (self->awaits_order)
    norn_playback_move (self->playback, 0);
  go_on (self);
}
