#include "app/sidebar/outline.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/sidebar/event-outline.h"
#include "app/sidebar/quest-outline.h"
#include "app/sidebar/rule-outline.h"
#include "app/widgets/row-list.h"

struct _NornOutline
{
  GtkBox parent_instance;
  GtkEditable *filter;
  NornRowList *list;

  NornSession *session;
  NornPlayback *playback;
  GArray *events; /* of NornEventEntry: those that pass the filter */
  NornCompilation *review;
  GArray *rules;            /* likewise, of NornRuleEntry. They follow the events */
  NornQuestOutline *quests; /* it comes last */
};

G_DEFINE_FINAL_TYPE (NornOutline, norn_outline, GTK_TYPE_BOX)

static guint
count_rows_before_quests (NornOutline *self)
{
  return self->events->len + self->rules->len;
}

static guint
count_rows (NornOutline *self)
{
  return count_rows_before_quests (self) + norn_quest_outline_count (self->quests);
}

static const NornRuleEntry *
rule_at (NornOutline *self, guint position)
{
  return &g_array_index (self->rules, NornRuleEntry, position - self->events->len);
}

static const NornEventEntry *
event_at (NornOutline *self, guint position)
{
  return &g_array_index (self->events, NornEventEntry, position);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornOutline *self = data;

  if (position < self->events->len)
    norn_fill_event_row (row, self->playback, event_at (self, position));
  else if (position < count_rows_before_quests (self))
    norn_fill_rule_row (row, self->review, rule_at (self, position));
  else
    norn_quest_outline_fill (self->quests, position - count_rows_before_quests (self), row);
}

static void
activate_event (NornOutline *self, guint position)
{
  NornEventEntry entry = *event_at (self, position);

  if (entry.event == NORN_NONE)
    norn_session_reveal (self->session, norn_playback_get_compilation (self->playback), entry.span,
                         FALSE);
  else
    norn_session_choose_event (self->session, entry.event);
}

static void
on_activated (NornOutline *self, guint position)
{
  if (position < self->events->len)
    {
      activate_event (self, position);
      return;
    }
  if (position >= count_rows_before_quests (self))
    {
      norn_quest_outline_activate (self->quests, position - count_rows_before_quests (self));
      return;
    }
  norn_session_reveal (self->session, self->review, rule_at (self, position)->span, FALSE);
  if (rule_at (self, position)->verdict != NORN_NONE)
    norn_playback_select_verdict (self->playback, rule_at (self, position)->verdict);
}

static void
mark_selection (NornOutline *self)
{
  guint32 selected = norn_playback_get_selected_event (self->playback);
  guint32 verdict = norn_playback_get_selected_verdict (self->playback);
  guint position = count_rows_before_quests (self),
        quest = norn_quest_outline_find_selected (self->quests);

  while (position-- > 0
         && (position < self->events->len
                 ? selected == NORN_NONE || event_at (self, position)->event != selected
                 : verdict == NORN_NONE || rule_at (self, position)->verdict != verdict))
    continue;
  norn_row_list_set_current (
      self->list, quest != G_MAXUINT ? count_rows_before_quests (self) + quest : position);
}

static void
update_rows (NornOutline *self)
{
  gboolean is_filtered = *gtk_editable_get_text (self->filter) != '\0';
  const char *placeholder = is_filtered
                                ? _ ("No event has that in its name")
                                : _ ("Events appear here once the text has some, and no errors");

  if (norn_contains_rules (norn_session_get_compilation (self->session)))
    placeholder = is_filtered
                      ? _ ("Nothing in the outline has that in it")
                      : _ ("Rules and claims appear here once the text has some, and no errors");
  else if (norn_contains_quest_files (norn_session_get_compilation (self->session)))
    placeholder = is_filtered ? _ ("Nothing in the outline has that in it")
                              : _ ("Quests, actions and objects appear here as you declare them");
  norn_row_list_update (self->list, count_rows (self), placeholder);
}

static void
on_quests_listed (gpointer self)
{
  update_rows (self);
  mark_selection (self);
}

static void
list_entries (NornOutline *self)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  g_autofree char *search = norn_search_fold (gtk_editable_get_text (self->filter));

  norn_quest_outline_filter (self->quests, search);
  g_array_unref (self->events);
  self->events = norn_outline_events (compilation != NULL ? compilation->program : NULL, search);
  if (self->review != NULL)
    {
      g_array_unref (self->rules);
      self->rules = norn_outline_rules (self->review, search);
    }
  update_rows (self);
  mark_selection (self);
}

static void
on_compiled (NornOutline *self)
{
  NornCompilation *compilation = norn_session_get_compilation (self->session);

  g_object_set (self->filter, "placeholder-text",
                norn_contains_only_rules (compilation) ? _ ("Filter rules")
                : norn_contains_rules (compilation) || norn_contains_quest_files (compilation)
                    ? _ ("Filter the outline")
                    : _ ("Filter events"),
                NULL);
  if (compilation != NULL)
    norn_quest_outline_read (self->quests, compilation);
  if (compilation != NULL && compilation->findings != NULL
      && compilation->base == norn_playback_get_compilation (self->playback))
    {
      g_autoptr (NornCompilation) old = self->review;

      self->review = norn_compilation_ref (compilation);
      list_entries (self);
    }
  else
    update_rows (self);
}

static void
on_filter_activated (NornOutline *self)
{
  gboolean has_heading;

  list_entries (self);
  /* The quests' part begins with a heading, which would only fold; a ruleset's selects nothing. */
  has_heading = count_rows_before_quests (self) == 0
                || (self->events->len > 1 && event_at (self, 0)->kind == NORN_ENTRY_OF_RULESET);
  if (count_rows (self) > 0)
    on_activated (self, has_heading && count_rows (self) > 1 ? 1 : 0);
}

static void
norn_outline_finalize (GObject *object)
{
  NornOutline *self = NORN_OUTLINE (object);

  g_clear_pointer (&self->quests, norn_quest_outline_free);
  g_clear_object (&self->session);
  g_array_unref (self->events);
  g_array_unref (self->rules);
  g_clear_pointer (&self->review, norn_compilation_unref);
  G_OBJECT_CLASS (norn_outline_parent_class)->finalize (object);
}

static void
norn_outline_class_init (NornOutlineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_outline_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/sidebar/outline.ui");
  gtk_widget_class_bind_template_child (widget_class, NornOutline, filter);
  gtk_widget_class_bind_template_child (widget_class, NornOutline, list);
  gtk_widget_class_bind_template_callback (widget_class, list_entries);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_activated);
}

static void
norn_outline_init (NornOutline *self)
{
  self->events = g_array_new (FALSE, FALSE, sizeof (NornEventEntry));
  self->rules = g_array_new (FALSE, FALSE, sizeof (NornRuleEntry));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_outline_set_session (NornOutline *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  self->quests = norn_quest_outline_new (session, on_quests_listed, self);
  g_signal_connect_object (session, "compiled", G_CALLBACK (on_compiled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (list_entries), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (update_rows), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "storyline-changed", G_CALLBACK (update_rows), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (mark_selection), self,
                           G_CONNECT_SWAPPED);
  list_entries (self);
}
