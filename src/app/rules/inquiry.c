#include "app/rules/inquiry.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "compiler/build.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/rules/request.h"

/* A wait shorter than this goes unmentioned. */
#define PATIENCE_MS 200

struct _NornInquiry
{
  GObject parent_instance;
  NornPlayback *playback;
  GtkWidget *view;

  NornSubject *pinned; /* in place of the selection; or NULL */
  char *call;          /* in place of the selected storyline; or NULL */
  NornSubject *subject;
  NornAnswer *answer;
  char *caption;
  gboolean is_current, is_delayed;

  NornSubject *asked;
  NornHeldWorld *asked_in;
  GCancellable *asking;
  guint ask_source, patience_source;
};

G_DEFINE_FINAL_TYPE (NornInquiry, norn_inquiry, G_TYPE_OBJECT)

static guint answered_signal, delayed_signal;

static NornSubject *
copy_subject (NornInquiry *self)
{
  return self->pinned != NULL ? norn_subject_copy (self->pinned)
                              : norn_subject_new (self->playback);
}

static char *
word_caption (NornInquiry *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornVerdict verdict;

  if (world == NULL || self->subject->verdict >= norn_world_count_verdicts (world))
    return NULL;
  verdict = norn_world_verdict (world, self->subject->verdict);
  if (verdict.verified_at.line > 0)
    return g_strdup_printf (
        _ ("The claim on line %u, as things stand at the “verify” on line %u, not at the playhead."),
        verdict.source.line, verdict.verified_at.line);
  return g_strdup_printf (
      verdict.kind == NORN_VERDICT_CLAIM
          ? _ ("The claim on line %u, as things stand there in the text, not at the playhead.")
          : _ ("The query on line %u, as things stand there in the text, not at the playhead."),
      verdict.source.line);
}

/* Takes `answer`, which is about the present selection. */
static void
replace_answer (NornInquiry *self, NornAnswer *answer)
{
  g_autoptr (NornSubject) old_subject = self->subject;
  g_autoptr (NornAnswer) old_answer = self->answer;

  self->subject = copy_subject (self);
  self->answer = answer;
  g_free (self->caption);
  self->caption = word_caption (self);
  g_signal_emit (self, answered_signal, 0, !norn_subject_equal (self->subject, old_subject));
}

static void
conclude (NornInquiry *self, NornAnswer *answer)
{
  g_clear_handle_id (&self->patience_source, g_source_remove);
  self->is_current = TRUE;
  self->is_delayed = FALSE;
  replace_answer (self, answer);
}

static void
conclude_at_once (NornInquiry *self, NornReason *reason, const char *fault)
{
  NornAnswer answer = { norn_held_world_ref (self->asked_in), NULL, reason, g_strdup (fault) };

  conclude (self, g_memdup2 (&answer, sizeof answer));
}

static void
on_answer (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornInquiry) self = data;
  NornAnswer *answer = norn_ask_finish (result);

  if (answer != NULL)
    conclude (self, answer);
}

static void
on_patience_ended (gpointer data)
{
  NornInquiry *self = data;

  self->patience_source = 0;
  self->is_delayed = TRUE;
  if (!norn_subject_equal (self->subject, self->asked))
    replace_answer (self, NULL);
  g_signal_emit (self, delayed_signal, 0);
}

static void
ask_of_clause (NornInquiry *self)
{
  g_autoptr (GError) error = NULL;
  NornRequest *clause = norn_request_parse_clause (self->asked->clause, &error);

  if (clause != NULL)
    norn_ask_async (self->playback, NORN_QUESTION_WHY, clause, self->asking, on_answer,
                    g_object_ref (self));
  else
    conclude_at_once (self, NULL, error->message);
}

