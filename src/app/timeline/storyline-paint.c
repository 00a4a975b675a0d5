#include "app/timeline/storyline-paint.h"

#include "app/model/storylines.h"
#include "app/timeline/mark-text.h"

#define MARGIN 12.0F
#define PADDING 4.0F
#define GAP 2.0F
/* Of a cell's marks after its lead. The tooltip has more. */
#define MAX_ICONS 3
/* A second name is cut short to no less than this. */
#define MIN_CUT_WIDTH 36

typedef struct
{
  const NornPen *pen;
  const NornWorld *world;
  NornChronicle *chronicle;
  guint32 storyline;
  float top;
  NornPlace playhead;
  guint32 selected, difference; /* an event, and a step */
} Painter;

static graphene_rect_t
span (const Painter *self, float left, float right)
{
  return GRAPHENE_RECT_INIT (left, self->top + 1, right - left, NORN_STORYLINE_HEIGHT - 2);
}

static gboolean
is_same_mark (NornMark mark, NornMark other)
{
  return mark.step == other.step && mark.kind == other.kind && mark.occurrence == other.occurrence;
}

/* One icon for each kind of mark beside the lead, so that none is lost to a long title. */
static guint
choose_others (NornMarkRun run, NornMark lead, NornMark others[MAX_ICONS])
{
  guint count = 0, seen = 0;

  for (guint i = 0; i < run.count && count < MAX_ICONS; i++)
    if (!is_same_mark (run.at[i], lead) && (seen >> run.at[i].kind & 1) == 0)
      {
        seen |= 1U << run.at[i].kind;
        others[count++] = run.at[i];
      }
  return count;
}

static void
label_cell (const Painter *self, NornMarkRun run, GdkRGBA ink, graphene_rect_t box)
{
  NornMark lead = norn_mark_run_lead (run), others[MAX_ICONS];
  guint count = choose_others (run, lead, others);
  const char *icon = norn_mark_icon (lead, self->world, self->playhead.branch);
  g_autofree char *title = norn_mark_title (lead, self->world, self->playhead.branch);

  if (icon != NULL && box.size.width >= NORN_PEN_ICON_SIZE)
    norn_pen_icon (self->pen, icon, ink, &box);
  box.size.width -= (float) count * NORN_PEN_ICON_ROOM;
  /* The start is too narrow for words. */
  if (lead.step > 0 && box.size.width > NORN_PEN_ICON_SIZE)
    norn_pen_write_line (self->pen, title, ink, &box);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = norn_mark_title (others[i], self->world, self->playhead.branch);

      box.size.width += NORN_PEN_ICON_ROOM;
      if (box.size.width >= NORN_PEN_ICON_SIZE)
        norn_pen_icon (self->pen, norn_mark_icon (others[i], self->world, self->playhead.branch),
                       ink, &box);
      if (others[i].kind == NORN_MARK_AUTO && box.size.width >= MIN_CUT_WIDTH)
        norn_pen_write_line (self->pen, name, ink, &box);
    }
}

static gboolean
has_step (NornMarkRun run, guint32 step)
{
  for (guint i = 0; i < run.count && run.at[i].step <= step; i++)
    if (run.at[i].step == step)
      return TRUE;
  return FALSE;
}

static gboolean
has_selected_event (const Painter *self, NornMarkRun run)
{
  for (guint i = 0; i < run.count && self->selected != NORN_NONE; i++)
    {
      NornPlace place = { self->playhead.branch, run.at[i].step };
      guint32 index = norn_mark_find_occurrence (run.at[i], self->world, place.branch);

      if (index != NORN_NONE
          && norn_world_occurrence (self->world, place, index).event == self->selected)
        return TRUE;
    }
  return FALSE;
}

static const GdkRGBA *
choose_outline (const Painter *self, NornMarkRun run)
{
  if (self->difference != NORN_NONE && has_step (run, self->difference))
    return &self->pen->warning;
  return has_selected_event (self, run) ? &self->pen->text : NULL;
}

