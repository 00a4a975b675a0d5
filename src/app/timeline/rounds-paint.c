#include "app/timeline/rounds-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/step-text.h"

#define GAP 2.0F
#define PADDING 5.0F

/* What the player or the designer did in a column, since the main storyline comes first; or else
 * how much happened. */
static void
label_column (const NornPen *pen, const NornWorld *world, NornPlace first, guint32 last,
              graphene_rect_t box)
{
  NornStepInfo step = norn_world_step_info (world, first);
  gboolean is_choice = step.kind != NORN_STEP_DRAWN;
  guint count = last - first.step + 1;
  g_autofree char *title = is_choice
                               ? norn_step_title (world, step)
                               : g_strdup_printf (ngettext ("%u step", "%u steps", count), count);

  if (is_choice && norn_step_icon (step) != NULL)
    norn_pen_icon (pen, norn_step_icon (step), pen->text, &box);
  norn_pen_write_line (pen, title, norn_fade (pen->text, is_choice ? 1 : 0.7F), &box);
}

static void
draw_column (const NornPen *pen, const NornWorld *world, NornRoundsLane lane, guint index)
{
  NornColumn column = norn_columns_get (pen->view->columns, index);
  guint32 first = MAX (column.first, lane.first);
  gboolean is_titled = pen->view->cell_width >= NORN_LANES_MIN_TITLED_WIDTH;
  gboolean has_tick = column.has_tick && first == column.first;
  gboolean differs = lane.difference >= first && lane.difference <= column.last;
  float gap = pen->view->cell_width >= NORN_LANES_MIN_GAPPED_WIDTH ? GAP : 0;
  float left =
      first > column.first ? norn_pen_cell_start (pen, first) : norn_pen_column_start (pen, index);
  float right = index == norn_columns_last (pen->view->columns)
                    ? norn_pen_cell_end (pen, column.last)
                    : norn_pen_column_end (pen, index);
  graphene_rect_t box = GRAPHENE_RECT_INIT (left + gap, lane.top + GAP, right - left - 2 * gap,
                                            pen->view->lane_height - 2 * GAP);
  float hidden;

  if (has_tick && is_titled)
    {
      graphene_rect_t face = box;

      norn_pen_icon (pen, "norn-clock-symbolic",
                     first <= lane.last_lived ? pen->accent : norn_fade (pen->text, 0.55F), &face);
      box = face;
    }
  first += has_tick && is_titled;
  if (box.size.width <= 0 || first > column.last)
    return;
  norn_pen_box (pen, box, norn_pen_shade (pen, first <= lane.last_lived),
                differs ? &pen->warning : NULL);
  /* A column that is partly under the names keeps the start of its title in sight. */
  hidden = CLAMP (pen->view->gutter - box.origin.x, 0, box.size.width);
  box.origin.x += hidden;
  box.size.width -= hidden;
  graphene_rect_inset (&box, index > 0 ? PADDING : 0, 0);
  if (is_titled && index == 0 && hidden == 0)
    norn_pen_write (pen, _ ("Start"), pen->text, box, PANGO_ALIGN_CENTER);
  else if (is_titled && index > 0 && box.size.width > 2 * NORN_PEN_ICON_SIZE)
    {
      if (differs)
        norn_pen_icon (pen, "dialog-warning-symbolic", pen->warning, &box);
      label_column (pen, world, (NornPlace){ lane.branch, first }, column.last, box);
    }
}

void
norn_rounds_paint_lane (const NornPen *pen, const NornWorld *world, NornRoundsLane lane)
{
  const NornColumns *columns = pen->view->columns;
  guint end = norn_columns_find (columns, pen->last_step);

  if (lane.first > norn_columns_length (columns))
    return;
  for (guint index = norn_columns_find (columns, MAX (pen->first_step, lane.first)); index <= end;
       index++)
    draw_column (pen, world, lane, index);
}

static double
read_column (const NornPen *pen, const NornWorld *world, guint index)
{
  return norn_world_time (world, (NornPlace){ norn_world_place (world).branch,
                                              norn_columns_get (pen->view->columns, index).last });
}

/* A reading is written where it begins. Which ones are does not depend on the scrolling. */
void
norn_rounds_paint_ruler (const NornPen *pen, const NornWorld *world)
{
  const NornColumns *columns = pen->view->columns;
  gboolean has_clock = norn_program_clock (norn_world_program (world)) != NULL;
  guint interval = norn_pen_ruler_interval (pen), end = norn_columns_find (columns, pen->last_step);
  guint first = MAX (1, norn_columns_find (columns, pen->first_step));
  double before = first > 1 ? read_column (pen, world, first - 1) : -G_MAXDOUBLE;
  double present = norn_world_time (world, norn_world_place (world));
  float playhead = norn_pen_cell_end (pen, norn_world_place (world).step), free_from = -G_MAXFLOAT;

  for (guint index = first; index <= end; index++)
    {
      double reading =
          has_clock ? read_column (pen, world, index) : norn_columns_get (columns, index).first;
      gboolean is_due = !has_clock      ? (index - 1) % interval == 0
                        : interval == 1 ? reading != before
                                        : floor (reading / interval) != floor (before / interval);
      float left = norn_pen_column_start (pen, index);
      g_autofree char *text = NULL;

      before = reading;
      if (!is_due || left < free_from)
        continue;
      text = g_strdup_printf ("%.12g", reading);
      /* That of a column which is partly under the names stays in sight. */
      if (left < pen->view->gutter && interval == 1)
        left = MIN (pen->view->gutter,
                    norn_pen_column_end (pen, index) - norn_pen_measure (pen, text) - 2 * PADDING);
      else
        norn_pen_fill (pen, norn_fade (pen->text, 0.3F), left, 3, 1, NORN_LANES_RULER - 3);
      /* The playhead would strike it out. */
      if (interval == 1 && playhead > left + PADDING
          && playhead < left + norn_pen_measure (pen, text) + PADDING + GAP)
        left = playhead + GAP;
      free_from = left + norn_pen_measure (pen, text) + 2 * PADDING;
      norn_pen_write (pen, text, reading == present ? pen->accent : norn_fade (pen->text, 0.65F),
                      GRAPHENE_RECT_INIT (left + PADDING, 0, free_from - left, NORN_LANES_RULER),
                      PANGO_ALIGN_LEFT);
    }
}

void
norn_rounds_paint_unit (const NornPen *pen, const NornWorld *world)
{
  g_autofree char *clock = norn_shorten (norn_program_clock (norn_world_program (world)));

  norn_pen_write (pen, clock != NULL ? clock : _ ("step"), norn_fade (pen->text, 0.65F),
                  GRAPHENE_RECT_INIT (0, 0, pen->view->gutter - PADDING, NORN_LANES_RULER),
                  PANGO_ALIGN_RIGHT);
}