static void
ask_of_events (NornInquiry *self)
{
  NornWorld *world = self->asked_in->world;
  guint32 storyline = norn_subject_find_storyline (self->asked, world);
  guint32 event = norn_playback_get_selected_event (self->playback);
  NornReason *reason;

  if (storyline == NORN_NONE)
    {
      conclude_at_once (
          self, NULL, _ ("It has no storyline to occur in: nothing matches its ruleset’s “each”."));
      return;
    }
  norn_need_memory ((event != NORN_NONE
                         ? norn_why_event (world, storyline, event, norn_translate, &reason)
                         : norn_why_label (world, storyline, self->asked->tag, self->asked->label,
                                           norn_translate, &reason))
                    == NORN_OK);
  norn_trace_quickly (world, reason);
  conclude_at_once (self, reason, NULL);
}

static void
ask_of_call (NornInquiry *self)
{
  NornWorld *world = self->asked_in->world;
  g_autoptr (GError) error = NULL;
  NornOccurrence occurrence;
  NornReason *reason;
  NornStatus status =
      norn_look_up_occurrence (world, self->call, &occurrence, &error)
          ? norn_why_event (world, occurrence.storyline, occurrence.event, norn_translate, &reason)
          : norn_explain_missing_storyline (world, self->call, &reason);

  if (status == NORN_OK)
    {
      norn_trace_quickly (world, reason);
      conclude_at_once (self, reason, NULL);
    }
  else
    conclude_at_once (self, NULL, error != NULL ? error->message : norn_refusal_text (status));
}

/* A quest that waits is asked about once it is planned. */
static void
ask_of_quests (NornInquiry *self)
{
  const NornWorld *world = self->asked_in->world;
  NornQuestSubject subject = { NORN_DECLARED_QUEST,
                               norn_subject_find_quest (self->asked, norn_world_program (world)) };

  if (self->asked->move != NULL && norn_playback_get_selected_move (self->playback, &subject.move))
    subject.kind = NORN_DECLARED_ACTION;
  else if (self->asked->quest_fact != NULL
           && norn_playback_get_selected_quest_fact (self->playback, &subject.fact))
    subject.kind = NORN_DECLARED_RELATION;
  if (subject.kind == NORN_DECLARED_QUEST && subject.quest == NORN_NONE)
    conclude (self, NULL);
  else if (subject.kind != NORN_DECLARED_QUEST || !norn_world_quest_waits (world, subject.quest))
    norn_ask_of_quests_async (self->playback, &subject, self->asking, on_answer,
                              g_object_ref (self));
}

static gboolean
ask (gpointer data)
{
  NornInquiry *self = data;
  NornHeldWorld *held = norn_playback_get_held_world (self->playback);

  self->ask_source = 0;
  self->asked = copy_subject (self);
  self->asked_in = held != NULL ? norn_held_world_ref (held) : NULL;
  self->asking = g_cancellable_new ();
  if (self->patience_source == 0)
    self->patience_source = g_timeout_add_once (PATIENCE_MS, on_patience_ended, self);

  if (held == NULL || norn_subject_is_empty (self->asked))
    conclude (self, NULL);
  else if (self->asked->verdict != NORN_NONE)
    norn_ask_of_verdict_async (self->playback, self->asked->verdict, self->asking, on_answer,
                               g_object_ref (self));
  else if (!norn_world_is_settled (held->world)
           && (self->asked->clause != NULL || held->compilation->program->is_joined))
    return G_SOURCE_REMOVE;
  else if (norn_subject_is_of_quests (self->asked))
    ask_of_quests (self);
  else if (self->asked->clause != NULL)
    ask_of_clause (self);
  else if (self->call != NULL)
    ask_of_call (self);
  else
    ask_of_events (self);
  return G_SOURCE_REMOVE;
}

static void
stop_asking (NornInquiry *self)
{
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
  g_clear_pointer (&self->asked, norn_subject_free);
  g_clear_pointer (&self->asked_in, norn_held_world_unref);
  g_clear_handle_id (&self->ask_source, g_source_remove);
}