static void
draw_cell (const Painter *self, NornMarkRun run, graphene_rect_t box, const GdkRGBA *outline)
{
  const NornPen *pen = self->pen;
  gboolean is_present = has_step (run, self->playhead.step),
           is_lived = norn_mark_run_lead (run).step <= self->playhead.step;
  GdkRGBA ink = is_present ? pen->on_accent : norn_fade (pen->text, is_lived ? 1 : 0.75F);
  float hidden;

  if (pen->view->cell_width >= NORN_LANES_MIN_GAPPED_WIDTH)
    graphene_rect_inset (&box, GAP, 0);
  box.size.width = MAX (1, box.size.width);
  norn_pen_box (pen, box, is_present ? pen->accent_fill : norn_pen_shade (pen, is_lived), outline);
  /* A cell that is partly under the names keeps the start of its title in sight. */
  hidden = MAX (0, pen->view->gutter - box.origin.x);
  box.origin.x += hidden + PADDING;
  box.size.width -= hidden + 2 * PADDING;
  if (outline == &pen->warning && box.size.width >= NORN_PEN_ICON_SIZE)
    norn_pen_icon (pen, "dialog-warning-symbolic", ink, &box);
  if (box.size.width >= NORN_PEN_ICON_SIZE)
    label_cell (self, run, ink, box);
}

/* Plain cells too narrow for gaps are drawn as one with their neighbours. */
static void
draw_cells (const Painter *self)
{
  const NornPen *pen = self->pen;
  const NornColumns *columns = pen->view->columns;
  NornMarkRun rest = norn_marks_get (
      norn_chronicle_get_marks (self->chronicle), self->storyline,
      norn_columns_get (columns, norn_columns_find (columns, pen->first_step)).first,
      norn_columns_get (columns, norn_columns_find (columns, pen->last_step)).last);
  graphene_rect_t strip = span (self, 0, 0);
  gboolean is_lived = TRUE;

  while (rest.count > 0)
    {
      guint index = norn_columns_find (columns, rest.at->step);
      NornMarkRun run = norn_marks_get (norn_chronicle_get_marks (self->chronicle), self->storyline,
                                        rest.at->step, norn_columns_get (columns, index).last);
      graphene_rect_t box =
          span (self, norn_pen_column_start (pen, index), norn_pen_column_end (pen, index));
      const GdkRGBA *outline = choose_outline (self, run);

      if (pen->view->cell_width >= NORN_LANES_MIN_GAPPED_WIDTH || outline != NULL
          || has_step (run, self->playhead.step))
        draw_cell (self, run, box, outline);
      else if (box.origin.x == strip.origin.x + strip.size.width
               && is_lived == (run.at->step <= self->playhead.step))
        strip.size.width += box.size.width;
      else
        {
          norn_pen_box (pen, strip, norn_pen_shade (pen, is_lived), NULL);
          strip = box;
          is_lived = run.at->step <= self->playhead.step;
        }
      rest = (NornMarkRun){ rest.at + run.count, rest.count - run.count };
    }
  norn_pen_box (pen, strip, norn_pen_shade (pen, is_lived), NULL);
}

/* A line under the stretches in which it takes turns, with a post at each end. */
static void
draw_life (const Painter *self)
{
  const NornPen *pen = self->pen;
  const NornColumns *columns = pen->view->columns;
  NornMarkRun life =
      norn_marks_get_milestones (norn_chronicle_get_marks (self->chronicle), self->storyline);
  GdkRGBA ink = norn_fade (pen->text, 0.25F);
  float bottom = self->top + NORN_STORYLINE_HEIGHT - 1, since = norn_pen_column_start (pen, 0);
  gboolean is_active = self->storyline == NORN_MAIN, has_ended = FALSE;

  for (guint i = 0; i < life.count && !has_ended; i++)
    {
      guint index = norn_columns_find (columns, life.at[i].step);
      gboolean starts = life.at[i].kind == NORN_MARK_BEGINS || life.at[i].kind == NORN_MARK_RESUMES;
      float x = starts ? norn_pen_column_start (pen, index) : norn_pen_column_end (pen, index);

      if (is_active)
        norn_pen_fill (pen, ink, since, bottom, MAX (0, x - since), 1);
      if (life.at[i].step > 0 && x >= pen->view->gutter && x <= pen->width)
        norn_pen_fill (pen, norn_fade (pen->text, 0.7F), x - 1, self->top + 1, 2,
                       NORN_STORYLINE_HEIGHT - 1);
      since = x;
      is_active = starts;
      has_ended = life.at[i].kind == NORN_MARK_ENDS;
    }
  if (is_active)
    norn_pen_fill (pen, ink, since, bottom,
                   MAX (0, norn_pen_column_end (pen, norn_columns_last (columns)) - since), 1);
}

