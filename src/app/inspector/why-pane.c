#include "app/inspector/why-pane.h"

#include <glib/gi18n.h>

#include "app/inspector/why-row.h"
#include "app/model/contents.h"
#include "app/model/quest-news.h"
#include "app/rules/inquiry.h"
#include "app/widgets/row-list.h"
#include "compiler/lookup.h"
#include "compiler/rules/request.h"

/* A subject that has been left, and where the playhead was if that moved too. */
typedef struct
{
  NornSubject *subject;
  NornPlace place;
  gboolean has_place;
} Departure;

struct _NornWhyPane
{
  GtkBox parent_instance;
  GtkWidget *ask_bar, *back_button, *force_button, *reach_button, *cause_button;
  GtkEditable *entry;
  GtkLabel *complaint, *caption, *cause;
  NornRowList *list;

  NornSession *session;
  NornPlayback *playback;
  NornInquiry *inquiry;
  gboolean is_pinned, was_of_call;
  NornWhyTree *tree;
  GArray *trail;        /* of Departure: the way back */
  NornSubject *reached; /* where that ends; any other selection was made elsewhere */
};

G_DEFINE_FINAL_TYPE (NornWhyPane, norn_why_pane, GTK_TYPE_BOX)

static void
clear_departure (gpointer departure)
{
  g_clear_pointer (&((Departure *) departure)->subject, norn_subject_free);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornWhyPane *self = data;
  const NornSubject *subject = norn_inquiry_get_subject (self->inquiry);
  const NornWorld *world = norn_inquiry_get_world (self->inquiry);
  guint32 quest = position == 0 && world != NULL && subject->move == NULL
                      ? norn_subject_find_quest (subject, norn_world_program (world))
                      : NORN_NONE;

  norn_why_row_fill (row, norn_why_tree_line (self->tree, position), subject,
                     norn_inquiry_get_compilation (self->inquiry));
  /* A cross would make an inactive or unknown quest seem lost. */
  if (quest != NORN_NONE)
    {
      const char *style = row->style;
      NornQuestStatus status = norn_world_standing (world, quest).status;

      norn_show_quest_status (row, status);
      row->style = status == NORN_QUEST_DONE || status == NORN_QUEST_UNREACHABLE ? style : "lead";
    }
}

static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
complain (NornWhyPane *self, const char *text, const char *style)
{
  show_text (self->complaint, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->complaint),
                              (const char *[]){ "why-caption", style, NULL });
}

/* Of a relation that nothing knows, which is most likely misspelt. */
static void
check_spelling (NornWhyPane *self, const char *clause)
{
  g_autoptr (NornRequest) request =
      clause != NULL ? norn_request_parse_clause (clause, NULL) : NULL;
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *warning =
      request != NULL && world != NULL ? norn_request_check_relations (request, world) : NULL;

  complain (self, warning, "warning");
}

static gboolean
has_rules (NornWhyPane *self)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);

  return compilation != NULL
         && (compilation->program->rulebook.syntax.statements.count > 0
             || compilation->program->is_joined);
}

static gboolean
has_quests (NornWhyPane *self)
{
  return norn_contains_quests (norn_playback_get_compilation (self->playback));
}

static const char *
get_advice (NornWhyPane *self)
{
  if (self->is_pinned)
    return NULL;
  if (has_quests (self))
    return _ ("Select a quest, a move or a fact, or type one above, to see why it is as it is.");
  return has_rules (self)
             ? _ (
                 "Select a fact to see why it holds, or type any fact above to see why it does not.")
             : _ (
                 "Select an event to see its odds or what blocks it, or a label to see where it came from.");
}

