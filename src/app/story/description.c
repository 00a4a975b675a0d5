#include "app/story/description.h"

#include "app/model/contents.h"

#define MAX_HEIGHT 110
#define USUAL_WIDTH 280

struct _NornDescription
{
  AdwBin parent_instance;
  GtkExpander *expander;
  GtkScrolledWindow *scroller;
  GtkLabel *prose;
  NornSession *session;
  NornNarration *narration;
};

G_DEFINE_FINAL_TYPE (NornDescription, norn_description, ADW_TYPE_BIN)

/* A scrolled window does not ask its child what height it needs for a width. It is only a wish,
 * lest the window outgrow a small screen. */
static void
fit_height (NornDescription *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self->scroller)), height;

  gtk_widget_set_size_request (GTK_WIDGET (self->prose), -1, -1);
  gtk_widget_measure (GTK_WIDGET (self->prose), GTK_ORIENTATION_VERTICAL,
                      width > 0 ? width : USUAL_WIDTH, &height, NULL, NULL, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->prose), -1, MIN (height, MAX_HEIGHT));
}

static void
on_told (NornDescription *self)
{
  const NornTelling *telling = norn_narration_get_present (self->narration);

  if (telling == NULL)
    return;
  if (!g_str_equal (gtk_label_get_text (self->prose), telling->text))
    gtk_label_set_text (self->prose, telling->text);
  (telling->kind == NORN_TELLING_FAULT ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (
      GTK_WIDGET (self->prose), "error");
  fit_height (self);
}

static void
on_program_changed (NornDescription *self, NornPlayback *playback)
{
  const NornGrammar *grammar = &norn_playback_get_compilation (playback)->program->grammar;
  gboolean has_origin = FALSE;

  for (guint32 ruleset = 0; ruleset < grammar->origins.count; ruleset++)
    has_origin |= norn_grammar_text (grammar, 0, NORN_TEXT_OF_SYMBOL,
                                     norn_grammar_find (&grammar->origins, ruleset))
                  != NORN_NONE;
  /* A game shows the same words in Play, and needs the room for its facts. */
  if (has_origin && !gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_expander_set_expanded (self->expander,
                               !norn_contains_plays (norn_playback_get_compilation (playback)));
  gtk_widget_set_visible (GTK_WIDGET (self), has_origin);
}

static void
on_shown_or_hidden (NornDescription *self)
{
  if (self->narration != NULL)
    norn_narration_want_present (self->narration, gtk_widget_get_mapped (GTK_WIDGET (self->prose)));
}

static void
on_source_clicked (NornDescription *self)
{
  const NornTelling *telling = norn_narration_get_present (self->narration);

  if (telling != NULL)
    norn_session_reveal (self->session, telling->compilation,
                         norn_telling_find_source (telling, 0, strlen (telling->text)), TRUE);
}

static void
norn_description_dispose (GObject *object)
{
  g_clear_object (&NORN_DESCRIPTION (object)->narration);
  g_clear_object (&NORN_DESCRIPTION (object)->session);
  G_OBJECT_CLASS (norn_description_parent_class)->dispose (object);
}

static void
norn_description_class_init (NornDescriptionClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_description_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/story/description.ui");
  gtk_widget_class_bind_template_child (widget_class, NornDescription, expander);
  gtk_widget_class_bind_template_child (widget_class, NornDescription, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornDescription, prose);
  gtk_widget_class_bind_template_callback (widget_class, on_shown_or_hidden);
  gtk_widget_class_bind_template_callback (widget_class, on_source_clicked);
}

static void
norn_description_init (NornDescription *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_set (self->scroller, "propagate-natural-height", TRUE, "max-content-height", MAX_HEIGHT,
                NULL);
}

void
norn_description_set_session (NornDescription *self, NornSession *session, NornNarration *narration)
{
  self->session = g_object_ref (session);
  self->narration = g_object_ref (narration);
  g_signal_connect_object (norn_session_get_playback (session), "program-changed",
                           G_CALLBACK (on_program_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (narration, "told", G_CALLBACK (on_told), self, G_CONNECT_SWAPPED);
}
