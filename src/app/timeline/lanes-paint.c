#include "app/timeline/lanes-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/contents.h"
#include "app/model/step-text.h"
#include "app/widgets/drawing.h"

#define GAP 2.0F
#define PADDING 6.0F
#define ICON_SIZE 12.0F
#define MIN_TITLED_WIDTH 56
#define MIN_TICK_SPACING 48

typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  const NornLanesView *view;
  NornPlayback *playback;
  const NornWorld *world;
  NornPlace playhead;
  guint32 selected;
  float width, height;
  guint32 first_step, last_step; /* on screen */
  PangoLayout *layout;
  GdkRGBA text, accent, accent_fill, on_accent, warning;
} Painter;

static float
cell_end (const Painter *self, double step)
{
  return (float) CLAMP (
      round (NORN_LANES_GUTTER + norn_lanes_cell_end (self->view, step) - self->view->scroll_x),
      -1000, self->width + 1000);
}

static float
lane_top (const Painter *self, guint32 branch)
{
  return (float) CLAMP (
      round (NORN_LANES_RULER + (double) branch * NORN_LANE_HEIGHT - self->view->scroll_y), -1000,
      self->height + 1000);
}

static void
fill (const Painter *self, GdkRGBA colour, float x, float y, float width, float height)
{
  gtk_snapshot_append_color (self->snapshot, &colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

/* At most two lines, centred down the box. */
static void
write_text (const Painter *self, const char *text, GdkRGBA colour, graphene_rect_t box,
            PangoAlignment alignment)
{
  int height;

  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_alignment (self->layout, alignment);
  pango_layout_set_width (self->layout, pango_units_from_double (box.size.width));
  pango_layout_set_height (self->layout, pango_units_from_double (box.size.height));
  pango_layout_get_pixel_size (self->layout, NULL, &height);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (
      self->snapshot,
      &GRAPHENE_POINT_INIT (box.origin.x,
                            roundf (box.origin.y + (box.size.height - (float) height) / 2)));
  gtk_snapshot_append_layout (self->snapshot, self->layout, &colour);
  gtk_snapshot_restore (self->snapshot);
}

/* Draws an icon at the start of `box`, and takes its room out of that. */
static void
draw_icon (const Painter *self, const char *name, GdkRGBA colour, graphene_rect_t *box)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (self->widget));
  g_autoptr (GtkIconPaintable) icon =
      gtk_icon_theme_lookup_icon (theme, name, NULL, (int) ICON_SIZE,
                                  gtk_widget_get_scale_factor (self->widget), GTK_TEXT_DIR_LTR, 0);

  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (
      self->snapshot,
      &GRAPHENE_POINT_INIT (box->origin.x,
                            roundf (box->origin.y + (box->size.height - ICON_SIZE) / 2)));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), self->snapshot,
                                            ICON_SIZE, ICON_SIZE, &colour, 1);
  gtk_snapshot_restore (self->snapshot);
  box->origin.x += ICON_SIZE + 4;
  box->size.width -= ICON_SIZE + 4;
}

static void
draw_box (const Painter *self, graphene_rect_t box, GdkRGBA colour, const GdkRGBA *outline)
{
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, &box, box.size.width > 20 ? 6 : 0);
  gtk_snapshot_push_rounded_clip (self->snapshot, &shape);
  gtk_snapshot_append_color (self->snapshot, &colour, &box);
  gtk_snapshot_pop (self->snapshot);
  if (outline != NULL)
    gtk_snapshot_append_border (self->snapshot, &shape, (float[]){ 2, 2, 2, 2 },
                                (GdkRGBA[]){ *outline, *outline, *outline, *outline });
}

static void
label_cell (const Painter *self, const NornStepInfo *step, gboolean differs, GdkRGBA ink,
            graphene_rect_t box)
{
  g_autofree char *title =
      step != NULL ? norn_step_title (self->world, *step) : g_strdup (_ ("Start"));
  const char *icon = step != NULL ? norn_step_icon (*step) : NULL;

  graphene_rect_inset (&box, step != NULL ? PADDING : 0, 0);
  if (differs && (step == NULL || step->kind != NORN_STEP_REFUSED))
    draw_icon (self, "dialog-warning-symbolic", ink, &box);
  if (icon != NULL)
    draw_icon (self, icon, ink, &box);
  if (box.size.width > ICON_SIZE)
    write_text (self, title, ink, box, step != NULL ? PANGO_ALIGN_LEFT : PANGO_ALIGN_CENTER);
}