/* An event's own reasons are too many for one to be singled out. */
static void
offer_cause (NornWhyPane *self)
{
  const NornSubject *subject = norn_inquiry_get_subject (self->inquiry);
  const NornCompilation *compilation = norn_inquiry_get_compilation (self->inquiry);
  const NornReason *cause =
      compilation != NULL && compilation->program->is_joined && subject->event == NULL
          ? norn_why_tree_find_cause (self->tree)
          : NULL;
  const char *name =
      cause != NULL ? norn_program_event_name (compilation->program, cause->event) : NULL;
  g_autofree char *text =
      cause != NULL ? g_strdup_printf (_ ("Go to “%s” at Step %u"), name, cause->step) : NULL;

  show_text (self->cause, text);
  gtk_widget_set_visible (self->cause_button, text != NULL);
}

/* Only such an event can be forced. */
static gboolean
is_of_chance (NornWhyPane *self, const NornSubject *subject)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  guint32 event = subject->event != NULL
                      ? norn_program_find_event (compilation->program, subject->event)
                      : NORN_NONE;

  return event != NORN_NONE
         && norn_program_event_trigger (compilation->program, event) == NORN_TRIGGER_CHANCE;
}

static void
update (NornWhyPane *self)
{
  const NornSubject *subject = norn_inquiry_get_subject (self->inquiry);
  const char *excuse = norn_inquiry_get_excuse (self->inquiry);
  guint count = norn_why_tree_count (self->tree);
  gboolean is_move = subject->move != NULL || subject->play != NULL;
  /* The buttons act on the selection. */
  gboolean is_selected = norn_inquiry_get_call (self->inquiry) == NULL;

  norn_row_list_update (self->list, count, excuse != NULL ? excuse : get_advice (self));
  show_text (self->caption,
             excuse != NULL && count > 0 ? excuse : norn_inquiry_get_caption (self->inquiry));
  gtk_widget_set_visible (self->ask_bar,
                          !self->is_pinned && (has_rules (self) || has_quests (self)));
  offer_cause (self);
  gtk_widget_set_sensitive (self->back_button, self->trail->len > 0);
  gtk_widget_set_visible (self->force_button,
                          is_selected && (is_move || is_of_chance (self, subject)));
  gtk_widget_set_visible (self->reach_button,
                          is_selected && !self->is_pinned && !norn_subject_is_empty (subject)
                              && subject->move == NULL && subject->verdict == NORN_NONE);
  gtk_button_set_label (GTK_BUTTON (self->force_button),
                        is_move ? _ ("Apply This Move") : _ ("Force This Event"));
}

/* As it would be typed. */
static char *
write_subject (const NornSubject *subject)
{
  const char *texts[] = { subject->clause, subject->move, subject->quest_fact,
                          subject->quest,  subject->play, subject->event };

  if (subject->event != NULL && subject->play == NULL && subject->storyline != NULL
      && *subject->storyline != '\0')
    return g_strdup_printf ("%s (%s)", subject->event, subject->storyline);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      return g_strdup (texts[i]);
  return g_strdup ("");
}

static void
on_answered (NornWhyPane *self, gboolean has_new_subject)
{
  const NornSubject *subject = norn_inquiry_get_subject (self->inquiry);
  const char *call = norn_inquiry_get_call (self->inquiry);
  g_autofree char *clause = call != NULL ? g_strdup (call) : write_subject (subject);
  gboolean had_focus = norn_row_list_get_focused (self->list) != G_MAXUINT;

  if (!norn_subject_equal (subject, self->reached))
    g_array_set_size (self->trail, 0);
  norn_why_tree_show (self->tree, subject, norn_inquiry_get_reason (self->inquiry),
                      norn_inquiry_get_world (self->inquiry));
  update (self);
  if ((has_new_subject || (self->was_of_call && call == NULL))
      && !g_str_equal (gtk_editable_get_text (self->entry), clause))
    gtk_editable_set_text (self->entry, clause);
  self->was_of_call = call != NULL;
  if (g_str_equal (gtk_editable_get_text (self->entry), clause))
    check_spelling (self, subject->clause);
  if (has_new_subject)
    norn_row_list_scroll_to_top (self->list);
  if (has_new_subject && had_focus)
    norn_row_list_focus (self->list, 0);
}

static void
note_arrival (NornWhyPane *self)
{
  g_clear_pointer (&self->reached, norn_subject_free);
  self->reached = norn_subject_new (self->playback);
}

