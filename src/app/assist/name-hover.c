#include "app/assist/name-hover.h"

#include <glib/gi18n.h>

#include "app/model/symbol-value.h"
#include "app/model/symbols.h"
#include "app/window/window.h"
#include "compiler/symbols/facets.h"

#define HOVER_KEY "norn-name-hover"
#define LABEL_CHARS 50

typedef struct
{
  NornSymbolIndex *index; /* NULL until the pointer asks for it, and after an edit */
  GCancellable *indexing;
  const NornMention *mention; /* that `card` is about */
  GSignalGroup *session, *playback;
  GtkWidget *card;
} Hover;

static void
forget (Hover *self)
{
  g_cancellable_cancel (self->indexing);
  g_clear_object (&self->indexing);
  g_clear_pointer (&self->index, norn_symbol_index_unref);
  g_clear_object (&self->card);
}

static void
free_hover (gpointer data)
{
  Hover *self = data;

  forget (self);
  g_object_unref (self->session);
  g_object_unref (self->playback);
  g_free (self);
}

static Hover *
get_hover (gpointer view)
{
  return g_object_get_data (view, HOVER_KEY);
}

static void
on_stale (GtkWidget *view)
{
  forget (get_hover (view));
}

static void
on_moved (GtkWidget *view)
{
  g_clear_object (&get_hover (view)->card);
}

static void
on_indexed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) view = data;
  NornSymbolIndex *index = norn_session_index_finish (result);

  if (index == NULL)
    return;
  get_hover (view)->index = index;
  gtk_widget_trigger_tooltip_query (view);
}

static GtkWidget *
add_line (GtkWidget *card, const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", LABEL_CHARS, "xalign", 0.0, "visible", text != NULL, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (card), label);
  return label;
}

static void
on_value (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkLabel) label = data;
  g_autofree char *text = norn_tell_symbol_finish (result);

  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static GtkWidget *
make_card (NornSession *session, const NornSymbolIndex *index, const NornMention *mention)
{
  const NornIndexedSymbol *symbol = norn_mention_symbol (index, mention);
  const NornMention *definition = &index->mentions[symbol->definition];
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3), *value;
  g_autofree char *shape = norn_symbol_write_shape (index, symbol);
  g_autofree char *title = g_strconcat (symbol->name, shape, NULL);
  g_autofree char *file =
      norn_session_name_file (session, norn_source_path (norn_mention_source (index, definition)));
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u mention", "%u mentions", symbol->count), symbol->count);
  g_autofree char *origin =
      symbol->is_built_in && definition->role > NORN_MENTION_SETS ? g_strdup (_ ("built in"))
      : definition->role > NORN_MENTION_SETS
          ? g_strdup (_ ("not set anywhere"))
          : g_strdup_printf (_ ("%s on line %u"), file, norn_mention_span (index, definition).line);
  g_autofree char *facts =
      g_strjoin (" · ", norn_symbol_describe_kind (index, symbol), origin, count, NULL);

  add_line (card, title, "heading");
  add_line (card, facts, "dim-label");
  value = add_line (card, NULL, NULL);
  gtk_widget_set_margin_top (value, 4);
  norn_tell_symbol_async (norn_session_get_playback (session), index, mention, on_value,
                          g_object_ref (value));
  return card;
}

/* NULL while there is no index yet. */
static const NornMention *
find_mention (Hover *self, GtkWidget *view, NornWindow *window, const GtkTextIter *iter)
{
  const char *path = norn_editor_get_current_path (norn_window_get_editor (window));
  NornSession *session = norn_window_get_session (window);

  /* A tab can move to another window. */
  g_signal_group_set_target (self->session, session);
  g_signal_group_set_target (self->playback, norn_session_get_playback (session));
  if (self->indexing == NULL)
    norn_session_index_async (session, self->indexing = g_cancellable_new (), on_indexed,
                              g_object_ref (view));
  return self->index != NULL
             ? norn_symbol_index_at_offset (self->index, path, gtk_text_iter_get_offset (iter))
             : NULL;
}

static gboolean
has_open_popover (GtkWidget *view)
{
  for (GtkWidget *child = gtk_widget_get_first_child (view); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child) && gtk_widget_get_visible (child))
      return TRUE;
  return FALSE;
}

static gboolean
on_query (GtkWidget *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  Hover *self = get_hover (view);
  NornWindow *window = NORN_WINDOW (gtk_widget_get_root (view));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  const NornMention *mention;
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (view), GTK_TEXT_WINDOW_WIDGET, x, y, &x,
                                         &y);
  if ((!by_keyboard
       && !gtk_text_view_get_iter_at_position (GTK_TEXT_VIEW (view), &iter, NULL, x, y))
      || has_open_popover (view) || (mention = find_mention (self, view, window, &iter)) == NULL)
    return FALSE;
  if (self->card == NULL || mention != self->mention)
    {
      g_clear_object (&self->card);
      self->card =
          g_object_ref_sink (make_card (norn_window_get_session (window), self->index, mention));
      self->mention = mention;
    }
  gtk_tooltip_set_custom (tooltip, self->card);
  return TRUE;
}

void
norn_name_hover_attach (GtkTextView *view)
{
  Hover *self = g_new0 (Hover, 1);

  self->session = g_signal_group_new (NORN_TYPE_SESSION);
  self->playback = g_signal_group_new (NORN_TYPE_PLAYBACK);
  g_signal_group_connect_swapped (self->session, "compiled", G_CALLBACK (on_stale), view);
  g_signal_group_connect_swapped (self->playback, "changed", G_CALLBACK (on_moved), view);
  g_object_set_data_full (G_OBJECT (view), HOVER_KEY, self, free_hover);
  g_signal_connect_after (view, "query-tooltip", G_CALLBACK (on_query), NULL);
  g_signal_connect_object (gtk_text_view_get_buffer (view), "changed", G_CALLBACK (on_stale), view,
                           G_CONNECT_SWAPPED);
}