static void
draw_cell (const Painter *self, NornPlace place, guint32 last_lived, guint32 difference)
{
  NornStepInfo step = place.step > 0 ? norn_world_step_info (self->world, place)
                                     : (NornStepInfo){ .event = NORN_NONE };
  gboolean is_lived = place.step <= last_lived,
           is_present = is_lived && place.step == self->playhead.step;
  float left = place.step > 0 ? cell_end (self, place.step - 1)
                              : cell_end (self, 0) - (float) norn_lanes_start_width (self->view);
  float gap = self->view->cell_width >= 8 ? GAP : 0;
  graphene_rect_t box =
      GRAPHENE_RECT_INIT (left + gap, lane_top (self, place.branch) + GAP,
                          cell_end (self, place.step) - left - 2 * gap, NORN_LANE_HEIGHT - 2 * GAP);
  const GdkRGBA *outline = NULL;

  if (place.branch > 0 && place.step <= norn_world_branch (self->world, place.branch).fork
      && !is_present)
    {
      draw_box (self, box, norn_fade (self->text, 0.03F), NULL);
      if (self->view->cell_width >= MIN_TITLED_WIDTH)
        label_cell (self, place.step > 0 ? &step : NULL, FALSE, norn_fade (self->text, 0.6F), box);
      return;
    }

  if (place.step == difference)
    outline = &self->warning;
  else if (step.event != NORN_NONE && step.event == self->selected)
    outline = &self->text;
  draw_box (self, box,
            is_present ? self->accent_fill
            : is_lived ? norn_fade (self->accent_fill, 0.2F)
                       : norn_fade (self->text, 0.09F),
            outline);
  if (self->view->cell_width >= MIN_TITLED_WIDTH)
    label_cell (self, place.step > 0 ? &step : NULL, place.step == difference,
                is_present ? self->on_accent : norn_fade (self->text, is_lived ? 1 : 0.75F), box);
}

/* What follows a lane's last cell: why it goes no further, or how to go on. */
static void
draw_lane_end (const Painter *self, guint32 branch, NornBranchInfo info, guint32 difference)
{
  guint32 last = info.length > 0
                     ? norn_world_step_info (self->world, (NornPlace){ branch, info.length }).event
                     : NORN_NONE;
  gboolean is_here = self->playhead.branch == branch && self->playhead.step == info.length;
  graphene_rect_t box = GRAPHENE_RECT_INIT (cell_end (self, info.length) + 10,
                                            lane_top (self, branch), 420, NORN_LANE_HEIGHT);
  GdkRGBA ink = norn_fade (self->text, 0.7F);

  if (difference == info.length + 1)
    draw_icon (self, "dialog-warning-symbolic", self->warning, &box);
  if (last != NORN_NONE && norn_world_program (self->world)->events.at[last].ends)
    {
      draw_icon (self, "norn-ending-symbolic", ink, &box);
      write_text (self, _ ("The end"), ink, box, PANGO_ALIGN_LEFT);
    }
  else if (is_here && norn_contains_only_rules (norn_playback_get_compilation (self->playback)))
    write_text (self, _ ("State a fact, roll dice or draw a card to take a step"), ink, box,
                PANGO_ALIGN_LEFT);
  else if (is_here && norn_world_status (self->world) == NORN_STALLED)
    write_text (self, _ ("No event is eligible"), ink, box, PANGO_ALIGN_LEFT);
  else if (is_here && info.length == 0)
    write_text (self, _ ("Press Step or Play to begin the history"), ink, box, PANGO_ALIGN_LEFT);
}

static void
draw_lane (const Painter *self, guint32 branch)
{
  NornBranchInfo info = norn_world_branch (self->world, branch);
  guint32 last_lived =
      MIN (self->playhead.step,
           norn_world_last_shared_step (self->world, branch, self->playhead.branch));
  guint32 difference = norn_playback_get_first_difference (self->playback, branch);
  guint32 first = branch > 0 && branch != self->playhead.branch ? info.fork + 1 : 0;

  /* The lane of its parent may be out of sight, so the playhead's branch is shown whole. */
  if (first > 0)
    fill (self, norn_fade (self->text, 0.2F), NORN_LANES_GUTTER,
          lane_top (self, branch) + NORN_LANE_HEIGHT / 2.0F,
          MAX (0, cell_end (self, info.fork) - NORN_LANES_GUTTER), 1);
  for (guint32 step = MAX (self->first_step, first); step <= MIN (self->last_step, info.length);
       step++)
    draw_cell (self, (NornPlace){ branch, step }, last_lived, difference);
  draw_lane_end (self, branch, info, difference);
}