static Departure
depart (NornWhyPane *self)
{
  return (Departure){ norn_subject_new (self->playback),
                      norn_world_place (norn_playback_get_world (self->playback)) };
}

/* Takes the selection that has just been left. */
static void
leave_way_back (NornWhyPane *self, Departure before)
{
  note_arrival (self);
  before.has_place =
      norn_world_place (norn_playback_get_world (self->playback)).step != before.place.step;
  if (!norn_subject_is_empty (before.subject)
      && !norn_subject_equal (before.subject, self->reached))
    g_array_append_val (self->trail, before);
  else
    clear_departure (&before);
}

static void
go_to_clause (NornWhyPane *self, const char *clause)
{
  Departure before = depart (self);

  norn_playback_select_clause (self->playback, clause);
  leave_way_back (self, before);
}

/* False unless the call names a storyline that could yet begin. */
static gboolean
ask_of_missing_storyline (NornWhyPane *self, guint32 event, const char *call)
{
  NornWorld *world = norn_playback_get_held_world (self->playback)->world;
  NornReason *reason;

  if (norn_explain_missing_storyline (world, call, &reason) != NORN_OK)
    return FALSE;
  norn_reason_free (world, reason);
  norn_playback_select_event (self->playback, event);
  norn_inquiry_ask_of_call (self->inquiry, call);
  return TRUE;
}

/* `Famine (Tau)` or `Sell(Food, Tau)`. */
static gboolean
select_call (NornWhyPane *self, guint32 event, const char *text, GError **error)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree NornPlay *play = NULL;
  NornOccurrence occurrence;

  if (norn_program_event_trigger (norn_world_program (world), event) == NORN_TRIGGER_PLAYER)
    {
      play = norn_look_up_play (world, text, TRUE, error);
      if (play != NULL)
        norn_playback_select_play (self->playback, play);
      return play != NULL;
    }
  if (!norn_look_up_occurrence (world, text, &occurrence, error))
    return ask_of_missing_storyline (self, event, text);
  norn_playback_set_storyline (self->playback, occurrence.storyline);
  norn_playback_select_event (self->playback, event);
  return TRUE;
}

/* False unless the text is an event's name as it is spelt, or calls one. A fact may have the same
 * words, but begins in lower case. */
static gboolean
ask_of_events (NornWhyPane *self, const char *text)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  const NornProgram *program = norn_world_program (world);
  guint32 event = norn_program_find_event (program, text);
  guint32 called = program->has_rounds ? norn_look_up_called_event (world, text, NULL) : NORN_NONE;
  g_autoptr (GError) error = NULL;
  Departure before;

  if (event == NORN_NONE
      && (called == NORN_NONE
          || (g_unichar_islower (g_utf8_get_char (text))
              && !g_str_has_prefix (text, norn_program_event_name (program, called)))))
    return FALSE;
  before = depart (self);
  norn_inquiry_ask_of_call (self->inquiry, NULL);
  if (event != NORN_NONE)
    norn_playback_select_event (self->playback, event);
  else if (!select_call (self, called, text, &error))
    complain (self, error->message, "error");
  leave_way_back (self, before);
  return TRUE;
}