/* The playback's signals come in bursts, so it asks once, before the next frame. */
static void
refresh (NornInquiry *self)
{
  g_autoptr (NornSubject) subject = copy_subject (self);

  /* A claim is explained at its place in the text, wherever the playhead is. */
  if (subject->verdict != NORN_NONE && norn_subject_equal (subject, self->asked)
      && self->asked_in == norn_playback_get_held_world (self->playback))
    return;
  stop_asking (self);
  self->is_current = FALSE;
  if (gtk_widget_get_mapped (self->view))
    self->ask_source = g_idle_add_full (G_PRIORITY_DEFAULT, ask, self, NULL);
}

static void
on_selected (NornInquiry *self)
{
  g_clear_pointer (&self->call, g_free);
  refresh (self);
}

static void
norn_inquiry_dispose (GObject *object)
{
  NornInquiry *self = NORN_INQUIRY (object);

  stop_asking (self);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  G_OBJECT_CLASS (norn_inquiry_parent_class)->dispose (object);
}

static void
norn_inquiry_finalize (GObject *object)
{
  NornInquiry *self = NORN_INQUIRY (object);

  g_clear_pointer (&self->answer, norn_answer_free);
  g_clear_pointer (&self->pinned, norn_subject_free);
  norn_subject_free (self->subject);
  g_free (self->caption);
  g_free (self->call);
  g_object_unref (self->playback);
  G_OBJECT_CLASS (norn_inquiry_parent_class)->finalize (object);
}

static void
norn_inquiry_class_init (NornInquiryClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_inquiry_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_inquiry_finalize;
  answered_signal = g_signal_new ("answered", NORN_TYPE_INQUIRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  delayed_signal = g_signal_new ("delayed", NORN_TYPE_INQUIRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
norn_inquiry_init (NornInquiry *self)
{
}

NornInquiry *
norn_inquiry_new (NornPlayback *playback, GtkWidget *view)
{
  NornInquiry *self = g_object_new (NORN_TYPE_INQUIRY, NULL);

  self->playback = g_object_ref (playback);
  self->view = view;
  self->subject = norn_subject_new (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "storyline-changed", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "map", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  return self;
}

void
norn_inquiry_pin (NornInquiry *self, const NornSubject *subject)
{
  if (norn_subject_equal (subject, self->pinned))
    return;
  g_clear_pointer (&self->pinned, norn_subject_free);
  self->pinned = norn_subject_copy (subject);
  refresh (self);
}

void
norn_inquiry_ask_of_call (NornInquiry *self, const char *call)
{
  g_free (self->call);
  self->call = g_strdup (call);
  refresh (self);
}

const char *
norn_inquiry_get_call (NornInquiry *self)
{
  return self->call;
}

const NornSubject *
norn_inquiry_get_subject (NornInquiry *self)
{
  return self->subject;
}

NornReason *
norn_inquiry_get_reason (NornInquiry *self)
{
  return self->answer != NULL ? self->answer->reason : NULL;
}

NornCompilation *
norn_inquiry_get_compilation (NornInquiry *self)
{
  return self->answer != NULL ? self->answer->held->compilation : NULL;
}

NornWorld *
norn_inquiry_get_world (NornInquiry *self)
{
  return self->answer != NULL && self->is_current ? self->answer->held->world : NULL;
}

const char *
norn_inquiry_get_excuse (NornInquiry *self)
{
  if (self->is_delayed && self->subject->quest != NULL
      && !norn_world_is_planned (norn_playback_get_world (self->playback)))
    return _ ("Waiting for the search to end…");
  if (self->is_delayed)
    return norn_world_is_settled (norn_playback_get_world (self->playback))
               ? _ ("Working it out…")
               : _ ("Waiting for the rules to settle…");
  return self->answer != NULL ? self->answer->fault : NULL;
}

const char *
norn_inquiry_get_caption (NornInquiry *self)
{
  return self->caption;
}
