#include "app/quests/setup-bar.h"

#include <glib/gi18n.h>

#include "app/model/subject.h"
#include "compiler/project.h"
#include "compiler/quests/lookup.h"

#define MAX_NAME_CHARACTERS 24

struct _NornSetupBar
{
  GtkBox parent_instance;
  GtkWidget *realm_box, *init_box, *simulate_button;
  GtkDropDown *realm_chooser, *init_chooser;

  NornPlayback *playback;
  GArray *inits; /* of guint32, as listed: actions, or NORN_NONE for the program's own */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (NornSetupBar, norn_setup_bar, GTK_TYPE_BOX)

/* It leaves a list that is right as it is, since that may be open. */
static void
offer (GtkDropDown *chooser, GtkWidget *box, GPtrArray *names, guint chosen)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (chooser));
  guint count = g_list_model_get_n_items (G_LIST_MODEL (list)), same = 0;

  while (same < MIN (count, names->len)
         && g_str_equal (gtk_string_list_get_string (list, same), g_ptr_array_index (names, same)))
    same++;
  gtk_widget_set_visible (box, names->len > 1);
  if (same != count || same != names->len)
    {
      g_ptr_array_add (names, NULL);
      gtk_string_list_splice (list, 0, count, (const char *const *) names->pdata);
    }
  gtk_drop_down_set_selected (chooser, chosen);
}

static void
offer_realms (NornSetupBar *self, const NornProgram *program)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint32 realm = 0; realm < program->questbook.realms.count; realm++)
    g_ptr_array_add (names, (gpointer) norn_realm_name (program, realm));
  offer (self->realm_chooser, self->realm_box, names, norn_playback_get_realm (self->playback));
}

static void
list_inits (NornSetupBar *self, const NornProgram *program)
{
  const NornQuestbook *book = &program->questbook;

  g_clear_pointer (&self->inits, g_array_unref);
  self->inits = norn_list_init_actions (program);
  for (guint i = self->inits->len; i-- > 0;)
    for (guint32 own = 0; own < book->inits.count; own++)
      if (book->inits.at[own].move.action == g_array_index (self->inits, guint32, i))
        {
          g_array_remove_index (self->inits, i);
          break;
        }
  if (book->inits.count > 0)
    g_array_prepend_vals (self->inits, &(guint32){ NORN_NONE }, 1);
}

static char *
name_init (const NornProgram *program, guint32 action)
{
  const NornQuestbook *book = &program->questbook;
  const NornDeclaration *declared;
  const char *name;

  if (action == NORN_NONE && book->inits.count > 1)
    return g_strdup (_ ("As in the script"));
  action = action != NORN_NONE ? action : book->inits.at[0].move.action;
  declared = &book->actions.at[action].declared;
  name = norn_catalog_text (&program->catalog, declared->name);
  return book->realms.count > 1
             ? g_strdup_printf ("[%s] %s", norn_realm_name (program, declared->realm), name)
             : g_strdup (name);
}

static void
offer_inits (NornSetupBar *self, const NornProgram *program)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  NornMove init;
  guint chosen = 0;
  gboolean has_init = norn_playback_get_init (self->playback, &init);

  list_inits (self, program);
  for (guint i = 0; i < self->inits->len; i++)
    {
      guint32 action = g_array_index (self->inits, guint32, i);

      g_ptr_array_add (names, name_init (program, action));
      chosen = has_init && init.action == action ? i : chosen;
    }
  offer (self->init_chooser, self->init_box, names, chosen);
}

static gboolean
has_script (const NornCompilation *compilation)
{
  for (guint file = 0; file < compilation->sources->len; file++)
    if (norn_language_of (norn_source_path (norn_compilation_source (compilation, file)))
        == NORN_LANGUAGE_SCRIPT)
      return TRUE;
  return FALSE;
}

static void
update (NornSetupBar *self)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);

  if (self->is_updating)
    return;
  self->is_updating = TRUE;
  offer_realms (self, compilation->program);
  offer_inits (self, compilation->program);
  self->is_updating = FALSE;
  /* The bar is there for its button, and may as well say how the script starts. */
  if (has_script (compilation) && self->inits->len > 0)
    gtk_widget_set_visible (self->init_box, TRUE);
  gtk_widget_set_visible (self->simulate_button, has_script (compilation));
  gtk_widget_set_visible (GTK_WIDGET (self), gtk_widget_get_visible (self->realm_box)
                                                 || gtk_widget_get_visible (self->init_box)
                                                 || has_script (compilation));
}

static void
on_chosen (NornSetupBar *self, GParamSpec *spec, GtkDropDown *chooser)
{
  guint position = gtk_drop_down_get_selected (chooser);

  if (self->is_updating || position == GTK_INVALID_LIST_POSITION)
    return;
  self->is_updating = TRUE;
  if (chooser == self->realm_chooser)
    norn_playback_set_realm (self->playback, position);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.start-with", "u",
                                g_array_index (self->inits, guint32, position));
  self->is_updating = FALSE;
}

static void
on_name_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars",
                                               MAX_NAME_CHARACTERS, NULL));
}

static void
on_name_bound (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* GTK's own button is as wide as the name in it. */
static void
set_up_chooser (NornSetupBar *self, GtkDropDown *chooser)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  g_signal_connect (factory, "setup", G_CALLBACK (on_name_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_name_bound), NULL);
  gtk_drop_down_set_list_factory (chooser, gtk_drop_down_get_factory (chooser));
  gtk_drop_down_set_factory (chooser, factory);
  gtk_drop_down_set_model (chooser, G_LIST_MODEL (names));
  g_signal_connect_object (chooser, "notify::selected", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
}

static void
norn_setup_bar_finalize (GObject *object)
{
  NornSetupBar *self = NORN_SETUP_BAR (object);

  g_clear_object (&self->playback);
  g_clear_pointer (&self->inits, g_array_unref);
  G_OBJECT_CLASS (norn_setup_bar_parent_class)->finalize (object);
}

static void
norn_setup_bar_class_init (NornSetupBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_setup_bar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/quests/setup-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, NornSetupBar, realm_box);
  gtk_widget_class_bind_template_child (widget_class, NornSetupBar, init_box);
  gtk_widget_class_bind_template_child (widget_class, NornSetupBar, simulate_button);
  gtk_widget_class_bind_template_child (widget_class, NornSetupBar, realm_chooser);
  gtk_widget_class_bind_template_child (widget_class, NornSetupBar, init_chooser);
}

static void
norn_setup_bar_init (NornSetupBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  set_up_chooser (self, self->realm_chooser);
  set_up_chooser (self, self->init_chooser);
}

void
norn_setup_bar_set_playback (NornSetupBar *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