/* False if the text is rather for the rules. */
static gboolean
ask_of_quests (NornWhyPane *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  NornQuestSubject subject;
  Departure before;

  if (!norn_look_up_quest_subject (norn_playback_get_compilation (self->playback)->program, text,
                                   &subject, &error))
    {
      if (has_rules (self) && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return FALSE;
      complain (self, error->message, "error");
      return TRUE;
    }
  before = depart (self);
  if (subject.kind == NORN_DECLARED_QUEST)
    norn_playback_select_quest (self->playback, subject.quest);
  else if (subject.kind == NORN_DECLARED_ACTION)
    norn_playback_select_move (self->playback, &subject.move);
  else
    norn_playback_select_quest_fact (self->playback, &subject.fact);
  leave_way_back (self, before);
  return TRUE;
}

static void
go_back (NornWhyPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  Departure before;

  if (self->trail->len == 0)
    return;
  before = g_array_index (self->trail, Departure, self->trail->len - 1);
  if (before.has_place && before.place.branch < norn_world_count_branches (world)
      && before.place.step <= norn_world_branch (world, before.place.branch).length)
    norn_playback_seek (self->playback, before.place);
  norn_subject_select (before.subject, self->playback);
  g_array_set_size (self->trail, self->trail->len - 1);
  note_arrival (self);
}

static void
on_asked (NornWhyPane *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = NULL;

  if (*text == '\0' || ask_of_events (self, text)
      || (has_quests (self) && ask_of_quests (self, text)))
    return;
  request = norn_request_parse_clause (text, &error);
  if (request != NULL)
    go_to_clause (self, text);
  if (error != NULL)
    complain (self, error->message, "error");
}

static void
on_entry_changed (NornWhyPane *self)
{
  complain (self, NULL, NULL);
}

static void
set_open (NornWhyPane *self, guint position, gboolean is_open)
{
  norn_why_tree_set_open (self->tree, position, is_open, norn_inquiry_get_world (self->inquiry));
  update (self);
}

static void
show_source (NornWhyPane *self, guint position)
{
  norn_session_reveal (self->session, norn_inquiry_get_compilation (self->inquiry),
                       norn_why_tree_line (self->tree, position)->reason->source, FALSE);
}

/* A step may have the event in several storylines. The selected one is most likely meant. */
static void
select_occurrence (NornWhyPane *self, NornPlace place, guint32 event)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 meant = norn_playback_find_storyline_for (self->playback, event), found = NORN_NONE;

  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      NornOccurrence occurrence = norn_world_occurrence (world, place, i);

      if (occurrence.event == event && (found == NORN_NONE || occurrence.storyline == meant))
        found = i;
    }
  if (found != NORN_NONE)
    norn_playback_select_occurrence (self->playback, place, found);
  else
    norn_playback_select_event (self->playback, event);
}

/* Numbers of events and quests mean nothing once the answer is out of date. */
static void
follow_reason (NornWhyPane *self, const NornReason *reason)
{
  NornWhyTarget target =
      norn_why_find_target (reason, norn_inquiry_get_compilation (self->inquiry)->program);
  gboolean has_step = target == NORN_WHY_TO_OCCURRENCE || target == NORN_WHY_TO_STEP;
  Departure before;

  if (target == NORN_WHY_TO_NOTHING
      || (target != NORN_WHY_TO_STEP && target != NORN_WHY_TO_FACT
          && norn_inquiry_get_world (self->inquiry) == NULL))
    return;
  before = depart (self);
  if (has_step
      || (reason->as_of != before.place.step
          && norn_inquiry_get_subject (self->inquiry)->verdict == NORN_NONE))
    norn_playback_seek (self->playback, (NornPlace){ before.place.branch,
                                                     has_step ? reason->step : reason->as_of });
  if (target == NORN_WHY_TO_OCCURRENCE)
    select_occurrence (self, (NornPlace){ before.place.branch, reason->step }, reason->event);
  else if (target == NORN_WHY_TO_EVENT)
    norn_playback_select_event (self->playback, reason->event);
  else if (target == NORN_WHY_TO_QUEST)
    norn_playback_select_quest (self->playback, reason->quest);
  else if (target == NORN_WHY_TO_FACT)
    norn_playback_select_clause (self->playback, reason->fact);
  leave_way_back (self, before);
}

static void
follow (NornWhyPane *self, guint position)
{
  follow_reason (self, norn_why_tree_line (self->tree, position)->reason);
}

static void
follow_cause (NornWhyPane *self)
{
  follow_reason (self, norn_why_tree_find_cause (self->tree));
}