/* Within a column, time runs down the lanes. */
static void
draw_playhead (const Painter *self)
{
  guint index = norn_columns_find (self->pen->view->columns, self->playhead.step);
  NornStepInfo step =
      index > 0 ? norn_world_step_info (self->world, self->playhead) : (NornStepInfo){ 0 };
  gboolean is_past =
      step.kind != NORN_STEP_TICK
      && (self->playhead.step == norn_columns_get (self->pen->view->columns, index).last
          || norn_chronicle_rank (self->chronicle, self->storyline)
                 <= norn_chronicle_rank (self->chronicle, step.storyline));
  float x =
      is_past ? norn_pen_column_end (self->pen, index) : norn_pen_column_start (self->pen, index);

  norn_pen_fill (self->pen, self->pen->accent, x - 1, self->top, 2, NORN_STORYLINE_HEIGHT);
}

static void
draw_name (const Painter *self, gboolean is_selected)
{
  const NornPen *pen = self->pen;
  NornStorylineInfo info = norn_world_storyline (self->world, self->storyline);
  g_autofree char *name = norn_storyline_title (self->world, self->storyline);
  graphene_rect_t box = span (self, MARGIN, pen->view->gutter - PADDING);
  GdkRGBA ink =
      norn_fade (pen->text, norn_storyline_note (self->world, self->storyline) == NULL ? 1 : 0.6F);

  if (is_selected)
    {
      norn_pen_fill (pen, norn_fade (pen->text, 0.08F), 0, self->top, pen->width,
                     NORN_STORYLINE_HEIGHT);
      norn_pen_fill (pen, pen->text, 0, self->top + 2, 3, NORN_STORYLINE_HEIGHT - 4);
    }
  if (info.has_ended || (info.has_begun && !info.is_active))
    norn_pen_icon (
        pen,
        norn_mark_icon ((NornMark){ .kind = info.has_ended ? NORN_MARK_ENDS : NORN_MARK_PAUSES },
                        self->world, 0),
        ink, &box);
  norn_pen_write_line (pen, name, ink, &box);
}

void
norn_storyline_paint_ticks (const NornPen *pen)
{
  const NornColumns *columns = pen->view->columns;
  guint end = norn_columns_find (columns, pen->last_step);

  for (guint index = norn_columns_find (columns, pen->first_step);
       index <= end && pen->view->cell_width >= NORN_LANES_MIN_GAPPED_WIDTH; index++)
    if (norn_columns_get (columns, index).has_tick
        && norn_pen_column_start (pen, index) >= pen->view->gutter)
      norn_pen_fill (pen, norn_fade (pen->text, 0.15F), norn_pen_column_start (pen, index), 0, 1,
                     pen->height);
}

void
norn_storyline_paint (const NornPen *pen, NornSession *session, guint32 storyline, float top)
{
  NornPlayback *playback = norn_session_get_playback (session);
  const NornWorld *world = norn_playback_get_world (playback);
  Painter self = {
    .pen = pen,
    .world = world,
    .chronicle = norn_session_get_chronicle (session),
    .storyline = storyline,
    .top = top,
    .playhead = norn_world_place (world),
    .selected = norn_playback_get_selected_event (playback),
    .difference = norn_playback_get_first_difference (playback, norn_world_place (world).branch),
  };

  draw_name (&self, storyline == norn_playback_get_storyline (playback));
  norn_pen_clip (pen, pen->view->gutter, 0);
  draw_life (&self);
  draw_cells (&self);
  draw_playhead (&self);
  gtk_snapshot_pop (pen->snapshot);
}