static void
draw_forks (const Painter *self)
{
  for (guint32 branch = 1; branch < norn_world_count_branches (self->world); branch++)
    {
      NornBranchInfo info = norn_world_branch (self->world, branch);
      float top = lane_top (self, info.parent) + NORN_LANE_HEIGHT / 2.0F;

      fill (self, norn_fade (self->text, 0.5F), cell_end (self, info.fork) - 1, top, 2,
            lane_top (self, branch) + NORN_LANE_HEIGHT / 2.0F - top + 1);
    }
}

static void
draw_ruler (const Painter *self)
{
  static const guint32 factors[] = { 1, 2, 5 };
  guint32 interval = 1;

  for (guint i = 0, power = 1; interval * self->view->cell_width < MIN_TICK_SPACING;
       power *= ++i % 3 == 0 ? 10 : 1)
    interval = factors[i % 3] * power;
  for (guint32 step = MAX (interval, self->first_step / interval * interval);
       step <= self->last_step; step += interval)
    {
      g_autofree char *number = g_strdup_printf ("%u", step);
      graphene_rect_t box =
          GRAPHENE_RECT_INIT (cell_end (self, step - 0.5) - 50, 0, 100, NORN_LANES_RULER);

      write_text (self, number,
                  step == self->playhead.step ? self->accent : norn_fade (self->text, 0.55F), box,
                  PANGO_ALIGN_CENTER);
    }
}

static void
draw_lane_name (const Painter *self, guint32 branch)
{
  g_autofree char *title = norn_branch_title (self->world, branch);
  gboolean is_current = branch == self->playhead.branch;

  if (is_current)
    fill (self, self->accent, 0, lane_top (self, branch) + 8, 3, NORN_LANE_HEIGHT - 16);
  write_text (
      self, title, norn_fade (self->text, is_current ? 1 : 0.6F),
      GRAPHENE_RECT_INIT (12, lane_top (self, branch), NORN_LANES_GUTTER - 14, NORN_LANE_HEIGHT),
      PANGO_ALIGN_LEFT);
}

static void
clip (const Painter *self, float left, float top)
{
  gtk_snapshot_push_clip (
      self->snapshot,
      &GRAPHENE_RECT_INIT (left, top, MAX (0, self->width - left), MAX (0, self->height - top)));
}

static void
look_up_style (Painter *self)
{
  self->text = norn_theme_colour (self->widget, "window_fg_color");
  self->accent = norn_theme_colour (self->widget, "accent_color");
  self->accent_fill = norn_theme_colour (self->widget, "accent_bg_color");
  self->on_accent = norn_theme_colour (self->widget, "accent_fg_color");
  self->warning = norn_theme_colour (self->widget, "warning_color");
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_wrap (self->layout, PANGO_WRAP_WORD_CHAR);
}

void
norn_lanes_paint (GtkWidget *widget, GtkSnapshot *snapshot, const NornLanesView *view,
                  NornPlayback *playback)
{
  const NornWorld *world = norn_playback_get_world (playback);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  Painter self = {
    widget,
    snapshot,
    view,
    playback,
    world,
    norn_world_place (world),
    norn_playback_get_selected_event (playback),
    (float) gtk_widget_get_width (widget),
    (float) gtk_widget_get_height (widget),
    .layout = layout,
  };
  guint32 first_lane = MAX (0, norn_lanes_lane_at (view, NORN_LANES_RULER));
  guint32 end_lane =
      MIN (norn_world_count_branches (world), MAX (0, norn_lanes_lane_at (view, self.height)) + 1);

  self.first_step = MAX (0, norn_lanes_step_at (view, NORN_LANES_GUTTER));
  self.last_step = MAX (0, norn_lanes_step_at (view, self.width));
  look_up_style (&self);

  clip (&self, 0, NORN_LANES_RULER);
  for (guint32 branch = first_lane; branch < end_lane; branch++)
    draw_lane_name (&self, branch);
  gtk_snapshot_pop (snapshot);

  clip (&self, NORN_LANES_GUTTER, NORN_LANES_RULER);
  draw_forks (&self);
  for (guint32 branch = first_lane; branch < end_lane; branch++)
    draw_lane (&self, branch);
  gtk_snapshot_pop (snapshot);

  clip (&self, NORN_LANES_GUTTER, 0);
  draw_ruler (&self);
  fill (&self, self.accent, cell_end (&self, self.playhead.step) - 1, 4, 2, self.height);
  fill (&self, self.accent, cell_end (&self, self.playhead.step) - 4, 2, 8, 6);
  gtk_snapshot_pop (snapshot);
}
