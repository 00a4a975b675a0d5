#include "app/console/console.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/console/console-rules.h"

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
};

G_DEFINE_FINAL_TYPE (NornConsole, norn_console, G_TYPE_OBJECT)

enum
{
  BUSY_CHANGED,
  EXPLAINED,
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
on_proposal_ended (NornConsole *self, const char *refusal)
{
  gboolean is_ours = self->awaits_step;

  self->awaits_step = FALSE;
  if (is_ours && refusal != NULL)
    say (self, NORN_PRINT_ERROR, refusal);
  else if (is_ours)
    norn_transcribe_step (&self->transcript, norn_playback_get_world (self->playback));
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

static void
run (NornConsole *self, const char *line)
{
  const char *rest;

  say (self, NORN_PRINT_INPUT, line);
  if (g_strcmp0 (skip_word (line, "help"), "") == 0 || g_strcmp0 (skip_word (line, "why"), "") == 0
      || g_strcmp0 (skip_word (line, "odds"), "") == 0)
    norn_transcribe_help (&self->transcript);
  else if (g_strcmp0 (skip_word (line, "clear"), "") == 0)
    say (self, NORN_PRINT_CLEAR, "");
  else if (g_strcmp0 (skip_word (line, "rules"), "") == 0)
    norn_console_rules_list (self->rules);
  else if ((rest = skip_word (line, "forget")) != NULL)
    norn_console_rules_forget (self->rules, rest);
  else if ((rest = skip_word (line, "odds")) != NULL)
    count_odds (self, rest);
  else if ((rest = skip_word (line, "why")) != NULL)
    run_entish (self, rest, TRUE);
  else
    run_entish (self, line, FALSE);
}

static gboolean
is_occupied (NornConsole *self)
{
  return self->asking != NULL || self->awaits_step || self->awaits_rules;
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
    self->next_source = g_idle_add_once (on_next, self);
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
  G_OBJECT_CLASS (norn_console_parent_class)->finalize (object);
}

static void
norn_console_class_init (NornConsoleClass *class)
{
  static const char *const signal_names[] = { "busy-changed", "explained" };

  G_OBJECT_CLASS (class)->finalize = norn_console_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (signal_names[i], NORN_TYPE_CONSOLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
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
  g_signal_connect_object (session, "compiled", G_CALLBACK (go_on), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "proposal-ended", G_CALLBACK (on_proposal_ended), self,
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
  go_on (self);
}