static void
on_activated (NornWhyPane *self, guint position)
{
  NornWhyLine line = *norn_why_tree_line (self->tree, position);

  if (!line.is_open || line.depth == 0)
    show_source (self, position);
  if (norn_why_line_can_toggle (&line) && !line.is_too_hard)
    set_open (self, position, !line.is_open);
  else if (line.is_too_hard || (line.reason->source.line == 0 && line.reason->step != NORN_NONE))
    follow (self, position);
}

static gboolean
on_list_key (NornWhyPane *self, guint key, guint code, GdkModifierType modifiers)
{
  guint position = norn_row_list_get_focused (self->list);
  gboolean is_rtl = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  const NornWhyLine *line;

  modifiers &= gtk_accelerator_get_default_mod_mask ();
  if (position >= norn_why_tree_count (self->tree))
    return GDK_EVENT_PROPAGATE;
  line = norn_why_tree_line (self->tree, position);
  if (modifiers == GDK_SHIFT_MASK && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    follow (self, position);
  else if (modifiers != 0
           || (key != GDK_KEY_BackSpace && key != GDK_KEY_Left && key != GDK_KEY_Right))
    return GDK_EVENT_PROPAGATE;
  else if (key == GDK_KEY_BackSpace)
    go_back (self);
  else
    {
      gboolean inward = (key == GDK_KEY_Right) != is_rtl;

      if (norn_why_line_can_toggle (line) && line->is_open != inward)
        set_open (self, position, inward);
      else if (!inward || line->is_open)
        norn_row_list_focus (self->list, inward ? position + 1
                                                : norn_why_tree_find_parent (self->tree, position));
    }
  return GDK_EVENT_STOP;
}

static gboolean
on_entry_key (NornWhyPane *self, guint key)
{
  if (key == GDK_KEY_Down)
    norn_row_list_focus (self->list, 0);
  return key == GDK_KEY_Down;
}

static void
norn_why_pane_dispose (GObject *object)
{
  NornWhyPane *self = NORN_WHY_PANE (object);

  if (self->inquiry != NULL)
    g_object_run_dispose (G_OBJECT (self->inquiry));
  G_OBJECT_CLASS (norn_why_pane_parent_class)->dispose (object);
}

static void
norn_why_pane_finalize (GObject *object)
{
  NornWhyPane *self = NORN_WHY_PANE (object);

  g_clear_object (&self->inquiry);
  g_clear_object (&self->session);
  norn_why_tree_free (self->tree);
  g_array_unref (self->trail);
  g_clear_pointer (&self->reached, norn_subject_free);
  G_OBJECT_CLASS (norn_why_pane_parent_class)->finalize (object);
}

static void
norn_why_pane_class_init (NornWhyPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_why_pane_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_why_pane_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/why-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, ask_bar);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, back_button);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, entry);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, complaint);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, caption);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, list);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, force_button);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, reach_button);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, cause_button);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, cause);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
  gtk_widget_class_bind_template_callback (widget_class, follow_cause);
  gtk_widget_class_bind_template_callback (widget_class, on_asked);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, on_list_key);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
  gtk_widget_class_bind_template_callback (widget_class, follow);
}

static void
norn_why_pane_init (NornWhyPane *self)
{
  self->tree = norn_why_tree_new ();
  self->trail = g_array_new (FALSE, FALSE, sizeof (Departure));
  g_array_set_clear_func (self->trail, clear_departure);
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_why_pane_set_session (NornWhyPane *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  self->inquiry = norn_inquiry_new (self->playback, GTK_WIDGET (self));
  g_signal_connect_swapped (self->inquiry, "answered", G_CALLBACK (on_answered), self);
  g_signal_connect_swapped (self->inquiry, "delayed", G_CALLBACK (update), self);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}

void
norn_why_pane_pin (NornWhyPane *self, const NornSubject *subject)
{
  self->is_pinned = TRUE;
  gtk_widget_set_visible (self->ask_bar, FALSE);
  norn_inquiry_pin (self->inquiry, subject);
}

void
norn_why_pane_focus (NornWhyPane *self)
{
  if (gtk_widget_get_visible (self->ask_bar))
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  else
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}
