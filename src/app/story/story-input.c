/* The story view's keys and pointer. */
#include "app/story/story-private.h"
#include "app/widgets/drawing.h"

#define WHEEL_PIXELS 40

static guint
count_sentences (NornStoryView *self, guint32 step)
{
  g_autoptr (GArray) sentences = norn_sheet_list_sentences (&self->sheet, step);

  return sentences->len;
}

static NornSentence
find_sentence_at (NornStoryView *self, double x, double y)
{
  double top;
  NornSentence found = { norn_story_view_step_at (self, y, &top) };
  g_autoptr (GArray) sentences = norn_sheet_list_sentences (&self->sheet, found.step);
  int byte = 0;

  pango_layout_xy_to_index (norn_sheet_layout (&self->sheet, found.step),
                            pango_units_from_double (x - self->text_left),
                            pango_units_from_double (y - top), &byte, &(int){ 0 });
  while (found.index + 1 < sentences->len
         && g_array_index (sentences, NornRange, found.index + 1).start <= (guint) byte)
    found.index++;
  return found;
}

static void
go_to (NornStoryView *self, NornSentence sentence)
{
  self->follows = TRUE;
  norn_playback_seek (self->playback, (NornPlace){ self->playhead.branch, sentence.step });
  self->focused = sentence.index;
  norn_story_view_show_focus (self);
}

static void
reveal_rule (NornStoryView *self, gboolean take_focus)
{
  const NornTelling *telling = norn_narration_get_step (self->sheet.narration, self->playhead.step);
  NornRange bytes =
      norn_story_view_find_sentence (self, (NornSentence){ self->playhead.step, self->focused });

  if (telling != NULL)
    norn_session_reveal (self->session, telling->compilation,
                         norn_telling_find_source (telling, bytes.start, bytes.end), take_focus);
}

/* A second click is not placed anew, since the first may have scrolled. */
static void
on_pressed (NornStoryView *self, int presses, double x, double y)
{
  NornSentence sentence = find_sentence_at (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (sentence.step == NORN_NONE)
    return;
  if (presses == 1)
    go_to (self, sentence);
  reveal_rule (self, presses > 1);
}

static void
hover (NornStoryView *self, NornSentence sentence)
{
  if (sentence.step == self->hovered.step && sentence.index == self->hovered.index)
    return;
  self->hovered = sentence;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   sentence.step != NORN_NONE ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (NornStoryView *self, double x, double y)
{
  hover (self, find_sentence_at (self, x, y));
}

static void
on_leave (NornStoryView *self)
{
  hover (self, (NornSentence){ NORN_NONE });
}

static gboolean
on_scroll (NornStoryView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (
      self->scroll, norn_sheet_travel (&self->sheet, gtk_adjustment_get_value (self->scroll),
                                       dy * (is_wheel ? WHEEL_PIXELS : 1)));
  return GDK_EVENT_STOP;
}

static void
move_by_steps (NornStoryView *self, gint64 steps)
{
  go_to (self, (NornSentence){
                   CLAMP (self->playhead.step + steps, self->sheet.first, self->sheet.steps) });
}

static void
move_by_sentence (NornStoryView *self, gboolean forward)
{
  guint32 step = self->playhead.step;

  if (forward ? self->focused + 1 < count_sentences (self, step) : self->focused > 0)
    go_to (self, (NornSentence){ step, forward ? self->focused + 1 : self->focused - 1 });
  else if (forward && step < self->sheet.steps)
    go_to (self, (NornSentence){ step + 1 });
  else if (!forward && step > self->sheet.first)
    go_to (self, (NornSentence){ step - 1, MAX (count_sentences (self, step - 1), 1) - 1 });
}

static gboolean
on_key_pressed (NornStoryView *self, guint key, guint code, GdkModifierType state)
{
  gint64 page = (gint64) gtk_adjustment_get_page_increment (self->scroll);
  gboolean is_rtl = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  if ((state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_by_steps (self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    move_by_steps (self, key == GDK_KEY_Page_Up ? -page : page);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    move_by_steps (self, key == GDK_KEY_Home ? -(gint64) NORN_MAX_STEPS : NORN_MAX_STEPS);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_by_sentence (self, (key == GDK_KEY_Right) != is_rtl);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    reveal_rule (self, key != GDK_KEY_space);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void
norn_story_view_add_input (NornStoryView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = norn_add_controller (widget, gtk_event_controller_motion_new (),
                                                    "motion", G_CALLBACK (on_motion));

  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  norn_add_controller (widget,
                       gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                       "scroll", G_CALLBACK (on_scroll));
  norn_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                       G_CALLBACK (on_key_pressed));
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
