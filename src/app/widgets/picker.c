#include "app/widgets/picker.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/popup.h"
#include "app/widgets/row-list.h"

#define ROW_HEIGHT 24
#define MAX_ROWS 9

struct _NornPicker
{
  GtkPopover parent_instance;

  GtkEditable *search;
  NornRowList *list;

  GPtrArray *offers, *folded; /* their labels */
  GPtrArray *shown;           /* NULL stands for what is typed */
  guint current;
  gboolean takes_new;
};

G_DEFINE_FINAL_TYPE (NornPicker, norn_picker, GTK_TYPE_POPOVER)

static guint picked_signal;

static const char *
label_of (const NornOffer *offer)
{
  return offer->label != NULL ? offer->label : offer->value;
}

static char *
read_typed (NornPicker *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->search)));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornPicker *self = data;
  const NornOffer *offer = g_ptr_array_index (self->shown, position);

  row->text = offer != NULL ? g_strdup (label_of (offer)) : read_typed (self);
  row->note = g_strdup (offer != NULL ? offer->detail : C_ ("offer", "new"));
}

static void
set_current (NornPicker *self, guint position)
{
  self->current = position;
  norn_row_list_set_current (self->list, position < self->shown->len ? position : G_MAXUINT);
}

static gboolean
has_all (const char *label, GStrv words)
{
  while (*words != NULL && strstr (label, *words) != NULL)
    words++;
  return *words == NULL;
}

/* Enter takes what was typed, and never a longer name that merely holds it. */
static void
filter (NornPicker *self)
{
  g_autofree char *typed = read_typed (self), *folded = norn_search_fold (typed);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  gboolean has_exact = FALSE;

  g_ptr_array_set_size (self->shown, 0);
  for (guint i = 0; i < self->offers->len; i++)
    {
      NornOffer *offer = g_ptr_array_index (self->offers, i);
      const char *label = g_ptr_array_index (self->folded, i);

      if (!has_exact && *typed != '\0' && g_str_equal (label_of (offer), typed))
        {
          g_ptr_array_insert (self->shown, 0, offer);
          has_exact = TRUE;
        }
      else if (has_all (label, words))
        g_ptr_array_add (g_str_has_prefix (label, folded) ? self->shown : others, offer);
    }
  g_ptr_array_extend (self->shown, others, NULL, NULL);
  if (self->takes_new && *typed != '\0' && !has_exact)
    g_ptr_array_insert (self->shown, 0, NULL);
  norn_row_list_update (self->list, self->shown->len,
                        self->takes_new  ? _ ("Type a new one, and press Enter.")
                        : *typed != '\0' ? _ ("Nothing matches.")
                                         : _ ("There is nothing to choose yet."));
  set_current (self, 0);
}

static void
pick (NornPicker *self, guint position)
{
  const NornOffer *offer;
  g_autofree char *value = NULL;

  if (position >= self->shown->len)
    return;
  offer = g_ptr_array_index (self->shown, position);
  value = offer != NULL ? g_strdup (offer->value) : read_typed (self);
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, picked_signal, 0, value);
}

static void
pick_current (NornPicker *self)
{
  pick (self, self->current);
}

static gboolean
on_key_pressed (NornPicker *self, guint key)
{
  guint count = self->shown->len;

  if (count == 0 || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return FALSE;
  set_current (self, (self->current + (key == GDK_KEY_Up ? count - 1 : 1)) % count);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  g_ptr_array_index (self->shown, self->current) != NULL
                                      ? label_of (g_ptr_array_index (self->shown, self->current))
                                      : "",
                                  -1);
  return TRUE;
}

static void
norn_picker_finalize (GObject *object)
{
  g_ptr_array_unref (NORN_PICKER (object)->offers);
  g_ptr_array_unref (NORN_PICKER (object)->folded);
  g_ptr_array_unref (NORN_PICKER (object)->shown);
  G_OBJECT_CLASS (norn_picker_parent_class)->finalize (object);
}

static void
norn_picker_class_init (NornPickerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_picker_finalize;
  picked_signal = g_signal_new ("picked", NORN_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/widgets/picker.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPicker, search);
  gtk_widget_class_bind_template_child (widget_class, NornPicker, list);
  gtk_widget_class_bind_template_callback (widget_class, filter);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, pick);
  gtk_widget_class_bind_template_callback (widget_class, pick_current);
}

static void
norn_picker_init (NornPicker *self)
{
  self->offers = norn_offers_new ();
  self->folded = g_ptr_array_new_with_free_func (g_free);
  self->shown = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

GtkWidget *
norn_picker_new (void)
{
  return g_object_new (NORN_TYPE_PICKER, NULL);
}

void
norn_picker_add (NornPicker *self, GPtrArray *offers)
{
  gpointer chosen = self->current > 0 ? g_ptr_array_index (self->shown, self->current) : NULL;
  guint position;

  for (guint i = 0; i < offers->len; i++)
    g_ptr_array_add (self->folded, norn_search_fold (label_of (g_ptr_array_index (offers, i))));
  g_ptr_array_extend_and_steal (self->offers, offers);
  filter (self);
  if (chosen != NULL && g_ptr_array_find (self->shown, chosen, &position))
    set_current (self, position);
}

void
norn_picker_open (NornPicker *self, const char *name, GPtrArray *offers, const char *current,
                  gboolean takes_new)
{
  g_ptr_array_set_size (self->shown, 0);
  norn_row_list_update (self->list, 0, "");
  g_ptr_array_set_size (self->offers, 0);
  g_ptr_array_set_size (self->folded, 0);
  self->current = 0;
  self->takes_new = takes_new;
  g_object_set (self->search, "text", "", "placeholder-text",
                takes_new ? _ ("Find, or type a new one") : _ ("Find"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  gtk_widget_set_size_request (GTK_WIDGET (self->list), -1,
                               ROW_HEIGHT * (int) CLAMP (offers->len + 1, 3, MAX_ROWS));
  norn_picker_add (self, offers);
  norn_pop_up (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  for (guint i = 0; i < self->shown->len; i++)
    if (g_str_equal (label_of (g_ptr_array_index (self->shown, i)), current))
      set_current (self, i);
}
