#include "app/story/variants-pane.h"

#include <glib/gi18n.h>

#include "app/widgets/row-list.h"

struct _NornVariantsPane
{
  GtkBox parent_instance;
  GtkWidget *heading, *stand_in_note;
  GtkLabel *title, *subtitle;
  NornRowList *list;

  NornSession *session;
  NornNarration *narration;
  NornEditor *editor;
  NornWording wording;
  guint32 first;
};

G_DEFINE_FINAL_TYPE (NornVariantsPane, norn_variants_pane, GTK_TYPE_BOX)

static const NornProgram *
get_program (NornVariantsPane *self)
{
  return norn_playback_get_compilation (norn_session_get_playback (self->session))->program;
}

/* A rule is shown as it is written, since it may be being typed. The whole of one of the sources'
 * texts is shown as the game's language has it. */
static NornWording
translate (NornVariantsPane *self, NornWording wording)
{
  const NornGrammar *grammar = &get_program (self)->grammar;
  const NornStoryText *text = wording.text != NORN_NONE ? &grammar->texts.at[wording.text] : NULL;
  guint32 found;

  if (text == NULL || text->language > 0 || wording.rule != NORN_NONE)
    return wording;
  found = norn_grammar_text (grammar, norn_narration_get_language (self->narration), text->role,
                             text->of);
  return found != NORN_NONE && grammar->texts.at[found].language > 0
             ? (NornWording){ found, NORN_NONE }
             : wording;
}

static NornWording
find_at_cursor (NornVariantsPane *self)
{
  const char *path = norn_editor_get_current_path (self->editor);
  GtkTextBuffer *buffer = path != NULL ? norn_editor_get_buffer (self->editor, path) : NULL;
  guint file, byte;
  int offset;

  if (buffer == NULL)
    return (NornWording){ NORN_NONE };
  g_object_get (buffer, "cursor-position", &offset, NULL);
  return norn_session_locate (self->session, path, (guint) offset, &file, &byte)
             ? translate (self, norn_program_find_wording (get_program (self), file, byte))
             : (NornWording){ NORN_NONE };
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  const NornVariantsPane *self = data;
  const NornTelling *telling = norn_narration_get_variant (self->narration, position);
  gboolean is_empty = telling == NULL || *telling->text == '\0';

  row->text = g_strdup (is_empty ? _ ("No words") : telling->text);
  row->always_wraps = TRUE;
  row->style = is_empty ? "quiet" : telling->kind == NORN_TELLING_FAULT ? "fails" : NULL;
  if (!is_empty && telling->kind == NORN_TELLING_FAULT)
    row->icon = "dialog-error-symbolic";
}

static void
show_heading (NornVariantsPane *self)
{
  const NornProgram *program = get_program (self);
  const NornStoryText *text = &program->grammar.texts.at[self->wording.text];
  g_autofree char *title = NULL, *subtitle = NULL;

  if (text->symbol != NORN_NONE)
    title = g_strdup_printf (
        "#%s#",
        norn_catalog_text (&program->catalog, program->grammar.symbols.at[text->symbol].name));
  else if (text->key != NORN_NONE)
    title =
        g_strdup_printf (_ ("The name of %s"), norn_catalog_text (&program->catalog, text->key));
  else if (text->outcome != NORN_NONE && program->outcomes.at[text->outcome].name != NORN_NONE)
    title = g_strdup_printf (
        _ ("%s → %s"), norn_program_event_name (program, text->event),
        norn_catalog_text (&program->catalog, program->outcomes.at[text->outcome].name));
  else
    title = g_strdup (norn_program_event_name (program, text->event));
  subtitle = self->wording.rule != NORN_NONE && norn_range_length (text->rules) > 1
                 ? g_strdup_printf (_ ("Only the rule at the cursor, on line %u"),
                                    program->grammar.rules.at[self->wording.rule].span.line)
             : text->language > 0
                 /* Translators: the name of a game's language. */
                 ? g_strdup_printf (_ ("%s, as it could read at the playhead"),
                                    norn_program_language_name (program, text->language))
                 : g_strdup (_ ("As it could read at the playhead"));
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, subtitle);
}

static void
show_variants (NornVariantsPane *self)
{
  gboolean has_text = self->wording.text != NORN_NONE, has_stand_ins = FALSE;
  const NornTelling *telling;
  guint count = 0;

  for (; has_text && count < NORN_VARIANTS
         && (telling = norn_narration_get_variant (self->narration, count)) != NULL;
       count++)
    has_stand_ins |= telling->has_stand_ins;
  gtk_widget_set_visible (self->heading, has_text);
  gtk_widget_set_visible (self->stand_in_note, has_stand_ins);
  norn_row_list_update (self->list, count,
                        has_text ? ""
                                 : _ ("Put the cursor in a text or a grammar’s rule, to read ten "
                                      "ways in which it could be told."));
}

static void
show_wording (NornVariantsPane *self, NornWording wording, guint32 first)
{
  self->wording = wording;
  self->first = first;
  norn_narration_want_variants (self->narration, wording, first);
  if (wording.text != NORN_NONE)
    show_heading (self);
  else
    show_variants (self);
}

static gboolean
is_shown (const NornVariantsPane *self, NornWording wording)
{
  return wording.text == self->wording.text && wording.rule == self->wording.rule;
}

/* The same variants stay on show while their text is reworded. */
static void
follow_cursor (NornVariantsPane *self)
{
  NornWording wording;

  if (self->narration == NULL)
    return;
  wording = gtk_widget_get_mapped (GTK_WIDGET (self)) ? find_at_cursor (self)
                                                      : (NornWording){ NORN_NONE };
  show_wording (self, wording, is_shown (self, wording) ? self->first : 0);
  show_variants (self);
}

static void
on_more_clicked (NornVariantsPane *self)
{
  show_wording (self, self->wording, self->first + NORN_VARIANTS);
}

static void
on_activated (NornVariantsPane *self, guint position)
{
  const NornTelling *telling = norn_narration_get_variant (self->narration, position);

  if (telling != NULL)
    norn_session_reveal (self->session, telling->compilation,
                         norn_telling_find_source (telling, 0, strlen (telling->text)), FALSE);
}

static void
norn_variants_pane_dispose (GObject *object)
{
  g_clear_object (&NORN_VARIANTS_PANE (object)->narration);
  g_clear_object (&NORN_VARIANTS_PANE (object)->session);
  G_OBJECT_CLASS (norn_variants_pane_parent_class)->dispose (object);
}

static void
norn_variants_pane_class_init (NornVariantsPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_variants_pane_dispose;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/story/variants-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornVariantsPane, heading);
  gtk_widget_class_bind_template_child (widget_class, NornVariantsPane, title);
  gtk_widget_class_bind_template_child (widget_class, NornVariantsPane, subtitle);
  gtk_widget_class_bind_template_child (widget_class, NornVariantsPane, stand_in_note);
  gtk_widget_class_bind_template_child (widget_class, NornVariantsPane, list);
  gtk_widget_class_bind_template_callback (widget_class, follow_cursor);
  gtk_widget_class_bind_template_callback (widget_class, on_more_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
norn_variants_pane_init (NornVariantsPane *self)
{
  self->wording.text = NORN_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_variants_pane_set_session (NornVariantsPane *self, NornSession *session,
                                NornNarration *narration, NornEditor *editor)
{
  self->session = g_object_ref (session);
  self->narration = g_object_ref (narration);
  self->editor = editor;
  g_signal_connect_object (norn_session_get_playback (session), "program-changed",
                           G_CALLBACK (follow_cursor), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_playback (session), "notify::language",
                           G_CALLBACK (follow_cursor), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "cursor-moved", G_CALLBACK (follow_cursor), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (narration, "told", G_CALLBACK (show_variants), self, G_CONNECT_SWAPPED);
}

void
norn_variants_pane_renew (NornVariantsPane *self)
{
  if (is_shown (self, find_at_cursor (self)))
    on_more_clicked (self);
  else
    follow_cursor (self);
}
